import numpy as np
from numpy import exp, log
from numpy.linalg import pinv
from scipy import stats

WRONG = [
    ("log_likelihood", lambda y, m, s: -sum((y - m) ** 2) / (2 * s**2), "height is missing"),
    (
        "log_likelihood",
        lambda y, m, s: sum(log(exp(-((y - m) ** 2) / (2 * s * s)) / (2 * np.pi) ** 0.5 / s)),
        "Right f",
    ),
    ("likelihood_ratio", 0.5, "difference"),
    ("likelihood_ratio", exp(-0.5), "B against A"),
    ("noise_level", lambda X, y: np.var(y - X @ pinv(X) @ y), "variance"),
    ("noise_level", lambda X, y: np.std(y), "around its mean"),
]
DRILLS = {
    "noise_variance": (lambda g: stats.norm.fit(g.residuals, floc=0)[1] ** 2, "4.667"),
}
PRINTED = ["θ = (-0.6667, 2.0000), σ² = 0.2222", "94.3% within 2σ"]
