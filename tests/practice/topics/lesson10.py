from numpy import dot, eye
from numpy.linalg import inv

from lecturelib import numerics


def prior_lambda(g):
    """The λ at which ridge agrees with the posterior mean of a constant, when every y is 1."""
    posterior_mean = (g.N / g.sigma**2) / (g.N / g.sigma**2 + 1 / g.tau**2)
    return 1 / posterior_mean - 1


WRONG = [
    ("negative_log_posterior", lambda t, X, y, s, u: sum((y - X @ t) ** 2) / s**2 + dot(t, t) / u**2, "twice"),
    ("negative_log_posterior", lambda t, X, y, s, u: sum((y - X @ t) ** 2) / 2 / s + dot(t, t) / 2 / u, "deviations"),
    ("prior_to_penalty", 9 / 0.25, "sum of squares"),
    ("prior_to_penalty", "3/10", "standard deviations"),
    ("map_estimate", lambda X, y, s, t: numerics.ridge(X, y, (s / t) ** 2), "N times too strong"),
    ("map_estimate", lambda X, y, s, t: numerics.ridge(X, y, s**2 / len(y) * t**2), "numerator"),
    ("one_weight_posterior", [1.5, 8], "is the precision"),
    ("one_weight_posterior", [3, 0.25], "data say alone"),
    ("posterior_covariance", lambda X, s, t: X.T @ X / s**2 + eye(len(X.T)) / t**2, "is the precision"),
    ("posterior_covariance", lambda X, s, t: inv(X.T @ X + (s / t) ** 2 * eye(len(X.T))), "Multiply your result by σ²"),
]
DRILLS = {
    "prior_lambda": (prior_lambda, "0.225"),
}
TWO_WAYS = [
    r"peak of the posterior: (.+)\s+ridge at σ²/\(Nτ²\): +(.+)",
    r"from the grid: +(.+)\s+from the formula: +(.+)",
]
