import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from oracles import design, exact_ridge, finite_differences
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.preprocessing import StandardScaler

from lecturelib import datasets, numerics

SEEDS = range(25)


def problem(seed):
    rng = np.random.default_rng(seed)
    N, d = rng.integers(8, 30), rng.integers(1, 6)
    return rng, numerics.add_intercept(rng.normal(size=(N, d))), rng.normal(size=N)


@pytest.mark.parametrize("seed", SEEDS)
def test_gradient_matches_finite_differences(seed):
    rng, X, y = problem(seed)
    theta = rng.normal(size=X.shape[1])
    slope = finite_differences(lambda t: numerics.mse(y, X @ t), theta)
    assert_allclose(numerics.mse_gradient(theta, X, y), slope, atol=1e-7)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("lam", [0, 1e-9, 0.3])
def test_solvers_match_exact_arithmetic_in_any_units(seed, lam):
    rng, X, y = problem(seed)
    X = X * 10.0 ** rng.integers(-8, 9, X.shape[1])
    assert_allclose(numerics.ridge(X, y, lam), exact_ridge(X, y, lam), rtol=1e-7)
    assert_allclose(numerics.least_squares(X, y), exact_ridge(X, y), rtol=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_deficient_rank_gives_the_shortest_answer(seed):
    rng, X, y = problem(seed)
    extra = [X[:, 1], 0.1 * X[:, 0], 0 * y, X @ rng.normal(size=X.shape[1]), X[:, 1] + 100][seed % 5]
    for A, b in [(np.column_stack([X, extra]), y), (np.column_stack([extra, X]), y), (X[:1], y[:1])]:
        assert_allclose(numerics.least_squares(A, b), np.linalg.pinv(A, rcond=1e-12) @ b, atol=1e-8)
        assert_allclose(numerics.ridge(A, b, 0), numerics.least_squares(A, b), atol=1e-8)


def test_a_repeated_column_is_found_among_many_rows_and_bad_units():
    rng = np.random.default_rng(0)
    x, y = rng.uniform(500, 4000, 200_000), rng.normal(size=200_000)
    X = numerics.polynomial_features(x, 4)
    theta, once = numerics.least_squares(np.column_stack([X, x]), y), numerics.least_squares(X, y)
    assert_allclose(theta, [once[0], once[1] / 2, *once[2:], once[1] / 2], rtol=1e-4)


def test_all_zero_matrix():
    assert numerics.least_squares(np.zeros((3, 2)), [1, 2, 3]).tolist() == [0, 0]


@pytest.mark.parametrize(("low", "high", "degree", "rtol"), [(0, 1, 15, 1e-4), (-9, -3, 10, 1e-6), (0, 20, 5, 1e-9)])
def test_hard_polynomials_match_exact_arithmetic(low, high, degree, rtol):
    x = np.linspace(low, high, 60)
    X, y = numerics.polynomial_features(x, degree), datasets.noisy_sine(60)[1]
    assert_allclose(numerics.least_squares(X, y), exact_ridge(X, y), rtol=rtol)
    assert_allclose(numerics.ridge(X, y, 1e-14), exact_ridge(X, y, 1e-14), rtol=rtol)


def test_longley_matches_exact_arithmetic():
    X, y = design("longley", "employed")
    assert_allclose(numerics.least_squares(X, y), exact_ridge(X, y), rtol=1e-11)


@pytest.mark.parametrize("table", [("houses", "price"), ("diabetes", "progression")])
def test_agreement_with_scikit_learn_and_statsmodels(table):
    X, y = design(*table)

    def weights(model, X):
        model.fit(X[:, 1:], y)
        return [model.intercept_, *model.coef_]

    assert_allclose(numerics.least_squares(X, y), sm.OLS(y, X).fit().params, rtol=1e-8)
    assert_allclose(numerics.least_squares(X, y), weights(LinearRegression(), X), rtol=1e-8)
    assert_allclose(numerics.ridge(X, y, 0.5, free_intercept=True), weights(Ridge(alpha=0.5 * len(y)), X), rtol=1e-8)
    Z = numerics.add_intercept(numerics.standardize(X[:, 1:]))
    assert_allclose(Z[:, 1:], StandardScaler().fit_transform(X[:, 1:]), atol=1e-12)
    expected = weights(Lasso(alpha=3, tol=1e-13, max_iter=100_000), Z)
    assert_allclose(numerics.lasso(Z, y, 6, free_intercept=True), expected, atol=1e-6)


def test_gaussian_model_matches_statsmodels_and_bayes_rule():
    _, X, y = problem(1)
    fit = sm.OLS(y, X).fit()
    assert numerics.gaussian_log_likelihood(y, fit.fittedvalues, np.sqrt(fit.ssr / len(y))) == pytest.approx(fit.llf)
    # Conditioning the joint Gaussian of θ and y is another road to the posterior.
    gain = 4 * X.T @ np.linalg.inv(4 * X @ X.T + 0.25 * np.eye(len(y)))
    mean, covariance = numerics.posterior(X, y, sigma=0.5, tau=2)
    assert_allclose(mean, gain @ y)
    assert_allclose(covariance, 4 * (np.eye(X.shape[1]) - gain @ X), atol=1e-10)
