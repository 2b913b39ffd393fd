"""The kinds of control. Each says what its value may be; a host gives it a widget. Labels are plain Unicode."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.arrays import Array


@dataclass(frozen=True)
class Slider:
    """A number from `low` to `high`: whole if `step` is an int. With `log`, `step` is in powers of ten.

    The hand moves it from step to step. A value that is typed or preset is used as it is.
    """

    label: str
    value: float
    low: float
    high: float
    step: float
    log: bool = False

    def __post_init__(self) -> None:
        if not (self.low < self.high and self.step > 0) or (self.log and self.low <= 0):
            raise ValueError(f"The slider {self.label!r} needs low < high, step > 0, and for a log scale low > 0.")

    @property
    def whole(self) -> bool:
        return isinstance(self.step, int) and not self.log

    @property
    def ends(self) -> tuple[Any, ...]:
        return self.low, self.high

    @property
    def digits(self) -> int:
        """How many digits a step keeps, so that what the readout shows is the whole value."""
        return 1 - math.floor(math.log10(min(10**self.step - 1, 0.5))) if self.log else 12

    def checked(self, name: str, value: Any) -> float:
        slack = 1 + 1e-12 if self.log else 1  # A log slider's ends come back from 10**x.
        inside = isinstance(value, Real) and self.low / slack <= float(value) <= self.high * slack
        if not inside or (self.whole and value % 1):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(f"{name} must be {kind} from {self.low:g} to {self.high:g}, not {value!r}.")
        return round(float(value)) if self.whole else float(value)

    def snapped(self, value: float) -> float:
        """The step nearest to any number."""
        value = min(max(value, self.low), self.high)
        low, place = (math.log10(self.low), math.log10(value)) if self.log else (self.low, value)
        place = round(low + round((place - low) / self.step) * self.step, 12)
        value = min(max(float(f"{10**place if self.log else place:.{self.digits}g}"), self.low), self.high)
        return round(value) if self.whole else float(value)


@dataclass(frozen=True)
class Choice:
    """One of a few named options. The first is the default."""

    label: str
    ends: Sequence[str]

    @property
    def value(self) -> str:
        return self.ends[0]

    def checked(self, name: str, value: Any) -> str:
        if value not in self.ends:
            raise ValueError(f"{name} must be one of {', '.join(map(repr, self.ends))}, not {value!r}.")
        return str(value)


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


@dataclass(frozen=True, eq=False)
class Points:
    """The learner's own points, at `most` so many: a row (x, y) for each, or with `classes` a row (x, y, label)."""

    label: str
    value: ArrayLike = ()
    classes: Sequence[str] = ()
    most: int = 40

    def __post_init__(self) -> None:
        if len(self.classes) not in (0, 2, 3):
            raise ValueError(f"{self.label!r} may have two classes, three or none, not {len(self.classes)}.")

    @property
    def ends(self) -> tuple[Any, ...]:
        return (), self.value

    def checked(self, name: str, value: Any) -> Array:
        width, row = (3, "(x, y, label)") if self.classes else (2, "(x, y)")
        try:
            points = np.array(value, dtype=float) if len(value) else np.zeros((0, width))
        except (TypeError, ValueError):
            points = np.zeros(0)
        if points.ndim != 2 or points.shape[1] != width or not (np.abs(points) <= 1e6).all():
            raise ValueError(f"{name} must have a row {row} for each point, with numbers between ±1,000,000.")
        if len(points) > self.most:
            raise ValueError(f"{name} may hold {self.most} points at most, not {len(points):,}.")
        if not np.isin(points[:, 2:], range(len(self.classes))).all():
            raise ValueError(f"The labels in {name} must be whole numbers from 0 to {len(self.classes) - 1}.")
        return points

    def snapped(self, value: Array) -> Array:
        """Points placed by hand get two decimals, so that they can be worked with on paper."""
        return value.round(2)


Control: TypeAlias = Slider | Choice | Switch | Points
