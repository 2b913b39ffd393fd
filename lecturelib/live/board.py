"""Making pictures quickly: draw the still parts once, keep them, and paint only what moves on top."""

import inspect
import io
import textwrap
import threading
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from PIL import Image

from .panel import Panel
from .style import INK, Style, styled

# Draws the moving parts for the controls it names, and returns the line of text under the picture.
Frame: TypeAlias = Callable[..., str]
# An axis: its label, and its two ends.
Axis: TypeAlias = tuple[str, float, float]

INCHES = (9.0, 4.0)
WIDTH = 810  # on the page, in CSS pixels
DPI = 180  # two pixels of picture for each, which is sharp on a high-density screen

# ipykernel 7 runs widget callbacks on another thread, and matplotlib's fonts and settings are shared.
LOCK = threading.RLock()


def power_of_ten(value: float, _: object = None) -> str:
    """0.01 as it is, and 1e-8 as 10⁻⁸."""
    if 1e-3 <= value <= 1e3:
        return f"{value:g}"
    return "10" + str(int(f"{value:.0e}".partition("e")[2])).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


class Sheet:
    """Where a figure sets out its panels, left to right, and its legend."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.panels: list[Panel] = []
        self.widths: list[float] = []

    def panel(
        self, title: str, x: Axis, y: Axis, *, width: float = 1, log: str = "", equal: bool = False, bare: bool = False
    ) -> Panel:
        """Add axes that hold still. `log` is "x", "y" or "xy", and `bare` leaves out the frame and ticks."""
        ax = self.figure.add_subplot(title=title, xlabel=x[0], ylabel=y[0], aspect="equal" if equal else "auto")
        for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
            if name in log:
                ax.set(**{f"{name}scale": "log"})
                axis.set_major_formatter(FuncFormatter(power_of_ten))
                axis.set_minor_locator(NullLocator())
            else:
                axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        ax.set(xlim=x[1:], ylim=y[1:])
        if bare:
            ax.set_axis_off()
        self.panels.append(Panel(ax))
        self.widths.append(width)
        return self.panels[-1]

    def legend(self, entries: Mapping[str, Style]) -> None:
        """Name the marks, in a row under the panels, where it can cover nothing."""
        marks = [Line2D([], [], **style) for style in entries.values()]
        fits = sum(len(label) + 7 for label in entries) <= 104
        columns = len(entries) if fits else (len(entries) + 1) // 2
        self.figure.legend(marks, list(entries), loc="outside lower center", ncols=columns)

    def arrange(self) -> None:
        """Put the panels in their places, once the scene has added them all."""
        cells = self.figure.add_gridspec(1, len(self.panels), width_ratios=self.widths)
        for i, panel in enumerate(self.panels):
            panel.ax.set_subplotspec(cells[i])


def named(function: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(function).parameters)


class Board:
    """A matplotlib Figure that shows one scene.

    A scene is a function of a Sheet that draws the still parts and returns the Frame. A control that
    the scene names rebuilds the background when it changes. One that only the Frame names does not.
    """

    def __init__(self, scene: Callable[..., Frame], dpi: float = DPI) -> None:
        self.figure = Figure(figsize=INCHES, dpi=dpi, facecolor="white")
        self._canvas: Any = FigureCanvasAgg(self.figure)
        self._scene, self._scene_names = scene, named(scene)[1:]
        self._built_for: dict[str, Any] | None = None

    def _build(self, settings: dict[str, Any]) -> None:
        self._built_for = None
        self.figure.clear()
        with styled():
            sheet = Sheet(self.figure)
            self._frame, self._panels = self._scene(sheet, **settings), sheet.panels
            sheet.arrange()
            self.figure.set_layout_engine("constrained", w_pad=0.07, h_pad=0.06)
            self._canvas.draw()
            self.figure.set_layout_engine(None)
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        self._frame_names, self._built_for = named(self._frame), settings

    def draw(self, values: Mapping[str, Any]) -> str:
        """Bring the picture to these values, and return its line of text."""
        with LOCK:
            settings = {name: values[name] for name in self._scene_names if name in values}
            if settings != self._built_for:
                self._build(settings)
            for panel in self._panels:
                panel.new_frame()
            text = self._frame(**{name: values[name] for name in self._frame_names})
            renderer = self._canvas.get_renderer()
            renderer.restore_region(self._background)
            for panel in self._panels:
                for artist in panel.drawn:
                    artist.draw(renderer)
            return text

    def jpeg(self) -> bytes:
        """The picture for the widget. JPEG encodes several times faster than PNG."""
        stream = io.BytesIO()
        _pixels(self._canvas, "RGBX").save(stream, "JPEG", quality=90, subsampling=0)
        return stream.getvalue()

    def png(self, caption: str) -> bytes:
        """The picture for a stored notebook: with its line of text, and in 256 colors to stay small."""
        lines = textwrap.wrap(caption, 108)
        with LOCK, styled():
            strip = Figure(figsize=(INCHES[0], 0.1 + 0.2 * len(lines)), dpi=self.figure.dpi)
            strip.text(0.01, 0.5, "\n".join(lines), va="center", size=10.5, color=INK)
            canvas: Any = FigureCanvasAgg(strip)
            canvas.draw()
            top, bottom = _pixels(self._canvas, "RGBA"), _pixels(canvas, "RGBA")
            whole = Image.new("RGB", (top.width, top.height + bottom.height))
            whole.paste(top)
            whole.paste(bottom, (0, top.height))
        small = whole.quantize(method=Image.Quantize.FASTOCTREE)
        palette, paper = small.getpalette() or [], 3 * int(np.asarray(small)[0, 0])
        palette[paper : paper + 3] = [255] * 3  # Pale colors share the paper's entry, and would tint it.
        small.putpalette(palette)
        stream = io.BytesIO()
        small.save(stream, "PNG")
        return stream.getvalue()

    def release(self) -> None:
        """Free the pixels now. The figure's cycles would hold them until the next full collection."""
        self._background = self._built_for = None
        self._canvas.__dict__.clear()
        self._canvas = FigureCanvasAgg(self.figure)


def _pixels(canvas: Any, mode: str) -> Image.Image:
    return Image.frombuffer(mode, canvas.get_width_height(), canvas.buffer_rgba(), "raw", mode, 0, 1)
