"""Text that is cheap to change.

matplotlib lays out and rasterizes a Text again whenever its words change, which for a table of
numbers costs more than the rest of the frame. Here each character's outline is made once, and a
line of words is one path put together from them.
"""

from functools import cache, lru_cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from lecturelib._types import Array

MIDDLE = 0.36  # Half the height of a digit, in units of the font size.


def _font(bold: bool) -> FT2Font:
    return get_font(findfont(FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal")))


def can_draw(words: str) -> bool:
    return all(_font(False).get_char_index(ord(character)) for character in words)


@cache
def _glyph(character: str, bold: bool) -> tuple[Array, Array, float]:
    """Outline and width, for a font size of 1."""
    font = _font(bold)
    font.clear()
    font.set_size(100, 72)
    width = font.load_char(ord(character), flags=LoadFlags.NO_HINTING).linearHoriAdvance / 65536
    vertices, codes = font.get_path()
    return vertices.reshape(-1, 2) / 100, codes, width / 100


@lru_cache(maxsize=512)
def _outline(words: str, bold: bool) -> tuple[Path, float]:
    glyphs = [_glyph(character, bold) for character in words or " "]
    starts = np.cumsum([0, *(width for _, _, width in glyphs)])
    vertices = np.vstack([points + np.array([x, -MIDDLE]) for (points, _, _), x in zip(glyphs, starts, strict=False)])
    return Path(vertices, np.concatenate([codes for _, codes, _ in glyphs])), float(starts[-1])


class Lettering(Artist):
    """One line of words, at a point in data coordinates."""

    def __init__(self, color: str, size: float = 11, align: str = "center", bold: bool = False) -> None:
        super().__init__()
        self.color, self.size, self.bold = to_rgba(color), size, bold
        self.before = {"left": 0.0, "center": 0.5, "right": 1.0}[align]
        self.place(0, 0, "")

    def place(self, x: float, y: float, words: str) -> None:
        self.point, self.words = (x, y), words

    def _placed(self) -> tuple[Path, float, Affine2D]:
        assert self.figure is not None
        path, width = _outline(self.words, self.bold)
        x, y = self.get_transform().transform(self.point)
        scale = self.size * self.figure.dpi / 72
        return path, width, Affine2D.from_values(scale, 0, 0, scale, x - self.before * width * scale, y)

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        _, width, transform = self._placed()
        return Bbox([[0, -0.45], [width, 0.45]]).transformed(transform)

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            path, _, transform = self._placed()
            context = renderer.new_gc()
            context.set_linewidth(0)
            context.set_snap(False)
            renderer.draw_path(context, path, transform, self.color)
            context.restore()
