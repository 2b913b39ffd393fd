"""Lesson 20's formulas, against scikit-learn and SciPy."""

import re

import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import metrics
from sweeping import formulas

from lecturelib import datasets, explore


def numbers(line):
    return [float(found.replace(",", "")) for found in re.findall(r"\d[\d,]*\.?\d*", line)]


@pytest.mark.parametrize("steps", range(20))
def test_the_columns_add_up_to_the_area_so_far(steps):
    hours, passed = datasets.columns("study_hours").values()
    false, true, _ = metrics.roc_curve(passed, hours, drop_intermediate=False)
    recall, rate, columns = formulas(explore.roc_steps(passed=steps).scene())
    assert_allclose([numbers(rate)[-1], numbers(recall)[-1]], [false[steps], true[steps]])
    area = metrics.auc(false[: steps + 1], true[: steps + 1]) if steps else 0
    assert sum(numbers(columns)) == pytest.approx(100 * area)


@pytest.mark.parametrize(("gap", "h", "share"), [(1, 1, 50), (2.5, 1.25, 0.5), (3, 4, 10)])
def test_the_crowd_is_counted_by_the_bells_tails(gap, h, share):
    positives, negatives, _ = formulas(explore.two_bells(gap=gap, h=h, share=share).scene())
    many = 1000 * share
    assert_allclose(numbers(positives), [many * stats.norm.sf(h, gap), many], atol=0.5)
    assert_allclose(numbers(negatives), [(1e5 - many) * stats.norm.sf(h), 1e5 - many], atol=0.5)
