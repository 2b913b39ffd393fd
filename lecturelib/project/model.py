"""A fitted model, with all that it needs to predict a new row."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecturelib import numerics
from lecturelib.arrays import Array, Indices
from lecturelib.wording import Refusal, Text, counted, quoted, some

from .encoding import Encoder
from .task import Task, of

SOLVERS = {"linear": numerics.ridge, "logistic": numerics.fit_logistic, "softmax": numerics.fit_softmax}
FEWEST_DIGITS, MOST_DIGITS = 4, 12


def _power_of_ten(value: float) -> int:
    return int(np.floor(np.log10(abs(value))))


def plain(value: float, error: float = np.inf) -> str:
    """Four significant digits, or all before the point, or as many as reach the second digit of `error`."""
    size = _power_of_ten(value) if 0 < abs(value) < np.inf else 0
    digits = FEWEST_DIGITS
    if 0 < error < np.inf:
        digits = max(FEWEST_DIGITS, min(MOST_DIGITS, size - _power_of_ten(error) + 2))
    if FEWEST_DIGITS <= size + 1 <= MOST_DIGITS:  # Thousands and millions are written out, with commas.
        return f"{value:z,.{max(0, digits - size - 1)}f}"
    return f"{value:z.{digits}g}"


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """What `fit` returns. `theta` weighs a column of ones and the standardized columns."""

    task: Task
    lam: float
    theta: Array
    _train: Indices
    _encode: Encoder
    _mean: Array
    _std: Array
    _error: float  # the RMSE on the training rows, which says how many digits a prediction is worth

    def scores(self, rows: pd.DataFrame) -> Array:
        """Xθ for rows of a table."""
        return np.asarray(self.theta[0] + (self._encode(rows) - self._mean) / self._std @ self.theta[1:])

    def _probabilities(self, scores: Array) -> Array:
        return numerics.softmax(scores if scores.ndim == 2 else np.column_stack([np.zeros(len(scores)), scores]))

    def guesses(self, rows: ArrayLike) -> Array:
        """For these row numbers of the task, the predicted number or label."""
        scores = self.scores(self.task.rows.iloc[self.task.positions(rows)])
        return scores if self.task.model == "linear" else np.asarray(self._probabilities(scores).argmax(axis=1))

    def errors(self, rows: ArrayLike) -> tuple[float, float]:
        """The model's error on these row numbers, and the baseline's: RMSE, or the share of wrong labels.

        The baseline ignores the features, and predicts the training rows' mean or commonest class.
        """
        y, seen, guesses = self.task.y[self.task.positions(rows)], self.task.y[self._train], self.guesses(rows)
        if self.task.model == "linear":
            return numerics.mse(y, guesses) ** 0.5, float(np.mean((y - seen.mean()) ** 2)) ** 0.5
        return float(np.mean(y != guesses)), float(np.mean(y != np.bincount(seen).argmax()))

    def report(self, test: ArrayLike) -> Text:
        """The error on held-out rows, beside the baseline's."""
        ours, baseline = self.errors(test)
        seen = self.task.y[self._train]
        written: Callable[[float], str]
        if self.task.model == "linear":
            measure = f"Typical miss (RMSE) in {quoted(self.task.target)}"
            rule, written = plain(seen.mean(), baseline), plain
        else:
            measure = "Wrong labels"
            rule, written = quoted(self.task.classes[np.bincount(seen).argmax()]), "{:.1%}".format
        lines = [
            f"{measure}, on {counted(np.size(test), 'held-out row')}{of(self.task.rows)}",
            f"{written(ours):>12}  the model",
            f"{written(baseline):>12}  the baseline, which always says {rule}",
        ]
        if ours >= baseline:
            lines.append("The model does no better than the baseline.")
        return Text("\n".join(lines))

    @property
    def weights(self) -> pd.DataFrame:
        """The weights in the columns' own units: a row for each column, and for softmax a column for each class."""
        theta = self.theta.reshape(len(self.theta), -1)
        slopes = theta[1:] / self._std[:, None]
        heads = self.task.classes if self.task.model == "softmax" else ["weight"]
        return pd.DataFrame([theta[0] - self._mean @ slopes, *slopes], ["intercept", *self._encode.names], heads)

    def coefficients(self) -> Text:
        """`weights` as a table to read, with what they mean."""
        task, weights = self.task, self.weights
        if task.model == "linear":
            meaning = f"the change in {quoted(task.target)}"
        elif task.model == "logistic":
            meaning = f"the change in the log-odds of {quoted(task.classes[1])}"
            weights["odds ratio"] = np.exp(weights["weight"].clip(-700, 700))
        else:
            meaning = "the change in a class's score"
        cells = weights.map(plain)
        cells.iloc[0, 0] = plain(weights.to_numpy()[0, 0], self._error)
        if task.model == "logistic":
            cells.iloc[0, 1] = ""  # The intercept has no odds ratio.
        lines = [f"Each weight is {meaning} for one more unit of a column, with the others held fixed."]
        if task.file:
            lines.append(f"They were fitted to {task.file}.")
        for name, levels in self._encode.categories.items():
            lines.append(f"The categories of {quoted(name)} are compared with {quoted(levels[0])}.")
            if unseen := [quoted(each) for each in sorted({*levels} - {*task.rows[name].iloc[self._train]})]:
                lines.append(f"No training row has {some(unseen)}, so nothing was learned about that.")
        return Text("\n".join([*lines, "", cells.to_string()]))

    def predict(self, rows: Any) -> pd.DataFrame:
        """Predictions for a table, a dict of one row's values, or a list of such dicts.

        The first column is the predicted target. For a classifier, each class's probability follows.
        """
        if isinstance(rows, pd.Series) or (isinstance(rows, dict) and not any(map(np.ndim, rows.values()))):
            rows = [rows]
        rows = pd.DataFrame(rows)
        if rows.empty:
            raise Refusal("There are no rows to predict.")
        scores, task = self.scores(rows), self.task
        if task.model == "linear":
            said = _PlainFrame({task.target: scores}, rows.index)
        else:
            P = self._probabilities(scores)
            chances = {f"P({name})": P[:, k] for k, name in enumerate(task.classes)}
            said = _PlainFrame({task.target: np.array(task.classes)[P.argmax(axis=1)], **chances}, rows.index)
        said.attrs["error"] = self._error
        if task.file:
            said.attrs["by"] = f"Predicted by the model fitted to {task.file}:\n"
        return said

    def sklearn(self) -> Text:
        """The lines that give the same fit in scikit-learn, from `task.rows` and the row numbers `train`."""
        task, encode = self.task, self._encode
        if task.model == "linear":
            kind, settings = "Ridge", f"alpha=len(train) * {self.lam!r}"
            y = f"task.rows[{task.target!r}]" + (f".astype(str) == {task.classes[1]!r}" if task.classes else "")
        else:
            # Given two classes scikit-learn fits one θ = θ₁ − θ₀, whose ‖θ‖² is twice softmax's ‖Θ‖².
            two = "" if task.model == "softmax" and len(task.classes) == 2 else "2 * "
            strength = f"1 / ({two}len(train) * {self.lam!r})" if self.lam else "float('inf')"
            kind, settings = "LogisticRegression", f"C={strength}, solver='newton-cg', tol=1e-10, max_iter=1000"
            y = f"task.rows[{task.target!r}].astype(str)"
        lines = [
            "import pandas as pd",
            f"from sklearn.linear_model import {kind}",
            "from sklearn.pipeline import make_pipeline",
            "from sklearn.preprocessing import StandardScaler",
            "",
            f"target = {y}",
            f"X = task.rows.drop(columns={task.target!r})",
        ]
        if task.file:
            lines[-1] += f"  # from {quoted(task.file)}"
        for name, (_, start) in encode.dates.items():
            lines += [f"X[{name!r}] = (pd.to_datetime(X[{name!r}]) - pd.Timestamp({start!r})) / pd.Timedelta(days=1)"]
        if task.fill:
            lines += ["X = X.fillna(X.iloc[train].mean(numeric_only=True)).fillna(X.iloc[train].mode().iloc[0])"]
        lines += ["X = pd.get_dummies(X, drop_first=True, dtype=float)"]
        if curved := {name: degree for name, degree in encode.degrees.items() if degree > 1}:
            lines += [
                f"degrees = {curved!r}",
                "centered = X[list(degrees)] - X[list(degrees)].iloc[train].mean()",
                "X = pd.concat([X] + [centered[c] ** k for c in degrees for k in range(2, degrees[c] + 1)], axis=1)",
            ]
        lines += [
            "X = X.to_numpy(dtype=float)",
            f"pipeline = make_pipeline(StandardScaler(), {kind}({settings}))",
            "pipeline.fit(X[train], target[train])",
        ]
        return Text("\n".join(lines))

    def __repr__(self) -> str:
        size = f"{counted(self.theta.size, 'weight')} fitted to {counted(len(self._train), 'row')}{of(self.task.rows)}"
        return f"{self.task.model.capitalize()} regression for {quoted(self.task.target)}: {size}, λ = {self.lam:g}"


class _PlainFrame(pd.DataFrame):
    """A DataFrame that a notebook shows as text. In its HTML, what stands between two $ would be typeset."""

    def _repr_html_(self) -> None:
        return None

    def __repr__(self) -> str:
        first = pd.DataFrame(self.iloc[:20])
        first.iloc[:, 1:] = first.iloc[:, 1:].round(4)  # probabilities
        more = f"\n… and {counted(len(self) - 20, 'more row')}" if len(self) > 20 else ""
        digits = partial(plain, error=self.attrs.get("error", np.inf))
        return f"{self.attrs.get('by', '')}{first.to_string(float_format=digits)}{more}"


def fit(task: Task, train: ArrayLike, degree: int = 1, lam: float = 0.001) -> Model:
    """Encode and standardize the training rows, and fit the task's model to them with a free intercept."""
    rows = np.sort(task.positions(train))  # In order, a long table is read several times faster.
    encode = task.encoder(rows, degree)
    columns = encode(task.rows.iloc[rows])
    mean, std = columns.mean(axis=0), np.array([x.std() if np.ptp(x) else 1.0 for x in columns.T])
    columns -= mean
    columns /= std
    X, y = numerics.add_intercept(columns), task.y[rows]
    theta = SOLVERS[task.model](X, y, lam, free_intercept=True)
    error = max(np.std(y - X @ theta), 1e-4 * y.std()) if task.model == "linear" else np.inf
    return Model(task, float(lam), theta, rows, encode, mean, std, float(error))
