"""Cells from an xlsx workbook."""

import io
import itertools
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import pandas as pd

from lecturelib.names import unknown
from lecturelib.percentage import with_percentage
from lecturelib.wording import Refusal, quoted, some

from . import limits
from .layout import HEAD, Cells, find_names

# What the zip and XML readers raise on a damaged file. XML errors are SyntaxErrors.
DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, EOFError, OSError, TypeError, IndexError)
_UNCOMPUTED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')


def read(content: bytes, sheet: str | None, header: int | None) -> Cells:
    import openpyxl  # It takes a fifth of a second, which only a workbook should cost.

    try:
        size = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist())
        limits.check_size(size, "unpacks to")
        with warnings.catch_warnings(
            action="ignore", category=UserWarning
        ):  # about styles and charts, which we do not need
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return _cells({each.title: each for each in book.worksheets}, sheet, header, size)
    except DAMAGE:
        raise Refusal("it is a damaged workbook, or some other zip file. Save the table as xlsx or CSV.") from None


def _rows(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # Programs often record a wrong size.
    width = 0
    for count, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        row = [value if value is None or type(value) in (int, float) else _text(value) for value in values]
        while row and row[-1] in (None, ""):
            row.pop()
        limits.check_shape(count, width := max(width, len(row)))
        yield row


def _text(value: Any) -> str:
    return "" if value is None else str(value).strip().removesuffix(" 00:00:00")


def _cells(sheets: dict[str, Any], name: str | None, header: int | None, size: int) -> Cells:
    def promise(title: str) -> tuple[bool, bool, int]:
        filled = [sum(cell not in (None, "") for cell in row) for row in itertools.islice(_rows(sheets[title]), HEAD)]
        return any(filled), sheets[title].sheet_state == "visible", min(5, sum(count > 1 for count in filled))

    expected = {title: sheet.max_row or size // 500 + 1 for title, sheet in sheets.items()}
    name = max(sheets, key=promise) if name is None else name
    if name not in sheets:
        raise Refusal(unknown("sheet", name, sheets))
    rows = list(with_percentage(_rows(sheets[name]), "Reading", expected[name], show=size > 5e6))
    names, skipped, notes = find_names([[*map(_text, row)] for row in rows[:HEAD]], header)
    others = [quoted(title) for title in sheets if title != name]
    notes.insert(0, f"Sheet {quoted(name)} of a workbook." + f" For {some(others)}, give sheet=." * bool(others))
    if formulas := some([cell.decode() for cell in _UNCOMPUTED.findall(sheets[name]._get_source().read())], 3):
        mend = "Open the workbook in a spreadsheet program, and save it again."
        notes.append(f"Warning: the formulas in {formulas} have no stored value, so they are read as missing. {mend}")
    numbered = pd.RangeIndex(skipped + 1, max(skipped, len(rows)) + 1)
    body = pd.DataFrame(dict(enumerate(itertools.zip_longest(*rows[skipped:]))), numbered, dtype=object)
    return Cells(names, body.mask(body == "").infer_objects(), notes)
