"""Cells from a text file."""

import contextlib
import csv
import io
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Collection
from statistics import fmean, mode
from typing import Any

import charset_normalizer
import pandas as pd

from lecturelib.percentage import with_percentage
from lecturelib.wording import Refusal, quoted, some

from . import limits, numbers
from .layout import HEAD, Cells, Row, find_names
from .numbers import is_name, is_number, is_word

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
# Left to choose among all that exist, the detector takes short Western files for exotic ones.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
SINGLE_QUOTED = re.compile(r"(?<![^\s,;|])'([^'\n]*)'(?![^\s,;|])")
RULE = re.compile(r"(?m)^(?=.*---)[-+:|,; \t]+$")  # under the names, as Markdown and databases print it
SPARE = 8  # columns beyond the widest early row, for a footnote with commas in it
CHUNK = 1_000_000  # cells


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if encoding:
        try:
            return content.decode(encoding), encoding
        except (LookupError, UnicodeError) as error:
            raise Refusal(f"encoding={encoding!r} does not fit ({error}). Leave it out, or name another.") from None
    with contextlib.suppress(UnicodeError):  # At every setting, the detector reads some UTF-8 price lists as "В£12".
        if 0 not in content.rstrip(b"\0"):  # UTF-16 can pass for UTF-8.
            return content.decode(), "utf_8"
    if (match := charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()) is None:
        raise Refusal("it is not text. Save the table as CSV or xlsx; if it is a CSV already, give encoding=.")
    return str(match), match.encoding


def _head(lines: list[str], separator: str) -> tuple[list[Row], list[int]]:
    """The first rows, and the number of lines before each."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, starts = list[Row](), [0]
    with contextlib.suppress(csv.Error):  # A cell of over 131,072 characters: the wrong separator, or an open quote.
        for row in itertools.islice(reader, HEAD):
            rows.append([cell.strip() for cell in row])
            starts.append(reader.line_num)
    return rows, starts


def _separator(lines: list[str]) -> str:
    """The separator that gives rows of one length, with clean cells. A null means a single column."""

    def score(separator: str) -> float:
        rows = _head(lines, separator)[0]
        lengths = Counter(len(row) for row in rows if len(row) > 1 and any(row))
        if lengths.total() < max(min(2, len(rows)), len(rows) / 5, 1):
            return 0
        unclean = [bool(re.search(r'[;\t]|^,|,$|","', cell)) for row in rows if len(row) > 1 for cell in row[:30]]
        return 1 + (lengths.total() + max(lengths.values())) / len(rows) - fmean(unclean) / 2

    best = max(["\0", *SEPARATORS], key=score)
    rows, spaced = _head(lines, best)[0], _head([line.replace("\t", " ") for line in lines], " ")[0]
    if not rows or (len(rows[0]) == 1 and all(map(is_number, lines)) < all(map(is_number, lines[1:]))):
        return " " if spaced[1:] and 1 < len(spaced[0]) == mode(map(len, spaced[1:])) else "\0"  # a name over 1,5
    named = any(row[1:] and all(map(is_name, filter(None, row))) for row in (spaced[:3] if best == "\0" else rows))
    numeric = 2 * sum(any(is_number(c) and c[-1] != "," for c in row[:30]) for row in spaced if row[1:]) >= len(lines)
    even = {*map(len, spaced)} == {max(len(spaced[0]), 2 if '"' in lines[0] else 3)}
    if best == "\0":
        return " " if even or (numeric and (named or len(spaced[0]) > 1)) else best
    mixed = best == "\t" and (
        (not is_name(rows[0][0]) and is_word(rows[0][0])) or (even and len({*map(len, rows)}) > 1)
    )
    return " " if numeric and not named and (mixed or len(rows[0]) == 1) else best  # Tabs may only be padding.


def read(content: bytes, encoding: str | None, decimal: str | None, header: int | None, text: Collection[str]) -> Cells:
    whole, found = _decode(content, encoding)
    whole = whole.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    if '"' not in (top := whole[:5000]) and len(SINGLE_QUOTED.findall(top)) >= max(2, top.count("\n") - 1):
        whole = SINGLE_QUOTED.sub(r'"\1"', whole)
    if any(map(RULE.match, top.split("\n")[:3])):
        whole = RULE.sub("", whole)
    if declared := re.match(r'"?sep=(.)"?[^\w\n]*(?=\n)', whole):  # Excel's own hint
        whole = whole[declared.end() :]
    first = [line.strip(" ") for line in whole[:2_000_000].split("\n")[:HEAD] if line.strip()]
    if (separator := declared[1] if declared else _separator(first)) == " ":
        whole = "\n".join(line.strip() for line in whole.replace("\t", " ").split("\n"))
    rows, starts = _head(lines := io.StringIO(whole[:2_000_000]).readlines(), separator)
    limits.check_shape(whole.count("\n"), max((len(row) - (row[-1:] == [""]) for row in rows), default=0))
    if len(rows) < min(HEAD, len(lines)) and starts[-1] < len(lines):
        raise Refusal(f"row {len(rows) + 1} has a cell of over 131,072 characters. Is a quotation mark left open?")
    (names, skipped, notes), width = find_names(rows, header), max(map(len, rows))
    if separator == "\0" and names and re.search("[,;\t]", names[0]) and lines[starts[skipped] - 1].startswith('"'):
        raise Refusal("each whole line is in quotation marks. Split the lines into columns, and save it again.")
    if names and separator in " \t" and all(len(row) == len(names) + 1 and row[-1] for row in rows[skipped:][:5]):
        names = ["", *names]
        notes.append("There is one name too few, so the first column is taken for row names, as R writes them.")
    names = names[1:] if separator == " " and names[:1] == ["#"] and len(names) > len(rows[-1]) else names
    parted = {**SEPARATORS, " ": "spaces"}.get(separator, separator)
    notes.insert(0, "Text in one column." if separator == "\0" else f"Text with {parted} between values.")
    if not whole.isascii() and not found.lower().startswith("utf"):
        odd = some([*dict.fromkeys(quoted(cell) for row in rows for cell in row if not cell.isascii())])
        how = f"As {found}" if encoding else f"Its encoding is a guess, and as {found}"
        mend = 'If that is wrong, give encoding= (Western is "cp1252"), or use the Letters menu in lesson 17.'
        notes.insert(1, f"The file is not Unicode. {how} it reads {odd or 'letters further down'}. {mend}")

    # pandas converts the columns that start with plain numbers, and the rest stay text for a closer look.
    columns = list(itertools.zip_longest(*rows[skipped : skipped + max(20, 20_000 // width)], fillvalue=""))
    plain = [j for j, cells in enumerate(columns) if any(map(is_number, cells)) and not any(map(is_word, cells))]
    marks = numbers.marks_shown(numbers.read(cell) for j in plain for cell in columns[j])
    mark = decimal or ("".join(marks) if len(marks) == 1 else "\x01")  # With no mark, only whole numbers convert.
    typed = {j for j in plain if j >= len(names) or names[j] not in text}
    options = {
        "sep": "\x1f" if separator == "\0" else separator,
        "decimal": "\x01" if mark == separator else mark,
        "names": range(width + SPARE),
        "dtype": {j: object for j in range(width) if j not in typed},
        "na_values": {j: list(numbers.MISSING) if j in typed else [""] for j in range(width + SPARE)},
    }
    needed = len(names or rows[skipped]) if separator == " " else 0
    content = _evened(whole[sum(map(len, lines[: starts[skipped]])) :], options, needed, skipped)
    return Cells(names, _parse(content, options, skipped), notes, marks if len(marks) == 1 else set(), separator)


def _evened(text: str, options: dict[str, Any], needed: int, skipped: int) -> bytes:
    """The text with each row filled up with empty cells. Before 3.1, pandas can overrun its buffer doing that."""
    lines, empty = text.split("\n"), ' ""' if needed else options["sep"]
    reader = csv.reader(lines, delimiter=options["sep"], skipinitialspace=True)
    with contextlib.suppress(csv.Error):  # A quotation mark left open, which pandas reports with its row.
        for row in reader:
            if needed and len(row) != needed and 2 * sum(map(is_number, row)) >= min(len(row), needed) > 0:
                found = f"row {skipped + reader.line_num} has {len(row)} values between spaces, not {needed}"
                raise Refusal(f"{found}. Write NA for a missing value, and put quotes around one of several words.")
            lines[reader.line_num - 1] += empty * (len(options["names"]) - max(len(row), 1))
    return "\n".join(lines).encode()


def _parse(content: bytes, options: dict[str, Any], skipped: int) -> pd.DataFrame:
    rows = max(1, CHUNK // len(options["names"]))
    options |= {"header": None, "keep_default_na": False, "skip_blank_lines": False, "skipinitialspace": True}
    try:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):  # pandas 2, on joining empty columns
            parser = pd.read_csv(io.BytesIO(content), index_col=False, low_memory=False, chunksize=rows, **options)
            chunks = with_percentage(parser, "Reading", content.count(b"\n") // rows + 1, show=len(content) > 2e7)
            body: pd.DataFrame = pd.concat([chunk.dropna(axis=1, how="all") for chunk in chunks], ignore_index=True)
    except pd.errors.ParserError as error:
        row = re.search(r"(line|row) (\d+)", str(error))
        place = f"row {int(row[2]) + skipped + (row[1] == 'row'):,}" if row else "a row"
        fault = "opens a quotation mark that is never closed" if "EOF" in str(error) else "has too many values"
        raise Refusal(f"{place} {fault}. Mend that row.") from None
    return body.set_axis(pd.RangeIndex(skipped + 1, skipped + 1 + len(body)))
