"""The tables in data/ and the points made from a formula. data/README.md gives origins and units."""

from functools import cache
from importlib.resources import files

import numpy as np
import pandas as pd

from lecturelib._names import look_up
from lecturelib._types import Array


@cache
def _read(name: str) -> pd.DataFrame:
    folder = files("lecturelib.data")
    tables = {file.name[:-4]: file for file in sorted(folder.iterdir(), key=str) if file.name.endswith(".csv")}
    with look_up("table", name, tables).open("rb") as stream:
        return pd.read_csv(stream)


def load(name: str) -> pd.DataFrame:
    """A fresh copy of a bundled table.

    Examples
    --------
    >>> load("houses").shape
    (2930, 5)
    """
    return _read(name).copy()


def noisy_sine(n: int, *, noise: float = 0.3, seed: int = 0) -> tuple[Array, Array]:
    """Simulated data: n evenly spaced x from 0 to 1, and y = sin 2πx + Gaussian noise.

    Examples
    --------
    >>> x, y = noisy_sine(5, noise=0)
    >>> float(x[1]), float(y[1])
    (0.25, 1.0)
    """
    if n < 1 or not noise >= 0:
        raise ValueError(f"n must be 1 or more and noise 0 or more, not n={n} and noise={noise}.")
    x = np.linspace(0, 1, n)
    return x, np.sin(2 * np.pi * x) + noise * np.random.default_rng(seed).standard_normal(n)


def bishop_points() -> tuple[Array, Array]:
    """Bishop's ten simulated points on sin 2πx, recovered from the degree-9 polynomial through them.

    Examples
    --------
    >>> float(bishop_points()[1][0])
    0.35
    """
    x = np.linspace(0, 1, 10)
    return x, np.polynomial.polynomial.polyval(x, _read("lecture_coefficients")["none"].to_numpy())
