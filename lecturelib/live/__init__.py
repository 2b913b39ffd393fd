"""The mechanism that joins controls to a figure. It knows no mathematics.

`declaration` is what an author writes, `panel` what a figure draws with, `board` how a picture is
made quickly, and `view` the widgets a learner meets.
"""

from .board import Frame, Sheet
from .controls import Choice, Slider, Switch
from .declaration import Declaration, live_figure
from .panel import Panel
from .view import Live

__all__ = ["Choice", "Declaration", "Frame", "Live", "Panel", "Sheet", "Slider", "Switch", "live_figure"]
