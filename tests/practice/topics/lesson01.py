import numpy as np
from numpy import mean
from oracles import line_mse
from sklearn import metrics

WRONG = [
    ("another_line", 5.25, "sum of the squared"),
    ("another_line", "3.5/3", "mean absolute"),
    ("mse", lambda y, y_hat: sum((y - y_hat) ** 2), "N times too large"),
    ("mse", lambda y, y_hat: mean(y - y_hat) ** 2, "averaged and then squared"),
    ("mse", lambda y, y_hat: np.sqrt(mean((y - y_hat) ** 2)), "root"),
    ("mse", lambda y, y_hat: mean((y.reshape(-1, 1) - y_hat) ** 2), "Every y is compared"),
    ("mse", lambda y, y_hat: (y - y_hat) ** 2 / len(y), "not been added up"),
    ("mse", lambda y, y_hat: 0.382, "never uses `y` or `y_hat`"),
    ("mse", lambda y, y_hat: None, "`return`"),
    ("mse", lambda y, y_hat: round(mean((y - y_hat) ** 2), 2), "rounded"),
    ("best_slope", lambda x, y: mean(y / x), "own slope"),
    ("best_slope", lambda x, y: sum(x * y) / sum(x) ** 2, "squares the sum"),
]
DRILLS = {
    "line_error": (lambda g: line_mse(g.theta, g), "4.25"),
    "pair_error": (lambda g: metrics.mean_squared_error(g.y, g.y_hat), "0.244"),
}
PRINTED = ["MSE of the line: 3.000", "MSE of the pairs: 0.382"]
PRINTED += ["the mean: RMSE 79.9", "first agent: RMSE 74.3", "second agent: RMSE 62.9", "12 + 0.112 × area, RMSE 56.5"]
