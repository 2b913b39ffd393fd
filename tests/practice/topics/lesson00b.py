import numpy as np
from scipy import linalg


def by_differences(g):
    """Central differences, which are exact on a quadratic."""

    def f(theta):
        return np.sum(g.A * np.outer(theta, theta)) + np.sum(g.b * theta)

    return [(f(g.theta + step) - f(g.theta - step)) / 2 for step in np.eye(2)]


WRONG = [
    ("shadow_and_rest", [11, 4], "square root"),
    ("shadow_and_rest", [11, 0.18], "subtracted lengths"),
    ("outer_by_hand", [6, -3, 10, -5], "baᵀ"),
    ("outer_by_hand", [4, -2, -2, 1], "aaᵀ"),
    ("inverse_by_hand", [2, -1, -4, 3], "divide by the determinant"),
    ("inverse_by_hand", ["1/3", 1, "1/4", "1/2"], "turned over"),
    ("inverse_by_hand", np.linalg.inv([[3, 4], [1, 2]]).ravel(), "stay in their places"),
    ("quadratic_form", lambda A, theta: A.dot(theta) * theta, "Add them"),
    ("quadratic_form", lambda A, theta: np.sum((A @ theta) ** 2), "A twice"),
    ("quadratic_gradient", lambda A, b, theta: b + 2 * (A @ theta), "only for a symmetric"),
    ("quadratic_gradient", lambda A, b, theta: A @ theta + theta @ A, "missing"),
    ("cube_gradient", lambda x, theta: 3 * np.dot(x, theta) ** 2 * theta, "you used θ"),
    ("cube_gradient", lambda x, theta: 3 * theta**2 * x**3, "their sum"),
    ("two_routes", [6, 5], "Multiply each"),
    ("two_routes", [6, 12], "z₁ alone"),
    ("piece_by_piece", np.linalg.solve([[2.08, 1.44], [1.44, 2.92]], [2, 1]), "M⁻¹v"),
    ("piece_by_piece", np.array([[3.08, 1.44], [1.44, 3.92]]) @ [2, 1], "(M + I)v"),
    ("lift_a_saddle", [1, 1, 0], "diagonal entries"),
    ("lift_a_saddle", [4, 2, 0], "negative"),
]
DRILLS = {
    "gradient_by_rules": (by_differences, "-20, -17"),
    "two_eigenvalues": (lambda g: linalg.eigvalsh(g.A)[::-1], "5, -3"),
}
PRINTED = ["shadow 2.0, rest [-0.6  0.8]", "rank 1", "θᵀAθ = 14", "eigenvalues: [1. 3.]"]
TWO_WAYS = [r"measured: (.+)\nby hand: +(.+)", r"by pieces: (.+)\ndirectly: +(.+)"]
