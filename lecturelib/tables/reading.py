"""Reading a table as people really save it."""

import io
import itertools
import os
from collections import Counter
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import IO

import pandas as pd

from lecturelib.names import unknown
from lecturelib.percentage import with_percentage
from lecturelib.wording import Refusal, counted, quoted

from . import delimited, limits, workbook
from .columns import Column, as_text, hides_dates, whole_if_possible
from .layout import Cells, footer_length, number_columns
from .numbers import is_word
from .totals import summaries


class NoSuchFile(Refusal, FileNotFoundError): ...


def read_table(
    path: str | os.PathLike[str] | IO[bytes],
    *,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    missing: Collection[str] = (),
    text: Collection[str] = (),
) -> pd.DataFrame:
    """A text table or an xlsx file as a DataFrame of numbers and text, with NaN for what is missing.

    Titles, empty rows, totals and footers are left out, and `attrs["notes"]` says how the file was read.
    The limits are 500 MB (unpacked), 2,000 columns and 100 million cells. A file that cannot be read
    raises a ValueError that names the cause, and the argument that settles it if there is one.

    Parameters
    ----------
    path : a path, or a file opened for reading bytes
    decimal : "." or ",", for a file that leaves it open what 1,234 means
    encoding : such as "cp1250", if letters come out wrong
    sheet : a workbook's sheet, by name; the first that holds a table by default
    header : the row that names the columns, counting from 1; 0 if there is none
    missing : more words that stand for a missing value; or [], to keep words such as NA in every column of text
    text : columns to keep as text, such as postal codes or numbered groups

    Examples
    --------
    >>> read_table(io.BytesIO(b"Prices\\n\\nitem;price\\ntea;2,5\\ncake;?\\n")).to_dict("list")
    {'item': ['tea', 'cake'], 'price': [2.5, nan]}
    """
    if decimal not in (None, ".", ","):
        raise Refusal(f'decimal must be "." or ",", not {decimal!r}.')
    if header is not None and (not isinstance(header, int) or header < 0):
        raise Refusal(f"header must be a row's number, or 0 for none, not {header!r}.")
    if not isinstance(path, str | os.PathLike) and (not hasattr(path, "read") or isinstance(path, io.TextIOBase)):
        raise Refusal(f'path must be a path, or a file opened with "rb", not a {type(path).__name__}.')
    literal = isinstance(missing, list | set) and not missing
    missing, text = ({words} if isinstance(words, str) else set(map(str, words)) for words in (missing, text))
    name = str(path if isinstance(path, str | os.PathLike) else getattr(path, "name", "the file"))
    try:
        if (content := _content(path)).startswith(b"\xd0\xcf\x11\xe0"):
            raise Refusal("it is an old .xls workbook, or has a password. Save it as a plain xlsx or CSV.")
        if content.startswith(b"PK\x03\x04"):
            cells = workbook.read(content, sheet, header)
        else:
            cells = delimited.read(content, encoding, decimal, header, text)
        del content
        convert = partial(_convert, cells=cells, decimal=decimal, missing=None if literal else missing, text=text)
        table, columns = convert(body := _named(_trim(cells), cells))
        if totals := summaries(table, cells.notes):  # Their labels and fractions have had a say, so read it again.
            table, columns = convert(body.drop(index=totals))
        for column in columns:
            column.refuse_stray_words()
            cells.notes += column.notes
    except FileNotFoundError:
        raise NoSuchFile(f"There is no file {name!r}. A relative path starts from {Path.cwd()}.") from None
    except (OSError, Refusal) as error:
        raise Refusal(f"Cannot read {Path(name).name}: {getattr(error, 'strerror', None) or error}") from None
    for each in (each for each in table.columns if hides_dates(table[each].to_numpy())):
        cells.notes.append(f"Warning: {quoted(each)} is read as numbers. If it holds dates, give text=[{each!r}].")
    table.index = pd.RangeIndex(len(table))
    table.attrs = {"file": Path(name).name, "notes": [*dict.fromkeys(cells.notes)]}
    return table


def _content(source: str | os.PathLike[str] | IO[bytes]) -> bytes:
    if isinstance(source, str | os.PathLike):
        with Path(source).expanduser().open("rb") as stream:
            return _content(stream)
    if source.seekable():
        limits.check_size(source.seek(0, os.SEEK_END))
        source.seek(0)
    limits.check_size(len(content := source.read(limits.BYTES + 1)), "is over")
    return content


def _trim(cells: Cells) -> pd.DataFrame:
    """The rows of data: no footer, no empty rows, and no copies of the names, as files joined end to end have."""
    body = cells.body.reindex(columns=range(max([len(cells.names), *(int(j) + 1 for j in cells.body.columns)])))
    if not (used := body.notna().any(axis=1).to_numpy(copy=True)).any():
        raise Refusal("it has a single row, and no data under it.")
    end = len(used) - int(used[::-1].argmax())
    tail, top = (part.map(as_text).to_numpy().tolist() for part in (body.iloc[max(0, end - 30) : end], body.iloc[:30]))
    footer = footer_length(tail, sum(map(bool, cells.names)) or body.shape[1], number_columns(top[::-1]))
    if 0 < footer < end:
        first, last = next(cell for row in tail[-footer:] for cell in row if cell), body.index[end - footer - 1]
        cells.notes.append(f"What stands below row {last} is left out, from {quoted(first)} on.")
        used[end - footer :] = False
    repeats = body = body if used.all() else body[used]
    for j, name in enumerate(cells.names):
        ruled_out = repeats.empty or (repeats[j].dtype.kind in "iuf" and is_word(name))
        repeats = repeats.iloc[:0] if ruled_out else repeats[repeats[j].map(as_text) == name]
    if not 0 < len(repeats) < len(body) / 2 or len(cells.names) < 2:
        return body
    cells.notes.append(f"{counted(len(repeats), 'row')} that only repeated the names left out.")
    return body.drop(index=repeats.index)


def _named(body: pd.DataFrame, cells: Cells) -> pd.DataFrame:
    """The columns that have a name or a value, each under a name of its own."""
    names: dict[str, int] = {}
    for j in range(body.shape[1]):
        name = " ".join(cells.names[j].splitlines()) if j < len(cells.names) else ""
        if not name and body[j].isna().all():
            continue
        if j >= len(cells.names) > 0 and cells.separator:
            found = f"row {body[j].notna().idxmax()} has more values than the {counted(len(cells.names), 'name')}"
            mend = f"Name every column, and put quotes around a value with {cells.separator!r} in it."
            raise Refusal(f"{found} on top. {mend}")
        if not cells.names and j == body.shape[1] - 1 and 2 * body[j].count() < len(body):
            cells.notes.append(f"Warning: row {body[j].notna().idxmax()} is longer than most. Have its values shifted?")
        free, copies = (wanted := name or f"column {j + 1}"), itertools.count(2)
        while free in names or (free != wanted and free in cells.names):
            free = f"{wanted} ({next(copies)})"
        cells.notes += [f"Another column is named {quoted(name)} too, and is now {quoted(free)}."] * (free != wanted)
        names[free] = j
    limits.check_shape(len(body), len(names))
    return body[list(names.values())].set_axis(list(names), axis=1)


def _convert(
    body: pd.DataFrame, cells: Cells, decimal: str | None, missing: set[str] | None, text: set[str]
) -> tuple[pd.DataFrame, Collection[Column]]:
    """The table, and those of its columns that needed a closer look."""
    for name in text - set(body.columns):
        raise Refusal(unknown("column", name, body.columns))
    loose = [name for name in body.columns if body[name].dtype.kind not in "iuf" or name in text or missing]
    slowly = with_percentage(loose, "Converting", len(loose), show=len(body) * len(loose) > 3e6)
    columns = {name: Column(name, body[name], missing, is_text=name in text) for name in slowly}
    shown = Counter(mark for column in columns.values() for mark in column.marks)
    cells.notes += ["The decimal mark is a comma."] * ("," in cells.marks and not decimal)
    converted = {name: whole_if_possible(body[name].to_numpy()) for name in body.columns}
    for name, column in columns.items():
        marks = {*(shown - Counter(column.marks)), *cells.marks}
        converted[name] = column.values(decimal, marks, cells.separator) if column.is_numeric else column.text()
    return pd.DataFrame(converted, body.index), columns.values()
