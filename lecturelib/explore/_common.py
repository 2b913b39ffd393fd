"""Data and drawing that several lessons' figures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturelib import datasets, numerics
from lecturelib._types import Array
from lecturelib.live import Panel, style

THREE_X, THREE_Y = np.array([1.0, 2, 3]), np.array([1.0, 4, 5])
AREA = ("living area (1000 ft²)", 0, 3.5)
PRICE = ("price ($1000s)", 0, 500)


def some_houses(n: int = 60) -> tuple[Array, Array]:
    """Area in 1000 ft² and price of n Ames houses, spread evenly over the sizes from 700 to 3,000 ft²."""
    houses = datasets.load("houses").query("price < 490").sort_values("area", kind="stable")
    rows = houses.iloc[np.searchsorted(houses["area"], np.linspace(700, 3000, n))]
    return rows["area"].to_numpy() / 1000, rows["price"].to_numpy()


def number(value: float, decimals: int = 2) -> str:
    """A number for reading: a true minus sign, no −0.00, and no long row of digits."""
    text = f"{value:z,.{decimals}f}" if abs(value) < 1e7 else f"{value:.1e}".replace("e+0", "e").replace("e+", "e")
    return text.replace("-", "−")


def pair(values: Sequence[float] | Array, decimals: int = 2) -> str:
    return "(" + ", ".join(number(value, decimals) for value in values) + ")"


def straight(panel: Panel, theta: ArrayLike, look: style.Style, **changes: Any) -> None:
    """The line θ₀ + θ₁x across a panel."""
    intercept, slope = np.asarray(theta)
    x = np.array(panel.ax.get_xlim())
    panel.plot(x, intercept + slope * x, look, **changes)


def across(panel: Panel, n: int = 200) -> Array:
    return np.linspace(*panel.ax.get_xlim(), n)


def ellipses(panel: Panel, center: Array, A: Array, levels: ArrayLike, look: style.Style, fill: float = 0) -> None:
    """The curves (v − center)ᵀ A (v − center) = level, each shaded with opacity `fill`."""
    angle = np.append(np.linspace(0, 2 * np.pi, 121), np.nan)
    curvature, axes = np.linalg.eigh(A)
    ring = axes / np.sqrt(np.maximum(curvature, 1e-12)) @ [np.cos(angle), np.sin(angle)]
    x, y = center[:, None] + np.hstack([np.sqrt(level) * ring for level in np.atleast_1d(levels)])
    if fill:
        panel.polygons(x.reshape(-1, 122)[:, :-1], y.reshape(-1, 122)[:, :-1], look["color"], fill)
    panel.plot(x, y, look)


def mse_bowl(panel: Panel, X: Array, y: Array, rings: int = 9) -> Array:
    """Contours of the mean squared error over a panel of (θ₀, θ₁), with a star at the minimum it returns."""
    best, A = numerics.least_squares(X, y), X.T @ X / len(y)
    corners = np.array([(a, b) for a in panel.ax.get_xlim() for b in panel.ax.get_ylim()]) - best
    highest = max(corner @ A @ corner for corner in corners)
    ellipses(panel, best, A, highest * np.geomspace(0.002, 0.8, rings), style.CONTOUR)
    panel.through(best, style.BEST)
    return best


def mse_along(path: Array, X: Array, y: Array) -> Array:
    """The mean squared error at each θ of a path, from XᵀX so that the cost does not grow with N."""
    return np.asarray((np.sum(path @ (X.T @ X) * path, axis=1) - 2 * path @ (X.T @ y) + y @ y) / len(y))


def mse_gradient(theta: Array, X: Array, y: Array) -> Array:
    """`numerics.mse_gradient` without its input checks, which would be most of a frame's time."""
    return np.asarray((X @ theta - y) @ X * (2 / len(y)))


def logistic_gradient(theta: Array, X: Array, y: Array) -> Array:
    """`numerics.logistic_gradient` without its checks. σ(z) = (1 + tanh(z/2))/2, which cannot overflow."""
    return np.asarray((0.5 + 0.5 * np.tanh(X @ theta / 2) - y) @ X / len(y))


def logistic_losses(thetas: Array, X: Array, y: Array) -> Array:
    """The mean cross-entropy for each θ along the last axis."""
    margins = thetas @ X.T * (2 * y - 1)
    return np.asarray((np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)).mean(axis=-1))


def all_products(a: Array, b: Array, degree: int, cross: bool = True) -> Array:
    """Columns aⁱbʲ with i + j ≤ degree, ones first. Without `cross`, only those with i or j zero."""
    A, B = (np.vander(v.ravel(), degree + 1, increasing=True) for v in (a, b))
    terms = [(total - j, j) for total in range(degree + 1) for j in range(total + 1) if cross or j in (0, total)]
    i, j = np.transpose(terms)
    return np.asarray(A[:, i] * B[:, j])


def view(x: ArrayLike, y: ArrayLike, z: ArrayLike, turn: float, tilt: float = 22) -> tuple[Array, Array]:
    """Where points in space fall on the page, seen from `turn` degrees around and `tilt` above."""
    x, y, z = np.broadcast_arrays(x, y, z)
    a, b = np.radians([turn, tilt])
    return x * np.cos(a) - y * np.sin(a), (x * np.sin(a) + y * np.cos(a)) * np.sin(b) + z * np.cos(b)


def strands(rows: ArrayLike) -> Array:
    """Rows joined end to end with gaps between, so that many curves are drawn as one line."""
    rows = np.asarray(rows)
    return np.column_stack([rows, np.full(len(rows), np.nan)]).ravel()


def brackets(panel: Panel, left: float, right: float, bottom: float, top: float) -> None:
    """A matrix's square brackets."""
    x = strands([[left + 0.15, left, left, left + 0.15], [right - 0.15, right, right, right - 0.15]])
    panel.plot(x, strands([[top, top, bottom, bottom]] * 2), style.line(style.INK, 1.3))


def classes(panel: Panel, x: Array, y: Array, labels: Array, **changes: Any) -> None:
    """Dots in each class's color and shape."""
    if changes.get("markersize", 7) < 6:
        changes["markeredgewidth"] = 0  # A white edge would eat a small marker.
    for k, look in enumerate(style.CLASSES):
        if (labels == k).any():
            panel.plot(x[labels == k], y[labels == k], look, **changes)
