import numpy as np
from scipy.stats import linregress

from lecturelib import numerics


def slope_error(g):
    """Build points with these sums, and let SciPy fit them."""
    x, r = np.zeros((2, int(g.N)))
    x[:2], r[2:4] = np.sqrt(g.spread / 2) * np.array([1, -1]), np.sqrt(g.rss / 2) * np.array([1, -1])
    fit = linregress(x, g.slope * x + r)
    return fit.stderr, fit.slope / fit.stderr


def one_error_each_way(X, y, j, multiplier):
    return numerics.least_squares(X, y)[j] + numerics.standard_errors(X, y)[j] * np.array([-1, 1])


def always_gaussian(X, y, j, multiplier):
    return numerics.least_squares(X, y)[j] + numerics.standard_errors(X, y)[j] * np.array([-1.96, 1.96])


def for_the_noise(X, y, x, multiplier):
    theta = numerics.least_squares(X, y)
    s = np.sqrt(np.sum((y - X @ theta) ** 2) / (len(X) - len(theta)))
    return x @ theta + multiplier * s * np.array([-1, 1])


def for_the_line(X, y, x, multiplier):
    return for_the_noise(X, y, x, multiplier * np.sqrt(x @ np.linalg.solve(X.T @ X, x)))


def slopes(x, rows):
    return np.polyfit(x, np.transpose(rows), 1)[0]


WRONG = [
    ("leftover_noise", [7, 24 / 7], "forgot the intercept"),
    ("leftover_noise", [8, 3], "for a line"),
    ("slope_interval", [4.1, 11.9], "1.96"),
    ("slope_interval", [3.1, 12.9], "multiplier for N − 1"),
    ("slope_interval", [3.3, 12.7], "multiplier for N."),
    ("slope_interval", [6, 10], "one standard error"),
    ("confidence_interval", one_error_each_way, "one standard error"),
    ("confidence_interval", always_gaussian, "1.96"),
    ("count_p_value", [-2, 0.05], "one side"),
    ("count_p_value", [-2, 0.85], "nearer to zero"),
    ("shuffle_p_value", lambda x, y, s: np.mean(slopes(x, s) >= slopes(x, y)), "with their signs"),
    ("shuffle_p_value", lambda x, y, s: np.sum(abs(slopes(x, s)) >= abs(slopes(x, y))), "the count"),
    ("read_the_report", [1, 1, 0, 1, 0], "Statement 1 turns"),
    ("read_the_report", [0, 1, 1, 1, 1], "Statement 5 claims a cause"),
    ("prediction_interval", for_the_line, "interval for the line"),
    ("prediction_interval", for_the_noise, "error of the line"),
    ("left_out_miss", [104, 120], "adds the miss"),
    ("left_out_miss", [107, 80], "not by all of it"),
    ("r_squared", lambda y, y_hat: sum((y - y_hat) ** 2) / sum((y - y.mean()) ** 2), "left over"),
    ("r_squared", lambda y, y_hat: np.corrcoef(y, y_hat)[0, 1] ** 2, "squared correlation"),
    ("standard_errors", lambda X, y: numerics.standard_errors(X, y) ** 2, "variances"),
    ("standard_errors", lambda X, y: np.sqrt(np.diag(np.linalg.inv(X.T @ X))), "noise is left out"),
    ("weighted_fit", lambda X, y, w: np.linalg.lstsq(np.diag(w) @ X, w * y)[0], "root of w"),
    ("weighted_fit", lambda X, y, w: np.linalg.solve(X.T / w @ X, X.T @ (y / w)), "1/w"),
]
DRILLS = {"slope_error": (slope_error, "1.125, -6.667")}
PRINTED = [
    "R² = 0.9231",
    "formula: 2.1, bootstrap: 4.8",
    "standard errors [1.24722 0.57735]",
    "R² = 0.995479",
    "year: 1829.1515, se 455.4785",
]
TWO_WAYS = [r"60 fits: (.+)\none fit: (.+)"]
REACHING = {
    "leverage_band": {"area": 4.8, "price": 300},
    "residual_direction": {"noise_1": -1, "noise_2": 0, "noise_3": 1},
    "refit_cloud": {"center": 0},
}
