"""The figures on decision boundaries, against SciPy and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special, stats
from sklearn import linear_model, metrics
from sweeping import formulas, points

from lecturelib import datasets, explore
from lecturelib.live import number, style


@pytest.mark.parametrize(("a", "b", "stretch"), [(3, 3, 1), (-1, 0.4, 2.5), (4.2, 0.3, 0.5)])
def test_the_distance_is_to_the_nearest_point_of_the_boundary(a, b, stretch):
    nearest = optimize.minimize_scalar(lambda along: np.hypot(along - a, 2 - along / 2 - b))
    z = stretch * (-4 + a + 2 * b)
    scene = explore.score_and_distance(a=a, b=b, stretch=stretch).scene()
    foot, _ = points(scene, 0, style.line("guide", 2.2))
    assert_allclose(foot, [nearest.x, 2 - nearest.x / 2], atol=2e-3)
    _, score, distance, probability = formulas(scene)
    assert score.endswith(number(z)) and distance.endswith(number(np.sign(z) * nearest.fun))
    assert probability.endswith(number(special.expit(z), 3))


@pytest.mark.parametrize("tau", [0.5, 1, 10])
def test_the_pulls_balance_at_scikit_learns_fit(tau):
    model = linear_model.LogisticRegression(C=tau**2, fit_intercept=False, tol=1e-10).fit([[-1], [1]], [0, 1])
    best = model.coef_.item()
    live = explore.two_pulls(weight=round(best, 2), tau=tau)
    weights, product = points(live.scene(), 0, style.line("target", 2.4)).T
    assert weights[product.argmax()] == pytest.approx(best, abs=0.1)
    assert float(live.text.split("θ = ")[1][:4]) == pytest.approx(best, abs=0.01)


def test_the_pulls_add_up_to_the_slope_of_the_mean_negative_log_posterior():
    def loss(weight):
        return -(2 * special.log_expit(weight) + stats.norm.logpdf(weight, 0, 2)) / 2

    slope = (loss(3 + 1e-6) - loss(3 - 1e-6)) / 2e-6
    assert formulas(explore.two_pulls(weight=3, tau=2).scene())[1].endswith(number(slope, 3))


def test_the_runaway_loss_is_written_out():
    tumors = datasets.load("tumors")[:13]
    entropy = metrics.log_loss(tumors["malignant"], special.expit(5 * (tumors["chromatin"] - 3.5)))
    assert formulas(explore.runaway_weights(weight=5, lam=0.002).scene()) == [
        f"at grade 4: p = σ(5 × 0.5) ≈ {special.expit(2.5):.5f}",
        f"J = {entropy:.6f} + 0.050000 = {entropy + 0.05:.6f}",
    ]


def test_the_curve_and_the_line_are_one_boundary():
    scene = explore.squared_features(intercept=0.6, weight=-2.5).scene()
    for squares in (points(scene, 0, style.MODEL) ** 2, points(scene, 1, style.MODEL)):
        assert_allclose(0.6 + squares @ [-1, -2.5], 0, atol=5e-3)


def test_pulls_that_plainly_differ_are_not_called_balanced():
    assert "the prior pulls harder" in explore.two_pulls(tau=0.5, weight=0.3).text
    assert "balance" in explore.two_pulls(tau=0.5, weight=0.2).text
