import numpy as np
from numpy.linalg import inv, pinv

WRONG = [
    ("gradient_by_pulls", [4, 10], "total pull"),
    ("gradient_by_pulls", ["8/3", "20/3"], "downhill"),
    ("three_new_points", ["3/2", "5/6"], "right numbers"),
    ("three_new_points", [7, 10], "right-hand side"),
    ("normal_equation", lambda X, y: 1 / (X.T @ X) @ X.T @ y, "turn over each entry"),
    ("normal_equation", lambda X, y: X @ inv(X.T @ X) @ X.T @ y, "predictions"),
    ("normal_equation", lambda X, y: pinv(np.c_[np.ones(len(y)), X]) @ y, "column of ones"),
    ("gdp_sums", [5, 33.63, 229.49, 131.89, 888.69], "You paired"),
    ("gdp_sums", [6, 39.83, 39.83**2, 162.36, 1085.5], "(Σx)²"),
    ("gdp_forecast", 12.5494 + 2.18588 * 0.07, "0.07"),
    ("gdp_forecast", 2.18588 * 7, "intercept"),
]
DRILLS = {
    "two_by_two": (lambda g: np.polyfit(g.x, g.y, 1)[::-1], "-9.167, 3.5"),
}
PRINTED = [
    "XᵀX = [[3.0, 6.0], [6.0, 14.0]]",
    "Xᵀy = [10.0, 24.0]",
    "θ = (-0.6667, 2.0000), MSE = 0.2222",
    "XᵀX = [[6.0, 39.83], [39.83, 267.9293]]",
    "Xᵀy = [162.36, 1085.5039]",
    "θ = (12.5494, 2.18588)",
    "at 7% the forecast is 27.85",
]
TWO_WAYS = [
    r"measured: (.+)\nformula: +(.+)",
    r"(?s)by the loop: (\[.+?\]).*in one line: (\[.+?\])",
    r"(?s)bedrooms alone: (\S+) dollars.*in all: +(\S+) dollars",
]
