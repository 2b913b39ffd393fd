"""Derivations: the learner supplies the steps one at a time, and each is checked by its value."""

import copy
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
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


class Derivation:
    def __init__(
        self, signature: str, inputs: Callable[[Sample], tuple[Any, ...]], steps: Sequence[Step], conclusion: str
    ) -> None:
        head, lines = f"def {signature}:", [f"    {step.name} = {step.formula}" for step in steps]
        ending = f"    return {', '.join(step.name for step in steps)}"
        blanks = [_blank(i, step) for i, step in enumerate(steps, 1)]
        self.code, self.stub = "\n".join([head, *lines, ending]), "\n".join([head, *blanks, ending])
        self.reference, self.steps = _defined(self.code), steps
        self.hints = [f"Step {i}: {step.hint}" for i, step in enumerate(steps, 1) if step.hint]
        self._argument = "\n".join(f"{i}. {step.reason}" for i, step in enumerate(steps, 1)) + f"\n\n{conclusion}"
        self.solution = f"```python\n{self.code}\n```\n\n{self._argument}"
        codes = ["\n".join([head, *lines[:i], f"    return {step.formula}"]) for i, step in enumerate(steps)]
        self._parts = [
            FunctionExercise(
                _defined(code),
                inputs,
                mistakes=step.mistakes,
                source=code,
                whole_numbers=False,
                earlier=[s.name for s in steps[:i]],
            )
            for i, (code, step) in enumerate(zip(codes, steps, strict=True))
        ]

    def digest(self) -> list[float]:
        return [number for part in self._parts for number in part.digest()]

    def reseeded(self, seed: int) -> "Derivation":
        other = copy.copy(self)
        other._parts = [part.reseeded(seed) for part in self._parts]
        return other

    def judge(self, answer: Any, call: Caller = run) -> Verdict:
        for i, (step, part) in enumerate(zip(self.steps, self._parts, strict=True)):
            done = ["", "Step 1 is right. ", "Steps 1 and 2 are right. ", f"Steps 1 to {i} are right. "][min(i, 3)]

            def this_step(function: Any, args: Sequence[Any], i: int = i, **options: Any) -> Any:
                return call(function, args, **options, entry=(i, len(self.steps)))

            try:
                verdict = part.judge(answer, this_step)
            except Unfinished:
                if not i:
                    raise
                return Verdict("not attempted", f"{done}Now step {i + 1}, `{step.name}`.", share=i / len(self.steps))
            if verdict.status != "correct":
                place = f"{done}At step {i + 1}, `{step.name}`: " * (verdict.kind not in (UNREAD, ERROR))
                return replace(verdict, message=place + verdict.message, share=i / len(self.steps))
        return Verdict("correct", f"Here is the whole argument, as you would write it in an exam.\n\n{self._argument}")


def derivation(
    signature: str, *, inputs: Callable[[Sample], tuple[Any, ...]], steps: Sequence[Step], conclusion: str = ""
) -> Derivation:
    """Declare a "show that" exercise. `signature` is like "derive_ridge(X, y, lam)". Set the result's `stub`."""
    made = Derivation(signature, inputs, steps, conclusion)
    EXERCISES.declare(made.reference.__name__, made)
    return made
