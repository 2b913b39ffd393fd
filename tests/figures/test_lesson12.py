"""What the figures of cross-entropy draw and write, against mathematics done another way."""

import numpy as np
import pytest
from scipy import special, stats
from sweeping import formulas, marks, points

from lecturelib import explore
from lecturelib.lessons.lesson12_cross_entropy.figures import ON_FLOOR, SKIES


def results(scene):
    return [float(line.split()[-1].replace("−", "-")) for line in formulas(scene) if line[-1].isdigit()]


def bar(scene, color):
    (corners,) = marks(scene, 1, {"kind": "shapes", "color": color})[-1]["y"]
    return corners[2]


@pytest.mark.parametrize(("truth", "forecast"), [(0.5, 0.8), (0.3, 0.9), (0.7, 0.1), (0.45, 0.45)])
def test_each_term_of_kl_stands_on_a_floor_and_the_floors_cancel(truth, forecast):
    scene = explore.kl_floor(truth=truth, forecast=forecast).scene()
    p, q = np.array([truth, 1 - truth]), np.array([forecast, 1 - forecast])
    bars = np.array([bar(scene, color) for color in ("class-1", "class-0", "loss")])
    floors = points(scene, 1, ON_FLOOR)[:, 1]
    assert bars == pytest.approx([*special.rel_entr(p, q), stats.entropy(p, q)], abs=1e-3)
    assert floors == pytest.approx([*(p - q), 0], abs=1e-3)
    assert (bars >= floors - 1e-3).all()
    dots = np.vstack([points(scene, 0, look) for look in SKIES.values()])
    assert p @ dots == pytest.approx([1, stats.entropy(p, q)], abs=1e-3)
    assert results(scene) == pytest.approx([stats.entropy(p, q), 0], abs=0.0051)


def test_the_cost_of_a_forecast_is_its_cross_entropy():
    scene = explore.match_distribution(sun=3, cloud=5, rain=1, snow=7).scene()
    cost = -special.xlogy(np.array([4, 2, 1, 1]) / 8, np.array([3, 5, 1, 7]) / 16).sum()
    assert results(scene) == pytest.approx([cost], abs=0.00051)


@pytest.mark.parametrize(("z", "label"), [(-6, 1), (0.7, 1), (2, 0)])
def test_the_pushes_are_the_sizes_of_the_slopes(z, label):
    q = special.expit([z - 1e-5, z + 1e-5])
    slopes = np.diff([-stats.bernoulli.logpmf(label, q), (q - label) ** 2]).ravel() / 2e-5
    assert results(explore.loss_shapes(z=z, label=label).scene()) == pytest.approx(np.abs(slopes), abs=0.00051)
