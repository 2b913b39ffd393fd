import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from oracles import design, finite_differences
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from lecturelib import numerics

BILLS = ["bill_length_mm", "bill_depth_mm"]
BINARY = [("adults", "male"), ("tumors", "malignant"), ("spam", "spam"), ("study_hours", "passed")]


def test_sigmoid_and_softmax_match_scipy_at_any_size():
    z = np.array([-1000, -700, -40, -1, 0, 2, 40, 1000])
    assert_allclose(numerics.sigmoid(z), special.expit(z), rtol=1e-14)
    assert_allclose(numerics.logit(numerics.sigmoid(z[1:6])), z[1:6], atol=1e-12)
    assert_allclose(numerics.softmax(z.reshape(2, 4)), special.softmax(z.reshape(2, 4), axis=1), rtol=1e-14)
    assert numerics.sigmoid(numerics.logit([0, 1])).tolist() == [0, 1]
    assert numerics.logistic_loss([1000], [[1]], [0]) == numerics.softmax_loss([[0, 1000]], [[1]], [0]) == 1000


@pytest.mark.parametrize("seed", range(20))
def test_information_matches_scipy(seed):
    p, q = np.random.default_rng(seed).dirichlet(np.ones(5), 2)
    p = np.append(p[1:], 0) / p[1:].sum()
    assert numerics.entropy(p) == pytest.approx(stats.entropy(p))
    assert numerics.kl_divergence(p, q) == pytest.approx(stats.entropy(p, q))
    assert numerics.cross_entropy(p, q) == pytest.approx(stats.entropy(p) + stats.entropy(p, q))
    assert numerics.kl_divergence(q, p) == np.inf
    assert numerics.kl_divergence(p, p) == 0


@pytest.mark.parametrize("seed", range(20))
def test_losses_and_gradients(seed):
    rng = np.random.default_rng(seed)
    X, Theta, labels = rng.normal(size=(9, 3)), rng.normal(size=(3, 4)), rng.permutation(9) % 4
    theta, y = Theta[:, 0], labels % 2
    p = special.expit(X @ theta)
    assert numerics.logistic_loss(theta, X, y) == pytest.approx(metrics.log_loss(y, p))
    assert numerics.binary_cross_entropy(y, p) == pytest.approx(metrics.log_loss(y, p))
    assert numerics.softmax_loss(Theta, X, labels) == pytest.approx(
        metrics.log_loss(labels, special.softmax(X @ Theta, axis=1))
    )
    slope = finite_differences(lambda t: numerics.logistic_loss(t, X, y), theta)
    assert_allclose(numerics.logistic_gradient(theta, X, y), slope, atol=1e-8)
    slope = finite_differences(lambda T: numerics.softmax_loss(T, X, labels), Theta)
    assert_allclose(numerics.softmax_gradient(Theta, X, labels), slope, atol=1e-8)


def scikit_learn(X, y, lam):
    model = LogisticRegression(C=1 / (2 * len(y) * lam), solver="newton-cholesky", tol=1e-13, max_iter=500)
    model.fit(X[:, 1:], y)
    return np.vstack([model.intercept_, model.coef_.T])


@pytest.mark.parametrize("table", BINARY)
def test_logistic_on_unscaled_real_data(table):
    X, y = design(*table)
    assert_allclose(numerics.fit_logistic(X, y), sm.Logit(y, X).fit(disp=0).params, rtol=1e-7)
    assert_allclose(numerics.fit_logistic(X, y, 0.01, free_intercept=True), scikit_learn(X, y, 0.01)[:, 0], rtol=1e-7)
    theta = numerics.fit_logistic(X, y, 0.01)
    assert_allclose(numerics.logistic_gradient(theta, X, y), -0.02 * theta, atol=1e-9)
    assert_allclose(np.diff(numerics.fit_softmax(X, y))[:, 0], numerics.fit_logistic(X, y), rtol=1e-7)


def test_softmax_on_unscaled_real_data():
    X, y = design("penguins", "species", ["bill_length_mm", "body_mass_g"])
    Theta = numerics.fit_softmax(X, y)
    assert_allclose(Theta.sum(axis=1), 0, atol=1e-10)
    assert_allclose(Theta[:, 1:] - Theta[:, :1], sm.MNLogit(y, X).fit(disp=0).params, rtol=1e-7)


@pytest.mark.parametrize("table", [("penguins", "species", BILLS), ("digits", "digit")])
def test_penalized_softmax_matches_scikit_learn(table):
    X, y = design(*table)
    expected = scikit_learn(X, y, 0.01)
    expected -= expected.mean(axis=1, keepdims=True)
    assert_allclose(numerics.fit_softmax(X, y, 0.01, free_intercept=True), expected, rtol=1e-6, atol=1e-9)


def test_units_offsets_and_repeated_columns_change_nothing():
    X, y = design("adults", "male")
    theta = numerics.fit_logistic(X, y)
    moved = numerics.fit_logistic(X * [1, 1e-7, 1e9] + [0, 0, 1e15], y)
    assert_allclose(moved[1:] * [1e-7, 1e9], theta[1:], rtol=1e-6)
    twice = numerics.fit_logistic(np.column_stack([X, X[:, 2], 0 * y]), y)
    assert_allclose(twice, [*theta[:2], theta[2] / 2, theta[2] / 2, 0], atol=1e-8)


def test_a_far_outlier_is_not_mistaken_for_separation():
    X, y = design("study_hours", "passed")
    assert_allclose(numerics.fit_logistic(np.vstack([X, [1, 1e6]]), [*y, 1]), numerics.fit_logistic(X, y), rtol=1e-6)


def separable(X, y):
    """By linear programming: is there a Θ under which no row's class trails, and some row's leads?"""
    K = y.max() + 1
    A = np.array(
        [np.outer(x, np.eye(K)[k] - np.eye(K)[j]).ravel() for x, k in zip(X, y, strict=True) for j in range(K)]
    )
    return optimize.linprog(-A.sum(axis=0), A_ub=-A, b_ub=np.zeros(len(A)), bounds=(-1, 1)).fun < -1e-6


@pytest.mark.parametrize("K", [2, 3, 4])
def test_separation_is_found_exactly_when_linear_programming_finds_it(K):
    fit, outcomes = numerics.fit_logistic if K == 2 else numerics.fit_softmax, []
    for seed in range(150):
        rng = np.random.default_rng(seed)
        y = np.arange(rng.integers(6, 40)) % K
        X = rng.normal(size=(len(y), 3)) + rng.normal(size=(K, 3))[y] * rng.uniform(0, 2)
        X = numerics.add_intercept(X.round() if seed % 2 else X)  # Rounding puts rows on the boundary.
        outcomes.append(separable(X, y))
        units = 10.0 ** rng.integers(-3, 4, 4)
        if outcomes[-1]:
            with pytest.raises(numerics.SeparableError, match="lam"):
                fit(X * units, y)
            assert np.isfinite(fit(X * units, y, 1e-8)).all()
        else:
            gradient = numerics.logistic_gradient if K == 2 else numerics.softmax_gradient
            assert_allclose(gradient(fit(X * units, y), X * units, y).T / units, 0, atol=1e-9)
    assert 20 < sum(outcomes) < 130


@pytest.mark.parametrize(
    "table", [("penguins", "species", ["bill_depth_mm", "flipper_length_mm"]), ("digits", "digit")]
)
def test_one_separable_class_is_enough(table):
    with pytest.raises(numerics.SeparableError):
        numerics.fit_softmax(*design(*table))


@pytest.mark.parametrize("seed", range(10))
def test_confusion_matches_scikit_learn(seed):
    y, y_hat = np.random.default_rng(seed).integers(0, 2, (2, 40))
    counts = numerics.confusion(y, y_hat)
    assert [counts.tn, counts.fp, counts.fn, counts.tp] == metrics.confusion_matrix(y, y_hat).ravel().tolist()
    assert counts.precision == pytest.approx(metrics.precision_score(y, y_hat))
    assert counts.recall == pytest.approx(metrics.recall_score(y, y_hat))
    assert counts.accuracy == pytest.approx(metrics.accuracy_score(y, y_hat))


def test_splits_and_folds_use_each_row_once():
    assert sorted(np.concatenate(numerics.split(23))) == list(range(23))
    folds = numerics.folds(23, 4)
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(23))
    assert all(sorted(np.concatenate(fold)) == list(range(23)) for fold in folds)
