"""The logistic-regression lab: a notebook for each student, on their own sample of real data."""

import random
from dataclasses import replace
from functools import cache
from importlib.resources import files

import numpy as np

from lecturelib import datasets, numerics
from lecturelib.arrays import Array
from lecturelib.practice import Symptom, Variant
from lecturelib.practice.judge.checking import EXERCISES
from lecturelib.practice.judge.function_exercises import FunctionExercise
from lecturelib.practice.judge.samples import Sample
from lecturelib.practice.labs import LABS, Lab

TASKS = ("sigmoid", "loss", "gradient", "features", "fit", "precision_recall")
# The lessons' exercises that ask for the same as a task does.
SAME_AS = {
    "sigmoid": "sigmoid",
    "loss": "logistic_loss",
    "gradient": "logistic_gradient",
    "precision_recall": "precision_recall",
}
DISCUSSION = (
    "Among people of equal weight, one more inch multiplies the odds of being male by the odds ratio. It is the "
    "exponential of the height's weight divided by the height's standard deviation.",
    "Raising the threshold can only remove predicted males, so recall cannot rise. Precision usually rises, but need "
    "not.",
    "In inches and pounds the curvatures differ by a factor of millions. A rate that is safe for the steepest "
    "direction makes no progress along the flattest.",
)


def _answers(number: str, seed: int) -> dict[str, str]:
    people = _people(number, seed)
    train, test = people[:150], people[150:]
    X, X_test = (numerics.add_intercept(numerics.standardize(rows[:, :2], like=train[:, :2])) for rows in (train, test))
    theta = numerics.fit_logistic(X, train[:, 2])
    answers = {
        "Weights": " ".join(f"{weight:z.3f}" for weight in theta),
        "Training loss": f"{numerics.logistic_loss(theta, X, train[:, 2]):.4f}",
    }
    for h in (0.5, 0.8):
        counts = numerics.confusion(test[:, 2], numerics.sigmoid(X_test @ theta) > h)
        answers[f"Precision, recall at {h}"] = f"{counts.precision:.2f}, {counts.recall:.2f}"
    return answers | {"Odds ratio for an inch": f"{np.exp(theta[1] / train[:, 0].std()):.2f}"}


def _people(number: str, seed: int) -> Array:
    adults = np.column_stack(list(datasets.columns("adults").values())).round(1)
    return adults[random.Random(f"lab {seed} {int(number)}").sample(range(len(adults)), 200)]


def _rows(number: str, seed: int) -> str:
    return " ".join(f"{value:g}" for value in _people(number, seed).flat)


@cache
def _like(name: str) -> FunctionExercise:
    """A lesson's exercise without its hard inputs, which the lab does not ask for."""
    exercise = EXERCISES[name]
    assert isinstance(exercise, FunctionExercise)
    return replace(exercise, hard=(), moral="")


def _judge(name: str, number: str, seed: int) -> FunctionExercise:
    """What judges one task of one student's lab."""
    if name in SAME_AS:
        return _like(SAME_AS[name])
    train = _people(number, seed)[:150]

    def features(rows: Array) -> Array:
        return numerics.add_intercept(numerics.standardize(rows[:, :2], like=train[:, :2]))

    def fit(X: Array, y: Array) -> Array:
        return numerics.fit_logistic(X, y)

    def others(sample: Sample) -> Array:
        return _people(str(sample.N), seed + 1)[: sample.N if name == "features" else 200]

    if name == "features":
        own = Variant(
            "You scaled the rows by their own mean and deviation, and not by the training rows'.",
            lambda rows: numerics.add_intercept(numerics.standardize(rows[:, :2])),
        )
        return FunctionExercise(features, lambda s: (others(s),), mistakes=[own], whole_numbers=False)
    early = Symptom(
        "Your weights are short of the minimum. Go on until the gradient is tiny.",
        lambda got, want: 0 < got @ want < want @ want,
    )
    return FunctionExercise(
        fit, lambda s: (features(others(s)), others(s)[:, 2]), mistakes=[early], tolerance=5e-3, whole_numbers=False
    )


LABS.declare(
    "lab",
    Lab(
        title="Logistic regression lab",
        summary="The logistic-regression lab, as notebooks",
        tasks=TASKS,
        template=files(__package__).joinpath("lab.ipynb").read_text("utf-8"),
        rows=_rows,
        answers=_answers,
        judge=_judge,
        solution=files(__package__).joinpath("lab_solution.txt").read_text("utf-8"),
        discussion=DISCUSSION,
    ),
)
