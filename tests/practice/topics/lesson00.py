WRONG = [
    ("predict_prices", lambda a, b, x: b * x, "intercept is left out"),
    ("predict_prices", lambda a, b, x: a * x + b, "changed places"),
]
PRINTED = ["at x = 5, y = 5\n", "at x = 5, y = 25<"]
