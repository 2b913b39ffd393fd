"""A class list as Canvas or Moodle exports it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import sheets

MOST_STUDENTS = 1000
TELLING = ("sis login id", "email address", "email", "sis user id", "id number", "id")  # columns that part namesakes


@dataclass(frozen=True)
class Student:
    name: str = ""
    platform: str = ""  # "canvas" or "moodle", if `id` is one that its downloads carry
    id: str = ""
    row: Mapping[str, str] = field(default_factory=dict)  # as it was exported
    points: Mapping[str, str] = field(default_factory=dict)  # what each of Canvas's columns is out of
    label: str = ""  # tells them from a namesake

    @property
    def called(self) -> str:
        return f"{self.name} ({self.label})" if self.label else self.name

    def cell(self, heading: str) -> str:
        """What their row has under a heading, which is given in lower case."""
        return _cells(self.row).get(heading, "")


def _cells(row: Mapping[str, str]) -> dict[str, str]:
    return {heading.strip().lower(): text.strip() for heading, text in row.items()}


def _student(row: Mapping[str, str], points: Mapping[str, str]) -> Student | None:
    cells = _cells(row)
    if "id" in cells and ("student" in cells or "lastname" in cells):  # Canvas, with whole or with split names
        name = cells.get("student") or ", ".join(filter(None, [cells.get("lastname"), cells.get("firstname")]))
        # It adds a row of points, and a student who does not exist.
        real = cells["id"] and name not in ("Student, Test", "Test Student")
        return Student(name, "canvas", cells["id"], row, points) if real else None
    parts = [cells.get(heading, "") for heading in ("first name", "last name", "surname")]
    name = cells.get("full name") or cells.get("name") or cells.get("student") or " ".join(filter(None, parts))
    if (identifier := cells.get("identifier", "")).startswith("Participant"):
        return Student(name or identifier, "moodle", identifier.removeprefix("Participant").strip(), row)
    return Student(name, "", "", row) if name else None


def _told_apart(students: Sequence[Student]) -> list[Student]:
    names, labeled = Counter(student.name for student in students), []
    for place, student in enumerate(students, 1):
        if names[student.name] > 1:
            label = next(filter(None, map(student.cell, TELLING)), student.id or f"place {place} on the list")
            student = replace(student, label=label)
        labeled.append(student)
    return labeled


def read(path: Path) -> list[Student]:
    rows = sheets.read(path)
    points = next((row for row in rows if "Points Possible" in _cells(row).values()), {})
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
    return _told_apart(students)
