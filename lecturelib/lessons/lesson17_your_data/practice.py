"""Practice for fitting your own table."""

import numpy as np

from lecturelib.arrays import Array
from lecturelib.practice import Hard, Quiz, Variant, exercise


@exercise(
    inputs=lambda s: (s.labels, len(s.p)),
    hints=[
        "Row i should be all zeros, but for a 1 in column `codes[i]`.",
        "Row k of the identity matrix is the encoding of category k.",
    ],
    mistakes=[
        Variant(
            "The first column is dropped. That comes later: here all K are wanted.", lambda c, K: np.eye(K)[c][:, 1:]
        ),
        Variant(
            "Whole columns are filled, as `Y[:, codes] = 1` does. One entry in each row is `Y[np.arange(N), codes]`.",
            lambda c, K: np.tile(np.eye(K)[c].max(axis=0), (len(c), 1)),
        ),
        Variant("Your result is transposed. Each example should be a row.", lambda c, K: np.eye(K)[c].T),
        Variant("The ones are one column too far left. Codes count from 0.", lambda c, K: np.eye(K)[c - 1]),
        Variant(
            "You made columns only for the categories that occur. "
            "New rows need the same K columns as the training rows.",
            lambda c, K: c[:, None] == np.unique(c),
        ),
    ],
    hard=[Hard("codes without the last category", (np.array([0, 1, 0]), 3), "Take the number of columns from `K`.")],
    moral="The columns add up to the column of ones, so beside an intercept we drop one of them.",
)
def one_hot(codes: Array, K: int) -> Array:
    return np.eye(K)[codes]


def _scale(rows: Array, like: Array) -> Array:
    return (rows - like.mean(axis=0)) / like.std(axis=0)


@exercise(
    inputs=lambda s: (np.column_stack([s.X[:, 1:], s.y]), np.column_stack([s.X[1:, 1:] * 2, s.y_hat[1:]])),
    hints=["Only `train` may be asked for a mean or a deviation.", "`axis=0` gives one number for each column."],
    mistakes=[
        Variant(
            "You scaled the new rows by their own mean and deviation. "
            "Then one row's features would depend on which others came with it.",
            lambda a, b: _scale(b, b),
        ),
        Variant(
            "Your mean and deviation come from all the rows, so the new ones leak into the preparation.",
            lambda a, b: _scale(b, np.vstack([a, b])),
        ),
        Variant(
            "One mean serves all your columns. Each needs its own: give an `axis`.",
            lambda a, b: (b - a.mean()) / a.std(),
        ),
        Variant(
            "You divided by the variance. It should be the standard deviation.",
            lambda a, b: (b - a.mean(axis=0)) / a.var(axis=0),
        ),
        Variant(
            "Only the mean is divided. Put parentheses around the subtraction.",
            lambda a, b: b - a.mean(axis=0) / a.std(axis=0),
        ),
        Variant(
            "You divided by N − 1 in the deviation, as pandas does. That is harmless, but we follow numpy's N.",
            lambda a, b: (b - a.mean(axis=0)) / a.std(axis=0, ddof=1),
        ),
    ],
    moral="The mean and the deviation are part of the model: learned once, and then applied to everything.",
)
def scale_new_rows(train: Array, new: Array) -> Array:
    return (new - train.mean(axis=0)) / train.std(axis=0)


@exercise(
    inputs=lambda s: (s.theta, s.X[:, 1:].max(axis=0), np.ptp(s.X[:, 1:], axis=0)),
    hints=[
        "Find the new slopes first, from `theta[1:]` and `std`. The intercept needs them.",
        "Each slope is divided by its deviation. The sum in the intercept is their dot product with `mean`.",
    ],
    mistakes=[
        Variant(
            "The intercept is added to every slope. A list `+` an array adds entry by entry: "
            "join them with `np.append`.",
            lambda t, m, s: t[0] - (t[1:] / s) @ m + t[1:] / s,
        ),
        Variant(
            "The slopes are right, but the intercept has to change too: centering moved the origin.",
            lambda t, m, s: np.append(t[0], t[1:] / s),
        ),
        Variant(
            "You multiplied by the deviation. A weight per deviation becomes a weight per unit by dividing.",
            lambda t, m, s: np.append(t[0] - (t[1:] * s) @ m, t[1:] * s),
        ),
        Variant(
            "The intercept's correction has the wrong sign.",
            lambda t, m, s: np.append(t[0] + (t[1:] / s) @ m, t[1:] / s),
        ),
        Variant(
            "The intercept's correction uses the old slopes. It needs the new ones.",
            lambda t, m, s: np.append(t[0] - t[1:] @ m, t[1:] / s),
        ),
        Variant("Those are the slopes. Put the intercept in front.", lambda t, m, s: t[1:] / s),
    ],
    moral="Fit in standard units, and report in the units that your reader knows.",
)
def original_units(theta: Array, mean: Array, std: Array) -> Array:
    slopes = theta[1:] / std
    return np.append(theta[0] - slopes @ mean, slopes)


Quiz(
    "your_own_data",
    {
        "Your model is perfect on the test rows at the first try. What should you suspect?": {
            "A feature gives the target away.": (
                "A column filled in after the outcome can predict it perfectly, and will be missing when you need it."
            ),
            "The model is overfitting.": (
                "An overfitted model does well on its training rows, and worse on the test rows."
            ),
            "λ is too large.": "That would push the model toward the baseline, not toward perfection.",
        },
        "Why not code three islands as 0, 1 and 2 in a single column?": {
            "That claims an order, and equal steps between them.": (
                "One weight would force island 1's effect to lie exactly halfway between the others'."
            ),
            "Least squares cannot handle whole numbers.": (
                "It can. It would fit without complaint, and fit the wrong thing."
            ),
            "The zero would remove that island's rows.": "Those rows stay, and the intercept speaks for them.",
        },
        "A test row lacks its flipper length. What should stand in for it?": {
            "The mean flipper length of the training rows.": (
                "It is part of the model, like the scaling, and will be there for a row that arrives next year."
            ),
            "The mean flipper length of all the rows.": "That lets the test rows into the model, if only a little.",
            "The mean flipper length of birds of the same mass.": (
                "Mass is the target. That is a leak, and for a new bird you would not know it."
            ),
        },
    },
    sections=["Features that give the answer away", "Turn everything into numbers", "Lock the test rows away"],
)
