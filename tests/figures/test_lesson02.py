"""The figures and claims of the lesson on the normal equation, against mathematics done another way."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize
from stored import LESSONS, cells, run_cell
from sweeping import formulas, marks, points

from lecturelib import explore, numerics
from lecturelib.live import style

INPUTS, TARGETS = np.array([1.0, 2, 3, 0, 5]), np.array([1.0, 4, 5, 2, 6])


def squared_residual(theta, i):
    return (TARGETS[i] - np.polyval(theta[::-1], INPUTS[i])) ** 2


@pytest.mark.parametrize("theta", [(1, 2), (3, 0), (-0.35, 1.45)])
def test_each_pull_is_minus_half_of_that_examples_gradient(theta):
    scene = explore.example_pulls(intercept=theta[0], slope=theta[1]).scene()
    gradients = [optimize.approx_fprime(np.array(theta, dtype=float), squared_residual, 1e-7, i) for i in range(3)]
    reached = np.zeros(2)
    for i, gradient in enumerate(gradients):
        start, end = points(scene, 1, {"kind": "arrow", "color": "loss"}, i)
        assert_allclose([start, end], [reached, reached - gradient / 2], atol=1e-2)
        reached = end
    assert_allclose(points(scene, 1, {"kind": "arrow", "color": "rival"})[1], reached, atol=1e-2)
    said = re.findall(r"-?\d+\.\d+", scene["text"].replace("−", "-"))
    assert_allclose(np.array(said, dtype=float), np.mean(gradients, axis=0), atol=0.0051)


def test_the_pulls_open_as_in_the_lessons_table_and_cancel_at_the_best_line():
    assert formulas(explore.example_pulls().scene()) == [
        "r₁x₁ = −2.00 × (1, 1)",
        "r₂x₂ = −1.00 × (1, 2)",
        "r₃x₃ = −2.00 × (1, 3)",
        "total pull = (−5.00, −10.00)",
    ]
    slope, intercept = np.polyfit(INPUTS[:3], TARGETS[:3], 1)
    assert "triangle" in explore.example_pulls(intercept=intercept, slope=slope).text


def entries(x, y):
    """Those of XᵀX and of Xᵀy for a line, from plain sums."""
    return [len(x), sum(x), sum(x), sum(x**2)], [sum(y), sum(x * y)]


@pytest.mark.parametrize("seen", range(1, 6))
def test_the_running_totals_are_the_five_sums_and_give_the_best_line(seen):
    scene = explore.outer_sum(seen=seen).scene()
    written = [int(mark["words"]) for mark in marks(scene, 1, {"kind": "text"}) if mark["words"].isdecimal()]
    spans = slice(seen - 1), slice(seen - 1, seen), slice(seen)
    matrices, vectors = zip(*(entries(INPUTS[span], TARGETS[span]) for span in spans), strict=True)
    assert written == [*np.ravel(matrices), *np.ravel(vectors)]
    if seen > 1:
        drawn = np.polyfit(*points(scene, 0, style.MODEL).T, 1)
        assert_allclose(drawn, np.polyfit(INPUTS[:seen], TARGETS[:seen], 1), atol=1e-3)


def test_the_two_sums_are_written_term_by_term():
    assert formulas(explore.level_ground(intercept=1, slope=1).scene()) == [
        "Σ r = −1.00 + 1.00 + 1.00 = 1.00",
        "Σ r·x = −1.00 + 2.00 + 3.00 = 4.00",
    ]


def test_with_one_x_the_second_equation_repeats_the_first():
    scene = explore.points_line(points=[(4, 2), (4, 5), (4, 8)]).scene()
    assert formulas(scene) == ["3 θ₀ + 12 θ₁ = 15", "12 θ₀ + 48 θ₁ = 60"]


def test_inv_misses_a_thousand_times_as_much_as_solve_and_least_squares_misses_least():
    """nbval skips this cell's output, whose digits are rounding errors."""
    (cell,) = (cell for cell in cells(LESSONS["02"].path, "code") if "worst miss" in "".join(cell["source"]))
    assert cell["metadata"]["tags"] == ["nbval-ignore-output"]
    shown = run_cell("".join(cell["source"]), {"np": np, "numerics": numerics})
    by_inverse, by_solving, by_least_squares = map(float, re.findall(r": (\d\S+)", shown))
    assert by_inverse > 1000 * by_solving
    assert by_solving > by_least_squares
