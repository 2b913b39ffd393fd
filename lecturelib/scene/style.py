"""How marks look. A color is a role, with one meaning through the course, and a shape or a dash backs each.

Widths and sizes are in points, beside text of 11.5. The light hues come from Okabe and Ito's and Paul Tol's
palettes for color-blind readers.
"""

from typing import Any, TypeAlias

Style: TypeAlias = dict[str, Any]

# Each role's color on light paper and on dark.
PALETTE = {
    "data": ["#2b2b2b", "#e9e9ec"],  # and all lettering
    "model": ["#0072b2", "#3d9ff0"],  # the model you control, and its weights
    "target": ["#009e73", "#27c496"],  # the optimum, or the truth
    "loss": ["#d55e00", "#f57c33"],
    "held-out": ["#cc79a7", "#eb9cc8"],
    "rival": ["#882255", "#c493ff"],  # a second model, set beside the first
    "prior": ["#8c6d1f", "#cdab52"],  # and the penalty that it becomes
    "class-0": ["#56b4e9", "#94d6ff"],
    "class-1": ["#eeb020", "#f5c84c"],
    "class-2": ["#7a7a1e", "#9aab3f"],
    "guide": ["#757b85", "#9ba1ab"],
    "contour": ["#b9bec6", "#585e69"],
    "ground": ["#eceef1", "#282b31"],  # a floor or a set, behind everything
    "paper": ["#ffffff", "#111111"],
}
CLASS_COLORS = ("class-0", "class-1", "class-2")
# Lengths of dash and gap, in line widths.
DASHES: dict[str, list[float]] = {"-": [], "--": [3.7, 1.8], ":": [1, 1.8], "-.": [6.4, 1.6, 1, 1.6]}
MARKERS = "os^v<>D*x"  # matplotlib's codes, which live/picture.py passes on. live/marks.js draws each for the browser.


def line(color: str, width: float = 2.2, dash: str = "-", **more: Any) -> Style:
    """A line. `more` takes `alpha`, and a `marker` with its `size` for each point, or for `every` few."""
    return {"color": color, "width": width, "dash": dash, **more}


def dots(color: str, size: float = 7, marker: str = "o", **more: Any) -> Style:
    """Markers with no line. `more` takes `alpha` and `hollow`."""
    return {"color": color, "size": size, "marker": marker, **more}


def swatch(color: str, alpha: float = 0.35) -> Style:
    """The legend's mark for a filled area."""
    return dots(color, 11, "s", alpha=alpha)


DATA = dots("data")
CROWD = dots("data", 3.5, alpha=0.45)
HELD_OUT = dots("held-out", 4, "D", alpha=0.8)
RING = dots("data", 13, hollow=True)
MODEL = line("model", 2.6)
HERE = dots("model", 10)
PATH = line("model", 1.3, marker="o", size=3)
RIVAL = line("rival", 2.2, "-.")
YOURS = line("rival", 1.3, marker="x", size=5)  # the result of a learner's own function
WIDE = line("target", 7, alpha=0.35)  # the right result, for YOURS to lie in
TARGET = line("target", 2, "--")
BEST = dots("target", 16, "*")
ERROR = line("loss", 1.4)
LOSS = line("loss")
LOSS_HERE = dots("loss", 9)
HELD_OUT_LOSS = line("held-out", 2.4, "--")
PRIOR = line("prior", 2, ":")
MISTAKE = dots("loss", 11, hollow=True)
GUIDE = line("guide", 1, ":")
CONTOUR = line("contour", 0.9)
CLASSES = tuple(dots(color, 7, marker) for color, marker in zip(CLASS_COLORS, "o^s", strict=True))
