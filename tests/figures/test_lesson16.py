"""Lesson 16's figures, against SciPy and finite differences."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special
from sweeping import formulas, marks, points

from lecturelib import datasets, explore, numerics
from lecturelib.live import style

SCORES = np.log([5, 3, 2])
NUDGE = 1e-4


def numbers(line):
    return [float(found) for found in re.findall(r"-?[0-9]+\.?[0-9]*", line.replace("−", "-"))]


@pytest.mark.parametrize("shift", [-3, 0, 3])
def test_each_probability_is_written_as_its_share(shift):
    total, *shares = formulas(explore.softmax_scores(shift=shift).scene())
    z = np.array([2, 1, -1]) + shift
    assert_allclose(numbers(total), np.exp(z), rtol=1e-3)
    top, bottom, p = np.transpose([numbers(line) for line in shares])
    assert_allclose(p, special.softmax(z), atol=6e-4)
    assert_allclose(top / bottom, p, atol=1e-3)


@pytest.mark.parametrize(("j", "moved", "change"), [(0, "Adelie", 0), (1, "Chinstrap", -1.3), (2, "Gentoo", 2.5)])
def test_the_tangents_and_the_matrix_hold_the_slopes_of_softmax(j, moved, change):
    scene = explore.probability_slopes(moved=moved, change=change).scene()
    z = SCORES + change * np.eye(3)[j]
    columns = [special.softmax(z + step) - special.softmax(z - step) for step in NUDGE * np.eye(3)]
    slopes = np.transpose(columns) / (2 * NUDGE)
    for k in range(3):
        run, rise = np.diff(points(scene, 0, style.line("data", 1.3), k), axis=0)[0]
        assert rise / run == pytest.approx(slopes[k, j], abs=1e-3)
    written = [numbers(mark["words"]) for mark in marks(scene, 1, {"kind": "text", "size": 12})]
    assert_allclose(np.reshape(written, (3, 3)), slopes, atol=0.0051)
    assert_allclose([numbers(line)[-1] for line in formulas(scene)], slopes[:, j], atol=0.0051)


@pytest.mark.parametrize("v", [(1, 0, -1), (0.5, -2, 1.5), (1.5, 1.5, 1.5)])
def test_the_loss_bends_by_the_variance_of_the_speeds(v):
    scene = explore.score_curvature(v_0=v[0], v_1=v[1], v_2=v[2]).scene()

    def loss(t):
        return -special.log_softmax(SCORES + np.outer(t, v), axis=1)[:, 1]

    t, drawn = points(scene, 1, style.LOSS).T
    assert_allclose(drawn, loss(t), atol=2e-3)
    before, here, after = loss([-NUDGE, 0, NUDGE])
    t, tangent = points(scene, 1, style.line("data", 1.3)).T
    assert_allclose(tangent, here + t * (after - before) / (2 * NUDGE), atol=2e-3)
    lines = formulas(scene)
    assert numbers(lines[0])[-1] == pytest.approx(np.average(v, weights=[5, 3, 2]), abs=1e-3)
    assert numbers(lines[-1])[-1] == pytest.approx((before - 2 * here + after) / NUDGE**2, abs=0.0051)


@pytest.mark.parametrize(("eta", "settles"), [(2.29, True), (2.4, False)])
def test_descent_is_said_to_swing_forever_only_if_a_long_run_does(eta, settles):
    table, lam = datasets.columns("penguins"), 0.251
    measured = ~np.isnan(table["bill_length_mm"])
    bills = np.column_stack([table["bill_length_mm"], table["bill_depth_mm"]])[measured]
    X = numerics.add_intercept(numerics.standardize(bills))
    Y = np.eye(3)[np.unique(table["species"][measured], return_inverse=True)[1]]
    Theta = np.zeros((3, 3))
    for _ in range(2000):
        gradient = X.T @ (special.softmax(X @ Theta, axis=1) - Y) / len(Y) + 2 * lam * Theta * [[0], [1], [1]]
        Theta -= eta * gradient
    assert (np.abs(gradient).max() < 1e-6) == settles
    assert ("forever" not in explore.softmax_training(eta=eta, lam=lam).text) == settles
