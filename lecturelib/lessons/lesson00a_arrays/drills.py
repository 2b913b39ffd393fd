"""Drills on reading a line of numpy."""

import random
from typing import NamedTuple

import numpy as np

from lecturelib.practice import Numbers, Problem, generator
from lecturelib.practice.typeset import exact, listed, tex


class Line(NamedTuple):
    """A line of numpy. In its shape and its steps, m, n and k stand for lengths."""

    code: str
    shape: tuple[str, str]
    steps: tuple[str, ...]


LINES = (
    Line(
        "(A @ v)[:, None] - w",
        ("m", "k"),
        (
            "`A @ v` uses up the length {n} that the two share, and has the shape ({m},).",
            "`[:, None]` stands it up as a column, ({m}, 1).",
            "The column is repeated across, and the flat `w` down: ({m}, {k}).",
        ),
    ),
    Line(
        "(A * v).sum(axis=1, keepdims=True)",
        ("m", "1"),
        (
            "`*` repeats `v` down the rows, and keeps every product: ({m}, {n}).",
            "The sum uses up axis 1, and `keepdims` leaves it with length 1: ({m}, 1).",
        ),
    ),
    Line(
        "A.T @ (A - v)",
        ("n", "n"),
        (
            "`A.T` has the shape ({n}, {m}).",
            "`A - v` repeats `v` down the rows: ({m}, {n}).",
            "`@` uses up the two inner lengths, both {m}, and leaves ({n}, {n}).",
        ),
    ),
    Line(
        "w[:, None] * A.mean(axis=0)",
        ("k", "n"),
        (
            "`w[:, None]` is a column, ({k}, 1).",
            "The mean uses up axis 0, and leaves ({n},).",
            "The column is repeated across, and the flat vector down: ({k}, {n}).",
        ),
    ),
    Line(
        "A.sum(axis=1, keepdims=True) - A @ v",
        ("m", "m"),
        (
            "The sum keeps axis 1 with length 1, so it is a column, ({m}, 1).",
            "`A @ v` is flat, ({m},).",
            "A column and a flat vector give a table of all pairs: ({m}, {m}).",
        ),
    ),
    Line(
        "A @ (v[:, None] + w)",
        ("m", "k"),
        (
            "`v[:, None]` is a column, ({n}, 1).",
            "With the flat `w`, it gives a table of all pairs, ({n}, {k}).",
            "`@` uses up the two inner lengths, both {n}, and leaves ({m}, {k}).",
        ),
    ),
)


@generator("The shape of a result", section="Two kinds of product")
def result_shape(rng: random.Random) -> Problem:
    m, n, k = rng.sample(range(2, 10), 3)
    lengths = {"m": m, "n": n, "k": k, "1": 1}
    line = rng.choice(LINES)
    return Problem(
        f"`A` has the shape ({m}, {n}), `v` has the shape ({n},), and `w` has the shape ({k},). "
        f"What is the shape of `{line.code}`? Give the number of rows, and then of columns.",
        [step.format(**lengths) for step in line.steps],
        Numbers([lengths[name] for name in line.shape], 0),
        {"m": m, "n": n, "k": k, "line": LINES.index(line)},
    )


@generator("Multiply, then sum along an axis", section="Two kinds of product")
def product_then_sum(rng: random.Random) -> Problem | None:
    A = np.array([[rng.randint(0, 4) for _ in range(3)] for _ in range(3)])
    v = np.array(rng.sample(range(1, 5), 3))
    upright, axis = rng.choice([False, True]), rng.choice([0, 1])
    by_columns, by_rows = A * v, A * v[:, None]
    if upright:
        factor, products, other = "v[:, None]", by_rows, by_columns
        rule = "`v[:, None]` is a column, so each row of `A` is multiplied by its own entry of `v`."
    else:
        factor, products, other = "v", by_columns, by_rows
        rule = "A flat `v` acts as a row, so each column of `A` is multiplied by its own entry of `v`."
    adding = f"`axis={axis}` gives one total for each {'row' if axis else 'column'}."
    answer = products.sum(axis=axis).tolist()
    mistakes = {
        f"You added along the other axis. {adding}": products.sum(axis=1 - axis).tolist(),
        f"You repeated `v` the other way. {rule}": other.sum(axis=axis).tolist(),
    }
    if answer in mistakes.values():
        return None
    return Problem(
        f"`A` is ${tex(exact(A.tolist()))}$, and `v` is the flat vector ${listed(v.tolist())}$. "
        f"Which three numbers are in `(A * {factor}).sum(axis={axis})`?",
        [f"{rule} That gives ${tex(exact(products.tolist()))}$.", f"{adding} They are ${listed(answer)}$."],
        Numbers(answer, 0, mistakes),
        {"A": A, "v": v, "upright": upright, "axis": axis},
    )
