"""The key: what was set, and for whom. `homework` writes it, and `mark` reads it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, Literal

import numpy as np

from lecturelib.names import look_up
from lecturelib.practice.judge.checking import EXERCISES

from .roster import Student

VERSION = 1
FILE = "key.json"
# How a student's notebook names its homework, and its own number.
CODE = re.compile(r"Homework code ([0-9a-f]{6})-(\d+)")
# A run of characters with no space, control character or ASCII punctuation, which some file system would refuse.
WORD = re.compile(r"[^\s\x00-\x2f:-@\[-`{-\x7f]+")
LONGEST_STEM = 60


@dataclass(frozen=True)
class Task:
    kind: Literal["exercise", "drill", "lab"]
    name: str
    variable: str  # that holds the answer: a function's own name, or `answer_3` for a number

    @property
    def wants_a_function(self) -> bool:
        return self.variable == self.name


@dataclass(frozen=True)
class Entry:
    """What one student was set."""

    student: Student
    number: str
    seeds: Sequence[int]  # one for each task
    answers: Mapping[str, str]  # of the drills, by variable


@dataclass(frozen=True)
class Key:
    code: str
    title: str
    seed: int
    course: str | None  # the lecturer's own folder of lessons, if it was set from one
    digests: Mapping[str, Sequence[float]]  # of each exercise's solution, when it was set
    tasks: Sequence[Task]
    entries: Sequence[Entry]

    @property
    def labels(self) -> list[str]:
        """What each task is called in the marks."""
        return [f"{place}. {task.name}" for place, task in enumerate(self.tasks, 1)]

    def as_bytes(self) -> bytes:
        stored: dict[str, Any] = {"version": VERSION} | asdict(self)
        stored["students"] = [entry.pop("student") | entry for entry in stored.pop("entries")]
        return json.dumps(stored, ensure_ascii=False, indent=1).encode()

    def refuse_changed(self) -> None:
        """Students answer what was asked when the work was set."""
        for name, then in self.digests.items():
            now = look_up("exercise", name, EXERCISES).digest()
            if len(now) != len(then) or not np.allclose(now, then):
                raise ValueError(
                    f"The solution of {name} has changed since this homework was set. Restore it, or give `mark` "
                    "--new-solutions to go by the new one."
                )


def _entry(stored: Mapping[str, Any]) -> Entry:
    student = Student(**{part.name: stored[part.name] for part in fields(Student) if part.name in stored})
    return Entry(student, stored["number"], stored["seeds"], stored["answers"])


def read_key(folder: Path) -> Key:
    try:
        stored = dict(json.loads((folder / FILE).read_bytes()))
        if stored.get("version") == VERSION:
            return Key(
                code=stored["code"],
                title=stored["title"],
                seed=stored["seed"],
                course=stored["course"],
                digests=stored.get("digests", {}),
                tasks=[Task(**task) for task in stored["tasks"]],
                entries=[_entry(entry) for entry in stored["students"]],
            )
    except (OSError, ValueError, TypeError, LookupError):
        advice = "Name the folder that `lecturelib homework` wrote."
        raise ValueError(f"{folder} has no readable {FILE}. {advice}") from None
    raise ValueError(f"{folder / FILE} was written by another version of lecturelib.")


def file_stem(number: str, name: str) -> str:
    """The name of a student's notebook and of their feedback, without its ending."""
    return "_".join([number, *WORD.findall(name)])[:LONGEST_STEM]
