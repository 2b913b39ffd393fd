import itertools

import numpy as np


def share_of_spam(g):
    joint = np.array([g.spam, 100 - g.spam]) * [g.caught, g.accused]
    return joint[0] / joint.sum()


def over_every_toss(g):
    noise = g.sigma * np.array(list(itertools.product([-1, 1], repeat=3)))
    return np.cov(noise @ g.first, noise @ g.second, ddof=0)[0]


WRONG = [
    ("flat_density", (1, 0.1), "whole area"),
    ("flat_density", (4, 0.1), "multiply its width"),
    ("faulty_part", 0.8, "Pr(alarm"),
    ("faulty_part", 0.89, "equally common"),
    ("outcome_variance", lambda v, p: np.var(v), "equally likely"),
    ("outcome_variance", lambda v, p: np.sum(p * v * v), "Subtract the mean"),
    ("covariance_of_rows", lambda t: np.cov(t, rowvar=False), "N − 1"),
    ("covariance_of_rows", lambda t: t.T @ t / len(t), "column's mean"),
    ("variance_of_a_mix", 7, "squared too"),
    ("variance_of_a_mix", 27, "Adding 10"),
    ("output_spreads", lambda A, s: s * s * (A * A).sum(axis=1), "roots"),
    ("output_spreads", lambda A, s: s * np.linalg.norm(A, axis=0), "each column"),
    ("journey_range", (16.3, 43.7), "Add the variances"),
    ("journey_range", (25, 35), "68%"),
]
DRILLS = {
    "flagged_mail": (share_of_spam, "0.2"),
    "mixed_noises": (over_every_toss, "88, -24"),
}
PRINTED = [
    "402 large, 230 costly, 150 both",
    "Pr(costly | large) = 0.37",
    "[[5. 1.]\n [1. 1.]]",
    "N =  25: σ/√N = 16.0",
    "within    1 σ of the mean: 68.3%",
    "within 1.96 σ of the mean: 95.0%",
]
TWO_WAYS = [r"by a loop: +(\S+)\nin one line: (\S+)"]
