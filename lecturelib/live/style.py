"""One color means one thing through the course, and a shape or line style backs each color.

The hues come from Okabe and Ito's and Paul Tol's palettes for color-blind readers.
"""

from contextlib import AbstractContextManager
from typing import Any, TypeAlias

import matplotlib.style

Style: TypeAlias = dict[str, Any]

INK = "#2b2b2b"  # data
GRAY = "#8a8f98"  # guides and contours
BLUE = "#0072b2"  # the model you control, and its weights
GREEN = "#009e73"  # the target: the optimum, or the truth
RED = "#d55e00"  # error and loss
PINK = "#cc79a7"  # held-out rows and their error
WINE = "#882255"  # a second model, set beside the first
BROWN = "#8c6d1f"  # the prior, and the penalty it becomes
CLASS_COLORS = ("#56b4e9", "#eeb020", "#7a7a1e")


def line(color: str, width: float = 2.2, dash: str = "-", **more: Any) -> Style:
    return {"color": color, "linewidth": width, "linestyle": dash, **more}


def dots(color: str, size: float = 7, marker: str = "o", **more: Any) -> Style:
    edge = {"markeredgecolor": "white", "markeredgewidth": 0.7 if size > 4 else 0}
    return {"color": color, "markersize": size, "marker": marker, "linestyle": "", **edge, **more}


def swatch(color: str, alpha: float = 0.35) -> Style:
    """The legend's mark for a filled area."""
    return dots(color, 11, "s", alpha=alpha)


DATA = dots(INK)
CROWD = dots(INK, 3.5, alpha=0.45)
HELD_OUT = dots(PINK, 4, "D", alpha=0.8)
RING = dots(INK, 13, markerfacecolor="none", markeredgecolor=INK, markeredgewidth=1.3)
MODEL = line(BLUE, 2.6)
HERE = dots(BLUE, 10)
PATH = line(BLUE, 1.3, marker="o", markersize=3)
RIVAL = line(WINE, 2.2, "-.")
YOURS = line(WINE, 1.3, marker="x", markersize=5)  # the result of a learner's own function
WIDE = line(GREEN, 7, alpha=0.35, solid_capstyle="round")  # the right result, for YOURS to lie in
TARGET = line(GREEN, 2, "--")
BEST = dots(GREEN, 16, "*")
ERROR = line(RED, 1.4)
LOSS = line(RED)
LOSS_HERE = dots(RED, 9)
HELD_OUT_LOSS = line(PINK, 2.4, "--")
PRIOR = line(BROWN, 2, ":")
MISTAKE = {**RING, "markeredgecolor": RED, "markersize": 11}
GUIDE = line(GRAY, 1, ":")
CONTOUR = line("#b9bec6", 0.9)
CLASSES = tuple(dots(color, 7, marker) for color, marker in zip(CLASS_COLORS, "o^s", strict=True))

# On top of matplotlib's defaults, so that a learner's own plot style changes nothing here.
RC: dict[Any, Any] = {
    "font.size": 11.5,
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GRAY,
    "axes.formatter.useoffset": False,
    "xtick.labelsize": 10.5,
    "ytick.labelsize": 10.5,
    "text.parse_math": False,  # A $ in a learner's column name is a dollar sign.
    "legend.frameon": False,
    "legend.fontsize": 11,
    "legend.columnspacing": 1.3,
    "legend.handletextpad": 0.5,
}


def styled() -> AbstractContextManager[None]:
    """A context in which matplotlib makes things in the course's style."""
    return matplotlib.style.context(["default", RC])
