"""Pen-and-paper problems, made fresh from a seed."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

from lecturelib import course, record
from lecturelib.names import Registry, look_up

from ..judge.number_exercises import Numbers
from ..judge.running import is_blank
from ..verdict import Note, Verdict
from .card import Card, Row


@dataclass(frozen=True, repr=False)
class Problem:
    """One problem. `question` and `steps` are Markdown, and `given` holds the numbers it was made from."""

    question: str
    steps: Sequence[str]
    numbers: Numbers
    given: Mapping[str, Any] = field(default_factory=dict)

    @property
    def answer(self) -> Any:
        return self.numbers.value

    def check(self, answer: Any) -> Verdict:
        if is_blank(answer) or not str(answer).strip():
            return Verdict("not attempted", "Type an answer first.")
        return self.numbers.judge(answer)

    def solution(self) -> Note:
        return Note("\n".join(f"{i}. {step}" for i, step in enumerate(self.steps, 1)))

    def _repr_markdown_(self) -> str:
        return self.question

    __repr__ = _repr_markdown_


class Dice(random.Random):
    """A generator's random numbers. One whose pool has grown draws from its first, smaller pool unless `wide`."""

    wide = True


# Returns None for a degenerate draw, and is then asked again.
Generator: TypeAlias = Callable[[Dice], Problem | None]


class Kind(NamedTuple):
    title: str
    make: Generator
    section: str


DRILLS: Registry[Kind] = Registry("practice")
CHOSEN, FRESH = range(200), range(200, 100_000)  # Seeds that people write into notebooks, and seeds that are drawn.


def generator(title: str, section: str = "") -> Callable[[Generator], Generator]:
    """Declare a kind of drill, named after the function that makes its problems. `section` is the heading to reread."""

    def declare(make: Generator) -> Generator:
        DRILLS.declare(make.__name__, Kind(title, make, section))
        return make

    return declare


def drills() -> dict[str, str]:
    """Every kind of drill, with its title."""
    return {name: kind.title for name, kind in DRILLS.items()}


def drawn(kind: str, seed: int, *, wide: bool) -> Problem:
    make, rng = look_up("drill", kind, DRILLS).make, Dice(f"{kind} {seed}")
    rng.wide = wide
    while (made := make(rng)) is None:
        pass
    return made


def problem(kind: str, seed: int) -> Problem:
    """The problem of this kind that this seed always gives."""
    if not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    return drawn(kind, seed, wide=seed not in CHOSEN)


class Drill(Card):
    """Problem after problem, with a box to answer in."""

    def __init__(self, kinds: Sequence[str], seed: int | None) -> None:
        self._kinds, self._first = list(kinds), seed
        self.name = " ".join([*kinds, *[str(seed)] * (seed is not None)])
        self._deal(kinds[0], seed)
        self._moved = False

    def _deal(self, kind: str, seed: int | None) -> None:
        self._kind, self._seed = kind, random.SystemRandom().choice(FRESH) if seed is None else seed
        self.problem, self._typed, self._reply, self._moved = problem(kind, self._seed), "", "", True

    def next(self, seed: int | None = None) -> None:
        """Move to a new problem, which is then `self.problem`."""
        self._kinds.append(self._kinds.pop(0))
        self._deal(self._kinds[0], seed)

    def resume(self) -> None:
        events = record.events()
        own = [e for e in events if (e.kind, e.place) == ("drill", self.name) and e.name in self._kinds]
        if self._moved or not record.path():
            return
        if own and own[-1].part.lstrip("-").isdecimal():
            while self._kinds[0] != own[-1].name:
                self.next()
            self._deal(own[-1].name, int(own[-1].part))
            self._typed = own[-1].answer
            self._reply = self.problem.check(self._typed)._repr_markdown_() * bool(self._typed)
        elif self._first is None and events:  # Someone may be working on it on paper, and have typed nothing yet.
            self._deal(self._kind, random.Random(self.name + events[0].at).choice(FRESH))

    def _note(self, result: str, why: str = "") -> None:
        record.add(record.Event("drill", self._kind, result, str(self._seed), self._typed, why, self.name), once=True)

    def _answer(self, typed: str) -> None:
        verdict = self.problem.check(typed)
        self._typed, self._reply = typed, verdict._repr_markdown_()
        if verdict.tried:
            self._note(verdict.status, verdict.kind)

    def _reveal(self) -> None:
        self._reply = self.problem.solution()
        self._note("shown")

    def _another(self) -> None:
        self.next()
        self._note("dealt")

    def head(self) -> str:
        return f"**{drills()[self._kind]}** (seed {self._seed})\n\n{self.problem.question}"

    def rows(self) -> list[Row]:
        buttons = {"Check": lambda: self._answer(self._typed), "Show the steps": self._reveal}
        return [Row(box=self._answer, typed=self._typed, buttons=buttons | {"Next problem": self._another})]

    def foot(self) -> str:
        return self._reply

    __repr__ = head


def kinds_of(topic: str | int) -> list[str]:
    """The kinds of drill that a kind's name or a lesson's number stands for."""
    if not course.is_number(topic):
        look_up("drill", topic, DRILLS)
        return [str(topic)]
    if not (lesson := look_up("lesson", topic, course.numbered())).drills:
        raise ValueError(f"Lesson {lesson.number} has no drill, only a quiz.")
    return lesson.drills


def drill(kind: str | int, *more: str | int, seed: int | None = None) -> Drill:
    """Fresh problems of some kinds or lessons, in turn. `seed` fixes the first."""
    return Drill([name for topic in (kind, *more) for name in kinds_of(topic)], seed)
