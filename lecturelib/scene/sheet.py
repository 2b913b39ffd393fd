"""Where a figure sets out its panels, its legend, its formulas and its target."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from . import marks
from .axis import Axis
from .panel import Panel
from .style import Style

# Draws the moving parts for the controls it names, and returns the line of text under the picture.
Frame: TypeAlias = Callable[..., str]
# An axis as an author writes it: its label, and its two ends.
Span: TypeAlias = tuple[str, float, float]


class Sheet:
    def __init__(self) -> None:
        self.panels: list[Panel] = []
        self.key: list[dict[str, Any]] = []
        self.clear()

    def clear(self) -> None:
        """Forget what the last frame drew."""
        self.goal: dict[str, Any] = {}
        self.formulas: list[list[dict[str, str]]] = []
        for panel in self.panels:
            panel.clear()

    def panel(
        self,
        title: str,
        x: Span,
        y: Span,
        *,
        width: float = 1,
        log: str = "",
        signed_log: str = "",
        equal: bool = False,
        bare: bool = False,
        least: float = 0,
    ) -> Panel:
        """Add axes that hold still, to the right of the others or, on a narrow page, below them.

        `log` and `signed_log` are "x", "y" or "xy". `equal` gives x and y one scale, and `bare` leaves out the axes.
        `width` is its share of a row, and `least` the fewest letter heights across in which its text has room.
        """
        across, up = (
            Axis(*span, "log" if name in log else "signed log" if name in signed_log else "linear")
            for name, span in (("x", x), ("y", y))
        )
        look = {"title": str(title), "width": width, "equal": equal, "bare": bare, "least": least}
        self.panels.append(Panel(across, up, look))
        return self.panels[-1]

    def legend(self, entries: Mapping[str, Style]) -> None:
        """Name the marks, under the panels, where the names can cover nothing."""
        self.key = [
            {"label": str(label), "marks": [look for look in marks.looks(style) if look]}
            for label, style in entries.items()
        ]

    def formula(self, *terms: str | tuple[str, str]) -> None:
        """Add a line of formula with the present numbers in it. Call this in the frame, once for each line.

        A term is plain text, or `(text, color)` with the color of the mark that it stands for.
        """
        line = []
        for term in terms:
            if isinstance(term, str):
                line.append({"words": term, "color": ""})
            else:
                words, color = term
                line.append({"words": str(words), "color": marks.role(color)})
        self.formulas.append(line)

    def target(self, words: str, reached: object) -> None:
        """Set the learner a target, and say whether it is reached. Call this in the frame."""
        self.goal = {"words": words, "reached": bool(reached)}
