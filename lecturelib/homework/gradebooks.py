"""Marks as Canvas and Moodle take them back. Both formats follow those platforms' source code."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from lecturelib.wording import quoted, some

from . import sheets
from .matching import words
from .papers import Paper
from .roster import Student
from .scoring import Score, written

CANVAS_HEADINGS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
ASSIGNMENT = re.compile(r"(?P<name>.+) \(\d+\)")  # the heading of an assignment's column


class Gradebook(NamedTuple):
    content: bytes
    warnings: list[str]


def _most(text: str, otherwise: float) -> float:
    try:
        return sheets.amount(text) or otherwise
    except ValueError:  # It is blank, or a scale's words.
        return otherwise


def _differs(old: str, grade: str) -> bool:
    try:
        return written(sheets.amount(old)) != grade
    except ValueError:  # It is blank, or a letter.
        return old not in ("", "-")


def _assignments(student: Student) -> dict[str, str]:
    """The assignments in a Canvas export, each with its name."""
    return {heading: found["name"] for heading in student.row if (found := ASSIGNMENT.fullmatch(heading.strip()))}


def canvas_column(title: str, student: Student) -> str | None:
    """The column that is named like the homework, whatever its capitals and spaces."""
    wanted = title.casefold().split()
    fitting = [
        heading
        for heading, name in _assignments(student).items()
        if wanted in (name.casefold().split(), heading.casefold().split())
    ]
    return fitting[0] if len(fitting) == 1 else None


def no_column_warning(title: str, student: Student) -> str:
    names = [quoted(heading) for heading in _assignments(student)]
    listed = f"The gradebook has {some(names, 12)}." if names else "No assignment of Canvas's is known here."
    return (
        f"No one column of Canvas is named {quoted(title)}. {listed} So canvas.csv has the raw points: import it "
        "only as a new assignment. To fill in one that exists, give `mark` its name as --title, and if need be a new "
        "export of the gradebook as --roster."
    )


def canvas(scores: Sequence[Score], export: Sequence[Student], title: str, out_of: float) -> Gradebook:
    """Canvas takes a blank for a change, which would erase a grade. So a student with no mark has no row.

    Grades are scaled to the column's points, since it takes "Points Possible" only for a new assignment.
    """
    newer = {student.id: student for student in export}
    anyone = export[0] if export else scores[0].paper.student
    column = canvas_column(title, anyone)
    warnings = [] if column else [no_column_warning(title, anyone)]
    most = _most(anyone.points.get(column or "", ""), out_of)
    heading = column or title
    rows: list[Mapping[str, object]] = [{"Student": "    Points Possible", heading: written(most)}]
    replaced = []
    for score in scores:
        student = newer.get(score.paper.student.id, score.paper.student)
        old = student.row.get(heading, "").strip()
        if score.is_marked and old.upper() == "EX":
            warnings.append(f"{score.paper.whose} is excused on Canvas, and so is left out of canvas.csv.")
        elif score.is_marked:
            grade = written(score.total * most / out_of)
            rows.append({**student.row, "Student": student.name, "ID": student.id, heading: grade})
            if _differs(old, grade):
                replaced.append(f"{score.paper.whose} ({old} to {grade})")
    if replaced:
        warnings.append(f"canvas.csv changes grades that Canvas already has: {some(replaced, 12)}.")
    return Gradebook(sheets.table([*CANVAS_HEADINGS, heading], rows), warnings)


def on_worksheet(paper: Paper, worksheet: Sequence[Student]) -> Student | None:
    """A paper's row in this assignment's Moodle worksheet."""
    if paper.handed and paper.handed.platform == "moodle":
        return next((each for each in worksheet if each.id == paper.handed.id), None)
    student = paper.student
    namesakes = [each for each in worksheet if words(each.name) == words(student.name)]
    if len(namesakes) > 1:
        namesakes = [each for each in namesakes if each.cell("email address") == student.cell("email address")]
    return namesakes[0] if len(namesakes) == 1 else None


def is_another_assignments(worksheet: Sequence[Student], papers: Sequence[Paper]) -> bool:
    """Moodle numbers its participants afresh for each assignment, and its download shows the present numbers."""
    for paper in papers:
        if paper.handed and paper.handed.platform == "moodle":
            ids = [each.id for each in worksheet if words(each.name) == words(paper.handed.name)]
            if ids and paper.handed.id not in ids:
                return True
    return False


def moodle(scores: Sequence[Score], worksheet: Sequence[Student], out_of: float) -> Gradebook:
    """The grading worksheet, with each grade scaled to its maximum. `worksheet` may be empty, if none is known.

    Moodle skips a row that is older than its own grade, as every row would be at a second upload. So each says now.
    """
    now = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
    most = _most(worksheet[0].cell("maximum grade"), out_of) if worksheet else out_of
    rows, warnings = [], []
    if not worksheet:
        warnings.append(
            f"moodle.csv has the raw points, out of {written(out_of)}. To scale them to the assignment's maximum, give "
            "`mark` this assignment's grading worksheet as --roster."
        )
    for score in (score for score in scores if score.is_marked):
        paper = score.paper
        listed = on_worksheet(paper, worksheet)
        if listed is None and not (paper.handed and paper.handed.platform == "moodle"):
            warnings.append(f"{paper.whose} is left out of moodle.csv: their number in this assignment is not known.")
            continue
        rows.append(
            {
                "Identifier": f"Participant {(listed or paper.student).id}",
                "Full name": paper.student.name,
                "Grade": f"{score.total * most / out_of:.2f}",
                "Last modified (grade)": now,
                "Feedback comments": score.comments or (listed.cell("feedback comments") if listed else ""),
            }
        )
    headings = ["Identifier", "Full name", "Grade", "Last modified (grade)"]
    if any(score.comments for score in scores):
        headings.append("Feedback comments")
    return Gradebook(sheets.table(headings, rows), warnings)
