"""Figures that draw arrays as boxes of numbers."""

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.arrays import Array
from lecturelib.live import Choice, Frame, Panel, Sheet, Slider, Switch, counted, live_figure, style

from ..terms import Term, summed

FIRST, SECOND, RESULT = "model", "rival", "target"
HALF_BOX = 0.46  # Boxes stand one unit apart, with a small gap between them.


def _outlines(left: float, top: float, chosen: Array) -> tuple[Array, Array]:
    """The corners of the chosen boxes, in an array whose first box is centered on (left, top)."""
    rows, columns = np.nonzero(chosen)
    x = left + columns[:, None] + HALF_BOX * np.array([-1, 1, 1, -1, -1])
    y = top - rows[:, None] + HALF_BOX * np.array([-1, -1, 1, 1, -1])
    return x, y


def _boxes(
    panel: Panel,
    left: float,
    top: float,
    values: Array,
    color: str,
    *,
    lit: ArrayLike = False,
    copied: ArrayLike = False,
    filled: ArrayLike = True,
) -> None:
    """An array as boxes. `lit` ones stand out, `copied` ones are dotted, and only `filled` ones have numbers."""
    values = np.atleast_2d(values)
    lit, copied, filled = (np.broadcast_to(np.asarray(mask), values.shape) for mask in (lit, copied, filled))
    if not copied.all():
        panel.polygons(*_outlines(left, top, ~copied), color, 0.16)
    if copied.any():
        panel.plot(*_outlines(left, top, copied), style.line(color, 1, ":"))
    if lit.any():
        panel.plot(*_outlines(left, top, lit), style.line(color, 2.4))
    for i, j in np.argwhere(filled):
        ink = "guide" if copied[i, j] else "data"
        panel.text(left + j, top - i, str(values[i, j]), ink, size=13, bold=bool(lit[i, j]))


TABLE = np.array([[1, 2, 3], [4, 5, 6]])


@live_figure(
    "Summing along an axis",
    controls={
        "axis": Choice("axis", ["0", "1"]),
        "keepdims": Switch("keepdims"),
        "step": Slider("entries added", TABLE.size, 0, TABLE.size, 1),
    },
    presets={
        "Nothing added yet": {"step": 0},
        "Along axis 1": {"axis": "1"},
        "Axis 1, kept": {"axis": "1", "keepdims": True},
    },
    play="step",
    question="A has the shape (2, 3). What is the shape of A.sum(axis=1)?",
    answer="(2,). The axis that you name is used up, which leaves one total for each of the two rows.",
)
def axis_sums(sheet: Sheet) -> Frame:
    """A table of two rows and three columns, whose entries are added one at a time down each column or across
    each row, beside the array of totals that comes out."""
    page = sheet.panel("Which axis is used up?", ("", -2.7, 7.7), ("", -2.2, 1.8), equal=True, bare=True)
    page.text(1, -1.9, "A, shape (2, 3)", FIRST, bold=True)

    def frame(axis: str, keepdims: bool, step: int) -> str:
        down = axis == "0"
        turn = np.arange(TABLE.size).reshape(TABLE.shape, order="F" if down else "C")
        added = turn < step
        totals = (TABLE * added).sum(axis=int(axis), keepdims=keepdims)
        terms_each = TABLE.shape[int(axis)]
        entry = max(step - 1, 0) // terms_each
        lit = added & (turn // terms_each == entry)
        _boxes(page, 0, 0, TABLE, FIRST, lit=lit)
        page.arrow((-0.85, 0.45), (-0.85, -1.45), "data" if down else "contour")
        page.arrow((-0.45, 0.85), (2.45, 0.85), "contour" if down else "data")
        page.text(-1.1, -0.5, "axis 0", "data" if down else "guide", align="right", bold=down)
        page.text(1, 1.35, "axis 1", "guide" if down else "data", bold=not down)
        page.arrow((3, -0.5), (4, -0.5), "guide")
        rows, columns = np.atleast_2d(totals).shape
        growing = (np.arange(totals.size) == entry).reshape(totals.shape) & (step > 0)
        _boxes(page, 6 - (columns - 1) / 2, (rows - 2) / 2, totals, RESULT, lit=growing)
        page.text(6, -1.9, f"shape {totals.shape}", RESULT, bold=True)

        sheet.formula(f"A.sum(axis={axis}, keepdims=True)" if keepdims else f"A.sum(axis={axis})")
        line = "column" if down else "row"
        terms = TABLE[lit]
        if len(terms) > 1:
            sheet.formula(f"{line} {entry}: ", *summed(terms, [FIRST for _ in terms], RESULT, 0))
        else:
            sheet.formula(f"{line} {entry} so far: ", (str(terms.sum()), RESULT))
        fate = "stays, with length 1" if keepdims else "is gone"
        return f"One total for each {line}. Axis {axis} {fate}: the shape (2, 3) becomes {totals.shape}."

    return frame


# Tens and units, so that the digits of a sum show which two entries made it.
TENS = {
    "(2, 3)": 10 * TABLE,
    "(3,)": np.array([10, 20, 30]),
    "(3, 1)": np.array([[10], [20], [30]]),
}
UNITS = {
    "(3,)": np.array([1, 2, 3]),
    "(2,)": np.array([1, 2]),
    "(2, 1)": np.array([[1], [2]]),
    "(3, 1)": np.array([[1], [2], [3]]),
}


def _clash(a: Array, b: Array) -> tuple[int, int] | None:
    """The first two lengths, from the right, that differ while neither is 1."""
    for mine, other in zip(reversed(a.shape), reversed(b.shape), strict=False):
        if mine != other and 1 not in (mine, other):
            return mine, other
    return None


def _stretching(name: str, array: Array, shape: tuple[int, ...]) -> str:
    """What broadcasting does to one array, in words."""
    if array.size == np.prod(shape):
        return f"{name} is used as it is"
    if len(np.atleast_2d(array)) == 1:
        return f"{name} is repeated down {shape[0]} rows"
    return f"{name} is repeated across {shape[1]} columns"


def _entry(name: str, array: Array, place: tuple[int, ...]) -> tuple[str, int]:
    """The entry of an array that broadcasting uses at a place in the result: as it is typed, and its value."""
    own = tuple(index if length > 1 else 0 for index, length in zip(place[-array.ndim :], array.shape, strict=True))
    return f"{name}[{', '.join(map(str, own))}]", int(array[own])


@live_figure(
    "Broadcasting, box by box",
    controls={
        "a": Choice("shape of a", list(TENS)),
        "b": Choice("shape of b", list(UNITS)),
        "step": Slider("boxes filled", 9, 1, 9, 1),
    },
    presets={
        "Two flat vectors": {"a": "(3,)"},
        "Table and (2,)": {"b": "(2,)"},
        "Table and (2, 1)": {"b": "(2, 1)"},
        "Column and flat": {"a": "(3, 1)"},
    },
    play="step",
    question="a has the shape (3, 1), and b has the shape (3,). How many numbers are in a + b?",
    answer="Nine. The column is repeated across and the flat vector down, so every a meets every b.",
)
def broadcast_boxes(sheet: Sheet) -> Frame:
    """Two arrays and their sum, drawn as boxes. Dotted boxes are the repeats that bring both arrays to one shape,
    and the sum fills up one box at a time."""
    page = sheet.panel("Which entries meet in a + b?", ("", -0.7, 10.7), ("", -2.7, 1.5), equal=True, bare=True)
    page.text(3, 0, "+", size=16)
    page.text(7, 0, "=", size=16)
    sheet.legend({"a's entries": style.swatch(FIRST), "b's entries": style.swatch(SECOND), "repeats": style.GUIDE})

    def frame(a: str, b: str, step: int) -> str:
        tens, units = TENS[a], UNITS[b]
        page.text(1, 1, f"a {a}", FIRST, bold=True)
        page.text(5, 1, f"b {b}", SECOND, bold=True)
        if clash := _clash(tens, units):
            _boxes(page, 0, 0, tens, FIRST)
            _boxes(page, 4, 0, units, SECOND)
            page.text(9, 0, "ValueError", "loss", bold=True)
            sheet.formula((a, FIRST), " with ", (b, SECOND), " gives ", ("an error", "loss"))
            sheet.formula((str(clash[0]), FIRST), " ≠ ", (str(clash[1]), SECOND), ", and neither is 1")
            return (
                f"Lined up from the right, the shapes put {clash[0]} against {clash[1]}. "
                "Only a length of 1 can be stretched, so numpy refuses."
            )

        total = tens + units
        turn = np.arange(total.size).reshape(total.shape)
        latest = min(step, total.size) - 1
        rows, columns = np.indices(np.atleast_2d(total).shape)
        for left, array, color in ((0, tens, FIRST), (4, units, SECOND)):
            own_rows, own_columns = np.atleast_2d(array).shape
            copied = (rows >= own_rows) | (columns >= own_columns)
            _boxes(page, left, 0, np.broadcast_to(array, total.shape), color, lit=turn == latest, copied=copied)
        _boxes(page, 8, 0, total, RESULT, lit=turn == latest, filled=turn <= latest)
        page.text(9, 1, f"sum {total.shape}", RESULT, bold=True)

        place = tuple(int(index) for index in np.unravel_index(latest, total.shape))
        (a_name, a_value), (b_name, b_value) = _entry("a", tens, place), _entry("b", units, place)
        sheet.formula((a, FIRST), " with ", (b, SECOND), " gives ", (str(total.shape), RESULT))
        sheet.formula(
            (a_name, FIRST), " + ", (b_name, SECOND), " = ", *summed([a_value, b_value], [FIRST, SECOND], RESULT, 0)
        )
        if a == b:
            return "The shapes are equal, so nothing is repeated. Each entry meets only the one in the same place."
        return (
            f"Here {_stretching('a', tens, total.shape)}, and {_stretching('b', units, total.shape)}. "
            f"The sum has {counted(total.size, 'number')}."
        )

    return frame


BASKETS, COSTS = np.array([[1, 2], [3, 1], [4, 3]]), np.array([2, 5])


@live_figure(
    "Two kinds of product",
    controls={"product": Choice("product", ["*", "@"]), "step": Slider("rows done", 1, 1, len(BASKETS), 1)},
    presets={
        "All of *": {"step": 3},
        "First row of @": {"product": "@"},
        "All of @": {"product": "@", "step": 3},
    },
    play="step",
    question="A table has the shape (3, 2), and a vector the shape (2,). What shapes do * and @ give?",
    answer="* keeps all six products, in the shape (3, 2). @ goes on to add up each row, and gives the shape (3,).",
)
def star_or_at(sheet: Sheet) -> Frame:
    """Three baskets of two goods are multiplied by the two costs, a row at a time. The star keeps every product,
    and the at sign goes on to add up each row."""
    page = sheet.panel("Multiply, and then add?", ("", -0.7, 9.9), ("", -3.3, 1.4), equal=True, bare=True)
    page.text(0.5, 0.95, "baskets", FIRST, bold=True)
    page.text(0.5, -2.95, str(BASKETS.shape), FIRST)
    page.text(3.5, 0.95, "costs", SECOND, bold=True)
    page.text(3.5, -2.95, str(COSTS.shape), SECOND)
    products = BASKETS * COSTS
    rows = np.arange(len(BASKETS))[:, None]

    def frame(product: str, step: int) -> str:
        row = step - 1
        lit, done = rows == row, rows <= row
        _boxes(page, 0, 0, BASKETS, FIRST, lit=lit)
        page.text(2, -1, product, size=16)
        _boxes(page, 3, 0, np.broadcast_to(COSTS, BASKETS.shape), SECOND, lit=lit, copied=rows > 0)
        pairs: list[list[Term]] = [
            [(str(amount), FIRST), " × ", (str(cost), SECOND)] for amount, cost in zip(BASKETS[row], COSTS, strict=True)
        ]
        bread, cheese = pairs
        if product == "*":
            page.text(5, -1, "=", size=16)
            _boxes(page, 6, 0, products, RESULT, lit=lit, filled=done)
            page.text(6.5, 0.95, "result", RESULT, bold=True)
            page.text(6.5, -2.95, str(products.shape), RESULT)
            for_bread, for_cheese = ((str(value), RESULT) for value in products[row])
            sheet.formula(f"row {row}: ", *bread, " = ", for_bread, " and ", *cheese, " = ", for_cheese)
            return "baskets * costs multiplies, and stops there: one number for each good in each basket."

        bills = BASKETS @ COSTS
        page.arrow((4.65, -1), (5.35, -1), "guide")
        _boxes(page, 6, 0, products, "guide", lit=lit, filled=done)
        page.text(6.5, 0.95, "products", "guide")
        page.arrow((7.65, -row), (8.35, -row), RESULT)
        _boxes(page, 9, 0, bills[:, None], RESULT, lit=lit, filled=done)
        page.text(9, 0.95, "result", RESULT, bold=True)
        page.text(9, -2.95, str(bills.shape), RESULT)
        sheet.formula(f"row {row}: ", *bread, " + ", *cheese, " = ", (str(bills[row]), RESULT))
        return (
            "baskets @ costs multiplies, and then adds up each row: one bill for each basket. "
            "The result is flat, though it is drawn upright here, beside its rows."
        )

    return frame
