"""Naming what is wrong with a function, from its values alone.

A mistake is named only if it accounts for the result on every input. Otherwise the learner gets plain facts:
the smallest input that fails, what came back, and what was wanted.
"""

import itertools
import warnings
from collections.abc import Iterable, Sequence

import numpy as np

from lecturelib.arrays import Array
from lecturelib.scene.recipe import named

from ..mistakes import Factor, Mistake, Symptom, Variant
from ..verdict import Verdict, wrong
from . import patterns, probing
from .patterns import Findings
from .running import fenced
from .slip_search import Slip, Slips
from .trials import Case, Trial

SLIP = "Your results are exactly what the right formula gives if {}."


def diagnose(case: Case, mistakes: Sequence[Mistake], slips: Slips) -> Verdict:
    """`mistakes` are the author's, and `slips` are the wrong formulas that lie nearest to the right one."""
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        kind, message = next(_findings(case, mistakes, slips), None) or _facts(case)
    return wrong(message, kind)


def _findings(case: Case, mistakes: Sequence[Mistake], slips: Slips) -> Findings:
    """The surest and most particular come first. Only the first is used, so the later ones are seldom worked out."""
    factors = [mistake for mistake in mistakes if isinstance(mistake, Factor)]
    variants = [mistake for mistake in mistakes if isinstance(mistake, Variant)]
    yield from _factors(case, factors)
    for variant in variants:
        if case.gives(lambda t: variant.formula(*t.args)):
            yield variant.message, variant.message
    if not case.constant:
        yield from patterns.in_the_result(case)
    # Too many slips give a constant, or NaN, for that to point at one.
    if not case.constant and any(np.isfinite(t.got).all() for t in case.trials):
        first = case.trials[0]
        scales = [each.factor(first.N) for each in factors]
        near = slips.near.like(first, scales)
        yield from _slipped(case, near)
        yield from patterns.in_the_arguments(case)
        retold = [Variant(f"One is that {slip.message}.", slip.formula) for slip in near]
        yield from _with_a_factor(case, [*variants, *retold], factors)
        yield from _slipped(case, slips.far.like(first, scales))
    yield from patterns.in_the_entries(case)
    yield from _symptoms(case, [mistake for mistake in mistakes if isinstance(mistake, Symptom)])
    yield from probing.in_the_behavior(case)


def _factors(case: Case, factors: Sequence[Factor]) -> Findings:
    for count, preface in enumerate(["", "Two things are off. ", "Three things are off. "], start=1):
        for group in itertools.combinations(factors, count):
            if case.gives(lambda t: t.want * np.prod([each.factor(t.N) for each in group])):
                yield group[0].message, preface + " ".join(each.message for each in group)


def _slipped(case: Case, slips: Iterable[Slip]) -> Findings:
    fitting = {slip.message: slip for slip in slips if case.gives(lambda t: slip.formula(*t.args))}
    if fitting:
        placed = [message for message, slip in fitting.items() if slip.names_its_place]
        yield "One slip in a formula.", SLIP.format(", or if ".join(placed[:2] or list(fitting)[:1]))


def _with_a_factor(case: Case, variants: Sequence[Variant], factors: Sequence[Factor]) -> Findings:
    for variant, factor in itertools.product(variants, factors):
        if case.gives(lambda t: factor.factor(t.N) * np.asarray(variant.formula(*t.args))):
            said = f"Two things are off. {variant.message} With that mended, this would remain: {factor.message}"
            yield factor.message, said


def _shows(symptom: Symptom, trial: Trial) -> bool:
    if trial.got.shape != trial.want.shape:
        return False
    takes_arguments = len(named(symptom.shows)) > 2
    return bool(symptom.shows(trial.got, trial.want, *(trial.args if takes_arguments else ())))


def _symptoms(case: Case, symptoms: Sequence[Symptom]) -> Findings:
    for symptom in symptoms:
        if case.always(lambda t: t.passed or _shows(symptom, t)):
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
