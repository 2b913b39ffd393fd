"""What marking writes: the marks, a file for the platform, feedback for each student, and a page on the class."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lecturelib.publishing import files, pages
from lecturelib.wording import some

from .collecting import Handed
from .key import Key, file_stem
from .marking import Paper
from .roster import Student, table

CAUSES_SHOWN = 5  # for each task, on the page about the class


def _canvas(papers: Sequence[Paper], title: str, out_of: int) -> bytes:
    """A column that is named like the homework is filled in. For any other, Canvas asks which assignment is meant.

    Grades are scaled to the column's points, since Canvas would change the assignment to any others that it is given.
    """
    exported = papers[0].student.row
    column = next((each for each in exported if re.fullmatch(rf"{re.escape(title)} \(\d+\)", each)), title)
    most = float(papers[0].student.points.get(column, "").replace(",", ".") or 0) or out_of
    rows: list[Mapping[str, object]] = [{"Student": "    Points Possible", column: f"{most:g}"}]
    for paper in papers:
        grade = f"{round(paper.total * most / out_of, 2):g}" if paper.verdicts else ""
        rows.append({**paper.student.row, "Student": paper.student.name, "ID": paper.student.id, column: grade})
    return table(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column], rows)


def _moodle(papers: Sequence[Paper], worksheet: Sequence[Student], out_of: int) -> bytes:
    """The grading worksheet, with each grade scaled to its maximum."""
    listed = {student.id: student for student in [*(paper.student for paper in papers), *worksheet]}
    totals, rows = {paper.student.id: paper.total for paper in papers if paper.verdicts}, []
    for student in listed.values():
        row: dict[str, Any] = {"Identifier": f"Participant {student.id}", "Full name": student.name, "Grade": ""}
        row |= {"Last modified (grade)": "-", **student.row}
        most = float(row.get("Maximum Grade", row.get("Maximum grade", "")).replace(",", ".") or out_of)
        rows.append(row | ({"Grade": f"{totals[student.id] * most / out_of:.2f}"} if student.id in totals else {}))
    return table(list(rows[0]), rows)


def refuse_losing(papers: Sequence[Paper], folder: Path, force: bool) -> None:
    """Marking again replaces the marks, so a late batch on its own would wipe out the first."""
    earlier = {path.stem.partition("_")[0] for path in folder.glob("feedback/*.html")}
    if (lost := sorted(earlier - {paper.entry.number for paper in papers if paper.handed})) and not force:
        raise ValueError(
            f"{folder} has marks for number {some(lost)}, and these submissions have nothing from them. "
            "Mark all the submissions together, choose another --out, or pass --force to lose those marks."
        )


class Missed(NamedTuple):
    """How the class did on one task."""

    name: str
    missed: int
    slips: list[tuple[str, int]]  # the commonest causes, with their counts


def _note_moodles_late(papers: Sequence[Paper], worksheet: Sequence[Student]) -> None:
    late = {each.id for each in worksheet if re.search(r"\blate\b", each.row.get("Status", ""), re.IGNORECASE)}
    for paper in papers:
        if paper.student.platform == "moodle" and paper.student.id in late:
            paper.notes.append("late")


def _marks(papers: Sequence[Paper], names: Sequence[str]) -> bytes:
    rows = []
    for paper in papers:
        row = {
            "number": paper.entry.number,
            "name": paper.student.name,
            "id": paper.student.id,
            "file": paper.handed.file if paper.handed else "",
            "total": paper.total,
            "out of": len(names),
            "notes": "; ".join(paper.notes),
        }
        rows.append(row | dict(zip(names, paper.points, strict=False)))  # A missing paper has no points.
    return table(["number", "name", "id", "file", "total", "out of", "notes", *names], rows)


def _feedback_file(paper: Paper) -> str:
    stem = file_stem(paper.entry.number, paper.student.name)
    if paper.student.id != paper.entry.student.id:  # With no roster, two people may hand in one numbered notebook.
        stem += f"_{paper.student.id}"
    return f"feedback/{stem}.html"


def _most_missed(marked: Sequence[Paper], names: Sequence[str]) -> list[Missed]:
    tasks = []
    for i, name in enumerate(names):
        causes = Counter(_cause(paper, i) for paper in marked if paper.points[i] < 1)
        tasks.append(Missed(name, causes.total(), causes.most_common(CAUSES_SHOWN)))
    return sorted(tasks, key=lambda task: -task.missed)


def _oddities(papers: Sequence[Paper], handed: Sequence[Handed]) -> list[str]:
    """A line for each paper with a note, and for each file that was not marked."""
    lines = []
    for paper in papers:
        if paper.notes:
            whose = f"{paper.entry.number} {paper.student.name}".strip()
            lines.append(f"{whose}: {', '.join(paper.notes)}")
    return lines + [f"{each.file}: {each.fate}" for each in handed if not each.fate.startswith("marked")]


def _page(template: str, **values: Any) -> bytes:
    return pages.render(f"homework/{template}", **values).encode(errors="replace")  # A name may hold half a letter.


def write(
    papers: Sequence[Paper],
    handed: Sequence[Handed],
    key: Key,
    worksheet: Sequence[Student],
    folder: Path,
    *,
    force: bool,
) -> None:
    _note_moodles_late(papers, worksheet)
    names = [f"{i}. {task.name}" for i, task in enumerate(key.tasks, 1)]
    marked = [paper for paper in papers if paper.verdicts]
    odd = _oddities(papers, handed)
    made = {
        "marks.csv": _marks(papers, names),
        "files.csv": table(["file", "fate"], map(vars, handed)),
        "class.html": _page("class", title=key.title, marked=marked, tasks=_most_missed(marked, names), odd=odd),
    }
    for paper in marked:
        made[_feedback_file(paper)] = _page("feedback", title=key.title, paper=paper, names=names)
    if on_canvas := [paper for paper in papers if paper.student.platform == "canvas"]:
        made["canvas.csv"] = _canvas(on_canvas, key.title, len(names))
    if on_moodle := [paper for paper in papers if paper.student.platform == "moodle"]:
        made["moodle.csv"] = _moodle(on_moodle, worksheet, len(names))
    files.replace_own(folder, made, force)
    for line in odd:
        print(line)
    print(f"Marked {len(marked)} of {len(papers)}. See {folder / 'marks.csv'} and {folder / 'class.html'}.")


def _cause(paper: Paper, task: int) -> str:
    verdict = paper.verdicts[task]
    if verdict.status == "wrong":
        return verdict.kind or "A mistake that the checker cannot name."
    return "The result was borrowed from a library." if verdict.borrowed else "Not attempted, or not finished."
