import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecturelib import numerics

X, y = numerics.add_intercept([1, 2, 3]), np.array([1, 4, 5])
BEST = [-2 / 3, 2]


def run(start=(0, 0), **settings):
    return numerics.descend(numerics.mse_gradient, start, X, y, **settings)


def test_path_follows_the_closed_form():
    shrink = np.eye(2) - 0.1 * 2 / 3 * X.T @ X
    expected = [BEST - np.linalg.matrix_power(shrink, t) @ BEST for t in range(21)]
    assert_allclose(run(eta=0.1, steps=20).path, expected, atol=1e-12)


def test_the_limit_divides_convergence_from_divergence():
    assert run(eta=0.1802, steps=40_000, tolerance=1e-6).status == "converged"
    assert run(eta=0.1804, steps=40_000, tolerance=1e-6).status == "diverged"


@pytest.mark.parametrize("eta", [0.5, 10, 1e100, 1e308])
@pytest.mark.parametrize("batch_size", [None, 1])
def test_divergence_is_said_in_words(eta, batch_size):
    descent = run(eta=eta, steps=5000, batch_size=batch_size)
    assert np.isfinite(descent.path).all()
    assert "diverged" in repr(descent) and "Lower eta" in repr(descent)


@pytest.mark.parametrize("batch_size", [1, 2, 3])
def test_small_batches_hover_and_decay_settles_them(batch_size):
    def miss(**settings):
        return np.abs(run(eta=0.05, steps=12_000, batch_size=batch_size, **settings).path[-50:] - BEST).max()

    assert miss(decay=0.003) < 0.02
    assert (miss() > 0.05) == (batch_size < 3)


def test_each_pass_visits_every_row_once():
    seen = []
    numerics.descend(lambda t, X, y: seen.append(y) or 0 * t, [0, 0], X, y, eta=1, steps=6, batch_size=1)
    assert [sorted(rows) for rows in np.reshape(seen[1:], (2, 3))] == [[1, 4, 5]] * 2


def test_a_start_at_the_minimum_is_not_called_divergent():
    assert run(BEST, eta=0.01, steps=100, batch_size=1).status == "stopped"
