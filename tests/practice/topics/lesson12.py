import numpy as np
from numpy import log, mean
from scipy import stats

WRONG = [
    ("entropy_in_bits", 1.04, "nats"),
    ("entropy_in_bits", 1 + 2 + 2, "added up"),
    ("kl_divergence", lambda p, q: sum(q * log(q / p)), "KL(q‖p)"),
    ("kl_divergence", lambda p, q: sum(p * np.log2(p / q)), "bits"),
    ("kl_divergence", lambda p, q: sum(p * log(p / q)), "Right formula, but it gives NaN"),
    ("binary_cross_entropy", lambda y, p: mean(y * log(p) + (1 - y) * log(1 - p)), "log-likelihood"),
    ("binary_cross_entropy", lambda y, p: -mean(y * log(p)), "label 1"),
    ("binary_cross_entropy", lambda y, p: -mean(y * log(p) + (1 - y) * log(1 - p)), "Right formula, but"),
]
DRILLS = {
    "divergence": (lambda g: np.array([stats.entropy(g.p, base=2), 0]) + stats.entropy(g.p, g.q, base=2), "1.75, 0.25"),
}
PRINTED = ["label 0, q = 0.4: 0.5108", "label 1, q = 0.3: 1.2040"]
