"""Figures for the mean squared error."""

from collections.abc import Sequence

import numpy as np

from lecturelib import numerics
from lecturelib.arrays import Array
from lecturelib.live import (
    Frame,
    Sheet,
    Slider,
    addition,
    live_figure,
    number,
    style,
)

from ..examples import AREA, THREE_X, THREE_Y, some_houses
from ..grips import line_ends
from ..losses import mse_bowl
from ..terms import Term, equals, factor, summed

LINE = {"intercept": Slider("intercept θ₀", 1, -3, 4, 0.05), "slope": Slider("slope θ₁", 2, 0, 3, 0.05)}
BEATS_TOUCHING = 0.25  # A line through any of the three points has an MSE of 4/15 or more.
NEARLY_LEVEL = 0.35  # This leaves out c = 3, whose derivative is −2/3, and takes in several steps of the slider.


def _line(theta: Sequence[float] | Array, color: str, decimals: int) -> list[Term]:
    """The terms θ₀ + θ₁, for the caller to follow with what the slope multiplies."""
    intercept, slope = (round(float(weight), decimals) for weight in theta)
    return [(number(intercept, decimals), color), " − " if slope < 0 else " + ", (number(abs(slope), decimals), color)]


@live_figure(
    "Squared errors are squares",
    controls=LINE,
    presets={
        "Through two points": {"intercept": -1, "slope": 2},
        "Errors cancel": {"intercept": 10 / 3, "slope": 0},
        "Best": {"intercept": -2 / 3, "slope": 2},
    },
    question="A line through two of the three points has two errors of zero. Can any line beat it?",
    answer="Yes. Three small squares cover less than one big one: the best line touches no point, and has MSE 2/9.",
)
def error_squares(sheet: Sheet) -> Frame:
    """Three points and a line, with each error drawn as a square, beside the same line as one point
    on the contours of the mean squared error."""
    x, y = THREE_X, THREE_Y
    fit = sheet.panel("The line and its errors", ("x", -3, 8), ("y", -1.5, 9), equal=True)
    bowl = sheet.panel("The loss bowl, from above", ("intercept θ₀", -3.3, 4.3), ("slope θ₁", -0.2, 3.2))
    best = mse_bowl(bowl, numerics.add_intercept(x), y)
    least = numerics.mse(y, best[0] + best[1] * x)
    sheet.legend(
        {
            "data": style.DATA,
            "your line": style.HERE | style.MODEL,
            "squared error": style.swatch("loss"),
            "equal MSE": style.CONTOUR,
            "lowest MSE": style.BEST,
        }
    )

    def frame(intercept: float, slope: float) -> str:
        errors = intercept + slope * x - y
        fit.bars(x + errors / 2, errors, np.abs(errors), "loss", base=y, alpha=0.3, edge="loss")
        fit.segments(x, y, x, y + errors, style.ERROR)
        fit.straight([intercept, slope], style.MODEL)
        fit.plot(x, y, style.DATA)
        loss, X = float(np.mean(errors**2)), numerics.add_intercept(x)
        bowl.ellipses(best, X.T @ X / 3, max(loss - least, 0), style.ERROR)
        bowl.plot(intercept, slope, style.HERE)
        line_ends(fit, LINE, intercept, slope, (0, 3.5))
        bowl.handle(intercept, slope, "θ on the bowl", ("intercept", "slope"))
        sheet.target("an MSE below 0.25", loss < BEATS_TOUCHING)
        ring = "Every line on the orange ring has this same MSE."
        if loss - least < 0.005:  # The ring is then no larger than the dot.
            ring = "No line has a lower MSE." if loss - least < 1e-9 else "That is next to the bottom of the bowl."
        *areas, mean = addition(errors**2, 3, over=3)
        first, second, third = ((area, "loss") for area in areas)
        sheet.formula("ŷ = ", *_line([intercept, slope], "model", 2), " x")
        sheet.formula("J = (", first, " + ", second, " + ", third, ") / 3")
        sheet.formula("J = ", (mean, "loss"))
        return f"The mean area of the three squares, the MSE, is {mean}. {ring}"

    return frame


@live_figure(
    "One guess for every point",
    controls={"c": Slider("constant c", 1.5, 0, 6.5, 0.05)},
    presets={"Halfway between the ends": {"c": 3}, "The middle value": {"c": 4}, "The bottom": {"c": 10 / 3}},
    question="One constant must stand for 1, 4 and 5. Which has the lowest MSE: 3, 4, or something else?",
    answer="Their mean, 10/3. There the residuals add up to zero, and so the derivative of the loss is zero.",
)
def level_line(sheet: Sheet) -> Frame:
    """Three points and a level line at the height c, beside the parabola of the loss against c, with its tangent."""
    x, y = THREE_X, THREE_Y
    fit = sheet.panel("A level line, and its residuals", ("x", 0, 4), ("y", -0.4, 7))
    bowl = sheet.panel("The loss of every level line", ("constant c", -0.3, 6.8), ("loss J(c)", 0, 16))
    constants = bowl.across()
    bowl.plot(constants, np.mean((y - constants[:, None]) ** 2, axis=1), style.LOSS)
    sheet.legend({"data": style.DATA, "your constant": style.MODEL, "residual": style.ERROR, "tangent": style.RIVAL})

    def frame(c: float) -> str:
        residuals = y - c
        loss, derivative = np.mean(residuals**2), -2 * np.mean(residuals)
        fit.segments(x, y, x, c, style.ERROR)
        fit.straight([c, 0], style.MODEL)
        fit.plot(x, y, style.DATA)
        fit.handle(3.6, c, "the level line", (None, "c"))
        reach = np.array([-1.3, 1.3])
        bowl.plot(c + reach, loss + derivative * reach, style.RIVAL)
        bowl.plot(c, loss, style.HERE)
        bowl.handle(c, loss, "c on the parabola", ("c", None))

        total = residuals.sum()
        sheet.formula("Σr = ", *summed(residuals, ["loss", "loss", "loss"], "loss"))
        sign = equals(-2 / 3 * round(total, 2), derivative)
        sheet.formula("J′(c) = −(2/3) × ", (factor(total), "loss"), sign, (number(derivative), "rival"))
        level = abs(derivative) < NEARLY_LEVEL
        sheet.target("a tangent that is nearly level", level)
        if level:
            advice = "The residuals add up to about zero, and the loss is about as low as it goes."
        elif derivative < 0:
            advice = "The derivative is negative, so raising c lowers the loss."
        else:
            advice = "The derivative is positive, so lowering c lowers the loss."
        return f"At c = {number(c)} the loss is {number(loss)}. {advice}"

    return frame


@live_figure(
    "One outlier",
    controls={
        "price": Slider("odd house's price", 60, 0, 500, 5),
        "area": Slider("odd house's area", 3.2, 0.5, 3.4, 0.05),
    },
    presets={
        "No surprise": {"price": 300},
        "Odd, in the middle": {"price": 480, "area": 1.85},
        "Odd, at the edge": {"price": 20, "area": 3.4},
    },
    question="One house in 16 has the wrong price. Does it tilt the line more from the middle, or from the edge?",
    answer="From the edge. In the middle it only lifts or lowers the line; far out it has leverage, and turns it.",
)
def outlier(sheet: Sheet) -> Frame:
    """The least-squares line through 15 houses, with and without one movable odd house, beside each
    house's share of the squared error."""
    x, y = some_houses(15)
    clean = numerics.least_squares(numerics.add_intercept(x), y)
    fit = sheet.panel("The best line", AREA, ("price ($1000s)", -15, 515), width=1.6)
    shares = sheet.panel("Who makes the loss", ("house", 0.3, 16.9), ("share of squared error (%)", 0, 100))
    shares.x.ticks([1, 5, 10, 16], ["1", "5", "10", "odd"])
    fit.straight(clean, style.TARGET)
    sheet.legend(
        {"house": style.DATA, "odd house": style.RING, "fit with it": style.MODEL, "fit without it": style.TARGET}
    )

    def frame(price: float, area: float) -> str:
        X, prices = numerics.add_intercept(np.append(x, area)), np.append(y, price)
        theta = numerics.least_squares(X, prices)
        squared = (prices - X @ theta) ** 2
        share = 100 * squared / squared.sum()
        fit.segments(X[:, 1], prices, X[:, 1], X @ theta, style.ERROR)
        fit.straight(theta, style.MODEL)
        fit.plot(X[:, 1], prices, style.DATA)
        fit.plot(area, price, style.RING)
        fit.handle(area, price, "the odd house", ("area", "price"))
        shares.bars(np.arange(1, 17), share, 0.8, "loss")
        sheet.formula("without it: ŷ = ", *_line(clean, "target", 0), " × area")
        sheet.formula("with it: ŷ = ", *_line(theta, "model", 0), " × area")
        return (
            f"The slope is {clean[1]:.0f} without the odd house and {number(theta[1], 0)} with it. "
            f"That one house makes {share[-1]:.0f}% of the loss."
        )

    return frame
