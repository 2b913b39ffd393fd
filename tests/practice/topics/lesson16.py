import numpy as np
from numpy import exp, log
from oracles import finite_differences, soft
from scipy import special

WRONG = [
    ("softmax", lambda Z: exp(Z) / np.sum(exp(Z)), "whole array"),
    ("softmax", lambda Z: exp(Z) / sum(exp(Z)), "Each column"),
    ("softmax", soft, "Right formula, but it gives NaN"),
    ("log_sum_exp", lambda z: log(sum(exp(z - max(z)))), "never added"),
    ("log_sum_exp", lambda z: log(sum(exp(z))), "Right formula, but"),
    ("softmax_gradient", lambda T, X, y: X.T @ (soft(X @ T) - y[:, None]) / len(y), "class numbers"),
    ("softmax_gradient", lambda T, X, y: (soft(X @ T) - np.eye(T.shape[1])[y]).T @ X / len(y), "transposed"),
    ("softmax_gradient", lambda T, X, y: X.T @ (soft(X @ T) - np.eye(max(y) + 1)[y]) / len(y), "`Theta.shape[1]`"),
    ("softmax", lambda Z: exp(Z) / exp(Z).sum(axis=1), "keepdims"),
    ("softmax_slopes", lambda p: np.diag(p - p**2), "the rest is 0"),
    ("softmax_slopes", lambda p: np.diag(p) - p @ p.T, "dot product"),
    ("softmax_slopes", lambda p: np.diag(p) - p * p.T, "flat array"),
    ("bend_of_the_loss", 11, "Subtract the square"),
    ("bend_of_the_loss", 2.67, "equally"),
]
DRILLS = {
    "softmax_by_hand": (
        lambda g: finite_differences(lambda z: -special.log_softmax(z)[int(g.y)], g.z),
        "-0.688, 0.125, 0.562",
    ),
}
TWO_WAYS = [
    r"softmax: (\S+) +sigmoid: (.+)",
    r"ours (\S+), scikit-learn (.+)",
    r"vᵀGv (\S+), variance (.+)",
    r"by nudging (\S+), by the formula (.+)",
]
REACHING = {
    "probability_slopes": {"moved": "Gentoo", "change": 1.4},
    "score_curvature": {"v_0": 1, "v_1": 1, "v_2": 1},
}
