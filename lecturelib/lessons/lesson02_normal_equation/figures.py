"""Figures for the normal equation."""

import numpy as np

from lecturelib import numerics
from lecturelib.arrays import Array
from lecturelib.live import (
    Frame,
    Points,
    Sheet,
    Slider,
    exact,
    live_figure,
    number,
    pair,
    style,
)

from ..diagrams import brackets
from ..examples import THREE_X, THREE_Y
from ..grips import line_ends
from ..terms import summed
from . import example_by_example  # noqa: F401

LINE = {"intercept": Slider("intercept θ₀", 1, -2, 4, 0.05), "slope": Slider("slope θ₁", 0.8, 0, 3, 0.05)}
# A bar this short looks level, and a hand on the line can get there.
NEAR_ZERO = 0.5


@live_figure(
    "Two sums to cancel",
    controls=LINE,
    presets={
        "First sum zero": {"intercept": 4 / 3, "slope": 1},
        "Second sum zero": {"intercept": 5 / 3, "slope": 1},
        "Both zero": {"intercept": -2 / 3, "slope": 2},
    },
    question="The residuals of a line add up to zero. Must it be the best line?",
    answer="No: every line through the mean point does that. The residuals weighted by x must cancel too.",
)
def level_ground(sheet: Sheet) -> Frame:
    """A line and its three residuals, beside two bars: the sum of the residuals, and their sum weighted by x."""
    x, y = THREE_X, THREE_Y
    fit = sheet.panel("Residuals r = y − ŷ", ("x", 0, 4), ("y", -2, 9), width=1.3)
    sums = sheet.panel("Bring both bars to zero", ("", -0.7, 1.7), ("sum", -12, 12))
    sums.x.ticks([0, 1], ["Σ r", "Σ r·x"])
    sums.horizontal(0, style.TARGET)
    sheet.legend({"data": style.DATA, "your line": style.MODEL, "residual": style.ERROR})

    def frame(intercept: float, slope: float) -> str:
        r = y - intercept - slope * x
        totals = np.array([r.sum(), r @ x])
        fit.segments(x, y, x, y - r, style.ERROR)
        fit.straight([intercept, slope], style.MODEL)
        fit.plot(x, y, style.DATA)
        sums.bars([0, 1], totals, 0.6, "loss")
        for i, total in enumerate(totals):
            sums.text(i, -1.3 if total > 0 else 1.3, number(total))
        line_ends(fit, LINE, intercept, slope, (0.4, 3.6))
        for name, terms in (("Σ r = ", r), ("Σ r·x = ", r * x)):
            sheet.formula(name, *summed(terms, ["loss", "loss", "loss"], "loss"))
        small = np.abs(totals).max() < NEAR_ZERO
        sheet.target(f"both sums within {NEAR_ZERO} of zero", small)
        level = "Both are near zero: the ground is nearly level." if small else "The loss can still fall."
        return f"The two sums are {pair(totals)}, and the MSE is {number(np.mean(r**2), 3)}. {level}"

    return frame


@live_figure(
    "The normal equation, with your numbers",
    controls={"y": Slider("third point's y", 5, 0, 9, 0.1), "x": Slider("third point's x", 3, 0, 5, 0.1)},
    presets={"All on one line": {"y": 7}, "Pull it down": {"y": 0}, "Far out": {"x": 5, "y": 2}},
    question="Move one point straight up. Which of XᵀX and Xᵀy change?",
    answer="Only Xᵀy. XᵀX is made of the inputs alone.",
)
def move_a_point(sheet: Sheet) -> Frame:
    """Three points and their best line, beside the normal equation filled in with their numbers."""
    fit = sheet.panel("The best line", ("x", -0.2, 5.2), ("y", -1, 9.5))
    page = sheet.panel("The equation that gives it", ("", 0, 10), ("", 0, 10), width=1.25, bare=True, least=21)
    for left, right, name in ((0.2, 4.2, "XᵀX"), (4.5, 5.9, "θ"), (7.3, 9.6, "Xᵀy")):
        brackets(page, left, right, 5, 8.2)
        page.text((left + right) / 2, 9, name, size=13)
    brackets(page, 4.5, 7, 0.3, 3.5)
    for place in ((5.2, 7.4, "θ₀"), (5.2, 5.8, "θ₁"), (6.6, 6.6, "="), (3.1, 1.9, "so θ =")):
        page.text(*place, size=14)
    sheet.legend(
        {"data": style.DATA, "the point you move": style.RING, "best line": style.MODEL, "residual": style.ERROR}
    )

    def frame(x: float, y: float) -> str:
        X, targets = numerics.add_intercept([1, 2, x]), np.array([1, 4, y])
        A, b = X.T @ X, X.T @ targets
        theta = np.linalg.solve(A, b)
        fit.segments(X[:, 1], targets, X[:, 1], X @ theta, style.ERROR)
        fit.straight(theta, style.MODEL)
        fit.plot(X[:, 1], targets, style.DATA)
        fit.plot(x, y, style.RING)
        fit.handle(x, y, "the third point", ("x", "y"))
        for i in range(2):
            for across, value in zip((1.2, 3.1, 8.45), (*A[i], b[i]), strict=True):
                page.text(across, 7.4 - 1.6 * i, f"{round(value, 2):g}", size=14)
            page.text(5.75, 2.7 - 1.6 * i, number(theta[i]), "model", size=14, bold=True)
        return (
            f"With the third point at ({exact(x)}, {exact(y)}), "
            f"θ = {pair(theta)} and the MSE is {numerics.mse(targets, X @ theta):.3f}."
        )

    return frame


def write_equation(sheet: Sheet, of_intercept: float, of_slope: float, total: float) -> None:
    """One row of a line's normal equation."""
    values = np.array([of_intercept, of_slope, total])
    first, second, right = (number(value).removesuffix(".00") for value in (of_intercept, abs(of_slope), total))
    plus = " − " if of_slope < 0 else " + "
    sign = " = " if np.allclose(values, values.round(2), rtol=0) else " ≈ "
    sheet.formula(f"{first} ", ("θ₀", "model"), f"{plus}{second} ", ("θ₁", "model"), sign, right)


@live_figure(
    "The best line through your own points",
    controls={"points": Points("points", [(1, 2), (2.5, 2.5), (4, 5), (5.5, 4.5), (7, 7)])},
    presets={
        "Two points": {"points": [(2, 3), (7, 6)]},
        "One x only": {"points": [(4, 2), (4, 5), (4, 8)]},
        "An arch": {"points": [(1, 2), (3, 6.5), (5, 8), (7, 6.5), (9, 2)]},
    },
    question="Where can a new point go without moving the best line at all?",
    answer="Anywhere on the line. Its residual is zero there, so it adds nothing to Σr or to Σrx.",
)
def points_line(sheet: Sheet) -> Frame:
    """Points that you add, drag and remove, with their least-squares line, their residuals and their mean."""
    fit = sheet.panel("Your points, and their best line", ("x", 0, 10), ("y", 0, 10))
    center = style.dots("target", 12, "x")
    sheet.legend({"your point": style.DATA, "best line": style.MODEL, "residual": style.ERROR, "mean point": center})

    def frame(points: Array) -> str:
        x, y = points.T
        if len(x):
            theta = numerics.least_squares(numerics.add_intercept(x), y) if np.ptp(x) else np.array([y.mean(), 0])
            fit.segments(x, y, x, theta[0] + theta[1] * x, style.ERROR)
            slopes = np.array([theta[1]] if np.ptp(x) else [-1, -0.4, 0, 0.4, 1])
            for slope in slopes:
                fit.straight([y.mean() - slope * x.mean(), slope], style.MODEL, width=2.6 if np.ptp(x) else 1)
            fit.plot(x.mean(), y.mean(), center)
        fit.points("points", points)
        write_equation(sheet, len(x), x.sum(), y.sum())
        write_equation(sheet, x.sum(), x @ x, x @ y)
        if not len(x):
            return "With no points there is nothing to fit."
        if not np.ptp(x):
            cause = "With one point" if len(x) == 1 else "With every point at the same x"
            through = pair([x.mean(), y.mean()])
            return f"{cause}, XᵀX has no inverse: every line through {through} that is not vertical fits equally well."
        loss = numerics.mse(y, theta[0] + theta[1] * x)
        return f"On these {len(x)} points θ = {pair(theta)}, and the MSE is {number(loss, 3)}."

    return frame
