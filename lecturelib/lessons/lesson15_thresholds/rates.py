"""Precision and recall, as lines of formula."""

from lecturelib.live import Sheet, number, style
from lecturelib.numerics import Confusion

from ..terms import Term, equals


def write_rates(sheet: Sheet, counts: Confusion) -> None:
    """Both ratios, with the true positives in their class's color and the mistakes in theirs."""
    hits: Term = (str(counts.tp), style.CLASS_COLORS[1])
    for name, mistakes in (("precision", counts.fp), ("recall", counts.fn)):
        result = ": undefined"
        if counts.tp + mistakes:
            percent = 100 * counts.tp / (counts.tp + mistakes)
            result = f"{equals(percent, percent, 1)}{number(percent, 1)}%"
        sheet.formula(f"{name} = ", hits, "/(", hits, " + ", (str(mistakes), "loss"), f"){result}")
