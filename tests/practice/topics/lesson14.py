import numpy as np
from scipy import optimize

from lecturelib import numerics


def free_intercept_gradient(theta, X, y, lam, factor):
    return numerics.logistic_gradient(theta, X, y) + factor * lam * np.r_[0, theta[1:]]


WRONG = [
    ("boundary_line", [-3, "3/4"], "signs"),
    ("boundary_line", [4, "-4/3"], "solved for a"),
    ("boundary_distance", 10, "the score"),
    ("boundary_distance", "10/13", "no part of the arrow"),
    ("classifier_prior", "1/12.5", "2 is missing"),
    ("classifier_prior", "1/50", "squared"),
    ("classify", lambda t, X: [1 if z > 0.5 else 0 for z in X @ t], "0.5"),
    ("classify", lambda t, X: np.sign(X @ t), "−1 and 1"),
    ("penalized_gradient", lambda t, X, y, lam: numerics.logistic_gradient(t, X, y) + 2 * lam * t, "intercept"),
    ("penalized_gradient", lambda *a: free_intercept_gradient(*a, factor=1), "factor 2"),
]
DRILLS = {
    "boundary": (
        lambda g: optimize.fsolve(
            lambda ab: [g.theta @ [1, x, ab[0] + ab[1] * x] for x in (0, 1)], [1, 1], full_output=True
        )[0],
        "-11, -4",
    ),
}
PRINTED = ["17 of 20 correct", "θ = (-40.99, 0.5041, 0.0460)", "X separates a class in y from the others"]
TWO_WAYS = [r"peak of the posterior: (.+)\nfit at λ = 1/\(2Nτ²\): +(.+)"]
REACHING = {"fitted_boundary": {"degree": 3}}
