import numpy as np
from numpy import mean
from numpy.linalg import inv
from sklearn.linear_model import Ridge

from lecturelib import numerics


def fold_errors(X, y, lam, fold, train_on_all=False):
    for k in set(fold):
        rest = (fold != k) | train_on_all
        yield numerics.mse(y[fold == k], X[fold == k] @ numerics.ridge(X[rest], y[rest], lam))


WRONG = [
    ("ridge", lambda X, y, lam: inv(X.T @ X + lam * np.identity(X.shape[1])) @ X.T @ y, "N times too weak"),
    ("ridge", lambda X, y, lam: inv(X.T @ X + len(y) * lam) @ X.T @ y, "every entry"),
    ("ridge", lambda X, y, lam: numerics.ridge(X, y, lam, free_intercept=True), "intercept"),
    ("ridge_gradient", lambda t, X, y, lam: numerics.mse_gradient(t, X, y) + lam * t, "factor 2"),
    ("ridge_gradient", lambda t, X, y, lam: numerics.mse_gradient(t, X, y) - 2 * lam * t, "wrong sign"),
    ("cross_validate", lambda *a: sum(fold_errors(*a)), "added up"),
    ("cross_validate", lambda *a: mean(list(fold_errors(*a, train_on_all=True))), "sees all the rows"),
    ("ridge", lambda X, y, lam: inv(X.T @ X + lam * np.eye(len(y))) @ X.T @ y, "d × d"),
    ("shrink_pieces", [1.66, 0.06], "adds 2λ"),
    ("shrink_pieces", [2.25, -0.25], "each weight"),
    ("split_the_miss", [3, 2], "Square it"),
    ("split_the_miss", [9, 11], "from the truth"),
    ("soft_threshold", lambda t, lam: np.sign(t) * np.maximum(abs(t) - lam, 0), "threshold is λ"),
    ("soft_threshold", lambda t, lam: t * (abs(t) > lam / 2), "stay as they were"),
]
DRILLS = {
    "ridge_by_hand": (
        lambda g: Ridge(len(g.x) * float(g.lam), fit_intercept=False).fit(g.x[:, None], g.y).coef_,
        "-0.667",
    ),
}
PRINTED = ["λ = 0: largest gap 0.00", "λ = 1: largest gap 0.00", "-1,061,800.52   41.32  -0.01"]
REACHING = {"penalty_paths": {"lam": 0.2}}
