"""Reading and writing CSV files that a spreadsheet opens and saves."""

import csv
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import charset_normalizer

MOST_BYTES = 10_000_000


def read(path: Path) -> list[dict[str, str]]:
    """The rows, each by the headings."""
    if not path.is_file() or path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} must be a CSV file of at most {MOST_BYTES // 10**6} MB.")
    # Unicode only, however odd its letters: on a list of names a guess is often wrong, as in "Sřren" for "Søren".
    match = charset_normalizer.from_path(path, cp_isolation=["utf_8", "utf_16", "utf_32"], threshold=math.inf).best()
    if match is None:
        raise ValueError(f'{path} is not Unicode text, so its names could be misread. Save it as "CSV UTF-8".')
    text = str(match).lstrip("\ufeff")
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        rows = list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restkey="", restval=""))
    except csv.Error as error:
        raise ValueError(f"{path} cannot be read as CSV: {error}.") from None
    if any(isinstance(row.get(""), list) for row in rows):
        raise ValueError(f"A row of {path} has more cells than headings. Put text that holds a comma in quotes.")
    return rows


def amount(text: str) -> float:
    """A number of points, with a decimal point or a decimal comma. Anything else is a ValueError."""
    value = float(text.replace(",", "."))
    if not math.isfinite(value):
        raise ValueError(text)
    return value


def table(headings: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """CSV that Excel opens in any script, and in which no text is taken for a formula."""

    def inert(value: object) -> object:
        live = isinstance(value, str) and value != "-" and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if live else value

    stream = io.StringIO(newline="")
    lines = [headings, *([row.get(heading, "") for heading in headings] for row in rows)]
    csv.writer(stream).writerows(map(inert, line) for line in lines)
    return stream.getvalue().encode("utf-8-sig", "replace")
