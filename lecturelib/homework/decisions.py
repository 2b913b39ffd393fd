"""The lecturer's last word: what each task is worth, what lateness costs, and marks and comments given by hand.

They stand in two files beside the key. We write each once, and after that only read it.
"""

import json
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lecturelib.names import unknown
from lecturelib.publishing import files

from . import sheets
from .key import Key
from .matching import words
from .papers import Paper

VERSION = 1  # of both files
SCHEME, BY_HAND = "scheme.toml", "by_hand.csv"
HEADINGS = ("number", "name", "task", "points", "comment")
# The columns of marks.csv on either side of the tasks'. No task may take one's name.
BEFORE_TASKS = ("number", "name", "id", "file", "total", "out of", "notes")
AFTER_TASKS = ("late penalty", "by hand", "comments", "look at")
LATE, WHOLE = "late", ""  # in the column `task`: the points that lateness costs, and a comment on the whole paper
TEMPLATE = """version = {version}

# The percent of their points that a student loses for late work.
late_penalty = 0

# What each task is worth. Add a line, such as "In words" = 2, for a question that you mark in {by_hand}.
[points]
{points}
"""


@dataclass(frozen=True)
class HandMark:
    points: float | None = None
    comment: str = ""


@dataclass(frozen=True)
class Decisions:
    late_penalty: float
    points: Mapping[str, float]  # by label: the key's tasks in order, and then the lecturer's own
    by_hand: Mapping[tuple[int, str], HandMark] = field(default_factory=dict)  # by a paper's place, and a label

    @property
    def out_of(self) -> float:
        return sum(self.points.values())


def write_blank(key: Key, folder: Path) -> None:
    """Write whichever of the two files is not there yet."""
    points = "\n".join(f"{json.dumps(label, ensure_ascii=False)} = 1" for label in key.labels)
    rows = [{"number": entry.number, "name": entry.student.called} for entry in key.entries]
    scheme = TEMPLATE.format(version=VERSION, by_hand=BY_HAND, points=points)
    for name, content in {SCHEME: scheme.encode(), BY_HAND: sheets.table(HEADINGS, rows)}.items():
        if not (folder / name).exists():
            files.write(folder / name, content)


def _is_amount(value: Any, most: float) -> bool:
    return type(value) in (int, float) and 0 <= value <= most


def _scheme(path: Path, key: Key) -> Decisions:
    given = tomllib.loads(path.read_text("utf-8-sig"))
    for setting in given:
        if setting not in ("version", "late_penalty", "points"):
            raise ValueError(unknown("setting", setting, ["late_penalty", "points"]))
    if given.get("version") != VERSION:
        raise ValueError(f"It must have version = {VERSION}.")
    penalty = given.get("late_penalty", 0)
    if not _is_amount(penalty, 100):
        raise ValueError("late_penalty must be a number from 0 to 100.")
    points = dict.fromkeys(key.labels, 1) | dict(given.get("points", {}))
    for label, worth in points.items():
        if not _is_amount(worth, 10**6):
            raise ValueError(f"The points of {label!r} must be a number, 0 or more.")
        taken = (LATE, "late_penalty", WHOLE, *BEFORE_TASKS, *AFTER_TASKS)
        if label not in key.labels and (label[:1].isdecimal() or label.casefold() in taken):
            raise ValueError(f"{label!r} is no task of this homework, and will not do as the name of a new one.")
    if not sum(points.values()):
        raise ValueError("Some task must be worth points.")
    return Decisions(penalty, points)


def _place_of(row: Mapping[str, str], papers: Sequence[Paper]) -> int:
    """Which paper a row is about. A spreadsheet turns the number 01 into 1."""
    places = list(range(len(papers)))
    if row["number"]:
        places = [at for at in places if papers[at].entry.number.lstrip("0") == row["number"].lstrip("0")]
    named = [
        at for at in places if words(row["name"]) in (words(papers[at].student.called), words(papers[at].student.name))
    ]
    if row["name"] and any(papers[at].student.name for at in places):
        places = named
    if len(places) != 1:
        fault = "Several students fit" if places else "No student fits"
        raise ValueError(f"{fault} the number {row['number']!r} and the name {row['name']!r}. See marks.csv for both.")
    return places[0]


def _label_of(task: str, points: Mapping[str, float]) -> str:
    """A task may be named as 3, as mse, or as "3. mse"."""
    known = {LATE: LATE, WHOLE: WHOLE}
    for label in points:
        known |= dict.fromkeys([label.casefold(), *label.casefold().split(". ", 1)], label)
    if task.casefold() not in known:
        raise ValueError(unknown("task", task, [*points, LATE]))
    return known[task.casefold()]


def _hand_mark(row: Mapping[str, str], label: str, decisions: Decisions) -> HandMark:
    if not row["points"]:
        return HandMark(None, row["comment"])
    if label == WHOLE:
        raise ValueError("It has points, and names no task.")
    most = decisions.points.get(label, decisions.out_of)
    try:
        points = sheets.amount(row["points"])
    except ValueError:
        points = -1
    if not 0 <= points <= most:
        raise ValueError(f"The points must be a number from 0 to {most:g}, not {row['points']!r}.")
    return HandMark(points, row["comment"])


def read(folder: Path, key: Key, papers: Sequence[Paper]) -> Decisions:
    try:
        decisions = (
            _scheme(folder / SCHEME, key) if (folder / SCHEME).exists() else Decisions(0, dict.fromkeys(key.labels, 1))
        )
    except (ValueError, TypeError) as error:
        raise ValueError(f"{folder / SCHEME}: {error}") from None
    by_hand: dict[tuple[int, str], HandMark] = {}
    for line, given in enumerate(sheets.read(folder / BY_HAND) if (folder / BY_HAND).exists() else [], 2):
        row = {heading.strip().lower(): text.strip() for heading, text in given.items()}
        try:
            if not row.keys() >= set(HEADINGS):
                raise ValueError(f"The headings must be {', '.join(HEADINGS)}.")
            if not row["points"] and not row["comment"]:
                continue
            place, label = _place_of(row, papers), _label_of(row["task"], decisions.points)
            if (place, label) in by_hand:
                raise ValueError("An earlier row is about the same student and the same task.")
            by_hand[place, label] = _hand_mark(row, label, decisions)
        except ValueError as error:
            raise ValueError(f"{folder / BY_HAND}, row {line}: {error}") from None
    return Decisions(decisions.late_penalty, decisions.points, by_hand)
