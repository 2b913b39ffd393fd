"""The figures on maximum likelihood, against SciPy's densities."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sweeping import formulas, points

from lecturelib import explore
from lecturelib.live import number, style

X, Y = np.array([1, 2, 3]), np.array([1, 4, 5])


def test_the_product_of_bells_peaks_where_the_sum_of_squares_is_least():
    scene = explore.bells_to_squares().scene()
    slopes, product = points(scene, 0, style.line("loss", 3)).T
    _, total = points(scene, 1, style.line("loss", 3)).T
    logs = stats.norm.logpdf(Y, -2 / 3 + np.outer(slopes, X)) - stats.norm.logpdf(0)
    assert_allclose(product, np.exp(logs.sum(axis=1)), atol=1e-3)
    assert_allclose(total, -logs.sum(axis=1), atol=1e-2)
    assert_allclose(slopes[[product.argmax(), total.argmin()]], np.polyfit(X, Y, 1)[0], atol=0.01)


def test_the_product_and_the_sum_are_written_out():
    assert formulas(explore.bells_to_squares(slope=2).scene()) == [
        "product: 0.95 × 0.80 × 0.95 ≈ 0.717",
        "−ln: 0.06 + 0.22 + 0.06 ≈ 0.33",
    ]


@pytest.mark.parametrize(("slope", "sigma"), [(1.5, 0.9), (2, 0.47), (3, 0.25)])
def test_the_bells_formulas_end_in_the_likelihood_and_its_logarithm(slope, sigma):
    product, logarithm = formulas(explore.likelihood_bells(slope=slope, sigma=sigma).scene())
    total = stats.norm.logpdf(Y, -2 / 3 + slope * X, sigma).sum()
    assert product.endswith(number(np.exp(total), 3)) and logarithm.endswith(number(total))


@pytest.mark.parametrize("price", [0, 240, 500])
def test_the_odd_houses_losses_are_minus_the_log_densities(price):
    scene = explore.noise_models(price=price).scene()
    noises = {"model": stats.norm(), "rival": stats.laplace(scale=0.5**0.5)}
    for line, (color, noise) in zip(formulas(scene), noises.items(), strict=True):
        ((miss, _),) = points(scene, 1, style.dots(color, 8))
        assert number(miss) in line and line.endswith(number(-noise.logpdf(miss), 1))


def test_a_house_on_the_laplace_line_is_given_no_steepness():
    assert "passes right through it" in explore.noise_models(price=265).text
