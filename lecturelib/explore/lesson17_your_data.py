"""The figure for a learner's own table."""

import textwrap
from functools import lru_cache

import numpy as np
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

from lecturelib import datasets, project
from lecturelib._telling import Refusal, counted
from lecturelib._types import Array, Indices
from lecturelib.live import Frame, Panel, Sheet, Slider, live_figure, style
from lecturelib.live.lettering import can_draw
from lecturelib.project.model import plain

ROWS = 2_000  # A sample of this size keeps the sliders live on a table of any length.


def _short(name: str, length: int, stand_in: str) -> str:
    """A name that fits, with both its ends. `stand_in` serves if the figure's font lacks its script."""
    name = " ".join(name.split())
    if not can_draw(name):
        return stand_in
    return name if len(name) <= length else f"{name[: length // 2]}…{name[-(length // 2) :]}"


def _sample(task: project.Task, train: Indices) -> tuple[Indices, Indices]:
    """Rows to fit and rows to validate on, both from the training rows, with every class in the fit."""
    fit, held = task.folds(train, 4)[0]
    every = -(-len(train) // ROWS)
    firsts = np.unique(task.y[fit], return_index=True)[1] if task.model != "linear" else [0]
    return np.union1d(fit[::every], fit[firsts]), held[::every]


def _residual_panel(sheet: Sheet, task: project.Task, y: Array) -> Panel:
    spread = np.ptp(y) or 1.0
    x = (f"predicted {_short(task.target, 34, 'target')}", y.min() - spread / 10, y.max() + spread / 10)
    panel = sheet.panel("Residuals on validation rows", x, ("actual − predicted", -spread / 2, spread / 2), width=1.5)
    panel.ax.locator_params(axis="x", nbins=6 if np.abs(y).max() < 1e4 else 4)
    panel.horizontal(0, style.MODEL)
    sheet.legend({"validation row": style.HELD_OUT, "no error": style.MODEL})
    return panel


def _confusion_panel(sheet: Sheet, task: project.Task) -> Panel:
    K = len(task.classes)
    panel = sheet.panel("Validation rows, counted", ("predicted", -0.5, K - 0.5), ("truth", K - 0.5, -0.5), width=1.5)
    names = [_short(name, 16, f"label {k}") for k, name in enumerate(task.classes)]
    size, upright = min(10.5, 130 / K), K * max(map(len, names)) > 40
    panel.ax.set_yticks(range(K), names, size=size)
    panel.ax.set_xticks(range(K), names, size=size, rotation=90 * upright)
    sheet.legend({"right": style.swatch(style.GREEN, 0.6), "mistakes": style.swatch(style.RED, 0.6)})
    return panel


def _draw_confusion(panel: Panel, K: int, y: Array, guesses: Array) -> None:
    counts = np.bincount(y * K + guesses, minlength=K * K)
    truth, said = np.divmod(np.flatnonzero(counts), K)
    counts = counts[counts > 0]
    ink = np.where((truth == said)[:, None], to_rgba(style.GREEN), to_rgba(style.RED))
    strength = 0.15 + 0.45 * np.sqrt(counts / counts.max())[:, None]
    panel.bars(said, 0.94, 0.94, 1 - strength * (1 - ink), base=truth - 0.47)
    if K <= 15:
        for j, i, count in zip(said, truth, counts, strict=True):
            panel.text(j, i, str(count), size=min(13, 120 / K))


@live_figure(
    "A whole table, from columns to errors",
    controls={"degree": Slider("degree", 1, 1, 8, 1), "lam": Slider("penalty λ", 0.001, 1e-6, 100, 0.1, log=True)},
    presets={
        "Curves": {"degree": 2},
        "Too flexible": {"degree": 8, "lam": 1e-6},
        "Tamed": {"degree": 8, "lam": 0.1},
        "Too stiff": {"lam": 10},
    },
    question="As λ grows without limit, what does the validation error approach?",
    answer="The baseline's. Every weight but the intercept goes to zero, and the model says the same for every row.",
)
def own_model(sheet: Sheet, task: project.Task | None = None, train: ArrayLike | None = None) -> Frame:
    """A model's error on the rows it was fitted to and on validation rows, next to a trivial baseline,
    beside its residual plot or its confusion matrix."""
    task = task or project.Task(datasets.load("penguins"), "body_mass_g")
    fit, held = _sample(task, task.split()[0] if train is None else task.positions(train))
    linear, y = task.model == "linear", task.y[held]
    seen = task.y[fit]

    def error(truth: Array, guesses: ArrayLike) -> float:
        return float(np.mean((truth - guesses) ** 2) ** 0.5 if linear else np.mean(truth != guesses))

    baseline = error(y, seen.mean() if linear else np.bincount(seen).argmax())
    unit, top = (1, 1.3 * (baseline or 1)) if linear else (100, 130 * max(baseline, 0.05))
    bars = sheet.panel("The error", ("", -0.6, 2.6), ("typical miss (RMSE)" if linear else "wrong labels (%)", 0, top))
    bars.ax.set_xticks(range(3), ["training", "validation", "baseline"])
    detail = _residual_panel(sheet, task, task.y[np.append(fit, held)]) if linear else _confusion_panel(sheet, task)

    def say(size: float) -> str:
        return plain(size) if linear else f"{size:.1%}"

    def bar(x: int, size: float, color: str) -> None:
        height = min(unit * size, 0.9 * top)
        bars.bars(x, height, 0.7, color)
        bars.text(x, height + top / 22, say(size) if height == unit * size else "off scale")

    bar(2, baseline, style.GRAY)

    @lru_cache(maxsize=64)
    def fitted(degree: int, lam: float) -> tuple[int, float, float, Array]:
        model = project.fit(task, fit, degree, lam)
        inside, outside = np.split(model.guesses(np.append(fit, held)), [len(fit)])
        return model.theta.size, error(seen, inside), error(y, outside), outside

    def frame(degree: int, lam: float) -> str:
        try:
            weights, training, validation, guesses = fitted(degree, lam)
        except Refusal as refusal:
            bars.text(0.5, top / 2, "no fit")
            return textwrap.shorten(str(refusal), 300)
        bar(0, training, style.RED)
        bar(1, validation, style.PINK)
        outside = ""
        if linear:
            x, miss = np.clip(guesses, *detail.ax.get_xlim()), np.clip(y - guesses, *detail.ax.get_ylim())
            detail.plot(x, miss, style.HELD_OUT, markersize=5 if len(y) < 200 else 3.5, clip_on=False)
            far = int(np.sum((x != guesses) | (miss != y - guesses)))
            outside = f" {counted(far, 'row')} off the chart, drawn at its edge." * bool(far)
        else:
            _draw_confusion(detail, len(task.classes), y, guesses)
        return (
            f"Degree {degree} and λ = {lam:.3g}, {counted(weights, 'weight')}: the error is {say(training)} on the "
            f"{len(fit):,} rows fitted and {say(validation)} on {counted(len(held), 'validation row')}, "
            f"where the baseline's is {say(baseline)}.{outside}"
        )

    return frame
