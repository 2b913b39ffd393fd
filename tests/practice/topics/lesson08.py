import numpy as np
from numpy import mean
from numpy.linalg import pinv

from lecturelib import datasets, numerics


def fit_and_score(x, y, x_new, y_new, degree):
    theta = pinv(numerics.polynomial_features(x, degree)) @ y
    return mean((numerics.polynomial_features(x_new, degree) @ theta - y_new) ** 2)


WRONG = [
    ("powers", lambda x, d: np.array([[v**j for j in range(d)] for v in x]), "highest power"),
    ("powers", lambda x, d: np.vander(x, d + 1), "falling order"),
    ("validation_error", lambda x, y, u, v, d: fit_and_score(x, y, x, y, d), "training points"),
    ("validation_error", lambda x, y, u, v, d: fit_and_score(u, v, u, v, d), "fitted on the validation"),
    ("count_weights", [8, 14], "intercept"),
    ("count_weights", (9, 21), "two ter"),
]
PRINTED = [
    *(f"θ{j} {weight:14,.2f}" for j, weight in enumerate(datasets.columns("lecture_coefficients")["none"])),
    "parabola: θ = [-4.  6. -1.]",
    "some weight is off by more than 1",
    "chosen: degree 3, with a test RMSE of 37.1",
]
