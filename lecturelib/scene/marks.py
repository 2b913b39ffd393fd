"""Marks as plain data: lines, dots, shapes, regions, arrows, text and rasters. Every number in one is finite."""

from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from lecturelib.arrays import Array
from lecturelib.names import look_up, unknown

from .axis import Axis
from .style import DASHES, MARKERS, PALETTE, Style

Mark: TypeAlias = dict[str, Any]
Axes: TypeAlias = tuple[Axis, Axis]
LOOKS = {"color", "alpha", "width", "dash", "marker", "size", "hollow", "every"}


def role(color: str) -> str:
    look_up("color role", color, PALETTE)
    return color


def looks(style: Style) -> tuple[Mark | None, Mark | None]:
    """A style's line and its dots, each with nothing left to a renderer's default."""
    for name in style:
        if name not in LOOKS:
            raise ValueError(unknown("style setting", name, sorted(LOOKS)))
    paint = {"color": role(style["color"]), "alpha": float(style.get("alpha", 1))}
    line = dots = None
    if "width" in style:
        dash = list(look_up("dash", style.get("dash", "-"), DASHES))
        line = {"kind": "line", **paint, "width": float(style["width"]), "dash": dash}
    if "marker" in style:
        if style["marker"] not in set(MARKERS):
            raise ValueError(unknown("marker", style["marker"], MARKERS))
        size, hollow = float(style.get("size", 5)), bool(style.get("hollow"))
        dots = {"kind": "dots", **paint, "marker": style["marker"], "size": size, "hollow": hollow}
    return line, dots


def plotted(axes: Axes, x: Array, y: Array, style: Style) -> list[Mark]:
    """A line, dots or both. x and y hold one curve, in which NaN leaves a gap, or a curve in each row."""
    line, dots = looks(style)
    gaps = np.isnan(x) | np.isnan(y)
    broken = bool(gaps.any())
    if line and broken:
        # With a gap added after each row, the rows make one long curve, which is cut at every gap.
        after_each_row = ((0, 0), (0, 1))
        cuts = np.flatnonzero(np.pad(np.atleast_2d(gaps), after_each_row, constant_values=True)).tolist()
        pieces = [slice(cut + 1, following) for cut, following in pairwise([-1, *cuts])]
        for name, axis, values in zip("xy", axes, (x, y), strict=True):
            flat = axis.listed(np.nan_to_num(np.pad(np.atleast_2d(values), after_each_row)).ravel())
            line[name] = [flat[piece] for piece in pieces if piece.stop - piece.start >= 2]  # One point is no line.
    elif line:
        line["x"], line["y"] = axes[0].listed(np.atleast_2d(x)), axes[1].listed(np.atleast_2d(y))
    x, y = (x[~gaps], y[~gaps]) if broken else (x.ravel(), y.ravel())
    if dots:
        every = style.get("every", 1)
        dots["x"], dots["y"] = axes[0].listed(x[::every]), axes[1].listed(y[::every])
    return [mark for mark in (line, dots) if mark]


def shapes(axes: Axes, x: Array, y: Array, color: str, alpha: float, edge: str, shades: Array | None) -> Mark:
    """Polygons, one in each row. A shade is how much of the color is mixed into the paper, from 0 to 1."""
    whole = ~np.isnan(x + y).any(axis=1)
    mark = {"kind": "shapes", "color": role(color), "alpha": float(alpha), "edge": edge and role(edge)}
    mark |= {"x": axes[0].listed(x[whole]), "y": axes[1].listed(y[whole])}
    return mark if shades is None else mark | {"shades": np.clip(shades[whole], 0, 1).round(2).tolist()}


def signs(axes: Axes, x: Array, y: Array, style: Style) -> list[Mark]:
    """For the points that lie outside a panel, arrowheads on its edge that point toward them."""
    across, up = axes
    if not x.size or (across.low <= x.min() <= x.max() <= across.high and up.low <= y.min() <= y.max() <= up.high):
        return []
    inner_x, inner_y = np.minimum(np.maximum(x, across.low), across.high), np.minimum(np.maximum(y, up.low), up.high)
    off_x, off_y = (np.abs(v - w) > 1e-9 * np.abs(w) + 1e-300 for v, w in ((x, inner_x), (y, inner_y)))
    upward, rightward = (y > inner_y) == (up.ends[1] > up.ends[0]), (x > inner_x) == (across.ends[1] > across.ends[0])
    sides = {"^": off_y & upward, "v": off_y & ~upward, ">": off_x & ~off_y & rightward}
    sides["<"] = off_x & ~off_y & ~rightward
    size = min(9.0, style.get("size", 7) + 1.5)
    look = {"kind": "dots", "color": style["color"], "alpha": style.get("alpha", 1), "size": size}
    look |= {"hollow": False, "off": True}
    return [
        look | {"marker": marker, "x": across.listed(inner_x[side]), "y": up.listed(inner_y[side])}
        for marker, side in sides.items()
        if side.any()
    ]
