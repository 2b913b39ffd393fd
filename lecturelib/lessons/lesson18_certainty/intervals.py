"""Practice for intervals and p-values: working them out, and reading them."""

import itertools

import numpy as np

from lecturelib import numerics
from lecturelib.arrays import Array
from lecturelib.practice import Numbers, Variant, by_hand, exercise
from lecturelib.practice.judge.samples import Sample


def _around(center: float, reach: float) -> list[float]:
    return [center - reach, center + reach]


by_hand(
    "slope_interval",
    Numbers(
        _around(8, 2.57 * 2),
        1,
        {
            "You used 1.96. The noise was estimated from 7 points, so take Student's multiplier.": _around(8, 1.96 * 2),
            "You took the multiplier for N − 1. Two weights were fitted, which leaves N − 2.": _around(8, 2.45 * 2),
            "You took the multiplier for N. Two weights were fitted, which leaves N − 2.": _around(8, 2.36 * 2),
            "That is one standard error each way. Multiply it by the multiplier.": _around(8, 2),
            "You used s. The slope's standard error is s over the root of Σ(x − x̄)².": _around(8, 2.57 * 6),
            "You divided s by Σ(x − x̄)² itself. Divide by its root.": _around(8, 2.57 * 6 / 9),
            "You used the slope's variance. Take its root.": _around(8, 2.57 * 2**2),
            "You divided the RSS by N. With two weights, divide by N − 2.": _around(8, 2.57 * (180 / 7) ** 0.5 / 3),
            "You counted N − 1 degrees of freedom. The intercept is a weight too.": _around(8, 2.45 * 30**0.5 / 3),
        },
    ),
    hints=[
        "You need s, then the slope's standard error, then the multiplier.",
        "There are 7 − 2 = 5 degrees of freedom. They give s² = RSS/5, and they pick the multiplier.",
    ],
    working=(
        r"$s^2 = 180/5 = 36$, so $\text{se} = 6/\sqrt9 = 2$. With 5 degrees of freedom the multiplier is 2.57, "
        r"and $8 \pm 2.57 \times 2$ runs from 2.9 to 13.1."
    ),
)


def _weight_within(X: Array, y: Array, j: int, reach: float) -> list[float]:
    return _around(numerics.least_squares(X, y)[j], reach)


def _error(X: Array, y: Array, j: int) -> float:
    return float(numerics.standard_errors(X, y)[j])


@exercise(
    inputs=lambda s: (s.X, s.y, s.N % len(s.theta), 1 + s.sigma),
    hints=[
        "The interval has a center, and reaches equally far each way.",
        "The center is entry `j` of the weights. The reach is the multiplier times entry `j` of the standard errors.",
    ],
    mistakes=[
        Variant(
            "That is one standard error each way. Multiply it by `multiplier`.",
            lambda X, y, j, m: _weight_within(X, y, j, _error(X, y, j)),
        ),
        Variant(
            "You used 1.96. Use the argument `multiplier`, which is larger when the points are few.",
            lambda X, y, j, m: _weight_within(X, y, j, 1.96 * _error(X, y, j)),
        ),
        Variant(
            "You divided the standard error by √N. It has the number of rows in it already, through XᵀX.",
            lambda X, y, j, m: _weight_within(X, y, j, m * _error(X, y, j) / np.sqrt(len(y))),
        ),
        Variant(
            "The ends have changed places. The low one comes first.",
            lambda X, y, j, m: _weight_within(X, y, j, -m * _error(X, y, j)),
        ),
    ],
    moral="Report the interval, and not only the weight: it shows both how large the effect is and how sure you are.",
)
def confidence_interval(X: Array, y: Array, j: int, multiplier: float) -> Array:
    weight = numerics.least_squares(X, y)[j]
    reach = multiplier * numerics.standard_errors(X, y)[j]
    return np.array([weight - reach, weight + reach])


by_hand(
    "count_p_value",
    Numbers(
        [-2, 0.15],
        2,
        {
            "You counted one side only. A ratio as far above zero is just as surprising.": [-2, 0.05],
            "You counted the positive side only. A ratio as far below zero is just as surprising.": [-2, 0.1],
            "You counted the ratios that are nearer to zero. Count those at least as far from it.": [-2, 0.85],
            "You counted the ratios above −2. Compare sizes, without their signs.": [-2, 0.95],
            "That is the count. Divide it by the 20 simulations.": [-2, 3],
        },
    ),
    hints=["t is the weight over its standard error.", "Drop the signs. What share of the 20 ratios is as large as t?"],
    working=(
        r"$t = -3/1.5 = -2$. The ratios $-2.6$, $2.1$ and $3.0$ are at least that far from zero, so the p-value is "
        r"$3/20 = 0.15$. Chance alone does this too often for us to rule out a weight of zero."
    ),
)


def _slopes(x: Array, targets: Array) -> Array:
    """The least-squares slope for one vector of targets, or for each row of them."""
    centered = x - x.mean()
    return np.asarray(targets @ centered / (centered @ centered))


def _with_shuffles(sample: Sample) -> tuple[Array, Array, Array]:
    """Shuffles that tie with the real slope are left out, since rounding would decide on which side they count."""
    rng = np.random.default_rng(sample.N)
    shuffled = np.array([rng.permutation(sample.y) for _ in range(40)])
    shuffled = np.unique(shuffled, axis=0)
    tied = np.isclose(np.abs(_slopes(sample.x, shuffled)), np.abs(_slopes(sample.x, sample.y)))
    return sample.x, sample.y, shuffled[~tied]


def _as_steep(x: Array, y: Array, shuffled: Array) -> Array:
    return np.asarray(np.abs(_slopes(x, shuffled)) >= np.abs(_slopes(x, y)))


@exercise(
    inputs=_with_shuffles,
    hints=[
        "Fit the real `y` once, and keep its slope. Then fit each row of `shuffled` against the same `x`.",
        "Count the rows for which `abs(slope) >= abs(real)`, and divide by `len(shuffled)`.",
    ],
    mistakes=[
        Variant(
            "You compared the slopes with their signs. A steep slope of either sign counts, so compare their sizes.",
            lambda x, y, shuffled: np.mean(_slopes(x, shuffled) >= _slopes(x, y)),
        ),
        Variant(
            "You counted the rising slopes only. A shuffle that falls as steeply counts too.",
            lambda x, y, shuffled: np.mean(_slopes(x, shuffled) >= np.abs(_slopes(x, y))),
        ),
        Variant(
            "The real slope still has its sign. Take the size of both slopes.",
            lambda x, y, shuffled: np.mean(np.abs(_slopes(x, shuffled)) >= _slopes(x, y)),
        ),
        Variant(
            "You counted the shuffles that are flatter than the real slope. Count those at least as steep.",
            lambda x, y, shuffled: np.mean(~_as_steep(x, y, shuffled)),
        ),
        Variant(
            "That is the count. Divide it by the number of shuffles.",
            lambda x, y, shuffled: np.sum(_as_steep(x, y, shuffled)),
        ),
        Variant(
            "You divided by the number of examples. Divide by the number of shuffles, `len(shuffled)`.",
            lambda x, y, shuffled: np.sum(_as_steep(x, y, shuffled)) / len(y),
        ),
    ],
    moral="If none of 1,000 shuffles is as steep, say that the p-value is below about 0.001, and not that it is 0.",
)
def shuffle_p_value(x: Array, y: Array, shuffled: Array) -> float:
    X = numerics.add_intercept(x)
    real = numerics.least_squares(X, y)[1]
    count = 0
    for targets in shuffled:
        slope = numerics.least_squares(X, targets)[1]
        if abs(slope) >= abs(real):
            count += 1
    return count / len(shuffled)


# For each statement of the exercise: why it is so, and 1 if it follows from the report.
READINGS = {
    "Statement 1 turns the p-value around: it assumes a weight of zero, and gives a chance for the data.": 0,
    "Statement 2 is the definition of the p-value.": 1,
    "Statement 3 is about single students, and the interval is about one weight.": 0,
    "Statement 4 holds, since a 99% interval leaves out zero only when the p-value is below 0.01.": 1,
    "Statement 5 claims a cause, and the students who sleep more may differ in other ways.": 0,
}


def _misreadings() -> dict[str, tuple[int, ...]]:
    """Every wrong list of 0s and 1s, under the reasons for the statements that it gets wrong."""
    found = {}
    for answer in itertools.product((0, 1), repeat=len(READINGS)):
        reasons = [why for (why, right), given in zip(READINGS.items(), answer, strict=True) if given != right]
        if reasons:
            found[" ".join(reasons)] = answer
    return found


by_hand(
    "read_the_report",
    Numbers(list(READINGS.values()), 0, _misreadings()),
    hints=[
        "Of each statement ask: is it about the weight, about the data, or about single students?",
        "A p-value is worked out by supposing that the weight is zero. A 99% interval goes with a p-value of 0.01.",
    ],
    working="Only 2 and 4 follow. " + " ".join(READINGS),
)


def _band(X: Array, y: Array, x: Array, multiplier: float, multiple: float) -> list[float]:
    """An interval about the prediction at x, for a miss whose variance is `multiple` times s²."""
    theta = numerics.least_squares(X, y)
    variance = np.sum((y - X @ theta) ** 2) / (len(y) - len(theta))
    return _around(float(x @ theta), multiplier * np.sqrt(variance * multiple))


def _leverage(X: Array, x: Array) -> float:
    return float(x @ np.linalg.solve(X.T @ X, x))


@exercise(
    inputs=lambda s: (s.X, s.y, np.append(1, s.theta[1:] + 4), 1 + s.sigma),
    hints=[
        "You need three numbers: the prediction at `x`, the estimate s² of the noise's variance, and lev(x).",
        "lev(x) is `x @ np.linalg.inv(X.T @ X) @ x`. The reach is the multiplier times the root of s²(1 + lev(x)).",
    ],
    mistakes=[
        Variant(
            "That is the interval for the line. A new example brings its own noise: use 1 + lev(x).",
            lambda X, y, x, m: _band(X, y, x, m, _leverage(X, x)),
        ),
        Variant(
            "That allows for the new example's noise, but not for the error of the line: use 1 + lev(x).",
            lambda X, y, x, m: _band(X, y, x, m, 1),
        ),
        Variant(
            "You added two standard deviations. Add the variances, and then take the root.",
            lambda X, y, x, m: _band(X, y, x, m, (1 + np.sqrt(_leverage(X, x))) ** 2),
        ),
        Variant(
            "The root of 1 + lev(x) has not been taken.",
            lambda X, y, x, m: _band(X, y, x, m, (1 + _leverage(X, x)) ** 2),
        ),
        Variant(
            "You divided the RSS by N. Divide it by N − d.",
            lambda X, y, x, m: _band(X, y, x, m, (1 + _leverage(X, x)) * (1 - len(x) / len(y))),
        ),
    ],
    moral="This is the interval to give a buyer. More data narrows it only as far as the noise allows.",
)
def prediction_interval(X: Array, y: Array, x: Array, multiplier: float) -> Array:
    N, d = X.shape
    theta = numerics.least_squares(X, y)
    residuals = y - X @ theta
    s = np.sqrt(residuals @ residuals / (N - d))
    leverage = x @ np.linalg.inv(X.T @ X) @ x
    reach = multiplier * s * np.sqrt(1 + leverage)
    return np.array([x @ theta - reach, x @ theta + reach])
