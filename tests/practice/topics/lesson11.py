from numpy import exp, log
from scipy import special

WRONG = [
    ("sigmoid", lambda z: 1 / 1 + exp(-z), "σ(0) = 2"),
    ("sigmoid", lambda z: 1 / (1 + exp(z)), "falls"),
    ("sigmoid", lambda z: exp(z) / (1 + exp(z)), "Right formula, but it gives NaN"),
    ("sigmoid_slope", lambda z: z * (1 - z), "used z"),
    ("sigmoid_slope", lambda z: exp(-z) / (1 + exp(-z)) ** 2, "Right formula, but"),
    ("triple_the_odds", 0.6, "multiplied the probability"),
    ("triple_the_odds", "3/4", "the odds"),
    ("hours_needed", lambda t, p: (p - t[0]) / t[1], "equal to p"),
    ("hours_needed", lambda t, p: (log(p / (1 - p)) + t[0]) / t[1], "wrong sign"),
]
DRILLS = {
    "odds": (lambda g: special.expit(g.theta @ [1, g.x]), "0.6"),
}
PRINTED = ["even chances at 2.71 hours"]
TWO_WAYS = [r"measured: (.+)\np\(1 − p\): (.+)"]
