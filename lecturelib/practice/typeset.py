"""Exact numbers as LaTeX, for the drills' questions and steps."""

import random
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from lecturelib.arrays import Array

ROUNDING = "Give fractions, or round to 2 decimals."


def exact(values: Any) -> Array:
    """An array of Fractions, on which numpy's arithmetic stays exact."""
    return np.asarray(np.vectorize(Fraction, otypes=[object])(np.array(values, dtype=object)))


def integers(rng: random.Random, low: int, high: int, count: int) -> Array:
    return exact([rng.randint(low, high) for _ in range(count)])


def tex(value: Any) -> str:
    """A fraction, a column vector or a matrix."""
    if np.ndim(value):
        rows = (" & ".join(tex(entry) for entry in np.atleast_1d(row)) for row in value)
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    number = Fraction(value)
    if number.denominator == 1:
        return str(number)
    return rf"{'-' if number < 0 else ''}\frac{{{abs(number.numerator)}}}{{{number.denominator}}}"


def decimal(value: Any) -> str:
    """A number that is exact in a few decimals."""
    return f"{float(value):z.10g}"


def result(value: Any) -> str:
    """A fraction with its decimal beside it."""
    if Fraction(value).denominator == 1:
        return tex(value)
    return tex(value) + (f" = {decimal(value)}" if 10_000 * value % 1 == 0 else rf" \approx {float(value):z.3f}")


def wrapped(value: Any) -> str:
    """A number as a factor or a base: in parentheses if it is negative or a fraction."""
    return rf"\left({tex(value)}\right)" if value < 0 or value % 1 else tex(value)


def listed(values: Iterable[Any]) -> str:
    return r"\left(" + ", ".join(tex(value) for value in values) + r"\right)"


def points(x: Iterable[Any], y: Iterable[Any]) -> str:
    return ", ".join(f"${listed(pair)}$" for pair in zip(x, y, strict=True))


def squares(values: Iterable[Any]) -> str:
    return " + ".join(f"{wrapped(value)}^2" for value in values)
