"""Every kind of drill, over hundreds of seeds, against scikit-learn, SciPy and finite differences."""

import hashlib
from types import SimpleNamespace

import numpy as np
import pytest
from latex2mathml.converter import convert
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.linear_model import Ridge

from lecturelib import practice


def slope(f, at):
    return np.array([(f(at + step) - f(at - step)) / 2e-6 for step in 1e-6 * np.eye(len(at))])


def line_mse(theta, g):
    return np.mean((theta[0] + theta[1] * g.x - g.y) ** 2)


def rate_limit(g):
    X = np.column_stack([np.ones(len(g.x)), g.x])
    return len(X) / np.linalg.norm(X, 2) ** 2


def prior_lambda(g):
    """The λ at which ridge agrees with the posterior mean of a constant, when every y is 1."""
    posterior_mean = (g.N / g.sigma**2) / (g.N / g.sigma**2 + 1 / g.tau**2)
    return 1 / posterior_mean - 1


INDEPENDENT = {
    "line_error": lambda g: line_mse(g.theta, g),
    "pair_error": lambda g: metrics.mean_squared_error(g.y, g.y_hat),
    "two_by_two": lambda g: np.polyfit(g.x, g.y, 1)[::-1],
    "projection": lambda g: g.X @ np.linalg.lstsq(g.X, g.y)[0],
    "pseudo_inverse": lambda g: np.linalg.pinv(g.A) @ g.b,
    "descent_step": lambda g: g.theta - g.eta * slope(lambda theta: line_mse(theta, g), g.theta),
    "rate_limit": rate_limit,
    "noise_variance": lambda g: stats.norm.fit(g.residuals, floc=0)[1] ** 2,
    "capm": lambda g: np.polyval(np.polyfit([0, 1], [g.free, g.market], 1), g.beta),
    "ridge_by_hand": lambda g: Ridge(len(g.x) * float(g.lam), fit_intercept=False).fit(g.x[:, None], g.y).coef_,
    "prior_lambda": prior_lambda,
    "odds": lambda g: special.expit(g.theta @ [1, g.x]),
    "divergence": lambda g: np.array([stats.entropy(g.p, base=2), 0]) + stats.entropy(g.p, g.q, base=2),
    "logistic_step": lambda g: g.theta + g.eta * slope(lambda t: special.log_expit((2 * g.y - 1) * t @ g.x), g.theta),
    "boundary": lambda g: optimize.fsolve(
        lambda ab: [g.theta @ [1, x, ab[0] + ab[1] * x] for x in (0, 1)], [1, 1], full_output=True
    )[0],
    "precision_and_recall": lambda g: metrics.precision_recall_fscore_support(g.y, g.p > g.h, average="binary")[:2],
    "softmax_by_hand": lambda g: slope(lambda z: -special.log_softmax(z)[int(g.y)], g.z),
}


@pytest.mark.parametrize("kind", practice.drills())
def test_answers_agree_and_no_problem_is_degenerate(kind):
    problems = [practice.problem(kind, seed) for seed in range(300)]
    for problem in problems:
        given = SimpleNamespace(**{name: np.array(value, dtype=float) for name, value in problem.given.items()})
        want = np.ravel(INDEPENDENT[kind](given))
        np.testing.assert_allclose(np.array(problem.answer, dtype=float).ravel(), want, atol=1e-6)
        assert problem.check(want.round(problem.numbers.decimals)).status == "correct", problem
        assert problem.check(str(problem.numbers)).status == "correct", problem
        assert problem.check(want + 0.5).status == "wrong"
        assert 1e-3 < np.abs(want).max() < 200, problem
        assert len(problem.steps) >= 2
    assert len({problem.question for problem in problems}) >= 60


@pytest.mark.parametrize("kind", practice.drills())
def test_the_mathematics_is_well_formed(kind):
    for seed in range(20):
        problem = practice.problem(kind, seed)
        for text in (problem.question, *problem.steps):
            pieces = text.split("$")
            assert len(pieces) % 2, text
            assert "\\" not in "".join(pieces[::2]) + "".join(map(convert, pieces[1::2])), text


def test_a_seed_always_gives_the_same_problem():
    """Teachers reprint keys from a seed, so these numbers must hold in every release and on every Python."""
    answers = [str(practice.problem(kind, seed).numbers) for kind in INDEPENDENT for seed in (0, 1, 2)]
    assert hashlib.sha256(repr(answers).encode()).hexdigest()[:12] == "a107e2c4f40b"


def test_a_review_goes_through_every_kind():
    review, titles = practice.review(seed=3), set()
    for _ in practice.drills():
        titles.add(repr(review).split("**")[1])
        review.next()
    assert titles == set(practice.drills().values())
