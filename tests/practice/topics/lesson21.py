import numpy as np
from scipy.stats import norm


def log_odds(g):
    at_0, at_1 = (np.diff(norm.logpdf(x, g.means, np.sqrt(g.variance)))[0] for x in (0, 1))
    return at_0, at_1 - at_0


def lda(a, b, inverse, offset):
    return [offset - (b @ inverse @ b - a @ inverse @ a) / 2, *inverse @ (b - a)]


WRONG = [
    ("poisson_gradient", lambda t, X, y: X.T @ (y - np.exp(X @ t)) / len(y), "uphill"),
    ("poisson_gradient", lambda t, X, y: X.T @ (X @ t - y) / len(y), "exponential is missing"),
    ("rate_ratio", 20.6, "You added"),
    ("rate_ratio", 63.8, "whole unit"),
    ("lda_weights", lambda a, b, S, p: lda(a, b, np.linalg.inv(S), 0), "prior is left out"),
    ("lda_weights", lambda a, b, S, p: lda(a, b, S, np.log(p / (1 - p))), "inverse"),
]
DRILLS = {"bells_to_sigmoid": (log_odds, "7, 3.5")}
TWO_WAYS = [r"our loop: +(.+) \nfit_poisson: (.+)"]
