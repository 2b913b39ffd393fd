WRONG = [
    ("predict_prices", lambda a, b, x: b * x, "intercept is left out"),
    ("predict_prices", lambda a, b, x: a * x + b, "changed places"),
]
