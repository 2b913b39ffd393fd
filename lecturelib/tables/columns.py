"""Deciding whether a column holds numbers or text, and converting it."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from lecturelib.arrays import Array
from lecturelib.wording import Refusal, counted, quoted

from . import numbers


def as_text(cell: object) -> str:
    return "" if cell is None or cell != cell else f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()


def whole_if_possible(x: Array) -> Array:
    """Whole numbers as integers, however the file wrote them, so that every form of a table gives the same."""
    return x.astype(np.int64) if x.dtype.kind == "f" and (np.abs(x) < 2**53).all() and (x % 1 == 0).all() else x


def hides_dates(values: Array) -> bool:
    """Whether these numbers are all like 20231220, 202312, 2023.12 or 01.2023."""
    x = np.unique(values[:2000][np.isfinite(values[:2000])]) if values.dtype.kind in "iuf" else np.empty(0)
    ways = np.round([(x // 1e4, x // 100 % 100), (x // 100, x % 100), (x // 1, x % 1 * 100), (x % 1 * 1e4, x // 1)], 5)
    return len(x) > 1 and any(np.isin(y, range(1850, 2100)).all() and np.isin(m, range(1, 13)).all() for y, m in ways)


class Column:
    """A column with text in it. Each distinct cell is read once."""

    def __init__(self, name: str, cells: "pd.Series[str]", missing: Collection[str] | None, *, is_text: bool) -> None:
        self.name, self.rows, self.notes = name, cells.index, list[str]()
        self.codes, distinct = pd.factorize(cells.to_numpy(dtype=object), use_na_sentinel=False)
        self.cells = np.array([as_text(cell) for cell in distinct], dtype=object)
        self.broken = np.array([isinstance(cell, str) and "\n" in cell for cell in distinct])
        self.blank = np.array([cell in numbers.MISSING or cell in (missing or ()) for cell in self.cells])
        shown = np.where(self.blank | is_text, "", distinct)
        readings = [numbers.read(c.strip()) if isinstance(c, str) else numbers.Reading(c, c) for c in shown]
        self.point, self.comma = np.array([(each.point, each.comma) for each in readings], dtype=float).T
        self.units, self.number = np.array([r.unit for r in readings]), ~np.isnan(np.fmax(self.point, self.comma))
        self.word = ~self.number & ~self.blank & [not numbers.NO_NUMBER.fullmatch(cell) for cell in self.cells]
        self.is_numeric = not is_text and self._mostly_numbers()
        self.marks = numbers.marks_shown(readings) if self.is_numeric else set()
        if not self.is_numeric and "NA" not in (missing or ()) and any(map(numbers.is_word, self.cells)):
            self.blank &= (self.cells == "") if missing is None else (self.cells != "NA") | (not is_text)
            for blank in self.blank[self.cells == "NA"]:  # It is North America, Namibia and sodium too.
                how = f"taken as missing. If it is a name, give text=[{name!r}]" if blank else "kept as a name"
                self.notes.append(f"In {quoted(name)}, NA is {how}.")

    def _count(self, which: Array) -> int:
        return int(which[self.codes].sum())

    def _first(self, which: Array) -> str:
        """The first such cell, and where it is."""
        i = int(which[self.codes].argmax())
        return f"{quoted(self.cells[self.codes[i]])} in row {self.rows[i]} of the file (data row {i + 1})"

    def _mostly_numbers(self) -> bool:
        good, odd = self._count(self.number), self._count(self.word)
        few_words = self.word.sum() <= 3 and not any(letter.isdigit() for letter in "".join(self.cells[self.word]))
        if not odd or (odd == 1 and good > 1) or good >= 9 * odd or (few_words and good >= 2 * odd):
            return good > 0 or bool(self.blank.all())
        if good >= odd:
            mix = f"beside {counted(good, 'number')} it has {counted(odd, 'other value')}"
            self.notes.append(f"{quoted(self.name)} is read as text: {mix}, such as {self._first(self.word)}.")
        return False

    def text(self) -> Array:
        name, filled = quoted(self.name), self.cells[~self.blank]
        if self.broken.any():
            risk = "If a quotation mark there is a stray one, it has merged rows."
            self.notes.append(f"{name} has a value on several lines, {self._first(self.broken)}. {risk}")
        if len(filled) and all(map(numbers.WITH_UNIT.fullmatch, filled)):
            mend = "If they are amounts, move the unit into the column's name."
            self.notes.append(f"{name} is text, since its values have letters, as in {quoted(filled[0])}. {mend}")
        return np.asarray(np.where(self.blank, np.array(np.nan, dtype=object), self.cells)[self.codes])

    def values(self, decimal: str | None, elsewhere: set[str], separator: str) -> Array:
        """The numbers, with NaN for a stray word. `elsewhere` holds the decimal marks that other columns point to."""
        name, mark = quoted(self.name), decimal or self._mark(elsewhere, separator)
        values, unit = self.point if mark == "." else self.comma, next(filter(None, self.units), "")
        if (misfits := self.number & np.isnan(values)).any():
            found = f"is read with {mark!r} as its decimal mark, but has {self._first(misfits)}"
            raise Refusal(f"column {name} {found}. Correct the file, or give another decimal=.")
        if (other := self.number & (self.units != unit) & ((self.units != "") | (unit == "%"))).any():
            found = f"it has {self._first(self.units == unit)}, and {self._first(other)}"
            raise Refusal(f"column {name} mixes units: {found}. Give them all in one.")
        self.notes += [f"{name} is in {unit}: the sign is dropped, and the numbers are as written."] * bool(unit)
        self.notes += [f"In {name}, a dash is read as missing. If it means zero, write 0."] * ("-" in self.cells)
        self.notes += ["The decimal mark is a comma."] * (not np.array_equal(self.point, values, equal_nan=True))
        return whole_if_possible(values[self.codes])

    def _mark(self, elsewhere: set[str], separator: str) -> str:
        doubtful = (self.point != self.comma) & ~np.isnan(self.point + self.comma)
        # One slip such as 12,50 must not decide that every 1,200 in its column is a little over one.
        if not doubtful.any() or (self.marks and len(elsewhere) != 1):
            return "." if self._count(np.isnan(self.point)) <= self._count(np.isnan(self.comma)) else ","
        i = int(doubtful.argmax())
        # Where commas part the values, 1.234 is a decimal and $1,234 is not, unless the file says otherwise.
        usual = separator in ",\0 " and not any("," in cell for cell in self.cells)
        money = separator in ",\0 \t" and self.units[i] in [*"$£¥₹€"] and "," in self.cells[i]
        if not elsewhere and usual:
            return "."
        if len(marks := elsewhere or set("." * money)) != 1:
            choice = f"has {self._first(doubtful)}, which could be {self.point[i]:g} or {self.comma[i]:g}"
            raise Refusal(f'column {quoted(self.name)} {choice}. Give decimal="." for the first, or decimal=",".')
        meaning = (self.point if "." in marks else self.comma)[i]
        self.notes += [f"In {quoted(self.name)}, {self.cells[i]} is read as {meaning:g}."] * (not self.marks)
        return "".join(marks)

    def refuse_stray_words(self) -> None:
        if self.is_numeric and self.word.any():
            word, more = self.cells[self.word][0], self._count(self.word) - 1
            on_top = f" If that row holds units, delete it; if names, give header={self.rows[0]}."
            raise Refusal(
                f"column {quoted(self.name)} holds numbers, but has {self._first(self.word)}"
                f"{f', and {more:,} more that are no numbers' if more else ''}. Correct the file, or give "
                f"missing=[{word[:80]!r}] to count it as missing, or text=[{self.name!r}] to keep text."
                + on_top
                * bool(self.word[self.codes[0]])
            )
