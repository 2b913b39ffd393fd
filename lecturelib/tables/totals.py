"""Rows that sum up other rows. Fitted as data, one of them would outweigh all the rest.

Arithmetic finds them, in any language. Its evidence is counted in digits of agreement, and three are
enough: chance gives those once in a thousand. A label only settles small sums, such as 1 + 3 = 4.
"""

import itertools
import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from lecturelib.arrays import Array
from lecturelib.wording import some

SURE = 3
TOTAL = r"(.* |sub)?totals?\W*"
LABEL = re.compile(rf"(?i){TOTAL}|(total|sum|gesamt).{{0,20}}|(all|average|avg|mean|median|sd|std|min|max|count)\W*")


def _digits(rows: Array, rest: Array, sums: Array, counts: Array) -> tuple[Array, Array]:
    """For each row, the evidence that it sums up `rest` (−1 for none), and whether a sum in it outweighs them."""
    rows, sample = (np.where(np.isfinite(x), x, np.nan) for x in (rows, rest[:: len(rest) // 500 + 1]))
    low, high, means = np.fmin.reduce(sample), np.fmax.reduce(sample), sums / np.where(counts, counts, np.nan)
    places = np.arange(-9, 13)
    step = np.select([np.isclose(rows.round(k), rows, 1e-12, 0) for k in places], list(10.0**-places), 1e-13)
    miss, spread = np.fmin(abs(rows - sums), abs(rows - means)), np.fmax(high - low, abs(rows - means))
    agrees, beyond = miss <= np.fmax(np.fmin(step, 1) / 2, spread / 500), (rows < low) | (rows > high)
    # Among many columns, one is near its mean by chance, so the whole row must agree. A copied value tells nothing.
    whole, copied = (agrees | np.isnan(rows)).all(axis=1, keepdims=True), (rows[:, None] == sample).any(axis=1)
    large, most = agrees & beyond & ~copied & (counts > 1), 2 * agrees.sum(axis=1) >= np.isfinite(rows).sum(axis=1)
    digits = (np.log10(np.fmax(1, spread / np.fmax(2 * miss, step))) * (large | (agrees & whole & ~copied))).sum(axis=1)
    digits = np.fmin(digits + large.any(axis=1) * np.log10(len(rest)), np.where((beyond & ~agrees).any(axis=1), 2, 99))
    return np.where(agrees.any(axis=1), digits, -1), large.any(axis=1) & (most | (digits > SURE + 1))


def _subtotals(X: Array) -> list[int]:
    """The rows that each add up a group just above them."""

    def groups(column: Array, least: int) -> Iterator[tuple[int, int]]:
        start, total = 0, 0.0
        for i, value in enumerate(column):
            if i - start >= least and abs(value - total) < abs(value) / 500:
                yield start, i
                start, total = i + 1, 0.0
            elif i - start > 2000:
                return
            else:
                total += value if value == value else 0

    for column, least in itertools.product(X.T[:20], (1, 2)):
        spans = list(itertools.islice(groups(column, least), 20))
        # Doses of 25, 50 and 75, over and over, are one coincidence and not many.
        first = {column[i]: (X[i : i + 1], X[start:i]) for start, i in spans if i > start + 1}.values()
        found = [_digits(row, rest, np.nansum(rest, 0), np.isfinite(rest).sum(0))[0][0] for row, rest in first]
        if len(spans) > 1 and sum(found) >= SURE and min(found) > 0:
            rows = [i for _, i in groups(column, least)]
            if rows[-1] >= len(X) - 4 or sum(found) >= 3 * SURE:
                return rows
    return []


def _foot(table: pd.DataFrame, *, in_order: bool) -> tuple[list[int], list[int]]:
    """Of the last few rows, those that sum up all the others, and those that may."""
    X = table.select_dtypes("number").to_numpy(dtype=float)
    n, sums, counts = len(X), X.sum(axis=0, where=np.isfinite(X)), np.isfinite(X).sum(axis=0)
    last = table.iloc[-8:].map(lambda cell: isinstance(cell, str) and bool(LABEL.fullmatch(cell))).any(axis=1)
    options = []
    for cut in range(n - 1, max(n - 9, 1), -1):
        sums, counts = sums - np.where(np.isfinite(X[cut]), X[cut], 0), counts - np.isfinite(X[cut])
        digits, outweighs = _digits(X[cut:], X[:cut], sums, counts)
        labeled, gaps = last.to_numpy()[cut - n :], abs(np.diff(table.index[max(0, cut - 9) : cut + 1])) > 1
        set_off = in_order and gaps[-1] and gaps.mean() <= 0.5
        holes = table.iloc[max(0, cut - 30) : cut + 1].isna().to_numpy()
        named = labeled.all() and (set_off or digits.max() > 0 or outweighs.any())
        strong = digits.max() >= SURE + (0 if outweighs.any() else n - cut)
        sure = strong or named or (outweighs[0] and cut > 2 and (set_off or holes[-1].mean() > 5 * holes[:-1].mean()))
        if labeled[0] or outweighs[0] or digits[0] >= 1:
            surely = sure & (labeled | outweighs | (digits >= min(1, digits.max())) | set_off)
            maybe = (sure | (outweighs.any() and cut > 2 and digits.min() >= 0 and digits.max() > 1)) & ~surely
            options.append(((sure, named * (n - cut), digits.max()), table.index[cut:], surely, maybe))
    _, rows, surely, maybe = max(options, key=lambda option: option[0], default=(0, np.array([]), [], []))
    return list(rows[surely]), list(rows[maybe])


@np.errstate(all="ignore")
def summaries(table: pd.DataFrame, notes: list[str]) -> list[int]:
    """The rows to leave out, with a note on them and a warning of others. The index holds the file's row numbers."""
    if not (X := table.select_dtypes("number").to_numpy(dtype=float)).size or len(X) < 3:
        return []
    sure = list(table.index[_subtotals(X)]) or list(table.index[::-1][_subtotals(X[::-1])])
    tops = [(table.index[int(np.nanargmax(x))], np.nansum(x) / np.nanmax(x)) for x in X.T[:20] if (x > 20).any()]
    doubtful = [row for row, share in tops if abs(share - 3) < 1e-4 and len(X) > 8]  # with itself and its subtotals
    # A total may stand at the bottom, on top, or wherever its label was sorted to.
    for way in [slice(None), slice(None, None, -1), *sorted({row for row, share in tops if share < 3})]:
        rows = table.drop(index=sure) if sure else table
        rows = rows.iloc[way if isinstance(way, slice) else np.argsort(rows.index == way, kind="stable")]
        found, maybe = _foot(rows, in_order=isinstance(way, slice))
        sure, doubtful = sure + found, doubtful + maybe
    words = table.iloc[:2000].select_dtypes(exclude="number").astype(str).items()
    labeled = [row for _, cells in words for row in cells.index[cells.str.fullmatch(TOTAL, case=False, na=False)]]
    if sure:
        notes.append(f"Left out, as a total or an average of other rows: row {some([*map(str, sorted(sure))])}.")
    for each, why in ((doubtful, "equals the sum of others, or stands by a sum"), (labeled, "is labeled a total")):
        if listed := some([str(row) for row in sorted({*each} - {*sure})]):
            notes.append(f"Warning: row {listed} {why}, and is kept. Delete totals and subtotals before you fit.")
    return sure
