"""At least two wrong answers for every exercise, written as a learner would write them."""

from collections import Counter

import numpy as np
import pytest
from numpy import dot, exp, log, mean
from numpy.linalg import eigvals, inv, pinv

from lecturelib import numerics, practice


def sig(z):
    return 1 / (1 + exp(-z))


def soft(Z):
    return exp(Z) / exp(Z).sum(axis=1)[:, None]


def descend(X, y, eta, steps):
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta = theta - eta * numerics.mse_gradient(theta, X, y)
    return theta


def fit_and_score(x, y, x_new, y_new, degree):
    theta = pinv(numerics.polynomial_features(x, degree)) @ y
    return mean((numerics.polynomial_features(x_new, degree) @ theta - y_new) ** 2)


def fold_errors(X, y, lam, fold, train_on_all=False):
    for k in set(fold):
        rest = (fold != k) | train_on_all
        yield numerics.mse(y[fold == k], X[fold == k] @ numerics.ridge(X[rest], y[rest], lam))


def free_intercept_gradient(theta, X, y, lam, factor):
    return numerics.logistic_gradient(theta, X, y) + factor * lam * np.r_[0, theta[1:]]


def counts(y, flagged):
    return sum(flagged * y) / sum(flagged), sum(flagged * y) / sum(y)


WRONG = [
    ("predict_prices", lambda a, b, x: b * x, "intercept is left out"),
    ("predict_prices", lambda a, b, x: a * x + b, "changed places"),
    ("another_line", 5.25, "sum of the squared"),
    ("another_line", "3.5/3", "mean absolute"),
    ("mse", lambda y, y_hat: sum((y - y_hat) ** 2), "N times too large"),
    ("mse", lambda y, y_hat: mean(y - y_hat) ** 2, "averaged and then squared"),
    ("mse", lambda y, y_hat: np.sqrt(mean((y - y_hat) ** 2)), "root"),
    ("mse", lambda y, y_hat: mean((y.reshape(-1, 1) - y_hat) ** 2), "Every y is compared"),
    ("mse", lambda y, y_hat: (y - y_hat) ** 2 / len(y), "not been summed"),
    ("mse", lambda y, y_hat: 0.382, "same thing whatever"),
    ("mse", lambda y, y_hat: None, "`return`"),
    ("mse", lambda y, y_hat: round(mean((y - y_hat) ** 2), 2), "rounded"),
    ("best_slope", lambda x, y: mean(y / x), "own slope"),
    ("best_slope", lambda x, y: sum(x * y) / sum(x) ** 2, "squares the sum"),
    ("three_new_points", ["3/2", "5/6"], "right numbers"),
    ("three_new_points", [7, 10], "right-hand side"),
    ("normal_equation", lambda X, y: 1 / (X.T @ X) @ X.T @ y, "turn over each entry"),
    ("normal_equation", lambda X, y: X @ inv(X.T @ X) @ X.T @ y, "predictions"),
    ("normal_equation", lambda X, y: pinv(np.c_[np.ones(len(y)), X]) @ y, "column of ones"),
    ("gdp_sums", [5, 33.63, 229.49, 131.89, 888.69], "You paired"),
    ("gdp_sums", [6, 39.83, 39.83**2, 162.36, 1085.5], "(Σx)²"),
    ("gdp_forecast", 12.5494 + 2.18588 * 0.07, "0.07"),
    ("gdp_forecast", 2.18588 * 7, "intercept"),
    ("chord_gap", 7, "height of the chord"),
    ("chord_gap", 4, "height of the curve"),
    ("hat_matrix", lambda X: inv(X.T @ X) @ X.T, "turns y into θ"),
    ("hat_matrix", lambda X: X @ X.T, "inverse of XᵀX is missing"),
    ("shortest_solution", lambda X, y: inv(X.T @ X) @ X.T @ y, "Right formula, but"),
    ("shortest_solution", lambda X, y: X @ pinv(X) @ y, "predictions"),
    ("second_step", [0.77, 1.76], "You added"),
    ("second_step", ["16/15", "8/5"], "gradient itself"),
    ("mse_gradient", lambda t, X, y: 2 * X.T @ (y - X @ t) / len(y), "uphill"),
    ("mse_gradient", lambda t, X, y: X.T.dot(X.dot(t) - y) / len(y), "half the right size"),
    ("mse_gradient", lambda t, X, y: X.T @ (X @ t - y), "Two things are off"),
    ("mse_gradient", lambda t, X, y: 2 * mean(X @ t - y), "left out x"),
    ("mse_gradient", lambda t, X, y: 2 * X.T @ (X * t - y), "`*` multiplies"),
    ("stable_rate", lambda X: 2 / max(eigvals(X.T @ X / len(X))), "twice too large"),
    ("stable_rate", lambda X: 2 / min(eigvals(2 * X.T @ X / len(X))), "smallest eigenvalue"),
    ("fit_by_descent", lambda X, y: descend(X, y, 5, 50), "blew up"),
    ("fit_by_descent", lambda X, y: descend(X, y, 0.001, 10), "not at the minimum"),
    ("sgd_step", lambda t, x, y, eta: t - eta * 2 * (y - dot(t, x)) * x, "uphill"),
    ("sgd_step", lambda t, x, y, eta: t + eta * (y - dot(t, x)) * x, "half as long"),
    ("count_updates", 2930 // 64 * 10, "dropped the last"),
    ("count_updates", 46, "one pass"),
    ("combine_shards", lambda g, n: g.mean(axis=0), "plain average"),
    ("combine_shards", lambda g, n: sum(a * b for a, b in zip(g, n, strict=True)), "sum over all"),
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
    ("forecast", lambda t, y, when: np.polyval(np.polyfit(t, y, 1)[::-1], when), "changed places"),
    ("forecast", lambda t, y, when: dot(t, y) / dot(t, t) * when, "no intercept"),
    ("utility_return", 2 + 0.6 * 8, "premium"),
    ("utility_return", 0.056, "fraction"),
    ("estimate_beta", lambda a, m, rf: np.polyfit(m, a, 1)[0], "raw returns"),
    ("estimate_beta", lambda a, m, rf: np.cov(a - rf, m - rf)[0, 1] / np.var(m - rf), "N/(N − 1)"),
    ("powers", lambda x, d: np.array([[v**j for j in range(d)] for v in x]), "highest power"),
    ("powers", lambda x, d: np.vander(x, d + 1), "falling order"),
    ("validation_error", lambda x, y, u, v, d: fit_and_score(x, y, x, y, d), "training points"),
    ("validation_error", lambda x, y, u, v, d: fit_and_score(u, v, u, v, d), "fitted on the validation"),
    ("count_weights", [8, 14], "intercept"),
    ("count_weights", (9, 21), "two ter"),
    ("ridge", lambda X, y, lam: inv(X.T @ X + lam * np.identity(X.shape[1])) @ X.T @ y, "N times too weak"),
    ("ridge", lambda X, y, lam: inv(X.T @ X + len(y) * lam) @ X.T @ y, "every entry"),
    ("ridge", lambda X, y, lam: numerics.ridge(X, y, lam, free_intercept=True), "intercept"),
    ("ridge_gradient", lambda t, X, y, lam: numerics.mse_gradient(t, X, y) + lam * t, "factor 2"),
    ("ridge_gradient", lambda t, X, y, lam: numerics.mse_gradient(t, X, y) - 2 * lam * t, "wrong sign"),
    ("cross_validate", lambda *a: sum(fold_errors(*a)), "added up"),
    ("cross_validate", lambda *a: mean(list(fold_errors(*a, train_on_all=True))), "sees all the rows"),
    ("negative_log_posterior", lambda t, X, y, s, u: sum((y - X @ t) ** 2) / s**2 + dot(t, t) / u**2, "twice"),
    ("negative_log_posterior", lambda t, X, y, s, u: sum((y - X @ t) ** 2) / 2 / s + dot(t, t) / 2 / u, "deviations"),
    ("prior_to_penalty", 9 / 0.25, "sum of squares"),
    ("prior_to_penalty", "3/10", "standard deviations"),
    ("map_estimate", lambda X, y, s, t: numerics.ridge(X, y, (s / t) ** 2), "N times too strong"),
    ("map_estimate", lambda X, y, s, t: numerics.ridge(X, y, s**2 / len(y) * t**2), "numerator"),
    ("sigmoid", lambda z: 1 / 1 + exp(-z), "σ(0) = 2"),
    ("sigmoid", lambda z: 1 / (1 + exp(z)), "falls"),
    ("sigmoid", lambda z: exp(z) / (1 + exp(z)), "Right formula, but it gives NaN"),
    ("sigmoid_slope", lambda z: z * (1 - z), "used z"),
    ("sigmoid_slope", lambda z: exp(-z) / (1 + exp(-z)) ** 2, "Right formula, but"),
    ("triple_the_odds", 0.6, "multiplied the probability"),
    ("triple_the_odds", "3/4", "the odds"),
    ("hours_needed", lambda t, p: (p - t[0]) / t[1], "equal to p"),
    ("hours_needed", lambda t, p: (log(p / (1 - p)) + t[0]) / t[1], "wrong sign"),
    ("entropy_in_bits", 1.04, "nats"),
    ("entropy_in_bits", 1 + 2 + 2, "added up"),
    ("kl_divergence", lambda p, q: sum(q * log(q / p)), "KL(q‖p)"),
    ("kl_divergence", lambda p, q: sum(p * np.log2(p / q)), "bits"),
    ("kl_divergence", lambda p, q: sum(p * log(p / q)), "Right formula, but it gives NaN"),
    ("binary_cross_entropy", lambda y, p: mean(y * log(p) + (1 - y) * log(1 - p)), "log-likelihood"),
    ("binary_cross_entropy", lambda y, p: -mean(y * log(p)), "label 1"),
    ("binary_cross_entropy", lambda y, p: -mean(y * log(p) + (1 - y) * log(1 - p)), "Right formula, but"),
    ("logistic_gradient", lambda t, X, y: X.T @ (X @ t - y) / len(y), "sigmoid is missing"),
    ("logistic_gradient", lambda t, X, y: X.T @ (sig(X @ t) - y), "N times too large"),
    ("logistic_loss", lambda t, X, y: mean(log(1 + exp(X @ t)) - y * (X @ t)), "Right formula, but"),
    ("logistic_loss", lambda t, X, y: mean(np.logaddexp(0, X @ t) + y * (X @ t)), "wrong sign"),
    ("one_student", [-2.1, 0.8], "away"),
    ("one_student", "-1.8, 1.4", "twice too long"),
    ("half_an_hour", 0.75, "log-odds"),
    ("half_an_hour", exp(1.5046) / 2, "halved"),
    ("boundary_line", [-3, "3/4"], "signs"),
    ("boundary_line", [4, "-4/3"], "solved for x₁"),
    ("classify", lambda t, X: [1 if z > 0.5 else 0 for z in X @ t], "0.5"),
    ("classify", lambda t, X: np.sign(X @ t), "−1 and 1"),
    ("penalized_gradient", lambda t, X, y, lam: numerics.logistic_gradient(t, X, y) + 2 * lam * t, "intercept"),
    ("penalized_gradient", lambda *a: free_intercept_gradient(*a, factor=1), "factor 2"),
    ("precision_recall", lambda y, p, h: counts(y, p > h)[::-1], "changed places"),
    ("precision_recall", lambda y, p, h: counts(y, p >= h), "exactly h"),
    ("biopsy_threshold", "24/25", "changed places"),
    ("biopsy_threshold", "1/24", "odds"),
    ("rare_fraud", "90%", "recall"),
    ("rare_fraud", "90/999", "divided the true alarms"),
    ("softmax", lambda Z: exp(Z) / np.sum(exp(Z)), "whole array"),
    ("softmax", lambda Z: exp(Z) / sum(exp(Z)), "Each column"),
    ("softmax", soft, "Right formula, but it gives NaN"),
    ("log_sum_exp", lambda z: log(sum(exp(z - max(z)))), "never added"),
    ("log_sum_exp", lambda z: log(sum(exp(z))), "Right formula, but"),
    ("softmax_gradient", lambda T, X, y: X.T @ (soft(X @ T) - y[:, None]) / len(y), "class numbers"),
    ("softmax_gradient", lambda T, X, y: (soft(X @ T) - np.eye(T.shape[1])[y]).T @ X / len(y), "transposed"),
    ("softmax_gradient", lambda T, X, y: X.T @ (soft(X @ T) - np.eye(max(y) + 1)[y]) / len(y), "`Theta.shape[1]`"),
    ("softmax", lambda Z: exp(Z) / exp(Z).sum(axis=1), "keepdims"),
    ("ridge", lambda X, y, lam: inv(X.T @ X + lam * np.eye(len(y))) @ X.T @ y, "d × d"),
    ("logistic_loss", lambda t, X, y: mean(np.logaddexp(1, X @ t) - y * (X @ t)), "1 is e⁰"),
    ("precision_recall", lambda y, p, h: sum(p > h & y == 1), "binds tighter"),
    ("forecast", lambda t, y, when: np.polyval(np.polyfit(t, y, 1), [when]), "`.item()`"),
    ("estimate_beta", lambda a, m, rf: mean(a - rf) / mean(m - rf), "two averages"),
    ("one_hot", lambda c, K: [c == k for k in range(K)], "transposed"),
    ("one_hot", lambda c, K: np.array([c == k for k in sorted(set(c))]).T, "categories that occur"),
    ("scale_new_rows", lambda a, b: (b - b.mean(0)) / b.std(0), "their own mean"),
    ("scale_new_rows", lambda a, b: (b - mean(a)) / np.std(a), "`axis`"),
    ("original_units", lambda t, m, s: [t[0], *(t[1:] / s)], "intercept has to change"),
    ("original_units", lambda t, m, s: [t[0] - dot(t[1:], m), *(t[1:] / s)], "old slopes"),
]


@pytest.mark.parametrize(("name", "answer", "said"), WRONG, ids=[f"{name}: {said}" for name, _, said in WRONG])
def test_the_mistake_is_named(name, answer, said):
    verdict = practice.check(name, answer)
    assert verdict.status == "wrong"
    assert said in verdict.message


def test_every_exercise_has_two_wrong_answers_here():
    tried = Counter(name for name, _, _ in WRONG)
    assert [name for name in practice.exercises() if tried[name] < 2] == []
    assert len(practice.exercises()) >= 45
