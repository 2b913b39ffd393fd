"""The figures of the toolkit of vectors and gradients, against mathematics done another way."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, optimize
from sweeping import formulas, marks, points

from lecturelib import explore
from lecturelib.live import style

A = np.array([[2.0, 1], [1, 2]])


def arrow(scene, color):
    """Its start and its end."""
    return points(scene, 0, {"kind": "arrow", "color": color})


def height(theta):
    return 2 * theta[0] ** 2 + 2 * theta[0] * theta[1] + 2 * theta[1] ** 2


@pytest.mark.parametrize("v", [(1, 2), (-3, 0.5), (2.3, -2.9)])
def test_the_shadow_ends_at_the_nearest_point_of_the_line(v):
    scene = explore.dot_shadow(v_0=v[0], v_1=v[1]).scene()
    nearest = optimize.minimize_scalar(lambda c: np.hypot(v[0] - 0.8 * c, v[1] - 0.6 * c) ** 2).x
    assert_allclose(points(scene, 0, {"kind": "line", "color": "rival"})[1], [0.8 * nearest, 0.6 * nearest], atol=1e-3)
    assert formulas(scene)[0].endswith(f"= {nearest:.2f}".replace("-", "−"))


def test_the_mix_is_the_product_and_a_singular_matrix_is_named():
    scene = explore.column_mix(theta_0=-0.7, theta_1=1.3, corner=-0.5).scene()
    assert_allclose(arrow(scene, "rival")[1], np.array([[2, 1], [1, -0.5]]) @ [-0.7, 1.3], atol=1e-3)
    assert formulas(scene) == [
        "Aθ = −0.7 × (2, 1) + 1.3 × (1, −0.5) = (−0.1, −1.35)",
        "determinant = 2 × (−0.5) − 1 × 1 = −2.0",
    ]
    for corner in np.arange(-1, 2.5, 0.5):
        singular = np.linalg.matrix_rank([[2, 1], [1, corner]]) == 1
        assert ("no inverse" in explore.column_mix(corner=corner).text) == singular


def test_the_arrow_is_a_quarter_of_the_gradient_and_the_ring_has_one_height():
    theta = np.array([0.9, -0.3])
    scene = explore.gradient_arrow(theta_0=0.9, theta_1=-0.3).scene()
    start, end = arrow(scene, "loss")
    assert_allclose(4 * (end - start), optimize.approx_fprime(theta, height), atol=1e-3)
    assert_allclose(height(points(scene, 0, style.line("model", 1.4)).T), height(theta), atol=1e-2)
    assert formulas(scene) == ["∂f/∂θ₀ = 4 × 0.9 + 2 × (−0.3) = 3.0", "∂f/∂θ₁ = 2 × 0.9 + 4 × (−0.3) = 0.6"]


@pytest.mark.parametrize(
    ("name", "matrix", "stated"),
    [
        ("our A", A, [45, 135]),
        ("another symmetric one", [[1, 2], [2, -2]], [27, 117]),
        ("not symmetric", [[2, 1], [0, 1]], [0, 135]),
    ],
)
def test_the_target_is_reached_at_the_eigenvectors_and_not_between(name, matrix, stated):
    gammas, vectors = linalg.eig(matrix)
    angles = np.degrees(np.arctan2(vectors[1], vectors[0])).round() % 180
    assert sorted(angles) == stated
    for angle, gamma in zip(angles, gammas.real, strict=True):
        live = explore.turn_a_vector(angle=angle, matrix=name)
        assert live.scene()["target"]["reached"] and f"about {gamma:.1f} times".replace("-", "−") in live.text
        scene = explore.turn_a_vector(angle=angle + 10, matrix=name).scene()
        assert not scene["target"]["reached"]
        assert_allclose(arrow(scene, "rival")[1], matrix @ arrow(scene, "model")[1], atol=1e-3)


@pytest.mark.parametrize(("name", "matrix"), [("A", A), ("A + I", A + np.eye(2)), ("A⁻¹", linalg.inv(A))])
def test_the_scaled_pieces_add_up_to_the_product(name, matrix):
    scene = explore.eigen_pieces(v_0=-0.4, v_1=0.9, matrix=name).scene()
    assert_allclose(arrow(scene, "rival")[1], matrix @ [-0.4, 0.9], atol=1e-3)
    corners = marks(scene, 0, {"kind": "shapes", "color": "rival"})[0]
    first = np.array([corners["x"][0][1], corners["y"][0][1]])
    assert_allclose(A @ first, 3 * first, atol=1e-3)
