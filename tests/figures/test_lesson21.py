"""Lesson 21's figures and answers, against SciPy and statsmodels."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import optimize, special, stats
from sweeping import formulas, marks, points

from lecturelib import datasets, explore, practice
from lecturelib.live import style

# For each distribution, A(z) and the distribution itself.
MEMBERS = {
    "Bernoulli": (lambda z: np.logaddexp(0, z), lambda z: stats.bernoulli(special.expit(z))),
    "Two coins": (lambda z: 2 * np.logaddexp(0, z), lambda z: stats.binom(2, special.expit(z))),
    "Gaussian": (lambda z: z**2 / 2, stats.norm),
    "Poisson (part 4)": (np.exp, lambda z: stats.poisson(np.exp(z))),
}


def numbers(line):
    line = line.replace("− ", "-").replace("−", "-")
    return [float(found) for found in re.findall(r"-?[0-9]+\.?[0-9]*", line)]


@pytest.mark.parametrize("p", [0.15, 0.8])
@pytest.mark.parametrize("line", range(1, 7))
def test_every_line_is_the_bernoullis_log_probability(line, p):
    scene = explore.bernoulli_rewritten(line=line, p=p).scene()
    for y, written in enumerate(formulas(scene)[:2]):
        wanted = stats.bernoulli.logpmf(y, p)
        assert_allclose(points(scene, 1, style.TARGET, y)[:, 1], wanted, atol=1e-3)
        assert numbers(written)[-1] == pytest.approx(wanted, abs=0.0051)
        arrows = [mark for mark in marks(scene, 1, {"kind": "arrow"}) if round(mark["x"][0]) == y]
        assert sum(np.diff(mark["y"])[0] for mark in arrows) == pytest.approx(wanted, abs=2e-3)


def test_on_the_last_line_y_multiplies_the_log_odds():
    scene = explore.bernoulli_rewritten(line=6, p=0.7).scene()
    (arrow,) = marks(scene, 1, {"kind": "arrow", "color": "model"})
    assert_allclose(arrow["y"], [0, special.logit(0.7)], atol=1e-3)


@pytest.mark.parametrize("z", [-2, 0.3, 2])
@pytest.mark.parametrize("member", MEMBERS)
def test_the_slope_of_a_is_the_mean_and_its_bend_the_variance(member, z):
    scene = explore.slope_is_mean(member=member, z=z).scene()
    A, distribution = MEMBERS[member]
    mean, variance = distribution(z).stats()
    across, drawn = points(scene, 0, style.LOSS).T
    assert_allclose(drawn, A(across), rtol=2e-3, atol=2e-3)
    assert np.diff(points(scene, 0, style.MODEL)[:, 1])[0] == pytest.approx(mean, abs=5e-3)
    assert_allclose(points(scene, 1, style.MODEL)[:, 0], [0, mean], atol=5e-3)
    assert_allclose([numbers(line)[-1] for line in formulas(scene)], mean, atol=0.0051)
    assert_allclose(numbers(scene["text"]), variance, atol=0.0051)


def test_the_poisson_score_is_written_out():
    magnitude, stations = datasets.columns("quakes").values()
    fit = sm.GLM(stations, sm.add_constant(magnitude), family=sm.families.Poisson()).fit()
    score, mean = formulas(explore.three_noises(model="Poisson: the count", magnitude=4.5).scene())
    assert_allclose(numbers(score), [*fit.params, 4.5, fit.params @ [1, 4.5]], atol=0.0051)
    assert numbers(mean) == [round(fit.predict([1, 4.5])[0], 1)]


def test_the_squared_terms_are_those_of_the_two_fitted_bells():
    scene = explore.class_clouds(width=0.6, height=1.2, n=30).scene()
    clouds = [points(scene, 0, look | {"size": 4.5}) for look in style.CLASSES[:2]]
    first, second = (stats.multivariate_normal(cloud.mean(axis=0), np.cov(cloud.T, ddof=0)) for cloud in clouds)
    f, g = np.random.default_rng(0).normal(size=(2, 20))
    log_odds = second.logpdf(np.column_stack([f, g])) - first.logpdf(np.column_stack([f, g]))
    fit = sm.OLS(log_odds, np.column_stack([f**2, f * g, g**2, f, g, f**0])).fit()
    assert_allclose(numbers(formulas(scene)[1]), fit.params[:3], atol=0.007)


def test_two_bells_with_one_center_cross_where_the_exercise_says():
    crossing = optimize.brentq(lambda x: stats.norm.pdf(x, 0, 1) - stats.norm.pdf(x, 0, 2), 0, 3)
    assert practice.check("same_center", round(crossing, 2)).status == "correct"
