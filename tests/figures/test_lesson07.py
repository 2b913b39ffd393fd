"""Lesson 07's figures, against numpy's own polynomial fits and a search along the drawn wave."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sweeping import formulas, points

from lecturelib import datasets, explore
from lecturelib.live import style

YEAR, CO2 = datasets.columns("co2").values()


@pytest.mark.parametrize(("years", "sign"), [(15, "+"), (2, "−")])
def test_the_forecast_is_written_in_years_since_1958(years, sign):
    inside = years > YEAR - 1958
    slope, start = np.polyfit(YEAR[inside] - 1958, CO2[inside], 1)
    written = formulas(explore.co2_trend(years=years).scene())[1]
    assert written == f"{start:.1f} {sign} {abs(slope):.3f} × 43.5 ≈ {start + slope * 43.5:.1f}"


@pytest.mark.parametrize(("a", "b"), [(1, 1), (2.55, -1.05), (-2, -0.5), (-1, 3)])
def test_the_wave_peaks_where_its_formula_says(a, b):
    scene = explore.season_wave(a=a, b=b).scene()
    grid = np.linspace(0, 1, 10_001)
    wave = a * np.sin(2 * np.pi * grid) + b * np.cos(2 * np.pi * grid)
    assert formulas(scene)[1] == f"≈ {wave.max():.2f} cos 2π(t − {grid[wave.argmax()]:.2f})"
    across, up = points(scene, 0, style.MODEL).T
    assert_allclose(up, np.interp(across, grid, wave), atol=5e-3)


def test_the_dots_are_what_a_parabola_leaves_and_the_preset_is_their_best_wave():
    live = explore.season_wave(a=2.55, b=-1.05)
    season, residuals = points(live.scene(), 0, style.CROWD).T
    assert_allclose(residuals, CO2 - np.polynomial.Polynomial.fit(YEAR, CO2, 2)(YEAR), atol=5e-3)
    columns = np.column_stack([np.sin(2 * np.pi * season), np.cos(2 * np.pi * season)])
    assert_allclose(np.linalg.pinv(columns) @ residuals, [2.55, -1.05], atol=0.025)
    assert "RMSE of 0.92" in live.text


def test_the_capm_formula_holds_the_present_numbers():
    assert formulas(explore.capm_line(beta=0.6, risk_free=2, market=8).scene())[1] == "2 + 0.6 × (8 − 2) = 5.6%"
