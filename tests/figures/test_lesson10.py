"""Lesson 10's figures, against mathematics done another way."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats
from sweeping import formulas, points

from lecturelib import explore, numerics
from lecturelib.live import style


def last_number(line):
    return float(line.split()[-1].replace(",", ""))


@pytest.mark.parametrize(("mle", "spread", "tau"), [(2.5, 0.5, 1), (-1, 0.9, 0.45), (1.3, 0.3, 1.5)])
def test_the_parabolas_add_and_the_bells_multiply(mle, spread, tau):
    scene = explore.two_parabolas(mle=mle, spread=spread, tau=tau).scene()
    prior, likelihood = stats.norm(0, tau), stats.norm(mle, spread)

    def product(theta):
        return prior.pdf(theta) * likelihood.pdf(theta)

    theta, parabola = points(scene, 0, style.MODEL).T
    shown = parabola < 12
    wanted = np.log(prior.pdf(0) * likelihood.pdf(mle) / product(theta[shown]))
    assert_allclose(parabola[shown], wanted, atol=2e-3)
    evidence = integrate.quad(product, -8, 8)[0]
    theta, bell = points(scene, 1, style.MODEL).T
    assert_allclose(bell, product(theta) / evidence, atol=1e-3)
    mean = integrate.quad(lambda t: t * product(t), -8, 8)[0] / evidence
    variance = integrate.quad(lambda t: (t - mean) ** 2 * product(t), -8, 8)[0] / evidence
    assert_allclose(points(scene, 0, style.HERE | {"size": 8})[0, 0], mean, atol=1e-4)
    assert_allclose(last_number(formulas(scene)[-1]), 1 / variance, atol=0.0051)


def test_the_square_is_completed_as_the_lesson_works_it():
    assert formulas(explore.two_parabolas().scene()) == [
        "½ × 4.00 (θ − 2.50)² + ½ × 1.00 θ²",
        "= ½ × 5.00 (θ − 2.00)² + 2.50",
        "precision: 4.00 + 1.00 = 5.00",
    ]


@pytest.mark.parametrize("rho", [-0.6, 0, 0.7])
def test_the_written_distance_is_scipys_exponent(rho):
    (line,) = formulas(explore.gaussian_cloud(rho=rho, sigma_0=1.5, sigma_1=0.8).scene())
    a, b, c = map(float, re.findall(r"-?\d+\.\d+", line.replace("− ", "-")))
    gaussian = stats.multivariate_normal(cov=[[2.25, 1.2 * rho], [1.2 * rho, 0.64]])
    assert_allclose(a - b / 2 + c / 4, 2 * (gaussian.logpdf([0, 0]) - gaussian.logpdf([1, -0.5])), atol=0.01)


def test_the_written_precisions_are_those_of_the_posterior():
    scene = explore.prior_to_posterior(n=7, tau=0.5, sigma=1.1).scene()
    x, y = points(scene, 1, {"color": "data"}).T
    _, covariance = numerics.posterior(numerics.add_intercept(x), y, 1.1, 0.5)
    assert_allclose([last_number(line) for line in formulas(scene)], np.diag(np.linalg.inv(covariance)), atol=0.051)


def test_the_written_share_and_threshold_give_the_two_peaks():
    scene = explore.laplace_prior(mle=2).scene()
    share, threshold = map(last_number, formulas(scene))
    peaks = [points(scene, panel, style.HERE | {"size": 8})[0, 0] for panel in (0, 1)]
    assert_allclose(peaks, [2 * share, 2 - threshold], atol=2e-3)
