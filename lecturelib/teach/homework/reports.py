"""What marking writes: the marks, a file for the platform, feedback for each student, and a page on the class."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lecturelib.wording import some

from .. import files, pages
from .collecting import Handed
from .marking import Paper
from .roster import Student, table
from .setting import file_stem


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
    if (lost := sorted(earlier - {paper.entry["number"] for paper in papers if paper.handed})) and not force:
        raise ValueError(
            f"{folder} has marks for number {some(lost)}, and these submissions have nothing from them. "
            "Mark all the submissions together, choose another --out, or pass --force to lose those marks."
        )


def write(
    papers: Sequence[Paper],
    handed: Sequence[Handed],
    key: Mapping[str, Any],
    worksheet: Sequence[Student],
    folder: Path,
    *,
    force: bool,
) -> None:
    title, names = key["title"], [f"{i}. {task['name']}" for i, task in enumerate(key["tasks"], 1)]
    made, rows = dict[str, bytes](), []
    late = {each.id for each in worksheet if re.search(r"\blate\b", each.row.get("Status", ""), re.IGNORECASE)}
    for paper in papers:
        student = paper.student
        paper.notes += ["late"] * (student.platform == "moodle" and student.id in late)
        row = {"number": paper.entry["number"], "name": student.name, "id": student.id, "notes": "; ".join(paper.notes)}
        row |= {"file": paper.handed.file if paper.handed else "", "total": paper.total, "out of": len(names)}
        rows.append(row | dict(zip(names, paper.points, strict=False)))
        if paper.verdicts:
            stem = file_stem(paper.entry["number"], student.name) + f"_{student.id}" * (student.id != paper.entry["id"])
            made[f"feedback/{stem}.html"] = pages.render("feedback", title=title, paper=paper, names=names).encode(
                errors="replace"
            )
    made["marks.csv"] = table(["number", "name", "id", "file", "total", "out of", "notes", *names], rows)
    made["files.csv"] = table(["file", "fate"], map(vars, handed))
    on = {platform: [p for p in papers if p.student.platform == platform] for platform in ("canvas", "moodle")}
    made |= {"canvas.csv": _canvas(on["canvas"], title, len(names))} if on["canvas"] else {}
    made |= {"moodle.csv": _moodle(on["moodle"], worksheet, len(names))} if on["moodle"] else {}
    marked, tasks = [paper for paper in papers if paper.verdicts], []
    for i, name in enumerate(names):
        slips = Counter(_cause(paper, i) for paper in marked if paper.points[i] < 1)
        tasks.append({"name": name, "missed": slips.total(), "slips": slips.most_common(5)})
    odd = [f"{p.entry['number']} {p.student.name}".strip() + f": {', '.join(p.notes)}" for p in papers if p.notes]
    odd += [f"{each.file}: {each.fate}" for each in handed if not each.fate.startswith("marked")]
    tasks.sort(key=lambda task: -task["missed"])  # type: ignore[operator]
    made["class.html"] = pages.render("class", title=title, marked=marked, tasks=tasks, odd=odd).encode(
        errors="replace"
    )
    files.replace_own(folder, made, force)
    print(
        *odd,
        f"Marked {len(marked)} of {len(papers)}. See {folder / 'marks.csv'} and {folder / 'class.html'}.",
        sep="\n",
    )


def _cause(paper: Paper, task: int) -> str:
    verdict = paper.verdicts[task]
    if verdict.status == "wrong":
        return verdict.kind or "A mistake that the checker cannot name."
    return "The result was borrowed from a library." if verdict.borrowed else "Not attempted, or not finished."
