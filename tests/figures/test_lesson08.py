"""Lesson 08's figures, against Lagrange's interpolation and numpy's own polynomial fits."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import BarycentricInterpolator
from sweeping import formulas, points

from lecturelib import datasets, explore
from lecturelib.live import style


def test_the_written_polynomial_is_the_fitted_one():
    x, y = datasets.noisy_sine(10, seed=6)
    third, second, first, constant = np.polyfit(x, y, 3)
    written = f"ŷ = {constant:.1f} + {first:.1f}x − {-second:.1f}x² + {third:.1f}x³"
    assert formulas(explore.polynomial_degree(degree=3).scene()) == [written]
    assert formulas(explore.polynomial_degree(degree=6).scene())[0].endswith(f"{abs(np.polyfit(x, y, 6)[0]):,.1f}x⁶")


@pytest.mark.parametrize("degree", [1, 3, 6, 9])
def test_the_nudged_fit_is_numpys_and_moves_as_far_as_is_written(degree):
    scene = explore.one_nudge(nudge=-0.4, degree=degree).scene()
    grid, curve = points(scene, 0, style.MODEL).T
    x, y = datasets.noisy_sine(10, noise=0)
    before, after = (np.polyval(np.polyfit(x, v, degree), grid) for v in (y, y - 0.4 * np.eye(10)[4]))
    assert_allclose(curve, after, atol=0.01)
    assert float(formulas(scene)[0].split()[-1]) == pytest.approx(np.abs(after - before).max(), abs=0.006)


def test_degree_nine_magnifies_a_nudge_by_the_height_of_lagranges_polynomial():
    lagrange = BarycentricInterpolator(np.linspace(0, 1, 10), np.eye(10)[4])
    height = np.abs(lagrange(np.linspace(0, 1, 2001))).max()
    written = formulas(explore.one_nudge(degree=9).scene())[0].removeprefix("largest change: ")
    assert float(written.split()[0]) == pytest.approx(height, abs=0.01)


@pytest.mark.parametrize("cross", [False, True])
def test_what_area_adds_is_the_rise_of_each_slice(cross):
    scene = explore.polynomial_surface(cross=cross).scene()
    written = [float(line.split()[-1]) for line in formulas(scene)[1:]]
    slices = [points(scene, 1, {"color": "model", "width": 2.2}, which) for which in range(3)]
    assert_allclose(written, [np.ptp(np.interp([1, 2], *each.T)) for each in slices], atol=0.6)
    assert len(set(written)) == (3 if cross else 1)
