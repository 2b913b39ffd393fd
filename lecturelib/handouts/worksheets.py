"""Worksheets: a different sheet for each student, and the teacher's key."""

import random
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import nbformat

from lecturelib import course, practice
from lecturelib.names import look_up
from lecturelib.practice.cards.drills import Problem, drawn, kinds_of
from lecturelib.practice.labs import LABS, Lab
from lecturelib.publishing import files, pages
from lecturelib.publishing.lab_notebook import lab_notebook
from lecturelib.wording import counted


@dataclass(frozen=True)
class Order:
    topics: Sequence[str]
    variants: int
    seed: int
    each: int
    title: str | None

    @property
    def numbers(self) -> list[str]:
        """The students' numbers, all of one width."""
        digits = max(2, len(str(self.variants)))
        return [f"{place:0{digits}}" for place in range(1, self.variants + 1)]


def listing() -> str:
    titles = practice.drills()
    lines = [f"{lesson.number:4}{kind:22}{titles[kind]}" for lesson in course.lessons() for kind in lesson.drills]
    others = {"all": "Every kind above"} | {name: lab.summary for name, lab in LABS.items()}
    return "\n".join([*lines, *(f"    {name:22}{words}" for name, words in others.items())])


def _kinds(topics: Sequence[str]) -> list[str]:
    """The kinds of drill that these topics stand for, each once."""
    known = {kind: [kind] for kind in practice.drills()} | {"all": list(practice.drills())}
    known |= {name: [] for name in LABS}
    kinds = []
    for topic in topics:
        kinds += kinds_of(topic) if course.is_number(topic) else look_up("topic", topic, known)
    return list(dict.fromkeys(kinds))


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


def _sheets(order: Order, kinds: list[str]) -> dict[str, str]:
    title = order.title or "Regression worksheet"
    sheets = _deal([kind for kind in kinds for _ in range(order.each)], order.numbers, order.seed)
    made = {"key.html": pages.render("publishing/solutions", title=title, seed=order.seed, sheets=sheets)}
    for number, problems in sheets.items():
        sheet = pages.render("handouts/sheet", title=title, number=number, problems=problems)
        made[f"students/sheet_{number}.html"] = sheet
    return made


def _lab_copies(order: Order, name: str, lab: Lab) -> dict[str, str]:
    title = order.title or lab.title
    answers = {number: lab.answers(number, order.seed) for number in order.numbers}
    made = {
        f"{name}_key.html": pages.render("handouts/lab_key", title=title, seed=order.seed, answers=answers, lab=lab)
    }
    for number in order.numbers:
        made[f"students/{name}_{number}.ipynb"] = nbformat.writes(lab_notebook(lab, number, order.seed, title))
    return made


def _set_aside(folder: Path, pattern: str, made: Mapping[str, str], force: bool) -> None:
    """Move away the students' earlier files of this pattern, which the new key does not cover."""
    stale = [path for path in folder.glob(f"students/{pattern}") if f"students/{path.name}" not in made]
    if not stale:
        return
    files.refuse_existing(stale, force)
    (folder / "superseded").mkdir(exist_ok=True)
    aside = Path(tempfile.mkdtemp(dir=folder / "superseded", prefix=""))
    for path in stale:
        path.rename(aside / path.name)
    print(f"Moved {counted(len(stale), 'earlier file')} out of {folder / 'students'}, to {aside}.")


def write(order: Order, folder: Path, *, force: bool = False) -> None:
    if not order.topics:
        raise ValueError("Name at least one topic. To see them: lecturelib worksheet --list")
    made: dict[str, str] = {}
    patterns = []
    if kinds := _kinds(order.topics):
        made |= _sheets(order, kinds)
        patterns.append("sheet_*.html")
    for name, lab in LABS.items():
        if name in order.topics:
            made |= _lab_copies(order, name, lab)
            patterns.append(f"{name}_*.ipynb")
    files.refuse_existing((folder / name for name in made), force)
    for pattern in patterns:
        _set_aside(folder, pattern, made, force)
    for name, content in made.items():
        files.write(folder / name, content)
    keys = " and ".join(str(folder / name) for name in made if name.endswith("key.html"))
    print(f"Hand out the files in {folder / 'students'}, and keep {keys}.")
