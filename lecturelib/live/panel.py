"""What a figure draws with.

A figure says afresh, on every move, everything that should be visible. A Panel hands each call an
artist left over from the last frame and hides the rest, so nothing is rebuilt and nothing goes stale.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar, cast

import contourpy
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from lecturelib._types import Array

from .lettering import Lettering
from .style import GUIDE, INK, Style, styled

A = TypeVar("A", bound=Artist)


class Panel:
    """One pair of axes. `ax` is there for ticks and other still details."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        self.drawn: list[Artist] = []
        self._moving = False
        self._pool: dict[Hashable, Artist] = {}
        self._used: Counter[Hashable] = Counter()

    def new_frame(self) -> None:
        """Whatever is drawn from now on lasts one frame."""
        for artist in self.drawn:
            artist.set_visible(False)
        self.drawn, self._used, self._moving = [], Counter(), True

    def _artist(self, make: Callable[..., A], *empty: Any, **style: Any) -> A:
        kind = (self._moving, make, *style.items())
        self._used[kind] += 1
        key = (kind, self._used[kind])
        if key not in self._pool:
            with styled():
                self._pool[key] = self.ax.add_artist(make(*empty, **style))
            self._pool[key].set_in_layout(False)
        artist = self._pool[key]
        # Later calls lie on top, and moving parts on top of all still ones, as in a fast frame.
        artist.set_zorder(10 + len(self.drawn) if self._moving else 2)
        if self._moving:
            artist.set_visible(True)
            self.drawn.append(artist)
        return cast(A, artist)

    def grid(self, n: int = 120) -> tuple[Array, Array]:
        """x and y over the whole panel, each n × n."""
        x, y = np.meshgrid(np.linspace(*self.ax.get_xlim(), n), np.linspace(*self.ax.get_ylim(), n))
        return x, y

    def plot(self, x: ArrayLike, y: ArrayLike, style: Style, **changes: Any) -> None:
        """A line or dots. NaN leaves a gap."""
        self._artist(Line2D, [], [], **style | changes).set_data(*np.broadcast_arrays(*np.atleast_1d(x, y)))

    def through(self, points: ArrayLike, style: Style, **changes: Any) -> None:
        """`plot`, for one point (x, y) or for rows of them."""
        x, y = np.transpose(points)
        self.plot(x, y, style, **changes)

    def pin(self, x: float, y: float, style: Style, **changes: Any) -> None:
        """One dot. If it is above or below the panel, it becomes an arrowhead at that edge."""
        low, high = self.ax.get_ylim()
        if not low <= y <= high:
            changes |= {"marker": "^" if y > high else "v", "clip_on": False}
        self.plot(x, min(max(y, low), high), style, **changes)

    def segments(self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, style: Style) -> None:
        """Straight pieces, each from (x0, y0) to (x1, y1)."""
        ends = np.stack(np.broadcast_arrays(x0, x1, np.nan, y0, y1, np.nan), axis=-1).reshape(-1, 2, 3)
        self.plot(ends[:, 0].ravel(), ends[:, 1].ravel(), style)

    def vertical(self, x: float, style: Style = GUIDE) -> None:
        self.plot(x, self.ax.get_ylim(), style)

    def horizontal(self, y: float, style: Style = GUIDE) -> None:
        self.plot(self.ax.get_xlim(), y, style)

    def arrow(self, start: ArrayLike, end: ArrayLike, color: str) -> None:
        look = {"arrowstyle": "-|>", "mutation_scale": 14, "shrinkA": 0, "shrinkB": 0, "linewidth": 2}
        arrow = self._artist(FancyArrowPatch, (0, 0), (1, 1), color=color, **look)
        arrow.set_positions(tuple(np.asarray(start)), tuple(np.asarray(end)))

    def polygons(self, x: ArrayLike, y: ArrayLike, color: str | Array, alpha: float = 1, edge: str = "none") -> None:
        """Filled shapes, one for each row of x and y. `color` is one color, or a row of RGBA for each."""
        shapes = self._artist(PolyCollection, [], alpha=alpha, edgecolor=edge, linewidth=1)
        shapes.set_verts(cast(Any, np.stack(np.broadcast_arrays(*np.atleast_2d(x, y)), axis=-1)))
        shapes.set_facecolor(cast(Any, color))

    def bars(
        self, x: ArrayLike, height: ArrayLike, width: ArrayLike, color: str | Array, base: ArrayLike = 0, **look: Any
    ) -> None:
        """Rectangles centered on x, rising from `base`."""
        x, height, width, base = (a[:, None] for a in np.broadcast_arrays(np.atleast_1d(x), height, width, base))
        self.polygons(x + width * [-0.5, 0.5, 0.5, -0.5], base + height * [0, 0, 1, 1], color, **look)

    def band(self, x: Array, low: ArrayLike, high: ArrayLike, color: str, alpha: float = 0.2) -> None:
        """The area between two curves."""
        x, low, high = np.broadcast_arrays(x, low, high)
        self.polygons(np.append(x, x[::-1]), np.append(low, high[::-1]), color, alpha)

    def contour(self, x: Array, y: Array, z: Array, levels: Sequence[float] | Array, style: Style) -> None:
        """The curves on which z takes each level."""
        tracer = contourpy.contour_generator(x, y, z, line_type="ChunkCombinedNan")
        curves = [cast(Any, tracer.lines(level))[0][0] for level in levels]
        gap = np.full((1, 2), np.nan)
        points = np.vstack([gap, *(piece for curve in curves if curve is not None for piece in (curve, gap))])
        self.plot(points[:, 0], points[:, 1], style)

    def region(self, x: Array, y: Array, z: Array, above: float, color: str, alpha: float = 0.18) -> None:
        """Shade where z exceeds a level."""
        tracer = contourpy.contour_generator(x, y, z, fill_type="ChunkCombinedCode")
        (points,), (codes,) = cast(Any, tracer.filled(above, np.inf))
        if points is not None:
            path = Path(points, codes)
            self._artist(PathPatch, Path([(0, 0)]), facecolor=color, alpha=alpha, linewidth=0).set_path(path)

    def text(self, x: float, y: float, words: str, color: str = INK, **look: Any) -> None:
        """Words centered on a point. `look` takes `size`, `align` ("left" or "right") and `bold`."""
        self._artist(Lettering, color=color, **look).place(x, y, words)
