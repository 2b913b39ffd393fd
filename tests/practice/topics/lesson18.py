import numpy as np
from scipy.stats import linregress

from lecturelib import numerics


def slope_error(g):
    """Build points with these sums, and let SciPy fit them."""
    x, r = np.zeros((2, int(g.N)))
    x[:2], r[2:4] = np.sqrt(g.spread / 2) * np.array([1, -1]), np.sqrt(g.rss / 2) * np.array([1, -1])
    fit = linregress(x, g.slope * x + r)
    return fit.stderr, fit.slope / fit.stderr


WRONG = [
    ("r_squared", lambda y, h: sum((y - h) ** 2) / sum((y - y.mean()) ** 2), "left over"),
    ("r_squared", lambda y, h: np.corrcoef(y, h)[0, 1] ** 2, "squared correlation"),
    ("standard_errors", lambda X, y: numerics.standard_errors(X, y) ** 2, "variances"),
    ("standard_errors", lambda X, y: np.sqrt(np.diag(np.linalg.inv(X.T @ X))), "noise is left out"),
    ("weighted_fit", lambda X, y, w: np.linalg.lstsq(np.diag(w) @ X, w * y)[0], "root of w"),
    ("weighted_fit", lambda X, y, w: np.linalg.solve(X.T / w @ X, X.T @ (y / w)), "1/w"),
]
DRILLS = {"slope_error": (slope_error, "1.125, -6.667")}
PRINTED = ["with errors [1.24722 0.57735]", "R² = 0.995479", "year: 1829.1515, error 455.4785"]
TWO_WAYS = [r"60 fits: (.+)\none fit: (.+)"]
REACHING = {"leverage_band": {"area": 4.8, "price": 300}}
