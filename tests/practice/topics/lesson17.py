import numpy as np
from numpy import dot, mean

WRONG = [
    ("one_hot", lambda c, K: [c == k for k in range(K)], "transposed"),
    ("one_hot", lambda c, K: np.array([c == k for k in sorted(set(c))]).T, "categories that occur"),
    ("scale_new_rows", lambda a, b: (b - b.mean(0)) / b.std(0), "their own mean"),
    ("scale_new_rows", lambda a, b: (b - mean(a)) / np.std(a), "`axis`"),
    ("original_units", lambda t, m, s: [t[0], *(t[1:] / s)], "intercept has to change"),
    ("original_units", lambda t, m, s: [t[0] - dot(t[1:], m), *(t[1:] / s)], "old slopes"),
]
PRINTED = ["the same weights: True"]
