"""Pen-and-paper problems, made fresh from a seed."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any, TypeAlias

import ipywidgets as widgets
from IPython.display import DisplayHandle

from lecturelib._learner import is_blank
from lecturelib._names import look_up, register
from lecturelib.live.display import button, close_tree, row, show

from .by_hand import Numbers
from .verdict import Note, Verdict


@dataclass(frozen=True, repr=False)
class Problem:
    """One problem. `question` and `steps` are Markdown, and `given` holds the numbers it was made from."""

    question: str
    steps: Sequence[str]
    numbers: Numbers
    given: Mapping[str, Any]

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


# Returns None for a degenerate draw, and is then asked again.
Generator: TypeAlias = Callable[[random.Random], Problem | None]
DRILLS: dict[str, tuple[str, Generator]] = {}


def generator(title: str) -> Callable[[Generator], Generator]:
    """Declare a kind of drill, named after the function that makes its problems."""

    def declare(make: Generator) -> Generator:
        register(DRILLS, make.__name__, (title, make))
        return make

    return declare


def drills() -> dict[str, str]:
    """Every kind of drill, with its title."""
    return {kind: title for kind, (title, _) in DRILLS.items()}


def problem(kind: str, seed: int) -> Problem:
    """The problem of this kind that this seed always gives."""
    _, make = look_up("drill", kind, DRILLS)
    if not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number, not {seed!r}.")
    rng = random.Random(f"{kind} {seed}")
    while (made := make(rng)) is None:
        pass
    return made


class Drill:
    """Problem after problem, with a box to answer in. It shows itself as a cell's last line."""

    def __init__(self, kinds: Sequence[str], seed: int | None) -> None:
        self._kinds, self._turn = list(kinds), -1
        self.next(seed)

    def next(self, seed: int | None = None) -> None:
        """Move to a new problem, which is then `self.problem`."""
        self._turn += 1
        kind = self._kinds[self._turn % len(self._kinds)]
        seed = random.SystemRandom().randrange(1, 100_000) if seed is None else seed
        self.problem = problem(kind, seed)
        self._heading = f"**{drills()[kind]}** (seed {seed})"

    def _ipython_display_(self) -> None:
        # Question and reply are ordinary outputs, updated in place: Colab typesets no mathematics inside a
        # widget's label, and the Output widget is broken in the classic Notebook that goes with ipywidgets 7.
        question, reply = DisplayHandle(), DisplayHandle()
        answer = widgets.Text(description="Answer", placeholder="like 0.25 or -2/3, 4", continuous_update=False)

        def check(_: object = None) -> None:
            reply.update(self.problem.check(answer.value))

        def advance() -> None:
            self.next()
            answer.value = ""
            question.update(Note(repr(self)))
            reply.update(Note(""))

        answer.observe(check, "value")
        steps = button("Show the steps", lambda: reply.update(self.problem.solution()))
        controls = row([answer, button("Check", check), steps, button("Next problem", advance)])
        question.display(Note(repr(self)))
        still = {"text/plain": "Run this cell to check your answer, see the steps, and get another problem."}
        show(" ".join(self._kinds), controls, still, partial(close_tree, controls))
        reply.display(Note(""))

    def __repr__(self) -> str:
        return f"{self._heading}\n\n{self.problem.question}"


def drill(kind: str, *more: str, seed: int | None = None) -> Drill:
    """Fresh problems of one kind, or of several in turn. `seed` fixes the first."""
    for name in (kind, *more):
        look_up("drill", name, DRILLS)
    return Drill([kind, *more], seed)


def review(*, seed: int | None = None) -> Drill:
    """Every kind of drill, shuffled. `seed` fixes the order and the first problem."""
    return Drill(random.Random(seed).sample(list(DRILLS), len(DRILLS)), seed)
