import numpy as np
from numpy import mean
from numpy.linalg import pinv

from lecturelib import numerics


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
PRINTED = ["θ1         232.37", "θ6  -1,061,800.52", "θ9     125,201.43", "within 0.01 of the table: True"]
