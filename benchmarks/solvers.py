"""Time, memory and agreement of the solvers, beside scikit-learn and statsmodels.

python benchmarks/solvers.py [CSV]        CSV: one more table to fit, with its two-class label last or as text
"""

import sys
import time
import tracemalloc

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

from lecturelib import datasets, numerics

LAM = 0.001


def weights(model):
    return np.vstack([np.atleast_1d(model.intercept_), np.atleast_2d(model.coef_).T]).squeeze()


def digits(ours, theirs):
    return -np.log10(max(np.abs(ours / theirs - 1).max(), 1e-16))


def fastest(solve):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        result = solve()
        times.append(time.perf_counter() - start)
    return min(times), result


def speed(n):
    rng = np.random.default_rng(0)
    scales = np.geomspace(0.1, 100, 19)
    raw = (rng.standard_normal((n, 19)) + rng.standard_normal((n, 1)) + 2) * scales  # correlated, offset, unscaled
    X, z = numerics.add_intercept(raw), (raw / scales - 2) @ rng.uniform(-0.5, 0.5, 19)
    y, label = z + rng.standard_normal(n), z > rng.logistic(size=n)
    newton = LogisticRegression(C=1 / (2 * n * LAM), solver="newton-cholesky", tol=1e-10)
    for ours, arguments, options, model, target in [
        (numerics.least_squares, (), {}, LinearRegression(), y),
        (numerics.ridge, (LAM,), {"free_intercept": True}, Ridge(n * LAM), y),
        (numerics.fit_logistic, (LAM,), {"free_intercept": True}, newton, label),
    ]:
        mine, theta = fastest(lambda: ours(X, target, *arguments, **options))  # noqa: B023
        theirs, fitted = fastest(lambda: model.fit(raw, target))  # noqa: B023
        tracemalloc.start()
        ours(X, target, *arguments, **options)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(
            f"{ours.__name__:14}{n:10,} rows{mine:7.3f} s against{theirs:7.3f} s ({mine / theirs:.2f} ×)"
            f"{peak:6.0f} MB{digits(theta, weights(fitted)):6.1f} digits"
        )


def agreement(name, raw, y, lam):
    X, binary = numerics.add_intercept(raw), y.max() == 1
    theta = (numerics.fit_logistic if binary else numerics.fit_softmax)(X, y, lam, free_intercept=True)
    C = 1 / (2 * len(y) * lam) if lam else np.inf
    peers = {"scikit-learn": weights(LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(raw, y))}
    if not binary:  # Only differences between classes are determined.
        theta, peers["scikit-learn"] = (Theta[:, 1:] - Theta[:, :1] for Theta in (theta, peers["scikit-learn"]))
    if not lam:
        peers["statsmodels"] = sm.MNLogit(y, X).fit(disp=False, tol=1e-12).params.squeeze()
    said = ", ".join(f"{digits(theta, theirs):.1f} digits of {peer}" for peer, theirs in peers.items())
    print(f"{name}, λ = {lam}: {said}" + (f"; θ = {theta.round(6)}" if theta.shape == (3,) else ""))


def main(paths):
    speed(100_000)
    speed(1_000_000)
    tables = {name: datasets.load(name).dropna() for name in ("adults", "tumors", "spam", "penguins")}
    tables["tumors"] = tables["tumors"].drop(columns="id")
    tables["penguins"] = tables["penguins"][["bill_length_mm", "body_mass_g", "species"]]
    for name, table in (tables | {path: datasets.read_table(path) for path in paths}).items():
        target = [table.columns[-1], *table.select_dtypes(exclude="number")][-1]
        y = np.unique(table[target], return_inverse=True)[1]
        for lam in (0, LAM):
            agreement(name, table.drop(columns=target).to_numpy(dtype=float), y, lam)


if __name__ == "__main__":
    main(sys.argv[1:])
