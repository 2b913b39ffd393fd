"""Numbers as people write them: 1,234.5 and 1.234,5 and $12 and $(3.50)."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# Marks for a missing value. The second kind could be a category's name, so it counts among numbers only.
MISSING = frozenset(["", "?", "NA", "N/A", "n/a", "N/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>"])
NO_NUMBER = re.compile(r"[-–—]+|\.+|…|none|null|nan|n[./]?a\.?|#[a-z/0]+[!?]?|\\N", re.IGNORECASE)
WITH_UNIT = re.compile(r"-?\d[\d.,]* ?°?[^\W\d][\w/]{0,5}")

_UNIT = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫₴₱฿%]"
_NOTHING = re.compile(rf"(?P<before>{_UNIT})\s*[-–]|[-–]\s*(?P<after>{_UNIT})")  # an accountant's zero
_PARTS = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+−–])?(?:(?P<before>{_UNIT})\s*)?(?P<late>[-−–(])?\s*"
    rf"(?P<digits>[\d.,](?:[\d.,'’\s]*[\d.,])?)(?P<power>[eE][-+]?\d+)?(?:\s*(?P<after>{_UNIT}))?(?P<shut>\))?"
)
# For each decimal mark: digits that are ungrouped, grouped in threes, or grouped the Indian way.
_DIGITS = {
    mark: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[{other}'’\s])\d{{3}}(?:(?P=gap)\d{{3}})*|[1-9]\d?(?:,\d\d)+,\d{{3}})"
        rf"(?:[{mark}](?P<fraction>\d*))?"
    )
    for mark, other in (".,", ",.")
}


class Reading(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma. None means no number."""

    point: float | None
    comma: float | None
    unit: str = ""

    @property
    def is_number(self) -> bool:
        return self.point is not None or self.comma is not None


def read(cell: str) -> Reading:
    parts = _PARTS.fullmatch(cell)
    if not parts or cell.count("(") != bool(parts["shut"]):
        if (zero := _NOTHING.fullmatch(cell)) and "%" not in cell:
            return Reading(0, 0, zero["before"] or zero["after"])
        infinite = float(cell) if cell.lower().lstrip("+-") in ("inf", "infinity") and cell[1] not in "+-" else None
        return Reading(infinite, infinite)
    sign = "-" if parts["open"] or parts["late"] or parts["sign"] not in (None, "+") else ""

    def value(mark: str) -> float | None:
        found = _DIGITS[mark].fullmatch(parts["digits"])
        if not found or not (found["whole"] or found["fraction"]) or mark in found["whole"]:
            return None
        whole = re.sub(r"\D", "", found["whole"]) if not found["whole"].isdigit() else found["whole"]
        power = parts["power"] or ""
        return None if power and found["gap"] else float(f"{sign}{whole}.{found['fraction'] or 0}{power}")

    return Reading(value("."), value(","), parts["before"] or parts["after"] or "")


def is_number(cell: str) -> bool:
    return read(cell).is_number


def is_word(cell: str) -> bool:
    """Whether a cell holds something that could not stand in a column of numbers."""
    return not (cell in MISSING or NO_NUMBER.fullmatch(cell) or is_number(cell))


def is_name(cell: str) -> bool:
    return is_word(cell) and not re.fullmatch(r"([-.\d?]+ +){2,}[-.\d?]+", cell)  # not numbers run together


def marks_shown(readings: Iterable[Reading]) -> set[str]:
    """The decimal marks that some cell cannot be read without."""
    return {"." if r.comma is None else "," for r in readings if (r.point is None) != (r.comma is None)}
