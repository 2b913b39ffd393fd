"""An axis: its scale, and its ticks. They are worked out here, so that every renderer agrees."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.arrays import Array

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# How each scale stretches a value, and the way back. "signed log" is linear near 0 and logarithmic beyond ±1.
SCALES: dict[str, tuple[Any, Any]] = {
    "linear": (lambda v: v, lambda u: u),
    "log": (lambda v: np.log10(np.maximum(v, 1e-300)), lambda u: 10.0**u),
    "signed log": (lambda v: np.arcsinh(2 * v), lambda u: np.sinh(u) / 2),
}
FAR = 1e30  # Stands in for infinity, which JSON lacks.
GAPS, LOG_GAPS = 6, 7  # the most gaps between an axis's ticks
SPARE = 1e-3  # of a gap, lest rounding count six as more than six
AT_END = 1e-4  # A tick so far past an end, as a share of the axis, is still drawn.


class Axis:
    """From `start` to `end`, which may run backward."""

    def __init__(self, label: str, start: float, end: float, scale: str = "linear") -> None:
        if not (math.isfinite(start) and math.isfinite(end)) or start == end:
            raise ValueError(f"The axis {label!r} needs two different finite ends, not {start} and {end}.")
        if scale == "log" and min(start, end) <= 0:
            raise ValueError(f"The logarithmic axis {label!r} must stay above 0, and runs from {start} to {end}.")
        self.label, self.ends, self.scale = str(label), (float(start), float(end)), scale
        self.low, self.high = sorted(self.ends)
        self._decimals = 6 - math.floor(math.log10(self.high - self.low))
        self.ticks(self._round_ticks())

    def ticks(self, places: Iterable[float], names: Iterable[str] | None = None) -> None:
        """Put the ticks here. A crowded renderer may skip a number, but keeps `names` while it can."""
        places = [float(place) for place in places]
        labels = [self._written(place) for place in places] if names is None else [str(name) for name in names]
        ticks = zip(places, labels, strict=True)
        self._ticks = [[place, label] for place, label in ticks if -AT_END < self.fraction(place) < 1 + AT_END]
        self._named = names is not None

    def _round_ticks(self) -> list[float]:
        if self.scale == "signed log":
            powers = [10.0**k for k in range(12)]
            return [v for v in [*(-p for p in powers[::-1]), 0, *powers] if self.low <= v <= self.high]
        straighten, undo = SCALES[self.scale]
        low, high = straighten(np.array([self.low, self.high]))
        if self.scale == "log":
            step = float(math.ceil((high - low) / (LOG_GAPS + SPARE)))  # in whole powers of ten
        else:
            unit = 10.0 ** math.floor(math.log10((high - low) / GAPS))
            step = next(unit * k for k in (1, 2, 5, 10) if (high - low) / (unit * k) <= GAPS + SPARE)
        places = step * np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        return self.listed(undo(places)) or [self.low, self.high]

    def _written(self, value: float) -> str:
        if self.scale == "log" and not 1e-3 <= value <= 1e3 and value == float(f"1e{round(math.log10(value))}"):
            return "10" + str(round(math.log10(value))).translate(RAISED)
        thousands = "," if self.high >= 1e4 else ""
        return f"{value:z{thousands}.10g}".replace("-", "−")

    def fraction(self, value: float) -> float:
        """How far along a value lies: 0 at the start and 1 at the end."""
        start, end, place = SCALES[self.scale][0](np.array([*self.ends, value]))
        return float((place - start) / (end - start))

    def at(self, fraction: ArrayLike) -> Any:
        """The value that lies this far along."""
        start, end = SCALES[self.scale][0](np.array(self.ends))
        return SCALES[self.scale][1](start + np.asarray(fraction) * (end - start))

    def listed(self, values: Array) -> Any:
        """Lists of finite numbers with about seven digits, which halves a frame's size."""
        values = np.minimum(np.maximum(values, 1 / FAR if self.scale == "log" else -FAR), FAR)
        if self.scale != "log":
            return (values.round(self._decimals) + 0.0).tolist()
        unit = 10.0 ** (6 - np.floor(np.log10(values)))
        return (np.round(values * unit) / unit).tolist()

    def data(self) -> dict[str, Any]:
        ends = list(self.ends)
        return {"label": self.label, "ends": ends, "scale": self.scale, "ticks": self._ticks, "named": self._named}
