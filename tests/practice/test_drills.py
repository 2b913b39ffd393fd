"""Every kind of drill, over hundreds of seeds, against the independent computations in topics/."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from latex2mathml.converter import convert
from stored import topics

from lecturelib import practice
from lecturelib.practice import typeset

KNOWN = {kind: known for topic in topics().values() for kind, known in topic.get("DRILLS", {}).items()}


@pytest.mark.parametrize("kind", practice.drills())
def test_answers_agree_and_no_problem_is_degenerate(kind):
    problems = [practice.problem(kind, seed) for seed in range(50, 350)]
    for problem in problems:
        given = SimpleNamespace(**{name: np.array(value, dtype=float) for name, value in problem.given.items()})
        want = np.ravel(KNOWN[kind][0](given))
        np.testing.assert_allclose(np.array(problem.answer, dtype=float).ravel(), want, atol=1e-6)
        assert problem.check(want.round(problem.numbers.decimals)).status == "correct", problem
        assert problem.check(str(problem.numbers)).status == "correct", problem
        assert problem.check(want + 0.5).status == "wrong"
        assert 1e-3 < np.abs(want).max() < 200, problem
        assert len(problem.steps) >= 2
    assert len({problem.question for problem in problems}) >= 60


@pytest.mark.parametrize("kind", practice.drills())
def test_the_mathematics_is_well_formed(kind):
    for seed in range(20):
        problem = practice.problem(kind, seed)
        for text in (problem.question, *problem.steps):
            pieces = text.split("$")
            assert len(pieces) % 2, text
            assert "\\" not in "".join(pieces[::2]) + "".join(map(convert, pieces[1::2])), text


@pytest.mark.parametrize("kind", practice.drills())
def test_a_seed_always_gives_the_same_problem(kind):
    """Teachers reprint keys from a seed, so these numbers must hold in every release and on every Python."""
    assert str(practice.problem(kind, 1).numbers) == KNOWN[kind][1]


@pytest.mark.parametrize("kind", ["odds", "rate_limit", "prior_lambda"])
def test_the_smallest_pools_are_wide(kind):
    assert len({practice.problem(kind, seed).question for seed in range(1000, 1600)}) > 240


@pytest.mark.parametrize(
    ("fraction", "beside"), [("9/16", "= 0.5625"), ("9873/8", "= 1234.125"), ("-2/3", r"\approx -0.667")]
)
def test_a_decimal_beside_a_fraction_is_equal_to_it_or_marked_as_rounded(fraction, beside):
    assert typeset.result(Fraction(fraction)).endswith(beside)
