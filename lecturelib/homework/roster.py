"""A class list as Canvas or Moodle exports it, and tables for a spreadsheet."""

import csv
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import charset_normalizer

MOST_STUDENTS, MOST_BYTES = 1000, 10_000_000


@dataclass(frozen=True)
class Student:
    name: str = ""
    platform: str = ""  # "canvas" or "moodle", if `id` is one that its downloads carry
    id: str = ""
    row: Mapping[str, str] = field(default_factory=dict)  # as it was exported
    points: Mapping[str, str] = field(default_factory=dict)  # what each of Canvas's columns is out of


def _student(row: Mapping[str, str], points: Mapping[str, str]) -> Student | None:
    cells = {heading.strip().lower(): text.strip() for heading, text in row.items()}
    if {"student", "id"} <= cells.keys():  # Canvas adds a row of points, and a student who does not exist.
        real = cells["id"] and cells["student"] not in ("Student, Test", "Test Student")
        return Student(cells["student"], "canvas", cells["id"], row, points) if real else None
    parts = [cells.get(heading, "") for heading in ("first name", "last name", "surname")]
    name = cells.get("full name") or cells.get("name") or cells.get("student") or " ".join(filter(None, parts))
    if (identifier := cells.get("identifier", "")).startswith("Participant"):
        return Student(name or identifier, "moodle", identifier.removeprefix("Participant").strip(), row)
    return Student(name, "", "", row) if name else None


def read(path: Path) -> list[Student]:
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
        raise ValueError(f"A row of {path} has more cells than headings. Put a name that holds a comma in quotes.")
    points = next((row for row in rows if row.get("Student", "").strip() == "Points Possible"), {})
    students = [student for row in rows if (student := _student(row, points))]
    if not 1 <= len(students) <= MOST_STUDENTS:
        raise ValueError(
            f"{path} has {len(students)} students, where 1 to {MOST_STUDENTS} are wanted. "
            "It should be Canvas's gradebook, "
            'Moodle\'s grading worksheet or participants, in English, or any CSV file with a column "Name".'
        )
    ids = [student.id for student in students if student.id]
    if repeated := [each for each in ids if ids.count(each) > 1]:
        raise ValueError(f"{path} has the id {repeated[0]} twice.")
    return students


def table(headings: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """CSV that Excel opens in any script, and in which no text is taken for a formula."""

    def inert(value: object) -> object:
        live = isinstance(value, str) and value != "-" and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if live else value

    stream = io.StringIO(newline="")
    lines = [headings, *([row.get(heading, "") for heading in headings] for row in rows)]
    csv.writer(stream).writerows(map(inert, line) for line in lines)
    return stream.getvalue().encode("utf-8-sig", "replace")
