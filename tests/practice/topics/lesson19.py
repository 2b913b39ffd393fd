import numpy as np
from scipy.special import expit

from lecturelib import numerics


def newton(g):
    loss = np.polynomial.Polynomial(g.powers)
    return g.theta - loss.deriv()(g.theta) / loss.deriv(2)(g.theta)


def hessian(t, X):
    return X.T @ np.diag(expit(X @ t) * expit(-X @ t)) @ X


WRONG = [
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
TWO_WAYS = [r"measured: (.+) \nformula: +(.+)"]
REACHING = {"newton_parabola": {"start": 2.15}, "optimizer_race": {"beta": 0.83}}
