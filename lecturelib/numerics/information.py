"""Entropy, cross-entropy and KL divergence, in nats. Divide by ln 2 for bits."""

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.arrays import Array

from . import _checks as check


def _surprise(p: Array, q: Array) -> float:
    """−Σ p ln q. An outcome that never happens costs nothing, and one that q rules out costs ∞."""
    happens = p > 0
    with np.errstate(divide="ignore"):
        return float(0.0 - np.sum(p[happens] * np.log(q[happens])))


def entropy(p: ArrayLike) -> float:
    """ℍ(p) = −Σ pₖ ln pₖ.

    Parameters
    ----------
    p : (K,), summing to 1

    Examples
    --------
    >>> round(entropy([0.5, 0.5]), 4)
    0.6931
    """
    p = check.distribution("p", p)
    return _surprise(p, p)


def cross_entropy(p: ArrayLike, q: ArrayLike) -> float:
    """ℍ(p, q) = −Σ pₖ ln qₖ.

    Parameters
    ----------
    p, q : (K,), the truth and the model, each summing to 1

    Examples
    --------
    >>> round(cross_entropy([1, 0], [0.6, 0.4]), 4)
    0.5108
    """
    p, q = check.distribution("p", p), check.distribution("q", q)
    check.same_shape("p", p, "q", q)
    return _surprise(p, q)


def kl_divergence(p: ArrayLike, q: ArrayLike) -> float:
    """KL(p‖q) = Σ pₖ ln(pₖ/qₖ) = ℍ(p, q) − ℍ(p).

    Parameters
    ----------
    p, q : (K,), each summing to 1

    Examples
    --------
    >>> round(kl_divergence([0.5, 0.5], [0.9, 0.1]), 4)
    0.5108
    """
    return max(cross_entropy(p, q) - entropy(p), 0.0)  # Rounding can leave the difference a hair below 0.


def binary_cross_entropy(y: ArrayLike, p: ArrayLike) -> float:
    """−(1/N) Σ [yᵢ ln pᵢ + (1 − yᵢ) ln(1 − pᵢ)].

    Parameters
    ----------
    y : (N,), labels 0 and 1
    p : (N,), each example's predicted probability of label 1

    Examples
    --------
    >>> round(binary_cross_entropy([1], [0.3]), 4)
    1.204
    """
    y, p = check.binary("y", check.vector("y", y)), check.probabilities("p", p)
    check.same_shape("y", y, "p", p)
    return (_surprise(y, p) + _surprise(1 - y, 1 - p)) / len(y)
