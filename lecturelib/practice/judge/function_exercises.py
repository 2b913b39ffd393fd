"""Exercises answered with a function: how one is declared, and how an answer is judged."""

import ast
import contextlib
import inspect
import textwrap
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from lecturelib.arrays import Array
from lecturelib.scene.recipe import named

from ..mistakes import Factor, Mistake, Variant
from ..verdict import UNREAD, Verdict, wrong
from .checking import EXERCISES
from .diagnosis import diagnose
from .running import ADVICE, Caller, Failed, Result, Unfinished, run
from .samples import Sample, samples
from .slips import variants
from .trials import Case, Trial, agree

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
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    moral: str = ""
    hard: Sequence[Hard] = ()
    tolerance: float = 1e-6
    advice: Mapping[str, str] = field(default_factory=dict)
    forms: Sequence[str] = ()
    shortcuts: Collection[str] = ()
    source: str = ""  # of the reference, where Python cannot find it
    whole_numbers: bool = True  # whether it is also tried on arrays of integers
    seed: int = 0
    earlier: Sequence[str] = ()  # in a derivation, the steps before this one
    _slips: dict[bool, list[Variant]] = field(default_factory=dict)
    _sizes: dict[bool, Array] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return named(self.reference)

    @property
    def code(self) -> str:
        """The reference function as a learner would write it: no decorator, no annotations."""
        if self.source:
            return self.source
        source = textwrap.dedent(inspect.getsource(self.reference))
        definition: Any = ast.parse(source).body[0]
        first, lines = definition.body[0], source.splitlines()
        start = first.lineno - 1
        while lines[start - 1].lstrip().startswith("#"):
            start -= 1
        body = lines[start:] if first.lineno > definition.lineno else [f"    {lines[start][first.col_offset :]}"]
        return "\n".join([f"def {self.reference.__name__}({', '.join(self.names)}):", *body])

    @property
    def solution(self) -> str:
        return f"```python\n{self.code}\n```\n\n{self.moral}"

    def slips(self, *, far: bool = False) -> list[Variant]:
        if far not in self._slips:
            codes = [f"def form({', '.join(self.names)}): return {form}" for form in self.forms]
            with contextlib.suppress(OSError):  # A solution that was made by `exec` has no source.
                codes.append(self.code)
            names, scope = [*self.names, *self.earlier], self.reference.__globals__
            self._slips[far] = [slip for code in codes for slip in variants(code, names, scope, far=far)]
        return self._slips[far]

    def _likely_slips(self, first: Trial, *, far: bool = False) -> list[Variant]:
        """Those whose size on the first input, which never changes, is the learner's, or one known factor from it."""

        def size(slip: Variant) -> float:
            with contextlib.suppress(Exception):
                return float(np.abs(slip.formula(*first.args)).sum())
            return np.nan

        slips = self.slips(far=far)
        if far not in self._sizes:
            self._sizes[far] = np.array([size(slip) for slip in slips])
        scales = np.abs([1, *(each.factor(first.N) for each in self.mistakes if isinstance(each, Factor))])
        sizes, room = np.outer(self._sizes[far], scales), 2 * self.tolerance
        near = np.isclose(sizes, np.abs(first.got).sum(), room, room * first.got.size, equal_nan=True).any(axis=1)
        return [slips[i] for i in np.flatnonzero(near)]

    def digest(self) -> list[float]:
        """A few numbers that change when the right answers do, and not when the solution is only reworded."""
        return [float(np.nansum(np.cumsum(self.right(self.inputs(sample))))) for sample in samples()]

    def reseeded(self, seed: int) -> "FunctionExercise":
        return replace(self, seed=seed)

    def judge(self, answer: Any, call: Caller = run) -> Verdict:
        if not callable(answer):
            name = self.reference.__name__
            return wrong(f"Pass the function itself, without calling it: its name alone, as in `{name}`.", UNREAD)

        def value_of(function: Callable[..., Any], call: Caller, args: Sequence[Any]) -> Array | None:
            with contextlib.suppress(Failed, Unfinished):
                return call(function, args).value
            return None

        try:  # A learner's print shows once, for the smallest input.
            first, *rest = samples(self.seed)
            trial, result = self._try(answer, call, first, aloud=True, shortcuts=self.shortcuts)
            trials = [trial, *(self._try(answer, call, sample)[0] for sample in rest)]
            if not all(trial.passed for trial in trials):
                case = Case(trials, self.names, partial(value_of, answer, call), partial(value_of, self.reference, run))
                return diagnose(case, self.mistakes, partial(self._likely_slips, trial))
            note = self._stress(answer, call)
        except Failed as failure:
            return wrong(str(failure), failure.kind)
        if result.borrowed:
            said = f"The value is borrowed: `{result.borrowed}` does the work that this exercise asks for."
            return Verdict("correct", f"{said} It counts as solved once you have written it yourself.", borrowed=True)
        return Verdict("correct", self.moral + note)

    def _try(self, answer: Callable[..., Any], call: Caller, sample: Sample, **options: Any) -> tuple[Trial, Result]:
        args = self.inputs(sample)
        for arg in args:
            if isinstance(arg, np.ndarray):  # Wrong formulas are tried on these, and must not change them.
                arg.flags.writeable = False
        result = call(answer, args, advice={**ADVICE, **self.advice}, **options)
        if result.changed:
            name = self.names[result.changed[0]]
            raise Failed(
                f"Your function changes its argument `{name}`, and so spoils the caller's data. `{name} -= …` and "
                f"`{name}[i] = …` work in place, even through another name for the same array: "
                "build a new one instead.",
                "An argument changed in place.",
            )
        return Trial(args, sample.N, result.value, self.right(args), self.tolerance), result

    def right(self, args: tuple[Any, ...]) -> Array:
        try:
            return run(self.reference, args, advice={}).value
        except (Failed, Unfinished) as failure:  # The author's fault, which must not be told as the learner's.
            raise ValueError(f"The declared solution of {self.reference.__name__!r} fails. {failure}") from None

    def _stress(self, answer: Callable[..., Any], call: Caller) -> str:
        """The formula is right. See whether it survives integers and hard input, and return any note."""
        whole, note = tuple(_as_integers(arg) for arg in self.inputs(samples()[0])), ""
        mend = (
            "An array made like an integer array (`np.zeros_like`, `.copy()`) drops fractions. Ask for `dtype=float`."
        )
        for hard in [*[Hard("arrays of integers", whole, mend)] * self.whole_numbers, *self.hard]:
            kind = "A right formula that fails on hard input."
            try:
                result = call(answer, hard.args, advice=ADVICE if hard.args is whole else {})
            except Failed as failure:
                aim = f"\n\nWhat that input tests: {hard.mend}" * (hard.args is not whole)
                raise Failed(f"Right formula, but it fails on {hard.description}. {failure}{aim}", kind) from None
            if not agree(result.value, self.right(hard.args), self.tolerance):
                gives = "NaN" if np.isnan(result.value).any() else "infinity" if np.isinf(result.value).any() else ""
                said = f"Right formula, but it gives {gives or 'a wrong value'} on {hard.description}. {hard.mend}"
                raise Failed(said, kind)
            if result.warned and hard.args is not whole:
                note = f"\n\nOne note: on {hard.description} your values are right, but numpy warns on the way. "
                note += hard.mend
        return note


def _as_integers(arg: Any) -> Any:
    return arg.astype(int) if isinstance(arg, np.ndarray) and (arg % 1 == 0).all() else arg


def _by_name(reference: Callable[..., Any]) -> Callable[[Sample], tuple[Any, ...]]:
    """Inputs for a function whose parameters are named like a Sample's parts, such as X, y and theta."""
    names = named(reference)
    known = [name for name in dir(samples()[0]) if not name.startswith("_")]
    for name in set(names) - set(known):
        raise ValueError(
            f"What should {reference.__name__} be given for {name!r}? Say so with inputs=lambda s: (s.X, s.y, …), "
            f"or name its parameters from: {', '.join(known)}."
        )
    return lambda sample: tuple(getattr(sample, name) for name in names)


def exercise(
    *,
    inputs: Callable[[Sample], tuple[Any, ...]] | None = None,
    hints: Sequence[str] = (),
    mistakes: Sequence[Mistake] = (),
    moral: str = "",
    hard: Sequence[Hard] = (),
    tolerance: float = 1e-6,
    advice: Mapping[str, str] | None = None,
    forms: Sequence[str] = (),
    shortcuts: Collection[str] = (),
) -> Callable[[F], F]:
    """Declare an exercise by its solution, which gives it its name. `moral` is said on success.

    `inputs` picks the arguments from a Sample; by default they are its parts of the same names.
    `advice` maps a piece of an error's message to what it means in this exercise. `forms` are other right
    answers, each one expression, whose slips are then known too. `shortcuts` names functions that would do the work.
    """

    def declare(reference: F) -> F:
        given = inputs or _by_name(reference)
        made = FunctionExercise(
            reference, given, hints, mistakes, moral, hard, tolerance, advice or {}, forms, shortcuts
        )
        EXERCISES.declare(reference.__name__, made)
        return reference

    return declare
