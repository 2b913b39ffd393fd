"""How far a fit can be trusted."""

from functools import cache, lru_cache

import numpy as np

from lecturelib import numerics
from lecturelib.arrays import Array
from lecturelib.live import Choice, Frame, Sheet, Slider, counted, live_figure, number, style

from ..examples import AREA, PRICE, some_houses
from ..terms import equals, factor
from . import refitting  # noqa: F401


@cache
def t_multiplier(freedom: int) -> float:
    """The 97.5% point of Student's t. With t = √freedom · tan a, the density of a goes as a power of cos a."""
    edges = np.linspace(0, np.pi / 2, 20_001)
    mass = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    return float(np.sqrt(freedom) * np.tan(np.interp(0.95 * mass[-1], mass, edges[1:])))


@live_figure(
    "R² and columns of noise",
    controls={"junk": Slider("noise columns", 0, 0, 28, 1)},
    play="junk",
    presets={"Ten": {"junk": 10}, "As many weights as houses": {"junk": 28}},
    question="We add columns of random numbers to a model of 30 houses. What happens to R²?",
    answer="On the fitted houses it never falls, and it reaches 1. On other houses it falls, far below zero.",
)
def noise_columns(sheet: Sheet) -> Frame:
    """Predicted against true price for 30 fitted houses and 30 others, beside R² on each as columns of random numbers
    are added to the model."""
    x, y = some_houses()
    X = np.column_stack([numerics.add_intercept(x), np.random.default_rng(2).standard_normal((60, 28))])
    guesses = [X[:, :d] @ numerics.least_squares(X[::2, :d], y[::2]) for d in range(2, 31)]
    own, other = (np.array([numerics.r_squared(y[k::2], each[k::2]) for each in guesses]) for k in (0, 1))
    total = np.sum((y[::2] - y[::2].mean()) ** 2)
    fit = sheet.panel("Predicted against true", ("true price ($1000s)", 0, 500), ("predicted", 0, 500))
    curve = sheet.panel("R²", ("columns of noise", -1, 29), ("R²", -0.55, 1.05))
    fit.straight([0, 1], style.GUIDE)
    curve.horizontal(0)
    sheet.legend({"30 fitted houses": style.LOSS | style.DATA, "30 other houses": style.HELD_OUT_LOSS | style.HELD_OUT})

    def frame(junk: int) -> str:
        fit.segments(y[::2], y[::2], y[::2], guesses[junk][::2], style.ERROR)
        fit.plot(y[1::2], guesses[junk][1::2], style.HELD_OUT, size=6)
        fit.plot(y[::2], guesses[junk][::2], style.DATA, size=6)
        for values, look in ((own, style.line("data")), (other, style.HELD_OUT_LOSS)):
            curve.plot(np.arange(junk + 1), values[: junk + 1], look)
            curve.plot(junk, values[junk], style.dots(look["color"], 8))
        curve.handle(junk, own[junk], "the number of noise columns", ("junk", None))
        left = total * (1 - own[junk])
        sign = equals(1 - round(left) / round(total), own[junk], 3)
        sheet.formula("fitted houses: R² = 1 − RSS/TSS")
        sheet.formula("= 1 − ", (number(left, 0), "loss"), f"/{number(total, 0)}", sign, (number(own[junk], 3), "data"))
        return (
            f"With area and {counted(junk, 'column')} of noise, R² is {number(own[junk], 3)} on the fitted houses "
            f"and {number(other[junk], 3)} on the others."
        )

    return frame


@live_figure(
    "Sample after sample",
    controls={
        "samples": Slider("samples drawn", 1, 1, 200, 1),
        "n": Slider("houses in each", 20, 4, 100, 1),
        "multiplier": Choice("multiplier", ("Student's t", "always 1.96")),
        "noise": Choice("the noise", ("the same everywhere", "mostly at the ends")),
    },
    play="samples",
    presets={
        "Four houses, with 1.96": {"samples": 200, "n": 4, "multiplier": "always 1.96"},
        "Four houses, with t": {"samples": 200, "n": 4},
        "A hundred houses": {"samples": 200, "n": 100},
        "Uneven noise": {"samples": 200, "n": 100, "noise": "mostly at the ends"},
    },
    question="Each sample gives a 95% interval for the slope. With five times the houses, do more of them cover it?",
    answer="No. The intervals get narrower, the estimates get closer in proportion, and about 95% still cover it.",
)
def interval_coverage(sheet: Sheet) -> Frame:
    """A simulated sample of houses with its fitted line and those of earlier samples, beside each sample's 95% interval
    for the slope and the true slope."""
    fit = sheet.panel("The newest sample", AREA, PRICE)
    stack = sheet.panel("Every sample's interval", ("sample", -4, 204), ("slope", 0, 200), width=1.5)
    fit.straight([25, 100], style.TARGET)
    covers, misses = style.line("model", 1.2), style.line("loss", 2, marker="x", size=3)
    sheet.legend({"the truth": style.TARGET, "a fit": style.MODEL, "covers the truth": covers, "misses it": misses})
    draws = np.random.default_rng(5).standard_normal((200, 100))

    @lru_cache(maxsize=1)
    def simulated(n: int, noise: str) -> tuple[Array, Array, Array, Array]:
        x = np.linspace(0.7, 3, n)
        X, z = numerics.add_intercept(x), numerics.standardize(x)
        Y = 25 + 100 * x + 40 * draws[:, :n] * (1 if noise == "the same everywhere" else 0.1 + 0.7 * z**2)
        thetas = Y @ np.linalg.pinv(X).T
        return x, Y, thetas, np.sqrt(np.sum((Y - thetas @ X.T) ** 2, axis=1) / (n - 2) / (n * x.var()))

    def frame(samples: int, n: int, multiplier: str, noise: str) -> str:
        x, Y, thetas, errors = simulated(n, noise)
        t = t_multiplier(n - 2) if multiplier == "Student's t" else 1.96
        slopes, reach, at = thetas[:samples, 1], t * errors[:samples], np.arange(1, samples + 1)
        inside = np.abs(slopes - 100) <= reach
        ends = np.array([0, 3.5])
        fit.plot(ends, thetas[max(0, samples - 20) : samples] @ [[1, 1], ends], style.line("model", 0.8, alpha=0.25))
        fit.straight(thetas[samples - 1], style.MODEL)
        fit.plot(x, Y[samples - 1], style.DATA, size=5)
        for rows, look in ((inside, covers), (~inside, misses)):
            stack.segments(at[rows], (slopes - reach)[rows], at[rows], (slopes + reach)[rows], look)
        stack.horizontal(100, style.TARGET)
        stack.plot(samples, slopes[-1], style.HERE, size=7)
        stack.handle(samples, slopes[-1], "the number of samples", ("samples", None))
        color = "model" if inside[-1] else "loss"
        span = f"{number(slopes[-1] - reach[-1], 1)} to {number(slopes[-1] + reach[-1], 1)}"
        sheet.formula("slope ± m × se = ", (number(slopes[-1], 1), "model"), f" ± {t:.2f} × {errors[samples - 1]:.1f}")
        sheet.formula("≈ ", (span, color))
        return (
            f"This sample's slope is {number(slopes[-1], 1)} ± {number(reach[-1], 1)}, with the multiplier {t:.2f}. "
            f"Intervals that cover the true 100: {inside.sum()} of {samples}."
        )

    return frame


@live_figure(
    "Leverage, and the two bands",
    controls={"area": Slider("its area", 1.6, 0.3, 4.8, 0.05), "price": Slider("its price", 180, 20, 580, 5)},
    presets={
        "Odd, in the middle": {"area": 1.5, "price": 400},
        "Far out, in line": {"area": 4.5, "price": 400},
        "Far out, and odd": {"area": 4.5, "price": 100},
    },
    question="A house is far larger than the rest, and far too cheap. Does its residual show how odd it is?",
    answer="No. It pulls the line to itself. Left out of the fit, it would be missed by five times as much.",
)
def leverage_band(sheet: Sheet) -> Frame:
    """Thirteen houses and one to drag, with the fitted line, a band for the line and a wider one for a new house,
    beside each house's leverage."""
    others, prices = (values[:39:3] for values in some_houses())
    fit = sheet.panel("The fit, and its 95% bands", (AREA[0], 0, 5), (PRICE[0], 0, 600), width=2)
    levers = sheet.panel("Leverage", (AREA[0], 0, 5), ("leverage", 0, 1.05))
    without, grid, t = numerics.least_squares(numerics.add_intercept(others), prices), fit.across(60), t_multiplier(12)
    bands = {"band for the line": style.swatch("model", 0.4), "band for a new house": style.swatch("model", 0.12)}
    sheet.legend({"fit": style.MODEL, "fit without the ringed house": style.RIVAL, **bands})

    def frame(area: float, price: float) -> str:
        x, y = np.append(others, area), np.append(prices, price)
        X, G = numerics.add_intercept(x), numerics.add_intercept(grid)
        theta, inverse = numerics.least_squares(X, y), np.linalg.inv(X.T @ X)
        r, leverages, line = y - X @ theta, np.sum(X @ inverse * X, axis=1), G @ theta
        for own_noise, alpha in ((1, 0.12), (0, 0.28)):
            reach = t * np.sqrt(r @ r / 12 * (own_noise + np.sum(G @ inverse * G, axis=1)))
            fit.band(grid, line - reach, line + reach, "model", alpha)
        fit.straight(without, style.RIVAL, width=1.5)
        fit.straight(theta, style.MODEL)
        fit.segments(area, price, area, without @ [1, area], style.line("rival", 1))
        fit.segments(area, price, area, price - r[-1], style.line("loss", 3))
        fit.plot(x, y, style.DATA, size=6)
        fit.handle(area, price, "the house", ("area", "price"))
        levers.plot(grid, np.sum(G @ inverse * G, axis=1), style.GUIDE)
        levers.segments(x, 0, x, leverages, style.line("data", 1))
        residual, leverage = r[-1], leverages[-1]
        alone = residual / (1 - leverage)
        levers.plot(area, leverage, style.HERE)
        sign = equals(round(residual, 1) / (1 - round(leverage, 3)), alone, 0)
        sheet.formula(("left-out miss", "rival"), " = ", ("rᵢ", "loss"), " / (1 − ", ("Pᵢᵢ", "model"), ")")
        sheet.formula(
            "= ",
            (factor(residual, 1), "loss"),
            " / (1 − ",
            (number(leverage, 3), "model"),
            ")",
            sign,
            (number(alone, 0), "rival"),
        )
        hides = abs(residual) < 60 and abs(alone) > 150
        sheet.target("a residual under 60, yet missed by over 150 when left out", hides)
        return (
            f"Its leverage is {leverage:.2f}, and its residual {number(residual, 0)}. "
            f"The fit without it misses it by {number(alone, 0)}."
        )

    return frame
