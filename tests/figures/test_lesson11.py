"""The formulas of the sigmoid's figures, against mathematics done another way."""

import numpy as np
import pytest
from scipy import special
from sweeping import formulas

from lecturelib import datasets, explore

HOURS, PASSED = datasets.load("study_hours").to_numpy().T


def results(lines):
    return [float(line.split()[-1].replace("−", "-").replace(",", "")) for line in lines]


@pytest.mark.parametrize("far", [5, 17.5, 40])
def test_the_far_students_squared_errors(far):
    old = np.polyfit(HOURS, PASSED, 1)
    new = np.polyfit([*HOURS, far], [*PASSED, 1], 1)
    errors = [(1 - np.polyval(line, far)) ** 2 for line in (old, new)]
    assert results(formulas(explore.far_point_line(far=far).scene())[1:]) == pytest.approx(errors, abs=0.0051)


@pytest.mark.parametrize(("bias", "weight", "x"), [(-2, 1, 3), (4, -1.5, 5.5), (-4.0777, 1.5046, 4)])
def test_from_the_score_to_the_probability(bias, weight, x):
    z, odds, p = results(formulas(explore.sigmoid_shape(bias=bias, weight=weight, x=x).scene()))
    chance = special.expit(bias + weight * x)
    assert z == pytest.approx(special.logit(chance), abs=0.0051)
    assert [odds, p] == pytest.approx([chance / (1 - chance), chance], abs=0.00051)
