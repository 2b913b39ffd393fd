"""The figures of lesson 03, against SciPy's least squares."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg
from sweeping import formulas, marks, points

from lecturelib import explore
from lecturelib.live import style


def test_the_chords_formulas_are_the_two_sides_of_the_inequality():
    scene = explore.chord_test(shape="disc and parabola", a=-1, b=2, t=0.2).scene()
    assert formulas(scene) == [
        "mix: 0.2 × (−1.00) + 0.8 × 2.00 = 1.400",
        "chord: 0.2 × 1.30 + 0.8 × 4.30 = 3.70",
        "curve: f(1.400) = 2.26",
    ]
    assert_allclose(points(scene, 1, style.HERE), [[1.4, 3.7]], atol=1e-4)
    assert not scene["target"]["reached"]


def test_both_pictures_show_the_same_predictions():
    scene = explore.two_pictures(theta=2.5).scene()
    assert_allclose(points(scene, 0, style.HERE)[:, 1], points(scene, 1, style.HERE)[0])
    assert formulas(scene) == ["‖r‖² = 1.5² + (−2.0)² = 6.25", "Xᵀr = 1 × 1.5 + 2 × (−2.0) = −2.5"]
    (angle,) = linalg.subspace_angles(np.array([[1.0], [2]]), np.array([[1.5], [-2]]))
    assert f"at {np.degrees(angle):.0f}°" in scene["text"]


@pytest.mark.parametrize("y", [(4, 3), (0.5, 5), (5, 0)])
def test_the_right_angle_comes_at_the_least_squares_weight(y):
    best = round(linalg.lstsq([[1], [2]], y)[0][0], 9)
    assert explore.two_pictures(theta=best, y_1=y[0], y_2=y[1]).text.endswith("90°. Target reached.")
    assert not explore.two_pictures(theta=best + 0.1, y_1=y[0], y_2=y[1]).scene()["target"]["reached"]


def test_the_projections_formula_adds_up_to_the_squared_distance():
    X, y = np.array([[1, 2], [1, -2], [1, 2]]), np.array([8.8957, 0.6130, 1.7761])
    least, total = linalg.lstsq(X, y)[1], np.sum((y - X @ [1.5, 0.5]) ** 2)
    line = formulas(explore.projection(theta_0=1.5, theta_1=0.5).scene())[1]
    assert f"= {least:.1f} + {total - least:.1f}" in line and line.endswith(f"{total:.1f}")


@pytest.mark.parametrize("multiple", [0, 0.5, 1, 1.5, 2])
def test_every_theta_fits_best_and_the_target_is_the_pseudo_inverses(multiple):
    X = np.outer([1, 2], [1, multiple])
    shortest = linalg.pinv(X) @ [4, 3]
    for theta_2, reached in [(round(shortest[1], 2), True), (-0.5, False), (2, False)]:
        scene = explore.shortest_weights(theta_2=theta_2, multiple=multiple).scene()
        (theta,) = points(scene, 0, style.HERE | {"size": 8})
        assert_allclose(X @ theta, X @ shortest, atol=1e-4)
        second_bars = marks(scene, 1, {"kind": "shapes", "color": "prior"})[-1]
        assert_allclose([corners[2] for corners in second_bars["y"]], X @ shortest, atol=1e-4)
        assert formulas(scene)[1].endswith(f"{theta @ theta:.2f}")
        assert scene["target"]["reached"] == reached


def test_the_troughs_formulas_are_the_sum_and_difference_of_the_best_weights():
    c, s = np.cos(np.radians(5)), np.sin(np.radians(5))
    X = np.array([[c, c], [s, -s]])
    first, second = linalg.solve(X, [2, 0.3])
    scene = explore.trough(angle=10, nudge=0.3).scene()
    assert [line.split()[-1] for line in formulas(scene)] == [f"{first + second:.2f}", f"{first - second:.2f}"]
    assert scene["text"].endswith(f"{np.divide(*linalg.svdvals(X)):.1f}.")
