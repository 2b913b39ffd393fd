"""A live figure as the learner meets it: controls, presets, a picture and a line of text."""

import base64
import math
from collections.abc import Mapping
from functools import cached_property, partial
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from lecturelib._names import look_up

from .board import LOCK, WIDTH, Board
from .controls import Slider
from .display import button, close_tree, paragraph, row, show

if TYPE_CHECKING:
    from .declaration import Declaration


class Live:
    """A figure joined to its controls. It shows itself as a cell's last line.

    Public: `controls`, `figure`, `text`, `presets`, `preset`, `reset`, `widget` and `close`.
    """

    def __init__(self, declaration: "Declaration", values: dict[str, Any], inputs: dict[str, Any]) -> None:
        self._declaration, self._inputs = declaration, inputs
        self._start, self._values = dict(values), values
        self._drawn: dict[str, Any] | None = None
        self._text, self._setting = "", False

    @cached_property
    def controls(self) -> dict[str, Any]:
        """The widgets, by name. Setting one's `value` redraws the figure."""
        made = {name: control.widget(self._values[name]) for name, control in self._declaration.controls.items()}
        for name, widget in made.items():
            widget.observe(partial(self._moved, name), "value")
        return made

    @property
    def figure(self) -> Figure:
        """The matplotlib Figure, at the controls' present values."""
        return self._drawn_board().figure

    @property
    def text(self) -> str:
        """The line under the picture."""
        self._drawn_board()
        return self._text

    @property
    def presets(self) -> list[str]:
        return list(self._declaration.presets)

    def preset(self, name: str) -> None:
        """Jump to a named case."""
        self._set({**self._declaration.defaults, **look_up("preset", name, self._declaration.presets)})

    def reset(self) -> None:
        """Go back to the values that the figure started with."""
        self._set(self._start)

    def close(self) -> None:
        """Free the widgets and pixels. They are made again if the figure is used again."""
        with LOCK:
            made = vars(self)
            for widget in [made.pop("widget")] if "widget" in made else made.get("controls", {}).values():
                close_tree(widget)
            if "_board" in made:
                made.pop("_board").release()
            for name in ("controls", "_image", "_readout"):
                made.pop(name, None)
            self._drawn = None

    @cached_property
    def _board(self) -> Board:
        return Board(partial(self._declaration.scene, **self._inputs))

    def _drawn_board(self) -> Board:
        with LOCK:
            if self._drawn != self._values:
                self._drawn = None
                self._text = self._board.draw(self._values)
                self._drawn = dict(self._values)
            return self._board

    @cached_property
    def widget(self) -> Any:
        """The whole figure as one widget. Its controls stand on top, so that a longer line of text never moves them."""
        self._image = widgets.Image(format="jpeg", value=self._drawn_board().jpeg())
        self._image.layout.width, self._image.layout.margin = "100%", "4px 0 0"
        self._readout = widgets.HTML(self._caption(escape(self._text)), layout={"min_height": "3.6em"})
        buttons = [button(name, partial(self.preset, name)) for name in self.presets]
        first, *others = self.controls.values()
        if len(others) % 2 == 0:  # Controls stand two to a row. The spare room goes to the one that matters most.
            first.layout.flex = "1 1 100%"
        parts = [row([first, *others]), row([*buttons, button("↺ Reset", self.reset)])]
        box = widgets.VBox([*parts, self._image, self._readout], layout={"max_width": f"{WIDTH}px"})
        for part, name in zip((box, *parts, self._readout), ("figure", "controls", "presets", "text"), strict=True):
            part.add_class(f"live-{name}")
        return box

    def _caption(self, markup: str) -> str:
        """The line of text, after the description: an Image widget has no alt text of its own."""
        alt = escape(self._declaration.description)
        return f'<span role="img" aria-label="{alt}"></span>{paragraph(markup)}'

    def _set(self, values: Mapping[str, Any]) -> None:
        """Move several controls, and draw once."""
        with LOCK:
            self._setting = True
            try:
                for name, value in values.items():
                    self.controls[name].value = value
            finally:
                self._setting = False
            self._values = {name: widget.value for name, widget in self.controls.items()}
            self._redraw()

    def _moved(self, name: str, _: object) -> None:
        with LOCK:
            if not self._setting and not self._snapped(name):
                # Read the control, not the event: whichever call comes last then draws the last position.
                self._values[name] = self.controls[name].value
                self._redraw()

    def _snapped(self, name: str) -> bool:
        """Whether a slider only moved because the browser rounded it to a step, as it does with ipywidgets 8.

        That must not spoil a preset that lies between two steps, such as an exact minimum.
        """
        control, widget = self._declaration.controls[name], self.controls[name]
        return (
            isinstance(control, Slider)
            and "value" in widget._property_lock  # The change came from the browser.
            and math.isclose(widget.value, control.nearest_step(self._values[name]), rel_tol=1e-5)
        )

    def _redraw(self) -> None:
        shown = "widget" in vars(self)
        try:
            board = self._drawn_board()
        except Exception as error:
            if shown:
                said = escape(f"{type(error).__name__}: {error}")
                self._readout.value = self._caption(f"<b>The figure could not be drawn.</b> {said}. Try Reset.")
            raise
        if shown:
            self._image.value = board.jpeg()
            self._readout.value = self._caption(escape(self._text))

    def _ipython_display_(self) -> None:
        with LOCK:
            picture = base64.b64encode(self._drawn_board().png(self._text)).decode()
            metadata = {"image/png": {"width": WIDTH, "alt": self._declaration.description}}
            show(
                self._declaration.__name__,
                self.widget,
                {"image/png": picture, "text/plain": repr(self)},
                self.close,
                metadata,
            )

    def __repr__(self) -> str:
        return f"{self._declaration.description}\n{self.text}"
