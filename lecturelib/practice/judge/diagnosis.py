"""Naming what is wrong with a function, from its values alone.

A mistake is named only if it accounts for the result on every input. Otherwise the learner gets plain facts:
the smallest input that fails, what came back, and what was wanted.
"""

import itertools
import warnings
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from lecturelib.arrays import Array
from lecturelib.scene.recipe import named

from ..mistakes import Factor, Mistake, Symptom, Variant
from ..verdict import Verdict, wrong
from . import patterns
from .patterns import Findings
from .running import fenced
from .slips import UNNAMED
from .trials import Case

SLIP = "Your results are exactly what the right formula gives if {}."


def diagnose(case: Case, mistakes: Sequence[Mistake], slips: Callable[..., Iterable[Variant]]) -> Verdict:
    """`mistakes` are the author's, and `slips` makes the wrong formulas that lie nearest to the right one."""
    factors = [mistake for mistake in mistakes if isinstance(mistake, Factor)]
    variants = [mistake for mistake in mistakes if isinstance(mistake, Variant)]
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        findings = itertools.chain(
            _factors(case, factors),
            ((each.message, each.message) for each in variants if case.gives(lambda t: each.formula(*t.args))),
            () if case.constant else patterns.in_the_result(case),
            _near_misses(case, variants, slips, factors),
            _far_misses(case, slips),
            patterns.in_the_entries(case),
            _symptoms(case, [mistake for mistake in mistakes if isinstance(mistake, Symptom)]),
            patterns.in_the_behavior(case),
        )
        kind, message = next(findings, None) or _facts(case)
    return wrong(message, kind)


def _factors(case: Case, factors: Sequence[Factor]) -> Findings:
    for count, preface in enumerate(["", "Two things are off. ", "Three things are off. "], start=1):
        for group in itertools.combinations(factors, count):
            if case.gives(lambda t: t.want * np.prod([each.factor(t.N) for each in group])):
                yield group[0].message, preface + " ".join(each.message for each in group)


def _telling(case: Case) -> bool:
    """Too many slips give a constant, or NaN, for that to point at one."""
    return not case.constant and any(np.isfinite(t.got).all() for t in case.trials)


def _slipped(case: Case, slips: Iterable[Variant]) -> Findings:
    if causes := [*dict.fromkeys(each.message for each in slips if case.gives(lambda t: each.formula(*t.args)))]:
        named_parts = [cause for cause in causes if UNNAMED not in cause]
        yield "One slip in a formula.", SLIP.format(", or if ".join(named_parts[:2] or causes[:1]))


def _near_misses(
    case: Case, variants: Sequence[Variant], slips: Callable[..., Iterable[Variant]], factors: Sequence[Factor]
) -> Findings:
    if not _telling(case):
        return
    yield from _slipped(case, near := list(slips()))
    yield from patterns.in_the_arguments(case)
    told = [(each, each.message) for each in variants] + [(each, f"One is that {each.message}.") for each in near]
    for (each, said), factor in itertools.product(told, factors):
        if case.gives(lambda t: factor.factor(t.N) * np.asarray(each.formula(*t.args))):
            yield factor.message, f"Two things are off. {said} With that mended, this would remain: {factor.message}"


def _far_misses(case: Case, slips: Callable[..., Iterable[Variant]]) -> Findings:
    if _telling(case):
        yield from _slipped(case, slips(far=True))


def _symptoms(case: Case, symptoms: Sequence[Symptom]) -> Findings:
    for symptom in symptoms:
        more = len(named(symptom.shows)) > 2
        if case.always(
            lambda t: t.passed or (t.got.shape == t.want.shape and symptom.shows(t.got, t.want, *t.args * more))
        ):
            yield symptom.message, symptom.message


def _facts(case: Case) -> tuple[str, str]:
    def say(array: Array) -> str:
        return f"an array of shape {array.shape}" if array.ndim else "one number"

    for t in reversed(case.trials):  # In the smallest sample d + 1 = N, which would blur two causes.
        if t.got.shape != t.want.shape:
            shapes = [f"`{n}` of shape {np.shape(a)}" for n, a in zip(case.names, t.args, strict=True) if np.ndim(a)]
            return patterns.SHAPE, (
                f"{'Given ' + ', '.join(shapes) + ', your' if shapes else 'Your'} function returns {say(t.got)}, where "
                f"{say(t.want)} is wanted. Follow the shapes through your code, one operation at a time."
            )
    t = next(trial for trial in case.trials if not trial.passed)
    rows = [*zip(case.names, t.args, strict=True), ("yours", t.got), ("right", t.want)]
    width = max(len(name) for name, _ in rows)
    lines = [
        f"{name:{width}} = " + np.array2string(np.asarray(value), precision=6, threshold=40, prefix=" " * (width + 3))
        for name, value in rows
    ]
    listing = fenced("\n".join(lines))
    return (
        "",
        f"This is no single mistake that I know. Here is the smallest input it fails on, to trace by hand:{listing}",
    )
