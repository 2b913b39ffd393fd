"""Worksheets: a different sheet for each student, and the teacher's key."""

import random
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lecturelib import course, practice
from lecturelib.names import look_up
from lecturelib.practice.drilling import Problem, drawn, kinds_of
from lecturelib.wording import counted

from . import files, logistic_lab, pages


@dataclass(frozen=True)
class Order:
    topics: Sequence[str]
    variants: int
    seed: int
    each: int
    title: str | None


def _topics() -> dict[str, list[str]]:
    """Each topic, with the kinds of drill that it stands for."""
    return {kind: [kind] for kind in practice.drills()} | {"all": list(practice.drills()), "lab": []}


def listing() -> str:
    lines = [f"{x.number:4}{kind:22}{practice.drills()[kind]}" for x in course.lessons() for kind in x.drills]
    return "\n".join(
        [*lines, f"    {'all':22}Every kind above", f"    {'lab':22}The logistic-regression lab, as notebooks"]
    )


def _deal(kinds: list[str], numbers: list[str], seed: int) -> dict[str, list[tuple[str, Problem]]]:
    """A sheet for each number. No problem is used twice until its kind runs low, and no sheet ever is."""
    rng, titles = random.Random(f"worksheet {seed}"), practice.drills()
    asked: set[str] = set()
    exhausted: set[tuple[str, bool]] = set()

    def draw(kind: str) -> Problem:
        # A kind's first pool is used up before its wider one, so that a seed goes on giving the sheets it gave.
        for wide in (False, True):
            for _ in range(1 if (kind, wide) in exhausted else 100):
                if (problem := drawn(kind, rng.randrange(10**9), wide=wide)).question not in asked:
                    asked.add(problem.question)
                    return problem
            exhausted.add((kind, wide))
        return problem

    sheets: dict[frozenset[str], list[tuple[str, Problem]]] = {}
    for _ in numbers:
        for _ in range(100):
            sheet = [(titles[kind], draw(kind)) for kind in kinds]
            questions = frozenset(problem.question for _, problem in sheet)
            if questions not in sheets and len(questions) == len(kinds):
                sheets[questions] = sheet
                break
        else:
            raise ValueError(f"These topics gave only {len(sheets)} different sheets. Add a topic, or raise --each.")
    return dict(zip(numbers, sheets.values(), strict=True))


def write(order: Order, folder: Path, *, force: bool = False) -> None:
    if not order.topics:
        raise ValueError("Name at least one topic. To see them: lecturelib worksheet --list")
    topics = _topics()
    kinds = dict.fromkeys(
        kind
        for topic in order.topics
        for kind in (kinds_of(topic) if course.is_number(topic) else look_up("topic", topic, topics))
    )
    numbers = [f"{i:0{max(2, len(str(order.variants)))}}" for i in range(1, order.variants + 1)]
    made: dict[str, str] = {}
    if kinds:
        title = order.title or "Regression worksheet"
        sheets = _deal([kind for kind in kinds for _ in range(order.each)], numbers, order.seed)
        for number, problems in sheets.items():
            made[f"students/sheet_{number}.html"] = pages.render("sheet", title=title, number=number, problems=problems)
        made["key.html"] = pages.render("key", title=title, seed=order.seed, sheets=sheets)
    if "lab" in order.topics:
        notebooks, made["lab_key.html"] = logistic_lab.make(
            numbers, order.seed, order.title or "Logistic regression lab"
        )
        made |= {f"students/lab_{number}.ipynb": notebook for number, notebook in notebooks.items()}
    files.refuse_existing((folder / name for name in made), force)
    for key, pattern in {"key.html": "sheet_*.html", "lab_key.html": "lab_*.ipynb"}.items():
        stale = [path for path in folder.glob(f"students/{pattern}") if f"students/{path.name}" not in made]
        if key in made and stale:  # The new key does not cover them.
            files.refuse_existing(stale, force)
            (folder / "superseded").mkdir(exist_ok=True)
            aside = Path(tempfile.mkdtemp(dir=folder / "superseded", prefix=""))
            for path in stale:
                path.rename(aside / path.name)
            print(f"Moved {counted(len(stale), 'earlier file')} out of {folder / 'students'}, to {aside}.")
    for name, content in made.items():
        files.write(folder / name, content)
    keys = " and ".join(str(folder / name) for name in made if "key" in name)
    print(f"Hand out the files in {folder / 'students'}, and keep {keys}.")
