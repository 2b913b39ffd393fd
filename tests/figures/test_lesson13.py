"""What the figures of logistic regression draw and write, against mathematics done another way."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from oracles import finite_differences
from scipy import special, stats
from sweeping import formulas, marks, points

from lecturelib import datasets, explore
from lecturelib.live import style

HOURS, PASSED = datasets.load("study_hours").to_numpy().T


def numbers(text):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def boxes(scene):
    """The numbers in each box of the chain, by its name."""
    texts = [mark["words"].partition(" = ") for mark in marks(scene, 0, {"kind": "text"})]
    return {name: numbers(value) for name, sign, value in texts if sign}


@pytest.mark.parametrize(("weight", "label"), [(1, 0), (1, 1), (2.3, 0), (-1, 1), (-0.35, 0)])
def test_the_chain_holds_the_loss_and_its_measured_slopes(weight, label):
    def of_p(p):
        return -stats.bernoulli.logpmf(label, p)

    def of_theta(theta):
        return of_p(special.expit(theta @ [1, 3]))

    scene, theta = explore.logistic_chain(weight=weight, label=label).scene(), np.array([-2.0, weight])
    shown, p, gradient = boxes(scene), special.expit(theta @ [1, 3]), finite_differences(of_theta, theta)
    assert shown["z"] == pytest.approx([special.logit(p)], abs=0.0051)
    assert shown["p"] + shown["ℓ"] == pytest.approx([p, of_p(p)], abs=0.00051)
    assert shown["dℓ/dp"] == pytest.approx([(of_p(p + 1e-7) - of_p(p - 1e-7)) / 2e-7], abs=0.00051)
    assert shown["dℓ/dz"] == numbers(formulas(scene)[1])[-1:] == pytest.approx(gradient[:1], abs=0.00051)
    assert shown["∇ℓ"] == pytest.approx(gradient, abs=0.0051)
    tangent = points(scene, 1, style.line("data", 1.3))
    assert np.polyfit(*tangent.T, 1)[0] == pytest.approx(gradient[0], abs=1e-3)


def test_each_step_of_the_chain_fills_in_the_next_box():
    order = ["θ", "z", "p", "ℓ", "dℓ/dp", "dℓ/dz", "∇ℓ"]
    for step in range(len(order)):
        shown = boxes(explore.logistic_chain(step=step).scene())
        assert [name for name in order if shown[name]] == order[: step + 1]


@pytest.mark.parametrize(("far", "label"), [(5, 1), (12, 0), (40, 0)])
def test_the_far_students_error(far, label):
    fit = sm.Logit([*PASSED, label], sm.add_constant([*HOURS, far])).fit(disp=0)
    line = formulas(explore.far_point(far=far, label=label).scene())[1]
    assert numbers(line)[-1] == pytest.approx(-fit.resid_response[-1], abs=0.00051)


def test_a_tumors_odds_and_probabilities():
    table = datasets.load("tumors")
    fit = sm.Logit(table["malignant"], sm.add_constant(table[["size", "thickness", "adhesion"]])).fit(disp=0)
    before, after = fit.predict(np.array([[1, 3, 5, 2], [1, 5, 5, 2]]))
    odds, chances = map(numbers, formulas(explore.tumor_odds(size=3, thickness=5).scene()))
    assert odds[::2] == pytest.approx([before / (1 - before), after / (1 - after)], abs=0.00051)
    assert chances == pytest.approx([before, after - before, after], abs=0.0011)


def test_descent_says_how_far_each_weight_ends_from_the_minimum():
    model, theta = sm.Logit(PASSED, sm.add_constant(HOURS)), np.zeros(2)
    for _ in range(300):
        theta += 0.5 * model.score(theta) / len(PASSED)
    said = explore.logistic_descent(eta=0.5).scene()["text"].partition("each weight is within")[2]
    assert numbers(said) == pytest.approx([np.abs(theta - model.fit(disp=0).params).max()], abs=0.003)


def test_the_target_of_descent_needs_more_than_the_guaranteed_rate():
    reached = [explore.logistic_descent(eta=eta).scene()["target"]["reached"] for eta in (0.75, 0.9, 1.7, 2)]
    assert reached == [False, True, True, False]
