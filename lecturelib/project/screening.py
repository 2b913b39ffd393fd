"""Looking a table over for what would spoil a fit. Each finding is a sentence for the learner."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from lecturelib.arrays import Array
from lecturelib.wording import counted, quoted

Series: TypeAlias = "pd.Series[Any]"
Finding: TypeAlias = tuple[str, str]  # a column, and why it is left out

CATEGORIES = 100  # the most that one feature may have
SAMPLE = 2_000  # rows on which a suspicion is formed, before it is tested on all
# A feature gives a numeric target away if it passes one of these tests.
UNEXPLAINED = 1e-3  # Its categories' means leave less than this share of the variance.
IN_STEP = 0.999  # Its correlation with the target is above this.
IN_ORDER, RANKED_ROWS = 0.9999, 30  # So is that of their ranks, on at least so many rows.
_ID_NAME = re.compile(r"(?i:(.*[ _.-])?id|id[ _.-].*|index|row ?(names?)?|n[or]\.?|#|unnamed: 0)|.*[a-z]I[dD]")


def is_numeric(column: Series) -> bool:
    return column.dtype.kind in "iuf"


def absent(column: Series) -> Array:
    """Which values are missing or infinite."""
    return (
        ~np.isfinite(column.to_numpy(dtype=float, na_value=np.nan)) if is_numeric(column) else column.isna().to_numpy()
    )


def _counts_rows(values: Array) -> bool:
    return len(values) >= 8 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def unusable(table: pd.DataFrame) -> Iterator[Finding]:
    """Columns that cannot help, judged before any row is dropped so that they cost no rows."""
    for label, column in table.items():
        name, values = str(label), column[~absent(column)]
        if 2 * len(values) < len(column):
            yield name, f"{len(column) - len(values):,} of its {len(column):,} values are missing."
        elif is_numeric(column):
            named = _ID_NAME.fullmatch(name) and (values % 1 == 0).all() and values.nunique() > len(values) / 2
            if named or (name == "column 1" and _counts_rows(values.to_numpy())):
                yield name, "it looks like an id, which says nothing about a new row. To use it anyway, rename it."
        elif (distinct := values.nunique()) > max(len(values) / 2, 2):
            yield name, f"with {distinct:,} different values it is an id, a date or free text, and no category."
        elif distinct > CATEGORIES:
            yield name, f"it has {distinct:,} categories, and the limit is {CATEGORIES}. Group the rare ones first."
        if len(values) >= len(column) / 2 and values.nunique() == 1:
            yield name, "it is constant, so it only repeats the column of ones."


def redundant(rows: pd.DataFrame) -> Iterator[Finding]:
    """Columns that are constant, or say again what an earlier one says, in these rows."""
    patterns: dict[bytes, str] = {}
    numeric = []
    for label, column in rows.items():
        name = str(label)
        if (column == column.iloc[0]).all():
            yield name, "it is constant in the rows that are kept, so it only repeats the column of ones."
            continue
        if is_numeric(column):
            numeric.append(name)
        if not is_numeric(column) or (column.iloc[:SAMPLE].nunique() <= 2 and column.nunique() == 2):
            twin = patterns.setdefault(pd.factorize(column)[0].astype(np.int16).tobytes(), name)
            if twin != name:
                yield name, f"it duplicates {quoted(twin)}, and the two would share one weight."
    sample = rows[numeric].iloc[:: max(1, len(rows) // SAMPLE)].to_numpy(dtype=float)
    alike = np.triu(np.abs(_unit(sample).T @ _unit(sample)) > 1 - 1e-9, 1)
    for j in np.flatnonzero(alike.any(axis=0)):
        first, again = numeric[alike[:, j].argmax()], numeric[j]
        if _correlation(rows[first].to_numpy(dtype=float), rows[again].to_numpy(dtype=float)) > 1 - 1e-9:
            yield again, f"it duplicates {quoted(first)}, up to its units, and the two would share one weight."


def _unit(values: Array) -> Array:
    """Columns centered and of length 1, or zero if constant."""
    centered = values - values.mean(axis=0)
    centered /= np.maximum(np.abs(centered).max(axis=0), 1e-300)
    return np.asarray(centered / np.maximum(np.linalg.norm(centered, axis=0), 1e-300))


def _correlation(a: Array, b: Array) -> float:
    return abs(float(_unit(a) @ _unit(b)))


def _gives_away(column: Series, y: Array, classes: bool) -> bool:
    if not is_numeric(column):
        groups = pd.Series(y).groupby(pd.factorize(column)[0])
        if classes:
            return bool(groups.nunique().max() == 1)
        return bool(np.var(y - groups.transform("mean")) < UNEXPLAINED * y.var())
    x = column.to_numpy(dtype=float)
    if classes:  # The classes' ranges do not overlap.
        spans = pd.Series(x).groupby(y).agg(["min", "max"]).sort_values("min").to_numpy()
        return bool((spans[1:, 0] > spans[:-1, 1]).all())
    ranks = [pd.Series(values).rank().to_numpy() for values in (x, y)]  # A logarithm of the target keeps its order.
    return _correlation(x, y) > IN_STEP or (len(y) >= RANKED_ROWS and _correlation(*ranks) > IN_ORDER)


def spellings(rows: pd.DataFrame) -> Iterator[str]:
    """Categories that differ only in capitals or a final period."""
    for name, column in rows.items():
        seen: dict[str, str] = {}
        for value in [] if is_numeric(column) else map(str, column.dropna().unique()):
            if (twin := seen.setdefault(value.casefold().rstrip("."), value)) != value:
                yield f"{quoted(name)} has both {quoted(twin)} and {quoted(value)}, which count as two categories."
                break


def leaks(rows: pd.DataFrame, y: Array, *, classes: bool) -> list[str]:
    """The features that predict the target almost perfectly on their own."""

    def gives_away(column: Series, y: Array) -> bool:
        known = column.notna().to_numpy()
        return np.ptp(y[known]) > 0 and _gives_away(column[known], y[known], classes) if known.any() else False

    few = slice(None, None, max(1, len(rows) // SAMPLE))
    return [str(name) for name, x in rows.items() if gives_away(x.iloc[few], y[few]) and gives_away(x, y)]


def suspicious(rows: pd.DataFrame, leaking: list[str]) -> Iterator[str]:
    """Warnings about features that are kept, since only their owner can judge them."""
    for name, column in rows.items():
        if name in leaking:
            yield (
                f"{quoted(name)} gives the target away: alone it predicts it almost perfectly. If it is computed "
                "from the target, or known only afterward, leave it out, or the scores will be too good to be true."
            )
        elif is_numeric(column) and _counts_rows(column.to_numpy()):
            yield f"{quoted(name)} counts the {counted(len(rows), 'row')} off. If it is only an id, leave it out."
