"""The figures of lesson 04, against finite differences and the loop itself."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg
from sweeping import formulas, points

from lecturelib import explore, numerics
from lecturelib.live import number, style

X, Y = np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([1.0, 4, 5])


def test_the_parabolas_formula_is_its_first_step():
    assert formulas(explore.parabola_steps(eta=0.25, start=-3).scene())[1] == "= −3.0 − 0.25 × (−6.0) = −1.500"


@pytest.mark.parametrize(("angle", "cross"), [(15, 1), (45, 1), (-45, 2), (130, 3), (90, 3), (-160, 0)])
def test_the_slice_is_the_loss_along_the_line_and_has_the_stated_curvature(angle, cross):
    def along(t):
        a, b = t * np.cos(np.radians(angle)), t * np.sin(np.radians(angle))
        return a**2 + cross * a * b + b**2

    scene = explore.curvature_slice(angle=angle, cross=cross).scene()
    t, drawn = points(scene, 1, style.LOSS).T
    assert_allclose(drawn, along(t), atol=1e-3)
    measured = (along(0.1) - 2 * along(0) + along(-0.1)) / 0.1**2
    assert formulas(scene)[1].endswith(number(measured))
    assert scene["target"]["reached"] == (measured < -1e-6)


def test_each_multiplier_is_what_one_step_does_along_an_axis_of_the_bowl():
    best, flat_then_steep = np.array([-2 / 3, 2]), linalg.svd(X)[2][::-1]
    for line, u in zip(formulas(explore.error_pieces(eta=0.15).scene())[1:], flat_then_steep, strict=True):
        after = numerics.descend(numerics.mse_gradient, best + u, X, Y, eta=0.15, steps=1).theta
        assert line.endswith(number((after - best) @ u, 3))


@pytest.mark.parametrize(
    ("eta", "scaled", "reached"),
    [(0.1, False, False), (0.125, False, True), (0.18, False, True), (0.181, False, False), (1, True, False)],
)
def test_the_target_is_any_zigzag_below_the_limit(eta, scaled, reached):
    assert explore.learning_rate(eta=eta, scaled=scaled).scene()["target"]["reached"] == reached
