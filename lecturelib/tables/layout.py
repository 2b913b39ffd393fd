"""Finding the table among a file's first and last rows: titles above, names on top, notes below."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_high
from typing import TypeAlias

import pandas as pd

from lecturelib.wording import Refusal

from .numbers import is_number, is_word, read
from .totals import LABEL

Row: TypeAlias = Sequence[str]  # of stripped cells
HEAD = 200  # rows looked at to find the names and the kinds of column

_CAPTION = re.compile(r"^[#*(©†`]|^(sources?|notes?|quelle)\b|:( |$)", re.IGNORECASE)


@dataclass
class Cells:
    """What lies under the names. `body` is indexed by the file's row numbers, and holds text and numbers."""

    names: Row
    body: pd.DataFrame
    notes: list[str]
    marks: set[str] = field(default_factory=set)  # the decimal marks of the cells that are numbers already
    separator: str = ""


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _at(row: Row, j: int) -> str:
    return row[j] if j < len(row) else ""


def number_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that hold more numbers than words, in up to 30 of the later rows."""
    rows = [row for row in rows if any(row)]
    rows = rows[len(rows) // 3 :][-30:]
    columns = ([_at(row, j) for row in rows] for j in range(max(map(len, rows), default=0)))
    return [j for j, cells in enumerate(columns) if sum(map(is_number, cells)) > sum(map(is_word, cells))]


def find_names(rows: Sequence[Row], header: int | None) -> tuple[Row, int, list[str]]:
    """The column names, how many rows to pass to reach the data, and notes on what was passed."""
    if not any(map(any, rows)):
        raise Refusal("it is empty.")
    if (header or 0) > len(rows):
        raise Refusal(f"header={header} lies past the first {len(rows)} rows, where the names must be.")
    if header is not None:
        return rows[header - 1] if header else [], header, []
    top = _top_row(rows, numeric := number_columns(rows))
    titles = sum(map(any, rows[:top]))
    notes = [f"The table starts in row {top + 1}. What stands above is taken for a title."] if titles else []
    below = [row for row in rows[top + 1 :] if row != rows[top]]
    recurs = [any(_at(row, j) == cell for row in below) for j, cell in enumerate(rows[top]) if cell]
    proven = any(is_word(_at(rows[top], j)) for j in numeric)
    if _is_data(rows[top], numeric) or (not proven and 2 * sum(recurs) > len(recurs)):
        notes.append(f"Row {top + 1} looks like data, so the columns are numbered. If it names them: header={top + 1}.")
        return [], top, notes
    notes += [f"Row {top + 1} is taken for the names. If it is data, give header=0."] * (not proven)
    return rows[top], top + 1, notes


def _top_row(rows: Sequence[Row], numeric: list[int]) -> int:
    used = [i for i, row in enumerate(rows) if any(row)]
    usual = median_high(_filled(rows[i]) for i in used[len(used) // 3 :])
    if usual == 1 and sum(_filled(rows[i]) > 1 for i in used) > 1:  # A short table among many lines of notes.
        usual = max(_filled(rows[i]) for i in used)
    # The names over a column of row labels are full but for their first cell.
    cornered = [i for i in used if len(rows[i]) == usual > 1 and all(rows[i][1:])]
    wide = [i for i in used if 2 * _filled(rows[i]) > usual or i in cornered or _names_numbers(rows[i], numeric)]
    top = wide[0]
    # A title can be as wide as the table. Then the real names follow, and stand over the numbers.
    for i in wide[1 : min(30, len(wide) - 1)]:
        set_off = not all(map(any, rows[top:i])) or _is_remark(rows[top][0])
        fuller = _filled(rows[i]) > _filled(rows[top])
        data = sum(_is_data(row, numeric) for row in rows[top + 1 : i])
        if rows[i] == rows[top] or (data > 1 and _names_numbers(rows[top], numeric) and not _is_remark(rows[top][0])):
            break
        displaces = set_off and (len(numeric) > 1 or not _names_numbers(rows[top], numeric) or i <= top + 2)
        if (_names_numbers(rows[i], numeric) and (fuller or displaces)) or (fuller and set_off and not numeric):
            top = i
    return top


def _is_remark(cell: str) -> bool:
    return bool(_CAPTION.search(cell) or re.search(r"(\S+ ){4}", cell))  # or a sentence


def _names_numbers(row: Row, numeric: list[int]) -> bool:
    """Whether a row has words over the columns of numbers. One of them, such as an index, may lack a name."""
    cells = [_at(row, j) for j in numeric if j or _at(row, 0)]
    return bool(cells) and (_filled(row) > 1 or numeric[-1] > 0) and all(map(is_word, cells))


def _is_data(row: Row, numeric: list[int]) -> bool:
    """Whether a first row has numbers over the numbers, other than years or a count."""
    cells = [_at(row, j) for j in numeric]
    values = [read(cell).point if cell.isdecimal() else None for cell in cells if cell]
    years = all(value is not None and 1800 <= value <= 2100 for value in values)
    counts = len(values) > 2 and values in (list(range(len(values))), list(range(1, len(values) + 1)))
    return any(map(is_number, cells)) and not (any(map(is_word, cells)) or years or counts)


def footer_length(rows: Sequence[Row], width: int, numeric: list[int]) -> int:
    """How many of these last rows are blank, remarks, or a small second table."""
    gaps = [i for i, row in enumerate(rows) if not any(row)]
    spaced_out = len(gaps) > max(3, len(rows) / 4)

    def remark(i: int) -> bool:
        row, first = rows[i], next(cell for cell in rows[i] if cell)
        block = max((gap + 1 for gap in gaps if gap < i), default=0)
        set_off = block > 0 and i - block < 8 and not spaced_out
        if set_off and i > block and len(numeric) > 1 and _names_numbers(rows[block], numeric):
            return True
        if not is_word(first):
            return False
        misplaced = row.index(first) in numeric
        if _CAPTION.search(first) and (set_off or misplaced):
            return True
        if any(is_number(_at(row, j)) for j in numeric):
            return misplaced and bool(LABEL.fullmatch(first))
        if _filled(row) == 1 and width > 1:
            return set_off or misplaced or _is_remark(first)
        split_at_commas = set_off and 2 * _filled(row) <= width
        return split_at_commas or ((set_off or _is_remark(first)) and any(is_word(_at(row, j)) for j in numeric))

    end = len(rows)
    while end and (not any(rows[end - 1]) or remark(end - 1)):
        end -= 1
    return len(rows) - end
