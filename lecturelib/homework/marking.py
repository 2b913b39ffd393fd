"""Finding whose each file is, and judging it."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lecturelib import practice
from lecturelib.names import look_up
from lecturelib.percentage import with_percentage
from lecturelib.practice.judge.checking import EXERCISES
from lecturelib.practice.judge.running import Failed, Result, Unfinished
from lecturelib.practice.labs import lab_with
from lecturelib.practice.verdict import Verdict, wrong

from .collecting import Handed
from .key import Entry, Key, file_stem
from .remote import Limits, Remote
from .roster import Student


@dataclass
class Paper:
    """One student's row of marks."""

    entry: Entry
    student: Student
    handed: Handed | None = None
    notes: list[str] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)

    @property
    def points(self) -> list[float]:
        return [1 if v.status == "correct" and not v.borrowed else round(v.share, 2) or 0 for v in self.verdicts]

    @property
    def total(self) -> float:
        return float(f"{sum(self.points):.2f}") if sum(self.points) % 1 else int(sum(self.points))


def _letters(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", name.casefold()))


def _owner(handed: Handed, key: Key) -> Entry | None:
    """The platform knows best who handed a file in. Failing that, the notebook's code, and then the names."""
    for fits in (
        lambda each: handed.id and (each.student.platform, each.student.id) == (handed.platform, handed.id),
        lambda each: handed.platform == "moodle" and _letters(each.student.name) == _letters(handed.name),
        lambda each: handed.code == (key.code, each.number),
        lambda each: not handed.code and Path(handed.file).stem == file_stem(each.number, each.student.name),
    ):
        if len(found := list(filter(fits, key.entries))) == 1:
            return found[0]
    return None


def _is_someone_else(handed: Handed, student: Student) -> bool:
    return bool(handed.id) and student.platform == handed.platform and student.id != handed.id


def _unmatched(handed: Handed, key: Key) -> str:
    if handed.fault:
        return f"corrupt: {handed.fault}"
    if handed.code and handed.code.homework != key.code:
        return "unmatched: it is for other homework"
    return "unmatched: it is nobody's on the list"


def _paper(entry: Entry, pile: Sequence[Handed], key: Key) -> Paper:
    """Of one person's files, the last that can be read and is for this homework is marked."""

    def merit(handed: Handed) -> tuple[bool, bool, tuple[float, float]]:
        return not handed.fault, handed.code is not None and handed.code.homework == key.code, handed.order

    chosen = max(pile, key=merit)
    for handed in pile:
        if handed.fault:
            handed.fate = f"corrupt: {handed.fault}"
        elif handed is not chosen:
            handed.fate = f"duplicate: {chosen.file} was marked"
        else:
            handed.fate = "marked, late" if handed.late else "marked"
    student = entry.student
    if not student.id:  # There was no roster, so the file says who it is.
        student = Student(student.name or chosen.name, chosen.platform, chosen.id)
    facts = {
        "corrupt": chosen.fault,
        "late": chosen.late,
        "duplicate": sum(not handed.fault for handed in pile) > 1,
        "not their own notebook": chosen.code not in (None, (key.code, entry.number)),
    }
    return Paper(entry, student, chosen, [note for note, true in facts.items() if true])


def match(files: Sequence[Handed], key: Key) -> list[Paper]:
    """A paper for each student. Every file is given a `fate`."""
    # By number, and then by who handed them in: with no roster, two people may hand in the same numbered notebook.
    piles: dict[str, dict[str, list[Handed]]] = {entry.number: {} for entry in key.entries}
    for handed in files:
        owner = _owner(handed, key)
        if owner is None or _is_someone_else(handed, owner.student):
            handed.fate = _unmatched(handed, key)
        else:
            piles[owner.number].setdefault(owner.student.id or handed.id, []).append(handed)
    papers = []
    for entry in key.entries:
        own = [_paper(entry, pile, key) for pile in piles[entry.number].values()]
        if len(own) > 1:
            for paper in own:
                paper.notes.append("notebook shared with another")
        papers += own or [Paper(entry, entry.student, notes=["missing"])]
    return papers


def _judges(key: Key, entry: Entry, shared: dict[str, Any]) -> list[Any]:
    """What judges each of one student's tasks. Functions meet the same unseen inputs for the whole class."""
    judges: list[Any] = []
    for task, seed in zip(key.tasks, entry.seeds, strict=True):
        name = task.name
        if task.kind == "drill":
            judges.append(numbers := practice.problem(name, seed).numbers)
            if str(numbers) != entry.answers[task.variable]:
                raise ValueError(
                    f"The drill {name} has changed since this homework was set. Restore it, and mark again."
                )
        elif task.kind == "lab":
            judges.append(lab_with(name).judge(name, entry.number, key.seed).reseeded(key.seed + 1))
        else:
            if name not in shared:
                exercise: Any = look_up("exercise", name, EXERCISES)
                shared[name] = exercise.reseeded(key.seed + 1) if task.variable == name else exercise.numbers
            judges.append(shared[name])
    return judges


def _judge(remote: Remote, variable: str, judge: Any) -> Verdict:
    def call(_: object, args: Sequence[Any], **options: Any) -> Result:
        return remote.call(variable, args, **options)

    remote.begin_task()
    try:
        verdict: Verdict = (
            judge.judge(remote.text(variable)) if isinstance(judge, practice.Numbers) else judge.judge(call, call)
        )
    except Unfinished:
        return Verdict("not attempted", f"Nothing was found for `{variable}`.")
    except Failed as failure:
        return wrong(str(failure), failure.kind)
    return verdict


def judge_all(papers: Sequence[Paper], key: Key, limits: Limits) -> None:
    variables, shared = [task.variable for task in key.tasks], dict[str, Any]()
    work = [(paper, _judges(key, paper.entry, shared)) for paper in papers if paper.handed and not paper.handed.fault]

    def mark(paper: Paper, judges: Sequence[Any]) -> None:
        assert paper.handed
        with closing(Remote(paper.handed.cells, variables, limits)) as remote:
            paper.verdicts = [_judge(remote, *task) for task in zip(variables, judges, strict=True)]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(with_percentage(pool.map(lambda job: mark(*job), work), "Marking", len(work), show=True))
