"""At least two wrong answers for every exercise, written in topics/ as a learner would write them."""

from collections import Counter

import pytest
from stored import topics

from lecturelib import practice

WRONG = [case for topic in topics().values() for case in topic["WRONG"]]


@pytest.mark.parametrize(("name", "answer", "said"), WRONG, ids=[f"{name}: {said}" for name, _, said in WRONG])
def test_the_mistake_is_named(name, answer, said):
    verdict = practice.check(name, answer)
    assert verdict.status == "wrong"
    assert said in verdict.message


def test_every_exercise_has_two_wrong_answers_here():
    tried = Counter(name for name, _, _ in WRONG)
    assert [name for name in practice.exercises() if tried[name] < 2 and not name.startswith("derive_")] == []
    assert len(practice.exercises()) >= 45
