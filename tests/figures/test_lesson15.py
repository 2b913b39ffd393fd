"""The figures on thresholds, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn import metrics
from sweeping import formulas, points

from lecturelib import explore
from lecturelib.live import style

P = np.array([0.3, 0.45, 0.6, 0.7, 0.9, 0.05, 0.1, 0.2, 0.4, 0.8])
Y = np.repeat([1, 0], 5)


@pytest.mark.parametrize("h", [0, 0.3, 0.35, 0.5, 0.85])
def test_the_ten_messages_are_counted_as_scikit_learn_does(h):
    flagged = h < P
    tn, fp, fn, tp = metrics.confusion_matrix(Y, flagged).ravel()
    live = explore.ten_messages(h=h)
    assert f"TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}." in live.text
    precision, recall = formulas(live.scene())
    assert precision.endswith(f"{metrics.precision_score(Y, flagged):.1%}")
    assert recall.endswith(f"{metrics.recall_score(Y, flagged):.1%}")
    assert len(points(live.scene(), 0, style.MISTAKE | {"size": 16})) == fp + fn


def test_precision_is_undefined_with_no_alarm():
    assert formulas(explore.ten_messages(h=1).scene()) == [
        "precision = 0/(0 + 0): undefined",
        "recall = 0/(0 + 5) = 0.0%",
    ]


@pytest.mark.parametrize(("alarm", "miss"), [(4, 1), (1, 9), (3, 4)])
def test_the_best_threshold_is_where_the_expected_costs_are_equal(alarm, miss):
    def costs(p):
        label = stats.bernoulli(p)
        return label.expect(lambda y: alarm * (y == 0)), label.expect(lambda y: miss * (y == 1))

    crossing = optimize.brentq(lambda p: np.subtract(*costs(p)), 0.01, 0.99)
    scene = explore.expected_costs(p=0.37, alarm=alarm, miss=miss).scene()
    assert points(scene, 0, style.TARGET)[0, 0] == pytest.approx(crossing, abs=1e-3)
    for line, value in zip(formulas(scene), [*costs(0.37), crossing], strict=True):
        assert line.endswith(f"{value:.2f}")


def test_the_spam_filters_formulas():
    assert formulas(explore.threshold().scene()) == [
        "precision = 662/(662 + 81) ≈ 89.1%",
        "recall = 662/(662 + 244) ≈ 73.1%",
    ]
    assert formulas(explore.unequal_costs().scene()) == ["cost = 4 × 81 + 1 × 244 = 568"]
