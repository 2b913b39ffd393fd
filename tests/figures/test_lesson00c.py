"""The figures on chance, against mathematics done another way."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sweeping import formulas, marks, points

from lecturelib import datasets, explore
from lecturelib.live import number, style


def areas(scene, panel, color):
    """Of each filled shape, by the shoelace formula."""
    shapes = marks(scene, panel, {"kind": "shapes", "color": color})
    outlines = [outline for mark in shapes for outline in zip(mark["x"], mark["y"], strict=True)]
    return np.array([abs(np.dot(x, np.roll(y, 1)) - np.dot(y, np.roll(x, 1))) / 2 for x, y in outlines])


@pytest.mark.parametrize(("reach", "start", "end"), [(2, 0, 1), (0.5, -0.1, 0.1), (1.3, 2, -0.4), (1, 0.5, 0.5)])
def test_the_strip_has_the_area_of_its_probability(reach, start, end):
    scene = explore.density_area(reach=reach, start=start, end=end).scene()
    tent = stats.triang(0.5, -reach, 2 * reach)
    chance = abs(tent.cdf(end) - tent.cdf(start))
    assert_allclose(areas(scene, 0, "model"), chance, atol=1e-3)
    assert formulas(scene)[2].endswith(f"{chance:.3f}")


def test_the_flagged_blocks_hold_the_counts():
    scene = explore.bayes_counts(spam=2).scene()
    assert_allclose([areas(scene, 0, color)[-1] for color in ("class-1", "class-0")], [180, 490])
    assert formulas(scene)[2] == "180 / (180 + 490) ≈ 0.27"


def test_the_beam_balances_and_the_squares_average_to_the_variance():
    scene = explore.balance_point(first=1, second=6, third=10).scene()
    prize = stats.rv_discrete(values=([1, 6, 10], [0.5, 0.25, 0.25]))
    assert_allclose(points(scene, 1, style.TARGET)[:, 0], prize.mean())
    assert_allclose(areas(scene, 1, "loss") @ prize.pk, prize.var())
    assert formulas(scene)[2].endswith(number(prize.var()))


@pytest.mark.parametrize(("v", "w"), [(7, 4), (7, 0), (0, 6), (3, 4)])
def test_the_signed_rectangles_average_to_the_covariance(v, w):
    scene = explore.covariance_rectangles(v=v, w=w).scene()
    pairs = points(scene, 0, style.DATA).T
    signed = areas(scene, 0, "class-1").sum() - areas(scene, 0, "class-0").sum()
    assert_allclose(signed / 4, np.cov(pairs, ddof=0)[0, 1], atol=1e-6)
    assert f"correlation {number(stats.pearsonr(*pairs).statistic)}" in scene["text"]


def test_the_sheared_ring_is_two_standard_deviations_out():
    scene = explore.sheared_noise(shared=-2, own=1).scene()
    ring = points(scene, 1, style.TARGET)
    assert_allclose(np.sum(ring @ np.linalg.inv([[1, -2], [-2, 5]]) * ring, axis=1), 4, atol=1e-2)
    assert formulas(scene)[1:] == ["Var(w₂) = (−2.0)² + 1.0² = 5.00", "Cov(w₁, w₂) = 1 × (−2.0) + 0 × 1.0 = −2.00"]


@pytest.mark.parametrize("n", [4, 25])
def test_the_bars_are_those_of_simulated_means(n):
    price = datasets.columns("houses")["price"]
    means = np.random.default_rng(0).choice(price, (100_000, n)).mean(axis=1)
    counts, _ = np.histogram((means - price.mean()) / price.std() * np.sqrt(n), np.linspace(-4, 4, 33))
    assert_allclose(areas(explore.bell_from_sums(n=n).scene(), 0, "model"), counts / len(means), atol=0.004)
