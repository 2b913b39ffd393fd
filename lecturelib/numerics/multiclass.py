"""Softmax regression: P(y = k | x) ∝ exp(θₖᵀx), with the θₖ as the columns of Θ."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.arrays import Array, Indices

from . import _checks as check
from ._newton import ScoreLoss, minimize


def softmax(Z: ArrayLike) -> Array:
    """exp(zₖ) / Σⱼ exp(zⱼ) along the last axis, for scores of any size.

    Parameters
    ----------
    Z : (K,) or (N, K)

    Examples
    --------
    >>> softmax([1000, 1000, -1000]).tolist()
    [0.5, 0.5, 0.0]
    """
    Z = check.numbers("Z", Z)
    if Z.ndim == 0:
        raise ValueError("Z is a single number. Give one score for each class.")
    E = np.exp(Z - Z.max(axis=-1, keepdims=True))  # A shift changes nothing, and this one prevents overflow.
    return np.asarray(E / E.sum(axis=-1, keepdims=True))


def softmax_loss(Theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """The mean cross-entropy, −(1/N) Σ ln P(yᵢ | xᵢ).

    Parameters
    ----------
    Theta : (d, K)
    X : (N, d)
    y : (N,), labels 0..K−1

    Examples
    --------
    >>> round(softmax_loss([[0, 0, 0]], [[1]], [2]), 4)  # ln 3
    1.0986
    """
    X, y = check.examples(X, y)
    Theta = check.weights("Theta", Theta, X, ndim=2)
    return _loss(X @ Theta, check.classes(y, Theta.shape[1]))


def softmax_gradient(Theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """The gradient of the mean cross-entropy, (1/N) Xᵀ(Ŷ − Y), where Y holds the labels one-hot.

    Parameters
    ----------
    Theta : (d, K)
    X : (N, d)
    y : (N,), labels 0..K−1

    Returns
    -------
    (d, K)

    Examples
    --------
    >>> softmax_gradient([[0, 0]], [[2]], [1]).tolist()
    [[1.0, -1.0]]
    """
    X, y = check.examples(X, y)
    Theta = check.weights("Theta", Theta, X, ndim=2)
    Y = np.eye(Theta.shape[1])[check.classes(y, Theta.shape[1])]
    return np.asarray(X.T @ (softmax(X @ Theta) - Y) / len(y))


def fit_softmax(X: ArrayLike, y: ArrayLike, lam: float = 0.0, *, free_intercept: bool = False) -> Array:
    """The Θ that minimizes the mean cross-entropy + λ‖Θ‖², by Newton's method. X needs no scaling.

    Parameters
    ----------
    X : (N, d)
    y : (N,), labels 0..K−1
    lam : λ, 0 or more
    free_intercept : leave row 0 of Θ out of the penalty; column 0 of X must then be constant

    Returns
    -------
    (d, K), each row summing to zero

    Raises
    ------
    SeparableError
        If λ = 0 and no finite optimum exists. One separable class is enough.

    Examples
    --------
    >>> softmax(fit_softmax([[1]] * 4, [0, 0, 1, 2])).round(4).tolist()
    [[0.5, 0.25, 0.25]]
    """
    X, y = check.examples(X, y)
    check.several_classes(y)
    labels = check.classes(y)
    penalty = check.scalar("lam", lam) * check.penalized(X, free_intercept)
    K, rows = int(labels.max()) + 1, np.arange(len(y))
    # Only K − 1 groups of weights are free: Θ = BC, where C's rows are orthonormal and each sums to zero.
    C = np.linalg.svd(np.ones((1, K)))[2][1:]

    def derivatives(S: Array) -> tuple[Array, Callable[[int, int], Array]]:
        # Leaving out the true class keeps tiny probabilities from being lost beside a 1.
        P = softmax(S @ C)
        P[rows, labels] = 0
        own, miss = C.T[labels], P.sum(axis=1)
        rivals = P @ C.T
        slopes = rivals - miss[:, None] * own

        def curvature(j: int, k: int) -> Array:
            moment = P @ (C[j] * C[k]) - rivals[:, j] * own[:, k] - slopes[:, k] * own[:, j]
            return np.asarray(moment - slopes[:, j] * slopes[:, k])

        return slopes, curvature

    loss = ScoreLoss(K - 1, lambda S: _loss(S @ C, labels), derivatives, lambda S: _leads(S @ C, labels))
    return np.asarray(minimize(loss, X, penalty) @ C)


def _leads(Z: Array, labels: Indices) -> Array:
    """The true class's score minus each class's."""
    return np.asarray(np.take_along_axis(Z, labels[:, None], axis=1) - Z)


def _loss(Z: Array, labels: Indices) -> float:
    """The mean of ln Σₖ exp(zₖ − z_true)."""
    return float(np.mean(np.logaddexp.reduce(-_leads(Z, labels), axis=1)))
