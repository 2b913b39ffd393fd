"""Lesson 05's figures, against finite differences and against every batch that could be drawn."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sweeping import formulas, points

from lecturelib import explore
from lecturelib.live import style


@pytest.mark.parametrize("theta", [(0, 1.5), (0.3, 1.9), (-2 / 3, 2)])
def test_each_arrow_is_the_gradient_of_one_loss_and_the_blue_dot_that_of_their_mean(theta):
    def losses(weights):
        return (weights[0] + weights[1] * np.array([1, 2, 3]) - [1, 4, 5]) ** 2

    scene = explore.three_opinions(intercept=theta[0], slope=theta[1]).scene()
    assert_allclose(points(scene, 1, {"color": "rival"}), approx_fprime(theta, losses), atol=5e-3)
    assert_allclose(
        points(scene, 1, {"color": "model"})[0], approx_fprime(theta, lambda t: losses(t).mean()), atol=5e-3
    )


def test_the_three_gradients_are_averaged_as_in_the_lesson():
    assert formulas(explore.three_opinions().scene()) == [
        "θ₀: (1.00 − 2.00 − 1.00) / 3 ≈ −0.67",
        "θ₁: (1.00 − 4.00 − 3.00) / 3 = −2.00",
    ]


def test_the_noise_of_a_batch_is_the_spread_of_its_cloud():
    scene = explore.gradient_cloud(batch_size=16).scene()
    cloud = points(scene, 0, {"color": "rival"})
    independent, dealt = formulas(scene)
    assert independent == "independent picks: 254 / √16 ≈ 64"
    assert float(dealt.split()[-1]) == pytest.approx(np.sqrt(cloud.var(axis=0).sum()), rel=0.06)


@pytest.mark.parametrize(("eta", "batch_size"), [(0.25, 1), (0.1, 2), (0.5, 3)])
def test_the_expected_gap_is_the_mean_over_every_possible_run(eta, batch_size):
    gaps = []
    for picks in itertools.product([1, 5], repeat=4 * batch_size):
        theta = 9
        for batch in np.reshape(picks, (4, batch_size)):
            theta -= eta * np.mean(2 * (theta - batch))
        gaps.append((theta - 3) ** 2)
    scene = explore.noise_floor(eta=eta, batch_size=batch_size, step=4).scene()
    assert_allclose(points(scene, 1, style.LOSS)[-1], [4, np.mean(gaps)], rtol=2e-3)
    assert float(formulas(scene)[1].split()[-1]) == pytest.approx(np.mean(gaps), abs=6e-4)


def test_the_runs_settle_on_the_floor():
    scene = explore.noise_floor(eta=0.2, batch_size=2).scene()
    assert formulas(scene)[2] == "floor = 0.3200 / (1 − 0.3600) = 0.500"
    assert points(scene, 1, {"color": "data"})[20:, 1].mean() == pytest.approx(0.5, rel=0.05)
