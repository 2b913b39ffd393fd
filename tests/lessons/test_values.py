"""The lectures' values, as the lessons print them. nbval shows that the lessons still compute what is stored."""

import re

import pytest
from stored import LESSONS, printed, topics

PRINTED = [(number, value) for number, topic in topics().items() for value in topic.get("PRINTED", [])]
# Patterns for the lines on which a lesson works one thing out in two ways.
TWO_WAYS = [(number, pattern) for number, topic in topics().items() for pattern in topic.get("TWO_WAYS", [])]


@pytest.mark.parametrize(("number", "value"), PRINTED)
def test_a_lesson_prints_the_known_value(number, value):
    assert value in printed(LESSONS[number].path)


@pytest.mark.parametrize(("number", "pattern"), TWO_WAYS)
def test_two_ways_agree(number, pattern):
    one, other = zip(*re.findall(pattern, printed(LESSONS[number].path)), strict=True)
    assert one == other


def test_descents_converge_with_decay_and_only_batch_descent_without():
    found = re.findall(r"off by +(\S+) at a constant η, and by (\S+) with decay", printed(LESSONS["05"].path))
    assert [float(constant) > 1 for constant, _ in found] == [True, True, False]
    assert max(float(decaying) for _, decaying in found) < 0.05
