"""Lesson 19's figures, against statsmodels, finite differences and plain loops."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sweeping import formulas, marks, points

from lecturelib import datasets, explore
from lecturelib.lessons.lesson19_newton.reweighting import PARABOLA
from lecturelib.live import style

HOURS, PASSED = datasets.columns("study_hours").values()
X = sm.add_constant(HOURS)


def numbers(line):
    return [float(found) for found in re.findall(r"-?\d+\.?\d*", line.replace("−", "-"))]


def after(steps):
    """The weights after so many of statsmodels' Newton steps from zero."""
    model, theta = sm.Logit(PASSED, X), np.zeros(2)
    for _ in range(steps):
        theta = theta - np.linalg.solve(model.hessian(theta), model.score(theta))
    return theta


def derivatives(loss, at, nudge=1e-4):
    below, here, above = loss(at - nudge), loss(at), loss(at + nudge)
    return (above - below) / (2 * nudge), (above - 2 * here + below) / nudge**2


@pytest.mark.parametrize(("step", "student"), [(0, 1), (1, 11), (2, 14), (5, 7), (5, 20)])
def test_the_weighted_fit_is_newtons_step(step, student):
    scene = explore.newton_as_fit(step=step, student=student).scene()
    ends, heights = points(scene, 1, style.MODEL).T
    assert_allclose(heights, sm.add_constant(ends) @ after(step + 1), atol=2e-3)

    z, sign = X[student - 1] @ after(step), 2 * PASSED[student - 1] - 1
    slope, curvature = derivatives(lambda score: -np.log(expit(sign * score)), z)
    assert points(scene, 0, style.RING)[0, 0] == pytest.approx(z - slope / curvature, abs=2e-3)
    across, up = points(scene, 0, PARABOLA).T
    parabola = np.poly1d(np.polyfit(across[up < 3], up[up < 3], 2))
    drawn = [parabola(z), parabola.deriv()(z), parabola.deriv(2)(z)]
    assert_allclose(drawn, [-np.log(expit(sign * z)), slope, curvature], atol=2e-3)
    _, weight, target = formulas(scene)
    assert numbers(weight)[-1] == pytest.approx(curvature, abs=6e-4)
    assert numbers(target)[-1] == pytest.approx(z - slope / curvature, abs=0.051)

    students = [mark for mark in marks(scene, 1, {"kind": "dots"}) if mark["color"].startswith("class")]
    refit = sm.WLS([mark["y"][0] for mark in students], X, [mark["size"] ** 2 for mark in students]).fit()
    assert_allclose(refit.params, after(step + 1), atol=0.02)


@pytest.mark.parametrize("start", [-2.5, 0.4, 1.6])
def test_the_jump_is_slope_over_curvature(start):
    slope, curvature = derivatives(lambda theta: -np.log(expit(theta) * expit(-theta)) / 2, start)
    measured, jump = formulas(explore.newton_parabola(start=start, step=0).scene())
    assert_allclose(numbers(measured), [slope, curvature], rtol=5e-3)
    assert numbers(jump) == pytest.approx([-slope / curvature], rel=5e-3)


@pytest.mark.parametrize(("beta", "reached"), [(0.5, False), (0.75, True), (0.9, True), (0.98, False)])
def test_the_race_wants_enough_momentum_and_not_too_much(beta, reached):
    assert explore.optimizer_race(step=100, beta=beta).scene()["target"]["reached"] == reached


@pytest.mark.parametrize("step", [1, 20, 300])
def test_the_shares_are_those_of_the_flat_piece(step):
    rows, y = sm.add_constant([1.0, 2, 3]), np.array([1, 4, 5])
    flat, theta = np.linalg.svd(rows).Vh[-1], np.zeros(2)
    for _ in range(step):
        theta -= 0.05 * 2 / 3 * rows.T @ (rows @ theta - y)
    ridge = np.linalg.solve(rows.T @ rows + 3 / (0.1 * step) * np.eye(2), rows.T @ y)
    said = [numbers(line)[-1] for line in formulas(explore.early_stopping(step=step).scene())[1:]]
    assert_allclose(said, np.array([theta, ridge]) @ flat / (flat @ [-2 / 3, 2]), atol=0.0051)
