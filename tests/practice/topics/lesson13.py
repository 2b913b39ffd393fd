import numpy as np
from numpy import exp, log, mean
from oracles import finite_differences, sig
from scipy import special

WRONG = [
    ("logistic_gradient", lambda t, X, y: X.T @ (X @ t - y) / len(y), "sigmoid is missing"),
    ("logistic_gradient", lambda t, X, y: X.T @ (sig(X @ t) - y), "N times too large"),
    ("logistic_loss", lambda t, X, y: mean(log(1 + exp(X @ t)) - y * (X @ t)), "Right formula, but"),
    ("logistic_loss", lambda t, X, y: mean(np.logaddexp(0, X @ t) + y * (X @ t)), "wrong sign"),
    ("one_student", [-2.1, 0.8], "away"),
    ("one_student", "-1.8, 1.4", "twice too long"),
    ("hessian_of_two", [0.34, 0.86, 2.44], "their mean"),
    ("hessian_of_two", [0.7, 2.3, 8.2], "the doubt"),
    ("half_an_hour", 0.75, "log-odds"),
    ("half_an_hour", exp(1.5046) / 2, "halved"),
    ("logistic_loss", lambda t, X, y: mean(np.logaddexp(1, X @ t) - y * (X @ t)), "1 is e⁰"),
]
DRILLS = {
    "logistic_step": (
        lambda g: g.theta + g.eta * finite_differences(lambda t: special.log_expit((2 * g.y - 1) * t @ g.x), g.theta),
        "-0.073, -0.781, 2.073",
    ),
}
PRINTED = ["θ = (-4.0777, 1.5046), loss", "safe below η = 0.75", "the limit there is η = 1.80"]
TWO_WAYS = [
    r"expected passes (\d+)\.00, actual passes (\d+)",
    r"labels 0 and 1: (.+)\nlabels ±1: +(.+)",
    r"by nudging: +(.+)\nby the loop: +(.+)",
]
