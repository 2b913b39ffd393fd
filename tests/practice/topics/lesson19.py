import numpy as np
from scipy.special import expit

from lecturelib import numerics


def newton(g):
    loss = np.polynomial.Polynomial(g.powers)
    return g.theta - loss.deriv()(g.theta) / loss.deriv(2)(g.theta)


def hessian(t, X):
    return X.T @ np.diag(expit(X @ t) * expit(-X @ t)) @ X


WRONG = [
    ("parabola_jump", [-0.75, -0.25], "sign flipped"),
    ("parabola_jump", [1.5, 2], "twice too long"),
    ("working_target", [0.16, 6.39], "wrong side"),
    ("working_target", [0.16, -5], "present score"),
    ("adam_second_step", 2.85, "as they are"),
    ("adam_second_step", 0.47, "square root"),
    ("stopped_share", [0.81, 0.17], "still missing"),
    ("stopped_share", [0.19, 0.29], "2λ"),
    ("logistic_hessian", hessian, "N times too large"),
    ("logistic_hessian", lambda t, X: X.T @ np.diag(expit(X @ t)) @ X / len(X), "weights are p"),
    ("newton_step", lambda t, X, y: t + np.linalg.inv(hessian(t, X)) @ X.T @ (expit(X @ t) - y), "wrong way"),
    (
        "newton_step",
        lambda t, X, y: t - np.linalg.solve(hessian(t, X), numerics.logistic_gradient(t, X, y)),
        "too short",
    ),
    (
        "momentum",
        lambda X, y, e, b, n: numerics.descend(numerics.mse_gradient, 0 * X[0], X, y, eta=e, steps=n).theta,
        "plain",
    ),
    ("momentum", lambda X, y, e, b, n: np.zeros(X.shape[1]), "never uses"),
]
DRILLS = {"newton_by_hand": (newton, "1.365")}
PRINTED = ["step 1: θ = (-2.6157", ", 0.9383", "step 5: θ = (-4.077713"]
TWO_WAYS = [r"measured: (.+)\nformula: +(.+)"]
