import numpy as np
from numpy import dot, mean

WRONG = [
    ("forecast", lambda t, y, when: np.polyval(np.polyfit(t, y, 1)[::-1], when), "changed places"),
    ("forecast", lambda t, y, when: dot(t, y) / dot(t, t) * when, "no intercept"),
    ("utility_return", 2 + 0.6 * 8, "premium"),
    ("utility_return", 0.056, "fraction"),
    ("estimate_beta", lambda a, m, rf: np.polyfit(m, a, 1)[0], "raw returns"),
    ("estimate_beta", lambda a, m, rf: np.cov(a - rf, m - rf)[0, 1] / np.var(m - rf), "N/(N − 1)"),
    ("forecast", lambda t, y, when: np.polyval(np.polyfit(t, y, 1), [when]), "`.item()`"),
    ("estimate_beta", lambda a, m, rf: mean(a - rf) / mean(m - rf), "two averages"),
]
DRILLS = {
    "capm": (lambda g: np.polyval(np.polyfit([0, 1], [g.free, g.market], 1), g.beta), "6.6%"),
}
PRINTED = ["expected return: 5.8%", "durables: β = 1.111", "residuals: [ 2. -1. -2. -1.  2.]"]
TWO_WAYS = [r"with mean (.+)\nthe industry: (.+)"]
