"""Lesson 09's figures and table, against mathematics done another way."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge
from sweeping import formulas, points

from lecturelib import datasets, explore, numerics
from lecturelib.live import style

TWO_PATIENTS = np.array([[2, 1], [1, 2]])


def test_all_three_columns_of_dais_table():
    x, y = datasets.bishop_points()
    published = datasets.columns("lecture_coefficients")

    def largest_gap(column, log_lam):
        theta = numerics.ridge(numerics.polynomial_features(x, 9), y, np.exp(log_lam))
        return np.abs(theta - published[column]).max()

    assert largest_gap("none", -np.inf) < 0.005
    assert largest_gap("heavy", 0) < 0.005
    assert largest_gap("mild", -18.384) <= 0.02
    assert round(largest_gap("mild", -18)) == 17


@pytest.mark.parametrize(("lam", "best"), [(0.5, (2, 0)), (4.5, (0.3, 1.6)), (1.35, (1.2, -1.2))])
def test_the_shrunken_pieces_lead_to_scikit_learns_ridge(lam, best):
    scene = explore.shrinking_directions(lam=lam, best_1=best[0], best_2=best[1]).scene()
    ridge = Ridge(2 * lam, fit_intercept=False).fit(TWO_PATIENTS, TWO_PATIENTS @ best).coef_
    steep, flat = (points(scene, 0, {"kind": "arrow"}, which) for which in (0, 1))
    assert_allclose(points(scene, 0, style.HERE), [ridge], atol=1e-4)
    assert_allclose(steep, [[0, 0], [ridge.mean(), ridge.mean()]], atol=1e-4)
    assert_allclose(flat, [steep[1], ridge], atol=1e-4)


def test_the_factors_are_written_as_the_lesson_works_them():
    lines = formulas(explore.shrinking_directions().scene())
    assert lines == ["steep: 9/(9 + 2 × 0.5) = 0.90", "flat: 1/(1 + 2 × 0.5) = 0.50"]


@pytest.mark.parametrize(("rho", "n", "lam"), [(0.9, 40, 0), (0.9, 40, 0.3), (0.4, 15, 0.1)])
def test_the_written_spreads_are_those_of_the_covariance(rho, n, lam):
    scene = explore.noisy_weights(rho=rho, n=n, lam=lam).scene()
    X, thetas = points(scene, 0, {"color": "data"}), points(scene, 1, {"color": "model"})
    solver = Ridge(n * lam, fit_intercept=False).fit(X, np.eye(n)).coef_.T
    steep, flat = np.sqrt(np.linalg.eigvalsh(solver @ solver.T))
    assert_allclose([float(line.split()[-1]) for line in formulas(scene)], [flat, steep], atol=0.0051)
    assert_allclose(thetas.mean(axis=0), solver @ X @ [1, 1], atol=0.05)


@pytest.mark.parametrize(("best", "lam"), [(2, 2), (0.5, 2), (-2.5, 1.4), (-1, 2), (2, 4)])
def test_the_lowest_point_of_the_parabola_plus_the_v_is_scikit_learns_lasso(best, lam):
    scene, x = explore.lasso_corner(best=best, lam=lam).scene(), np.array([1.0, -1])
    (theta,) = Lasso(lam / 2, fit_intercept=False).fit(x[:, None], best * x).coef_
    curve = points(scene, 0, {"kind": "line", "color": "data"})
    assert_allclose(curve[curve[:, 1].argmin(), 0], theta, atol=1e-4)
    assert_allclose(points(scene, 1, {"kind": "dots", "color": "rival"}), [[best, theta]], atol=1e-4)
    assert ("exactly 0" in scene["text"]) == (theta == 0)

    def loss(t):
        return np.mean((t * x - best * x) ** 2) + lam * abs(t)

    slopes = [(loss(nudge) - loss(0)) / nudge for nudge in (-1e-6, 1e-6)]
    assert_allclose([float(line.split()[-1].replace("−", "-")) for line in formulas(scene)], slopes, atol=1e-4)
