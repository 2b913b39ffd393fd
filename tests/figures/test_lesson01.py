"""What the figures on the mean squared error draw and write, against mathematics done another way."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize
from sklearn.metrics import mean_squared_error
from sweeping import formulas, points

from lecturelib import explore
from lecturelib.live import style

X, Y = np.array([1, 2, 3]), np.array([1, 4, 5])


def loss_of_constant(c):
    return mean_squared_error(Y, np.full(3, c))


@pytest.mark.parametrize("c", [1.5, 3, 10 / 3, 4.85])
def test_the_tangent_touches_the_parabola_and_has_the_written_derivative(c):
    scene = explore.level_line(c=c).scene()
    derivative = (loss_of_constant(c + 0.01) - loss_of_constant(c - 0.01)) / 0.02
    tangent = np.polyfit(*points(scene, 1, style.RIVAL).T, 1)
    assert_allclose([tangent[0], np.polyval(tangent, c)], [derivative, loss_of_constant(c)], atol=1e-3)
    assert float(formulas(scene)[1].split()[-1].replace("−", "-")) == pytest.approx(derivative, abs=0.005)
    constants, losses = points(scene, 1, style.LOSS).T
    assert_allclose(losses, [loss_of_constant(each) for each in constants], atol=1e-3)


def test_a_rounded_derivative_is_not_written_as_equal():
    assert formulas(explore.level_line(c=3).scene())[1] == "J′(c) = −(2/3) × 1.00 ≈ −0.67"
    assert formulas(explore.level_line(c=3.5).scene())[1] == "J′(c) = −(2/3) × (−0.50) ≈ 0.33"
    assert formulas(explore.level_line(c=10 / 3).scene())[1] == "J′(c) = −(2/3) × 0.00 = 0.00"


def test_the_level_tangent_is_reached_at_the_mean_and_not_at_the_other_guesses():
    assert [explore.level_line(c=c).scene()["target"]["reached"] for c in (3, 3.2, 3.45, 4)] == [
        False,
        True,
        True,
        False,
    ]


def test_the_squares_formula_holds_the_areas():
    lines = formulas(explore.error_squares().scene())
    assert lines == ["ŷ = 1.00 + 2.00 x", "J = (4.000 + 1.000 + 4.000) / 3", "J = 3.000"]


@pytest.mark.parametrize("i", range(3))
def test_no_line_through_a_data_point_reaches_the_target(i):
    slope = optimize.minimize_scalar(lambda slope: mean_squared_error(Y, Y[i] + slope * (X - X[i]))).x
    assert not explore.error_squares(intercept=Y[i] - slope * X[i], slope=slope).scene()["target"]["reached"]


@pytest.mark.parametrize(("intercept", "slope", "loss"), [(-2 / 3, 2, 0.22), (-2 / 3, 2.5, 1.39), (-5 / 3, 2.5, 0.39)])
def test_a_lower_intercept_largely_undoes_a_steeper_slope(intercept, slope, loss):
    written = formulas(explore.error_squares(intercept=intercept, slope=slope).scene())[2]
    assert float(written.split()[-1]) == pytest.approx(loss, abs=0.005)


def test_the_outliers_formulas_are_the_two_fits():
    scene = explore.outlier(price=20, area=3.4).scene()
    houses = points(scene, 0, style.DATA)
    for line, rows in zip(formulas(scene), (houses[:-1], houses), strict=True):
        slope, intercept = np.polyfit(*rows.T, 1)
        assert line.endswith(f"{intercept:.0f} + {slope:.0f} × area")
