"""Exercises on arrays."""

import numpy as np

from lecturelib.arrays import Array
from lecturelib.practice import Variant, exercise
from lecturelib.practice.judge.samples import Sample

from . import drills, quizzes  # noqa: F401


@exercise(
    inputs=lambda s: (np.abs(s.y) + 1, np.abs(s.x) + 1),
    hints=[
        "The loop builds two sums. Turn each into one expression, and then divide.",
        "`kilos * costs` holds all the terms of the upper sum, and `np.sum` adds them up.",
    ],
    mistakes=[
        Variant(
            "That is the plain mean of the costs. A sack with more kilos must count for more.",
            lambda kilos, costs: np.mean(costs),
        ),
        Variant("That is the whole bill. Now divide it by the total kilos.", lambda kilos, costs: kilos @ costs),
        Variant(
            "You divided by the number of sacks. Divide by the total kilos.",
            lambda kilos, costs: np.mean(kilos * costs),
        ),
        Variant(
            "You divided by the sum of the costs. Divide by the sum of the kilos.",
            lambda kilos, costs: kilos @ costs / np.sum(costs),
        ),
    ],
    moral="Each Σ became one `np.sum`, and what stood after the Σ went inside it, without its index.",
)
def cost_per_kilo(kilos: Array, costs: Array) -> float:
    return np.sum(kilos * costs) / np.sum(kilos)


@exercise(
    inputs=lambda s: (s.Theta,),
    hints=[
        "You want one number for each column, so the rows must be used up. Which axis counts the rows?",
        "`A.max(axis=0)` holds the largest entry of each column, and `min` works in the same way.",
    ],
    mistakes=[
        Variant(
            "That is one range for each row. To get one for each column, use up the rows: `axis=0`.",
            lambda A: np.ptp(A, axis=1),
        ),
        Variant("That is the range of the whole table. Give both `max` and `min` an axis.", lambda A: np.ptp(A)),
        Variant(
            "You subtracted the smallest entry of the whole table. `min` needs the axis too.",
            lambda A: A.max(axis=0) - A.min(),
        ),
        Variant(
            "You started from the largest entry of the whole table. `max` needs the axis too.",
            lambda A: A.max() - A.min(axis=0),
        ),
    ],
    moral="The axis that you name is the one that disappears.",
    shortcuts=["ptp"],
)
def column_ranges(A: Array) -> Array:
    return A.max(axis=0) - A.min(axis=0)


@exercise(
    inputs=lambda s: (np.abs(s.Theta) + 1,),
    hints=[
        "First get one total for each row. What shape has it, and what shape must it have to be repeated across a row?",
        "The totals must be a column, of shape (rows, 1). `keepdims=True` leaves them so. Then divide `A` by them.",
    ],
    mistakes=[
        Variant(
            "Your columns add up to 1, and the rows should. A row's total uses up the columns: `axis=1`.",
            lambda A: A / A.sum(axis=0),
        ),
        Variant("Your whole table adds up to 1. Each row needs its own total: give an axis.", lambda A: A / A.sum()),
        Variant(
            "You divided each row by its mean. Divide by its sum.",
            lambda A: A / A.mean(axis=1, keepdims=True),
        ),
    ],
    advice={
        "could not be broadcast": "A flat vector is lined up with the table's last axis, so it needs one number for "
        "each column. One number for each row must stand as a column: use `keepdims=True`, or `[:, None]`."
    },
    moral="Lesson 16 turns scores into probabilities with this same division.",
)
def row_shares(A: Array) -> Array:
    return A / A.sum(axis=1, keepdims=True)


def _two_tables(s: Sample) -> tuple[Array, Array]:
    return np.abs(s.X) + 1, np.abs(s.X + np.outer(s.y, s.theta)) + 1


@exercise(
    inputs=_two_tables,
    hints=[
        "Each amount meets only the cost in the same place of the other table. Which product does that?",
        "`baskets * costs` is the table of all the products. Then add up each of its rows.",
    ],
    mistakes=[
        Variant(
            "That is the table of products. Now add up each row.",
            lambda baskets, costs: baskets * costs,
        ),
        Variant(
            "That is the total for each good. A shopper's bill adds across a row: `axis=1`.",
            lambda baskets, costs: np.sum(baskets * costs, axis=0),
        ),
        Variant(
            "That is all the bills added together. Give the sum an axis.",
            lambda baskets, costs: np.sum(baskets * costs),
        ),
        Variant(
            "That is every basket priced in every shop. Only its diagonal is wanted, and `*` gets there directly.",
            lambda baskets, costs: baskets @ costs.T,
        ),
    ],
    advice={
        "mismatch in its core dimension": "`@` pairs each row on its left with each column on its right. Here each "
        "entry should meet only the entry in the same place, which is what `*` does."
    },
    moral="When `@` does not pair the numbers as you need, multiply with `*` and choose the axis of the sum yourself.",
)
def own_bills(baskets: Array, costs: Array) -> Array:
    return np.sum(baskets * costs, axis=1)


@exercise(
    inputs=lambda s: (np.outer(s.y, s.x), s.y_hat),
    hints=[
        "Build a matrix that has `v` on its diagonal and zeros everywhere else.",
        "`np.diag(v)` is that matrix. It has the shape of `A`, so the two can be added.",
    ],
    mistakes=[
        Variant(
            "Broadcasting has added `v` to every row. First make it a matrix with zeros off the diagonal.",
            lambda A, v: A + v,
        ),
        Variant("That is only the new diagonal. Return the whole matrix.", lambda A, v: np.diag(A) + v),
        Variant(
            "The entries off the diagonal have become zero. They should stay as they are in `A`.",
            lambda A, v: np.diag(np.diag(A) + v),
        ),
    ],
    moral="Ridge regression, in lesson 09, adds a number to a diagonal like this.",
)
def add_to_diagonal(A: Array, v: Array) -> Array:
    return A + np.diag(v)


def _houses_and_limits(s: Sample) -> tuple[Array, Array, float, float]:
    """Both limits are areas that occur, so that < and <= differ, and some houses lie beyond each."""
    area = np.concatenate([np.abs(s.x) + 2, [1, 9, 12]])
    price = np.concatenate([np.abs(s.y) + 2, [1, 20, 50]])
    return area, price, float(area[: s.N].min()), 9.0


@exercise(
    inputs=_houses_and_limits,
    hints=[
        "Ask the question of `area`, and use the answer to pick from `price`.",
        "The mask is `(area >= low) & (area < high)`. Pick the prices with it, and take their mean.",
    ],
    mistakes=[
        Variant(
            "A house whose area is exactly `low` should count: use `>=`.",
            lambda area, price, low, high: price[(area > low) & (area < high)].mean(),
        ),
        Variant(
            "A house whose area is exactly `high` should not count: use `<`.",
            lambda area, price, low, high: price[(area >= low) & (area <= high)].mean(),
        ),
        Variant(
            "That is the mean price of all the houses. Pick with a mask that joins two conditions by `&`, not `|`.",
            lambda area, price, low, high: price.mean(),
        ),
        Variant(
            "That is the mean area of those houses. Use the mask to pick from `price`.",
            lambda area, price, low, high: area[(area >= low) & (area < high)].mean(),
        ),
        Variant(
            "The other houses still count, each with a price of 0. Leave them out with `price[mask]`.",
            lambda area, price, low, high: np.mean(price * ((area >= low) & (area < high))),
        ),
    ],
    advice={
        "truth value of an array": "`and`, `if` and `low <= area < high` each need a single True or False. "
        "Write two comparisons, each in its own parentheses, and join them with `&`."
    },
    moral="A mask made from one array can pick from another of the same length.",
)
def mean_price_between(area: Array, price: Array, low: float, high: float) -> float:
    chosen = (area >= low) & (area < high)
    return price[chosen].mean()
