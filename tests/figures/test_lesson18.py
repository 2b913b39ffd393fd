"""Lesson 18's figures and answers, against statsmodels and SciPy."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from sweeping import formulas, marks, points

from lecturelib import explore, practice
from lecturelib.lessons.examples import some_houses
from lecturelib.live import style


def numbers(line):
    return [float(found.replace(",", "")) for found in re.findall(r"-?\d[\d,]*\.?\d*", line.replace("−", "-"))]


@pytest.mark.parametrize("noise", [(0, 1, 0), (1.5, -0.3, 0.4), (-1, -1.5, 1.2)])
def test_the_residual_stays_on_its_line(noise):
    scene = explore.residual_direction(noise_1=noise[0], noise_2=noise[1], noise_3=noise[2]).scene()
    x, heights = points(scene, 0, style.DATA).T
    assert_allclose(heights, noise, atol=1e-4)
    fit = sm.OLS(2 * x - 1 + heights, sm.add_constant(x)).fit()
    drawn = marks(scene, 0, style.line("loss", 3))[-1]["y"]
    assert_allclose(np.diff(drawn).ravel(), fit.resid, atol=1e-3)
    tips = {mark["color"]: np.array([mark["x"][1], mark["y"][1]]) for mark in marks(scene, 1, {"kind": "arrow"})}
    assert_allclose(tips["model"] + tips["loss"], tips["data"], atol=1e-3)
    assert_allclose(tips["loss"], [0, np.sign(fit.resid[1]) * fit.ssr**0.5 * np.cos(np.radians(22))], atol=1e-3)
    _, multiple, split = formulas(scene)
    assert numbers(multiple)[0] == pytest.approx(fit.resid[1] / 2, abs=0.006)
    whole = np.dot(noise, noise)
    assert_allclose(numbers(split), [whole - fit.ssr, fit.ssr, whole], atol=0.006)


@pytest.mark.parametrize(("center", "gap"), [(2, 1), (0, 2), (-1, 0.8)])
def test_the_cloud_has_the_covariance_that_it_states(center, gap):
    scene = explore.refit_cloud(refits=400, center=center, gap=gap).scene()
    x, y = points(scene, 0, style.DATA).T
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    errors = points(scene, 1, {"kind": "dots", "size": 3.5})
    assert_allclose(errors[-1], fit.params - [-1, 2], atol=1e-3)
    entries = ([0, 1, 0], [0, 1, 1])
    seen, said = np.transpose([numbers(line) for line in formulas(scene)])
    assert_allclose(seen, (errors.T @ errors / 400)[entries], atol=0.006)
    assert_allclose(said, fit.normalized_cov_params[entries], atol=0.006)
    assert_allclose(seen, said, rtol=0.15, atol=0.03)
    ring = points(scene, 1, style.RIVAL)
    levels = np.sum(ring @ np.linalg.inv(fit.normalized_cov_params) * ring, axis=1)
    assert_allclose(levels, stats.chi2.ppf(0.95, 2), rtol=0.01)


def test_r_squared_is_written_with_its_two_sums():
    x, y = some_houses()
    fit = sm.OLS(y[::2], sm.add_constant(x[::2])).fit()
    _, rss, tss, r_squared = numbers(formulas(explore.noise_columns().scene())[1])
    assert (rss, tss, r_squared) == (round(fit.ssr), round(fit.centered_tss), round(fit.rsquared, 3))


def test_the_newest_interval_is_written_out():
    scene = explore.interval_coverage(samples=7, n=9).scene()
    x, y = points(scene, 0, style.DATA | {"size": 5}).T
    assert_allclose(numbers(formulas(scene)[1]), sm.OLS(y, sm.add_constant(x)).fit().conf_int()[1], atol=0.06)


def test_the_left_out_miss_is_written_out():
    scene = explore.leverage_band(area=4.5, price=100).scene()
    x, y = points(scene, 0, style.DATA | {"size": 6}).T
    influence = sm.OLS(y, sm.add_constant(x)).fit().get_influence()
    residual, _, leverage, miss = numbers(formulas(scene)[1])
    assert residual == pytest.approx(influence.resid[-1], abs=0.06)
    assert leverage == pytest.approx(influence.hat_matrix_diag[-1], abs=0.0006)
    assert miss == pytest.approx(y[-1] - np.polyval(np.polyfit(x[:-1], y[:-1], 1), x[-1]), abs=0.51)


def test_answers_built_on_statsmodels_and_scipy_pass():
    def level(X, multiplier):
        return 2 * stats.t.sf(multiplier, len(X) - X.shape[1])

    def for_a_weight(X, y, j, multiplier):
        return tuple(sm.OLS(y, X).fit().conf_int(level(X, multiplier))[j])

    def for_an_example(X, y, x, multiplier):
        return list(sm.OLS(y, X).fit().get_prediction(x).conf_int(obs=True, alpha=level(X, multiplier))[0])

    def by_correlation(x, y, shuffled):
        return np.mean([abs(stats.pearsonr(x, row)[0]) >= abs(stats.pearsonr(x, y)[0]) for row in shuffled])

    assert practice.check("confidence_interval", for_a_weight).status == "correct"
    assert practice.check("prediction_interval", for_an_example).status == "correct"
    assert practice.check("shuffle_p_value", by_correlation).status == "correct"
    assert practice.check("slope_interval", list(stats.t.interval(0.95, 5, 8, 2))).status == "correct"
