"""Figures for the toolkit on chance."""

import numpy as np

from lecturelib import datasets
from lecturelib.arrays import Array
from lecturelib.live import Frame, Panel, Sheet, Slider, counted, exact, live_figure, number, style

from ..terms import Term, equals, factor, summed

EMAILS = 10_000  # so that a whole percentage of a whole percentage is a whole number
RING_RADIUS = 2  # in standard deviations of the noise
MOST_HOUSES = 50


@live_figure(
    "Probability is area",
    controls={
        "reach": Slider("largest error", 1, 0.5, 2, 0.05),
        "start": Slider("strip from", 0.2, -2, 2, 0.05),
        "end": Slider("strip to", 0.6, -2, 2, 0.05),
    },
    presets={
        "A precise scale": {"reach": 0.5, "start": -0.1, "end": 0.1},
        "Every error": {"start": -1, "end": 1},
        "One exact value": {"start": 0.5, "end": 0.5},
    },
    question="Can a density be higher than 1?",
    answer="Yes. Only its area is held to 1, so a narrow density has to be tall.",
)
def density_area(sheet: Sheet) -> Frame:
    """A tent-shaped density for the error of a scale, with a shaded strip whose area is a probability."""
    panel = sheet.panel("The error of a scale", ("error v (grams)", -2.2, 2.2), ("density (per gram)", -0.2, 2.2))
    panel.horizontal(0, style.CONTOUR)

    def frame(reach: float, start: float, end: float) -> str:
        def height(v: Array | float) -> Array:
            return np.asarray(np.maximum(1 - np.abs(v) / reach, 0) / reach)

        low, high = sorted((start, end))
        corners = np.array([panel.x.low, -reach, 0, reach, panel.x.high])
        strip = np.clip(corners, low, high)
        area = float(np.diff(strip) @ (height(strip[:-1]) + height(strip[1:])) / 2)
        width = high - low
        average = area / width if width else float(height(low))

        panel.band(strip, 0, height(strip), "model", 0.35)
        panel.plot(corners, height(corners), style.line("data"))
        for place, name in ((start, "start"), (end, "end")):
            panel.segments(place, 0, place, height(place), style.line("model", 1.6))
            panel.plot(place, 0, style.HERE)
            panel.handle(place, 0, f"the {name} of the strip", (name, None))
        panel.plot(0, 1 / reach, style.DATA)
        panel.handle(0, 1 / reach, "the peak", lambda _, y: {"reach": 1 / max(y, 0.01)}, along="y")

        sign = equals(round(width, 2) * round(average, 3), area, 3)
        sheet.formula(f"Pr({number(low)} ≤ v ≤ {number(high)})")
        sheet.formula("= width × average height")
        sheet.formula(f"= {number(width)} × {number(average, 3)}", sign, (number(area, 3), "model"))
        return f"The peak is {number(1 / reach)} high. The whole tent has the area 1, and the strip holds {area:.1%}."

    return frame


@live_figure(
    "Bayes' rule, by counting",
    controls={
        "spam": Slider("% of mail that is spam", 20, 1, 90, 1),
        "caught": Slider("% of spam flagged", 90, 1, 100, 1),
        "accused": Slider("% of honest mail flagged", 5, 0, 100, 1),
    },
    presets={
        "Spam is rare": {"spam": 2},
        "Spam is common": {"spam": 60},
        "A useless filter": {"caught": 40, "accused": 40},
    },
    question="A filter flags 90% of spam and 5% of honest mail. If 2% of mail is spam, how much flagged mail is spam?",
    answer="Only 27%. A small share of the many honest emails outnumbers a large share of the few spam ones.",
)
def bayes_counts(sheet: Sheet) -> Frame:
    """A square of 10,000 emails, split into spam and honest mail with the flagged part of each shaded, beside
    two bars that compare the flagged parts."""
    everything = sheet.panel("All 10,000 emails", ("% of mail", -4, 104), ("% flagged", -4, 104), width=1.3)
    flagged = sheet.panel("Only the flagged ones", ("", -0.6, 1.6), ("% of flagged mail", 0, 115))
    flagged.x.ticks([0, 1], ["spam", "honest"])
    sheet.legend({"flagged spam": style.swatch("class-1", 1), "flagged honest mail": style.swatch("class-0", 1)})

    def frame(spam: int, caught: int, accused: int) -> str:
        honest = 100 - spam
        counts = spam * caught, honest * accused
        total = sum(counts)
        columns = [(spam / 2, spam, caught, "class-1"), (spam + honest / 2, honest, accused, "class-0")]
        for place, (middle, width, rate, color) in enumerate(columns):
            everything.bars(middle, 100, width, color, alpha=0.18)
            everything.bars(middle, rate, width, color)
            share = 100 * counts[place] / total
            flagged.bars(place, share, 0.7, color)
            flagged.text(place, share + 7, f"{counts[place]:,}")
        everything.segments(spam, 0, spam, 100, style.line("data", 1))
        everything.handle(spam, 50, "the share of spam", ("spam", None))
        everything.handle(spam / 2, caught, "the flagged spam", (None, "caught"))
        everything.handle(spam + honest / 2, accused, "the flagged honest mail", (None, "accused"))

        rightly, wrongly = (f"{counts[0]:,}", "class-1"), (f"{counts[1]:,}", "class-0")
        posterior = counts[0] / total
        sheet.formula(f"{caught}% of {EMAILS * spam // 100:,} spam = ", rightly)
        sheet.formula(f"{accused}% of {EMAILS * honest // 100:,} honest = ", wrongly)
        sheet.formula(rightly, " / (", rightly, " + ", wrongly, ")", equals(posterior, posterior), number(posterior))
        return f"Pr(spam) is {spam}% before the filter speaks. Pr(spam | flag) is {posterior:.0%}."

    return frame


@live_figure(
    "A balance point, and squares around it",
    controls={
        "first": Slider("prize with chance ½", 0, 0, 10, 1),
        "second": Slider("prize with chance ¼", 4, 0, 10, 1),
        "third": Slider("other prize with chance ¼", 8, 0, 10, 1),
    },
    presets={
        "Add 2 to each": {"first": 2, "second": 6, "third": 10},
        "Halve each": {"first": 0, "second": 2, "third": 4},
        "A sure thing": {"first": 3, "second": 3, "third": 3},
    },
    question="Every prize is halved. What happens to the variance?",
    answer="It falls to a quarter. Each distance from the mean is halved, and the variance averages their squares.",
)
def balance_point(sheet: Sheet) -> Frame:
    """Three prizes as weights on a beam that balances at their expectation, beside a square on each prize's
    distance from that point."""
    chances, fractions = np.array([0.5, 0.25, 0.25]), ("½", "¼", "¼")
    beam = sheet.panel("The mean balances", ("prize v", -1, 11), ("probability", -0.2, 1.1))
    squares = sheet.panel("The variance averages squares", ("prize v", -1, 11), ("distance", -1, 8), equal=True)
    beam.y.ticks([0, 0.25, 0.5, 0.75, 1], ["0", "¼", "½", "¾", "1"])
    beam.horizontal(0, style.line("data", 2))

    def weighted(values: Array, color: str, power: str = "") -> list[Term]:
        terms: list[Term] = []
        for fraction, value in zip(fractions, values, strict=True):
            terms += [" + ", f"{fraction}·", (exact(value) + power, color)]
        return terms[1:]

    def frame(first: int, second: int, third: int) -> str:
        prizes = np.array([first, second, third], dtype=float)
        mean = float(chances @ prizes)
        distances = np.abs(prizes - mean)
        variance = float(chances @ distances**2)
        for i, name in enumerate(("first", "second", "third")):
            base = chances[:i] @ (prizes[:i] == prizes[i])  # Equal prizes stack up.
            beam.bars(prizes[i], chances[i], 0.8, "model", base, alpha=0.45, edge="model")
            beam.handle(prizes[i], base + chances[i] / 2, f"the {name} prize", (name, None))
            squares.bars((prizes[i] + mean) / 2, distances[i], distances[i], "loss", alpha=chances[i], edge="loss")
        beam.polygons(mean + np.array([0, -0.5, 0.5]), [0, -0.13, -0.13], "target")
        squares.vertical(mean, style.TARGET)
        squares.plot(prizes, 0, style.HERE)

        sheet.formula("E[v] = ", *weighted(prizes, "model"), " = ", (exact(mean), "target"))
        sheet.formula("Var(v) = ", *weighted(distances, "loss", "²"))
        sheet.formula(equals(variance, variance).lstrip(), (number(variance), "loss"))
        return (
            f"The mean is {exact(mean)}, the variance {number(variance)}, "
            f"and the standard deviation {number(np.sqrt(variance))}."
        )

    return frame


@live_figure(
    "Covariance averages rectangles",
    controls={"v": Slider("last pair's v", 7, 0, 8, 1), "w": Slider("last pair's w", 4, 0, 6, 1)},
    presets={"Rise together": {"v": 8, "w": 6}, "One up, one down": {"v": 7, "w": 0}, "No tilt": {"v": 3, "w": 6}},
    question="Where must the last pair go to make the covariance negative?",
    answer="To the lower right or the upper left, where one number is above its mean and the other is below.",
)
def covariance_rectangles(sheet: Sheet) -> Frame:
    """Four pairs of numbers as points, each with a rectangle that reaches to the two means. A rectangle's color
    shows whether it counts for the covariance or against it."""
    panel = sheet.panel("Four equally likely pairs", ("v", -0.6, 8.6), ("w", -0.6, 6.6), equal=True)
    sheet.legend(
        {
            "counts as +": style.swatch("class-1", 0.6),
            "counts as −": style.swatch("class-0", 0.6),
            "means": style.TARGET,
        }
    )

    def frame(v: int, w: int) -> str:
        pairs = np.array([[1, 2], [3, 4], [5, 2], [v, w]], dtype=float)
        mean_v, mean_w = pairs.mean(axis=0)
        e_v, e_w = (pairs - [mean_v, mean_w]).T
        products = e_v * e_w
        colors = ["class-0" if product < 0 else "class-1" for product in products]
        for across, up, color in zip(e_v, e_w, colors, strict=True):
            panel.bars(mean_v + across / 2, up, abs(across), color, mean_w, alpha=0.4, edge=color)
        panel.vertical(mean_v, style.TARGET)
        panel.horizontal(mean_w, style.TARGET)
        panel.through(pairs, style.DATA)
        panel.handle(v, w, "the last pair", ("v", "w"))

        total, covariance = products.sum(), products.mean()
        sheet.formula(*summed(products, colors, "data"))
        sheet.formula(f"Cov(v, w) = {number(total)} / 4", equals(round(total, 2) / 4, covariance), number(covariance))
        sheet.target("a negative covariance", covariance < 0)
        correlation = covariance / (e_v.std() * e_w.std())
        return f"The covariance is {number(covariance)}, and the correlation {number(correlation)}."

    return frame


@live_figure(
    "A matrix times noise",
    controls={"shared": Slider("b, how much of ε₁", 0.5, -2, 2, 0.1), "own": Slider("c, how much of ε₂", 1, 0, 2, 0.1)},
    presets={
        "Our example": {"shared": 2, "own": 1},
        "The other sign": {"shared": -2, "own": 1},
        "Nothing shared": {"shared": 0, "own": 2},
        "Everything shared": {"shared": 1, "own": 0},
    },
    question="The two noises are independent. Are w₁ = ε₁ and w₂ = bε₁ + cε₂?",
    answer="Not unless b = 0. Both hold ε₁, so they move together, and their covariance is b.",
)
def sheared_noise(sheet: Sheet) -> Frame:
    """A round cloud of two independent noises, beside the tilted cloud that a matrix makes of it. A ring and
    two marked points are carried along."""
    noise = np.random.default_rng(4).normal(size=(400, 2))
    angle = np.linspace(0, 2 * np.pi, 91)
    ring, marked = RING_RADIUS * np.column_stack([np.cos(angle), np.sin(angle)]), RING_RADIUS * np.eye(2)
    before = sheet.panel("The noise ε", ("ε₁", -6, 6), ("ε₂", -6, 6), equal=True)
    after = sheet.panel("w = Aε", ("w₁", -6, 6), ("w₂", -6, 6), equal=True)
    looks = style.HERE, style.dots("rival", 9, "s")

    def draw(panel: Panel, A: Array) -> None:
        panel.through(noise @ A.T, style.CROWD, alpha=0.3)
        panel.through(ring @ A.T, style.TARGET)
        for point, look in zip(marked @ A.T, looks, strict=True):
            panel.through(point, look)

    draw(before, np.eye(2))

    def frame(shared: float, own: float) -> str:
        A = np.array([[1, 0], [shared, own]])
        draw(after, A)
        after.handle(RING_RADIUS, RING_RADIUS * shared, "b", lambda _, y: {"shared": y / RING_RADIUS}, along="y")
        after.handle(0, RING_RADIUS * own, "c", lambda _, y: {"own": y / RING_RADIUS}, along="y")

        b, c = (factor(shared, 1), "model"), (factor(own, 1), "rival")
        variance = shared**2 + own**2
        sign = equals(round(shared, 1) ** 2 + round(own, 1) ** 2, variance)
        sheet.formula("w₁ = ε₁ and w₂ = ", b, " ε₁ + ", c, " ε₂")
        sheet.formula("Var(w₂) = ", b, "² + ", c, "²", sign, number(variance))
        sheet.formula("Cov(w₁, w₂) = 1 × ", b, " + 0 × ", c, equals(round(shared, 1), shared), number(shared))
        _, (covariance, second_variance) = np.cov(A @ noise.T, ddof=0)
        return (
            f"Measured on these {len(noise)} draws, the variance of w₂ is {number(second_variance)} "
            f"and the covariance is {number(covariance)}."
        )

    return frame


@live_figure(
    "Averages turn into a bell",
    controls={"n": Slider("houses averaged, N", 1, 1, MOST_HOUSES, 1)},
    presets={"Four houses": {"n": 4}, "25 houses": {"n": 25}, "50 houses": {"n": MOST_HOUSES}},
    play="n",
    question="House prices are lopsided. Is the mean of 25 of them as lopsided?",
    answer="Much less so. The mean of many independent draws is close to Gaussian, although one draw is not.",
)
def bell_from_sums(sheet: Sheet) -> Frame:
    """The distribution of the mean price of N random Ames houses as bars, measured in its own standard
    deviations, under a Gaussian curve."""
    prices = datasets.columns("houses")["price"].round().astype(int)
    mu, sigma = prices.mean(), prices.std()
    # Adding independent draws multiplies their distributions' Fourier transforms, so nothing is simulated.
    size = 2 ** int(MOST_HOUSES * prices.max()).bit_length()
    transform = np.fft.rfft(np.bincount(prices) / len(prices), size)
    panel = sheet.panel("The mean price of N houses", ("standard deviations from μ", -4, 4), ("density", 0, 0.7))
    edges, across = np.linspace(-4, 4, 33), panel.across()
    bell = np.exp(-(across**2) / 2) / np.sqrt(2 * np.pi)
    for cut in (-1.96, 1.96):
        panel.segments(cut, 0, cut, 0.6, style.GUIDE)
        panel.text(cut, 0.64, number(cut), "guide")
    sheet.legend({"mean of N prices": style.swatch("model"), "Gaussian": style.TARGET})

    def frame(n: int) -> str:
        at_most = np.fft.irfft(transform**n, size).cumsum()

        def below(deviations: Array) -> Array:
            total = n * mu + deviations * sigma * np.sqrt(n)
            return np.asarray(np.interp(total, np.arange(size) + 0.5, at_most.clip(0, 1)))

        width = edges[1] - edges[0]
        heights = np.diff(below(edges)).clip(0) / width
        panel.bars(edges[:-1] + width / 2, heights, width, "model", alpha=0.35, edge="model")
        panel.plot(across, bell, style.TARGET)

        spread = sigma / np.sqrt(n)
        sign = equals(round(sigma, 1) / np.sqrt(n), spread, 1)
        sheet.formula(f"one standard deviation = {number(sigma, 1)} / √{n}", sign, (number(spread, 1), "model"))
        low, high = below(np.array([-1.96, 1.96]))
        return (
            f"With {counted(n, 'house')}, {low:.1%} of the area is left of −1.96 and {1 - high:.1%} is right of 1.96. "
            "A Gaussian has 2.5% on each side."
        )

    return frame
