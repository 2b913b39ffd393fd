"""Derivations: the learner supplies the steps one at a time, and each is checked by its value."""

import copy
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from lecturelib import numerics

from ..mistakes import Mistake
from ..verdict import UNREAD, Verdict
from .checking import EXERCISES
from .function_exercises import FunctionExercise
from .running import ERROR, Caller, Unfinished, run
from .samples import Sample

CELL_WIDTH = 80  # columns


@dataclass(frozen=True)
class Step:
    """`formula` is numpy, and may use the earlier steps' names. `reason` is this step of the argument, in Markdown."""

    name: str
    task: str
    formula: str
    reason: str
    hint: str = ""
    mistakes: Sequence[Mistake] = ()


def _defined(code: str) -> Any:
    scope: dict[str, Any] = {"np": np, "numerics": numerics}
    exec(code, scope)
    return scope[code.removeprefix("def ").partition("(")[0]]


def _blank(number: int, step: Step) -> str:
    """A step as the learner first sees it: its task in a comment, over a line to fill in."""
    task = textwrap.fill(step.task, CELL_WIDTH, initial_indent=f"    # {number}. ", subsequent_indent="    #    ")
    return f"{task}\n    {step.name} = ..."


def _right_so_far(count: int) -> str:
    if count > 2:
        return f"Steps 1 to {count} are right. "
    return ("", "Step 1 is right. ", "Steps 1 and 2 are right. ")[count]


def _up_to(
    signature: str, steps: Sequence[Step], at: int, inputs: Callable[[Sample], tuple[Any, ...]]
) -> FunctionExercise:
    """One step as an exercise of its own: a function that does the earlier steps, and returns this one."""
    earlier, step = steps[:at], steps[at]
    code = _function(signature, [f"    {each.name} = {each.formula}" for each in earlier], step.formula)
    names = [each.name for each in earlier]
    return FunctionExercise(
        _defined(code), inputs, mistakes=step.mistakes, source=code, whole_numbers=False, earlier=names
    )


def _function(signature: str, lines: Sequence[str], result: str) -> str:
    return "\n".join([f"def {signature}:", *lines, f"    return {result}"])


class Derivation:
    def __init__(
        self, signature: str, inputs: Callable[[Sample], tuple[Any, ...]], steps: Sequence[Step], conclusion: str
    ) -> None:
        every_step = ", ".join(step.name for step in steps)
        self.steps = steps
        self.code = _function(signature, [f"    {step.name} = {step.formula}" for step in steps], every_step)
        self.stub = _function(signature, [_blank(i, step) for i, step in enumerate(steps, 1)], every_step)
        self.reference = _defined(self.code)
        self.hints = [f"Step {i}: {step.hint}" for i, step in enumerate(steps, 1) if step.hint]
        self._argument = "\n".join(f"{i}. {step.reason}" for i, step in enumerate(steps, 1)) + f"\n\n{conclusion}"
        self.solution = f"```python\n{self.code}\n```\n\n{self._argument}"
        self._parts = [_up_to(signature, steps, at, inputs) for at in range(len(steps))]

    def digest(self) -> list[float]:
        return [number for part in self._parts for number in part.digest()]

    def reseeded(self, seed: int) -> "Derivation":
        other = copy.copy(self)
        other._parts = [part.reseeded(seed) for part in self._parts]
        return other

    def judge(self, answer: Any, call: Caller = run) -> Verdict:
        for i, (step, part) in enumerate(zip(self.steps, self._parts, strict=True)):
            done, share = _right_so_far(i), i / len(self.steps)
            try:
                verdict = part.judge(answer, partial(call, entry=(i, len(self.steps))))
            except Unfinished:
                if i == 0:
                    raise
                return Verdict("not attempted", f"{done}Now step {i + 1}, `{step.name}`.", share=share)
            if verdict.kind in (UNREAD, ERROR):  # These are faults of the whole function, and of no one step.
                return replace(verdict, share=share)
            if verdict.status != "correct":
                return replace(verdict, message=f"{done}At step {i + 1}, `{step.name}`: {verdict.message}", share=share)
        return Verdict("correct", f"Here is the whole argument, as you would write it in an exam.\n\n{self._argument}")


def derivation(
    signature: str, *, inputs: Callable[[Sample], tuple[Any, ...]], steps: Sequence[Step], conclusion: str = ""
) -> Derivation:
    """Declare a "show that" exercise. `signature` is like "derive_ridge(X, y, lam)". Set the result's `stub`."""
    made = Derivation(signature, inputs, steps, conclusion)
    EXERCISES.declare(made.reference.__name__, made)
    return made
