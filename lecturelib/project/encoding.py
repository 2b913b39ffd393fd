"""Turning a table's rows into columns of numbers."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from lecturelib.arrays import Array
from lecturelib.wording import Refusal, quoted, some

from .dates import days

WEIGHTS = 2_500
CELLS = 150_000_000


class TooManyColumns(Refusal):
    pass


@dataclass(frozen=True)
class Encoder:
    """Numbers come first, each followed by its powers, and then a 0/1 column for each category but the first.

    A power is taken of the distance from the training mean: 1990² and 1991² are almost the same
    column as 1990 and 1991, and (−½)² and (½)² are not.
    """

    centers: dict[str, float]
    degrees: dict[str, int]
    categories: dict[str, list[str]]
    dates: dict[str, tuple[str, str]]  # each one's format, and the day that it counts from
    fills: dict[str, float | str]  # what stands in for a missing value; empty if nothing may

    @classmethod
    def learn(
        cls,
        train: pd.DataFrame,
        categories: dict[str, list[str]],
        dates: dict[str, tuple[str, str]],
        degree: int,
        groups: int,
        *,
        fill: bool,
    ) -> "Encoder":
        """`train` holds the training rows of the features, with days for dates."""
        if not isinstance(degree, Integral) or not 1 <= degree <= 15:
            raise Refusal(f"degree must be a whole number from 1 to 15, not {degree!r}.")
        numbers = {name: train[name].dropna().to_numpy(dtype=float) for name in train.columns if name not in categories}
        centers = {name: float(x.mean()) if len(x) else 0.0 for name, x in numbers.items()}
        # On m different values, a power from the m-th up is a mixture of the lower ones.
        degrees = {
            name: degree if degree == 1 else max(1, min(degree, len(pd.unique(x)) - 1)) for name, x in numbers.items()
        }
        commonest = {name: [*train[name].mode(), *levels][0] for name, levels in categories.items() if fill}
        made = cls(centers, degrees, categories, dates, {**centers, **commonest} if fill else {})
        d, mend = 1 + len(made.names), "Lower the degree, or choose" if degree > 1 else "Choose"
        if d * groups > WEIGHTS:
            size = f"{d:,}, or {d * groups:,} weights" if groups > 1 else f"{d:,}"
            raise TooManyColumns(
                f"Degree {degree} makes too many columns: {size}, and the limit is {WEIGHTS:,}. {mend} fewer features."
            )
        if d * len(train) > CELLS:
            raise TooManyColumns(
                f"Degree {degree} makes too many columns: {d:,} for each of {len(train):,} rows, and the limit is "
                f"{CELLS:,} numbers. {mend} fewer features or rows."
            )
        return made

    @property
    def names(self) -> list[str]:
        def power(name: str, k: int) -> str:
            center = self.centers[name]
            name += f" (days since {self.dates[name][1]})" if name in self.dates else ""
            return name if k == 1 else f"({name} {'+' if center < 0 else '−'} {abs(center):.6g})^{k}"

        powers = [power(name, k + 1) for name, degree in self.degrees.items() for k in range(degree)]
        return powers + [f"{name} = {level}" for name, levels in self.categories.items() for level in levels[1:]]

    def __call__(self, rows: pd.DataFrame) -> Array:
        rows = rows.rename(columns=str)
        if lacking := [quoted(name) for name in (*self.centers, *self.categories) if name not in rows]:
            raise Refusal(f"These rows lack the feature {some(lacking)}.")
        columns, j = np.empty((len(self.names), len(rows))), 0
        for name, degree in self.degrees.items():
            cells, dated = rows[name], self.dates.get(name)
            x = (days(cells, *dated) if dated else pd.to_numeric(cells, errors="coerce")).to_numpy(
                float, na_value=np.nan
            )
            columns[j] = x = np.where(cells.isna(), self.fills[name], x) if self.fills else x
            _refuse(
                rows, name, ~np.isfinite(x), f"a date such as {dated[1]} is needed" if dated else "a number is needed"
            )
            _refuse(rows, name, np.abs(x) > 1e150 ** (1 / degree), f"that is too large for degree {degree}")
            for k in range(1, degree):
                columns[j + k] = (x - self.centers[name]) * (columns[j + k - 1] if k > 1 else x - self.centers[name])
            j += degree
        for name, levels in self.categories.items():
            cells = rows[name].astype(str).where(rows[name].notna(), self.fills.get(name))
            codes = pd.Index(levels).get_indexer(pd.Index(cells))
            _refuse(rows, name, codes < 0, f"the model knows only {some([quoted(level) for level in levels])}")
            columns[j : j + len(levels) - 1] = np.arange(1, len(levels))[:, None] == codes
            j += len(levels) - 1
        return columns.T


def _refuse(rows: pd.DataFrame, name: str, bad: Array, why: str) -> None:
    if bad.any():
        i = int(bad.argmax())
        value, place = rows[name].iloc[i], f"in row {i + 1} of these rows"
        if pd.isna(value):
            raise Refusal(f"{quoted(name)} is missing {place}. Fill it in, or pass rows.dropna(subset=task.features).")
        raise Refusal(f"{quoted(name)} is {quoted(value)} {place}, but {why}.")
