"""Numbers as the terms of a figure's formula."""

from collections.abc import Sequence

from lecturelib.arrays import Array
from lecturelib.live import number

Term = str | tuple[str, str]


def factor(value: float, decimals: int = 2) -> str:
    """A number that may follow + or ×, so a negative one stands in parentheses.

    Examples
    --------
    >>> factor(1.5), factor(-1.5)
    ('1.50', '(−1.50)')
    """
    text = number(value, decimals)
    return f"({text})" if text.startswith("−") else text


def equals(printed: float, true: float, decimals: int = 2) -> str:
    """The sign before a result: = if the rounded numbers on the page give it, and ≈ if rounding has moved it.

    Examples
    --------
    >>> equals(0.33 * 3, 1), equals(0.5 * 2, 1)
    (' ≈ ', ' = ')
    """
    return " = " if abs(printed - round(float(true), decimals)) < 1e-9 else " ≈ "


def summed(values: Sequence[float] | Array, colors: Sequence[str], total_color: str, decimals: int = 2) -> list[Term]:
    """A sum and its total, with each number in its own color.

    Examples
    --------
    >>> summed([2, -0.5], ["model", "loss"], "target", 1)
    [('2.0', 'model'), ' − ', ('0.5', 'loss'), ' = ', ('1.5', 'target')]
    """
    rounded = [round(float(value), decimals) for value in values]
    terms: list[Term] = [(number(rounded[0], decimals), colors[0])]
    for value, color in zip(rounded[1:], colors[1:], strict=True):
        terms += [" − " if value < 0 else " + ", (number(abs(value), decimals), color)]
    total = float(sum(values))
    return [*terms, equals(sum(rounded), total, decimals), (number(total, decimals), total_color)]
