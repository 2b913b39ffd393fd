"""Exercises answered with a function: how one is declared, and how an answer is judged."""

import ast
import contextlib
import inspect
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from lecturelib._learner import ADVICE, Failed, Result, run
from lecturelib._names import register

from .checking import EXERCISES
from .diagnosis import Trial, agree, diagnose
from .mistakes import Mistake
from .samples import Sample, samples
from .verdict import Verdict, wrong

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Hard:
    """An input on which a right formula can still fail, what to call it, and the way out."""

    description: str
    args: tuple[Any, ...]
    mend: str


@dataclass(frozen=True)
class FunctionExercise:
    reference: Callable[..., Any]
    inputs: Callable[[Sample], tuple[Any, ...]]
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    moral: str
    hard: Sequence[Hard]
    tolerance: float
    advice: Mapping[str, str]

    @property
    def names(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @property
    def code(self) -> str:
        """The reference function as a learner would write it: no decorator, no annotations."""
        source = inspect.getsource(self.reference)
        definition = ast.parse(source).body[0]
        body = source.splitlines()[definition.lineno :]
        return "\n".join([f"def {self.reference.__name__}({', '.join(self.names)}):", *body])

    @property
    def solution(self) -> str:
        return f"```python\n{self.code}\n```\n\n{self.moral}"

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return wrong(
                f"Pass the function itself, without calling it: its name alone, as in `{self.reference.__name__}`."
            )
        try:
            trials = [self._try(answer, self.inputs(samples()[0]), samples()[0].N)]
            with contextlib.redirect_stdout(io.StringIO()):  # A learner's print shows once, for the smallest input.
                trials += [self._try(answer, self.inputs(sample), sample.N) for sample in samples()[1:]]
                if not all(trial.passed for trial in trials):
                    return wrong(diagnose(answer, trials, self.names, self.mistakes))
                return self._stress(answer)
        except Failed as failure:
            return wrong(str(failure))

    def _try(self, answer: Callable[..., Any], args: tuple[Any, ...], N: int) -> Trial:
        result = run(answer, args, {**ADVICE, **self.advice})
        if result.changed:
            name = self.names[result.changed[0]]
            raise Failed(
                f"Your function changes its argument `{name}`, and so spoils the caller's data. "
                f"`{name} -= …` and `{name}[i] = …` work in place: build a new array instead."
            )
        return Trial(args, N, result.value, run(self.reference, args).value, self.tolerance)

    def _stress(self, answer: Callable[..., Any]) -> Verdict:
        """The formula is right. See whether it survives integers and hard input."""
        whole = tuple(_as_integers(arg) for arg in self.inputs(samples()[0]))
        mend = (
            "An array made like an integer array (`np.zeros_like`, `.copy()`) drops fractions. Ask for `dtype=float`."
        )
        note = ""
        for hard in [Hard("arrays of integers", whole, mend), *self.hard]:
            try:
                result: Result = run(answer, hard.args, {})
            except Failed as failure:
                return wrong(f"Right formula, but it fails on {hard.description}. {hard.mend}\n\n{failure}")
            if not agree(result.value, run(self.reference, hard.args).value, self.tolerance):
                gives = "NaN" if np.isnan(result.value).any() else "infinity" if np.isinf(result.value).any() else ""
                return wrong(
                    f"Right formula, but it gives {gives or 'a wrong value'} on {hard.description}. {hard.mend}"
                )
            if result.warned:
                note = (
                    f"\n\nOne note: on {hard.description} your values are right, but numpy warns on the way. "
                    f"{hard.mend}"
                )
        return Verdict("correct", self.moral + note)


def _as_integers(arg: Any) -> Any:
    return arg.astype(int) if isinstance(arg, np.ndarray) and (arg % 1 == 0).all() else arg


def exercise(
    *,
    inputs: Callable[[Sample], tuple[Any, ...]],
    hints: Sequence[str],
    mistakes: Sequence[Mistake],
    moral: str,
    hard: Sequence[Hard] = (),
    tolerance: float = 1e-6,
    advice: Mapping[str, str] | None = None,
) -> Callable[[F], F]:
    """Declare an exercise by its solution, which gives it its name. `moral` is said on success.

    `advice` maps a piece of an error's message to what it means in this exercise.
    """

    def declare(reference: F) -> F:
        made = FunctionExercise(reference, inputs, hints, mistakes, moral, hard, tolerance, advice or {})
        register(EXERCISES, reference.__name__, made)
        return reference

    return declare
