"""Newton's step for logistic regression, as a weighted fit to working targets."""

import numpy as np

from lecturelib import numerics
from lecturelib.arrays import Array
from lecturelib.live import Frame, Panel, Sheet, Slider, counted, exact, live_figure, number, pair, style

from .. import study_hours as hours

STEPS = 5
PARABOLA = style.line("model", 1.6, "--")
PRESENT = style.line("guide", 1.6)


def _working(z: Array, y: Array) -> tuple[Array, Array]:
    """The working targets and the row weights at these scores."""
    p = numerics.sigmoid(z)
    doubt = p * (1 - p)
    return z + (y - p) / doubt, doubt


def _draw_weighted(panel: Panel, x: Array, targets: Array, doubt: Array, y: Array) -> None:
    """A mark for each student, whose area is in proportion to their row weight."""
    for across, up, weight, label in zip(x, targets, doubt, y, strict=True):
        panel.plot(across, up, style.CLASSES[int(label)], size=round(22 * np.sqrt(weight), 1))


@live_figure(
    "A Newton step is a weighted fit",
    controls={"step": Slider("steps taken", 1, 0, STEPS, 1), "student": Slider("student", 11, 1, 20, 1)},
    play="step",
    presets={
        "From zero": {"step": 0},
        "A surprise": {"step": STEPS, "student": 7},
        "A safe pass": {"step": STEPS, "student": 20},
    },
    question="Each step fits a line to working targets. When the steps have settled, do the targets lie on the line?",
    answer="No. Every target stays more than 1 away. The line stops because their weighted pulls cancel.",
)
def newton_as_fit(sheet: Sheet) -> Frame:
    """One student's loss against their score, with the parabola whose bottom is their working target, beside all
    twenty working targets, sized by their row weights, with the present line of scores and the next."""
    x, y = hours.data()
    X = numerics.add_intercept(x)
    one = sheet.panel("One student's loss", ("score z", -6, 6.5), ("loss ℓ", -0.8, 3))
    everyone = sheet.panel("Everyone's working target", ("hours of study", 0, 6), ("score z", -6, 6.5), width=1.25)
    grid, thetas = one.across(), [np.zeros(2)]
    for _ in range(STEPS + 1):
        targets, doubt = _working(X @ thetas[-1], y)
        thetas.append(np.linalg.solve(X.T * doubt @ X, X.T * doubt @ targets))
    sheet.legend(
        {**hours.LEGEND, "loss": style.LOSS, "parabola": PARABOLA, "scores now": PRESENT, "weighted fit": style.MODEL}
    )

    def frame(step: int, student: int) -> str:
        i, z = student - 1, X @ thetas[step]
        targets, doubt = _working(z, y)
        p, loss = numerics.sigmoid(z[i]), np.logaddexp(0, z[i]) - y[i] * z[i]
        lowest = loss - doubt[i] / 2 * (z[i] - targets[i]) ** 2
        one.plot(grid, np.logaddexp(0, grid) - y[i] * grid, style.LOSS)
        one.plot(grid, lowest + doubt[i] / 2 * (grid - targets[i]) ** 2, PARABOLA)
        one.plot(z[i], loss, style.dots("guide", 9))
        one.plot(targets[i], lowest, style.CLASSES[int(y[i])], size=9)
        one.plot(targets[i], lowest, style.RING)

        everyone.straight(thetas[step + 1], style.MODEL)
        everyone.straight(thetas[step], PRESENT)
        everyone.plot(x[i], [z[i], targets[i]], style.GUIDE, width=1.5)
        everyone.plot(x[i], z[i], style.dots("guide", 9))
        _draw_weighted(everyone, x, targets, doubt, y)

        def nearest(across: float, up: float) -> dict[str, int]:
            # Hours count for more than scores, so that a sideways drag passes every student in turn.
            return {"student": int(np.argmin(np.hypot(20 * (x - across), targets - up))) + 1}

        everyone.handle(x[i], targets[i], "the chosen student", nearest)
        sign = "+" if y[i] else "−"
        color = style.CLASS_COLORS[int(y[i])]
        sheet.formula(f"y = {y[i]:.0f}, z ≈ ", (number(z[i], 2), "guide"), f", p ≈ {p:.3f}")
        sheet.formula("row weight p(1 − p) ≈ ", (number(doubt[i], 3), "model"))
        sheet.formula(
            "target ≈ ",
            (number(z[i], 2), "guide"),
            f" {sign} {abs(y[i] - p):.3f}/",
            (number(doubt[i], 3), "model"),
            " ≈ ",
            (number(targets[i], 1), color),
        )
        result = "passed" if y[i] else "failed"
        return (
            f"Student {student} studied {exact(x[i])} h and {result}. After {counted(step, 'step')} "
            f"θ = {pair(thetas[step])}, and the weighted fit gives {pair(thetas[step + 1])}."
        )

    return frame
