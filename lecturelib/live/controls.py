"""The kinds of control, written with what ipywidgets 7.7 and 8 share. Labels are plain Unicode."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import ipywidgets as widgets


def _look(label: str, *, stretch: bool = False) -> dict[str, Any]:
    layout = {"flex": f"{int(stretch)} 1 48%", "min_width": "300px"}
    return {"description": label, "style": {"description_width": "10em"}, "layout": layout}


@dataclass(frozen=True)
class Slider:
    """A number from `low` to `high`: whole if `step` is an int. With `log`, `step` is in powers of ten."""

    label: str
    value: float
    low: float
    high: float
    step: float
    log: bool = False

    @property
    def whole(self) -> bool:
        return isinstance(self.step, int) and not self.log

    @property
    def ends(self) -> tuple[Any, ...]:
        return self.low, self.high

    def checked(self, name: str, value: Any) -> float:
        if not isinstance(value, Real) or not self.low <= float(value) <= self.high or (self.whole and value % 1):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(f"{name} must be {kind} from {self.low:g} to {self.high:g}, not {value!r}.")
        return round(float(value)) if self.whole else float(value)

    def nearest_step(self, value: float) -> float:
        """Where a browser puts the handle for this value."""
        low, place = (math.log10(self.low), math.log10(value)) if self.log else (self.low, value)
        place = low + round((place - low) / self.step) * self.step
        return 10**place if self.log else place

    def widget(self, value: float) -> Any:
        shared = {"value": value, "step": self.step, **_look(self.label, stretch=True)}
        if self.log:
            low, high = math.log10(self.low), math.log10(self.high)
            return widgets.FloatLogSlider(min=low, max=high, readout_format=".1e" if low < -4 else ".3g", **shared)
        if self.whole:
            return widgets.IntSlider(min=self.low, max=self.high, **shared)
        decimals = len(f"{self.step:.2g}".partition(".")[2])
        return widgets.FloatSlider(min=self.low, max=self.high, readout_format=f".{decimals}f", **shared)


@dataclass(frozen=True)
class Choice:
    """One of a few named options. The first is the default."""

    label: str
    ends: tuple[str, ...]

    @property
    def value(self) -> str:
        return self.ends[0]

    def checked(self, name: str, value: Any) -> str:
        if value not in self.ends:
            raise ValueError(f"{name} must be one of {', '.join(map(repr, self.ends))}, not {value!r}.")
        return str(value)

    def widget(self, value: str) -> Any:
        return widgets.Dropdown(options=self.ends, value=value, **_look(self.label))


@dataclass(frozen=True)
class Switch:
    """On or off."""

    label: str
    value: bool = False
    ends = (False, True)

    def checked(self, name: str, value: Any) -> bool:
        if value not in self.ends:
            raise ValueError(f"{name} must be True or False, not {value!r}.")
        return bool(value)

    def widget(self, value: bool) -> Any:
        return widgets.Checkbox(value=value, **_look(self.label))


Control: TypeAlias = Slider | Choice | Switch
