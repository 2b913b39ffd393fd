"""How softmax's probabilities answer to its scores, and how its loss bends."""

import numpy as np

from lecturelib import numerics
from lecturelib.arrays import Array
from lecturelib.live import Choice, Frame, Sheet, Slider, live_figure, number, pair, style

from ..diagrams import brackets
from ..terms import equals, factor, summed

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
SUBSCRIPTS = "₀₁₂"
CHANCES = np.array([0.5, 0.3, 0.2])
SCORES = np.log(10 * CHANCES)
TRUE_CLASS = 1
DASHES = ("-", "--", "-.")
TANGENT_REACH = 0.9  # to each side, in units of score
NEARLY_STEEPEST = 0.245  # p(1 − p) passes this for p from 0.43 to 0.57
SPEEDS = ("v_0", "v_1", "v_2")
NO_BEND = 0.02  # Speeds that differ by one step of a slider give 0.04 or more.


def _slopes(p: Array) -> Array:
    """∂pₖ/∂zⱼ, in row k and column j."""
    return np.asarray(np.diag(p) - np.outer(p, p))


@live_figure(
    "Move one score, and every probability answers",
    controls={"moved": Choice("score to move", SPECIES), "change": Slider("add to it", 0, -4, 4, 0.1)},
    presets={
        "Sure of Adelie": {"change": 4},
        "Adelie ruled out": {"change": -4},
        "Move Gentoo": {"moved": "Gentoo"},
    },
    question="One score falls until its class is ruled out. Which of the nine slopes ∂pₖ/∂zⱼ stay large?",
    answer="The four between the other two classes. The other five have the lost class's probability as a factor.",
)
def probability_slopes(sheet: Sheet, moved: str) -> Frame:
    """Three probabilities as curves against one of the three scores, each with its tangent, beside the 3 × 3 matrix
    of the slopes of every probability against every score. The column of the three tangents is framed."""
    j = SPECIES.index(moved)
    one_hot, z_name = np.eye(3)[j], f"z{SUBSCRIPTS[j]}"
    curves = sheet.panel(
        "The probabilities", (f"added to {z_name}", -4.3, 4.3), ("probability", -0.05, 1.05), width=1.4
    )
    table = sheet.panel("All nine slopes", ("", -1.3, 2.8), ("", 2.8, -1.2), bare=True, equal=True, least=14)
    changes = curves.across(90)
    along = numerics.softmax(SCORES + np.outer(changes, one_hot))
    key = {}
    for k, color in enumerate(style.CLASS_COLORS):
        look = style.line(color, 2, DASHES[k])
        curves.plot(changes, along[:, k], look)
        key[f"p{SUBSCRIPTS[k]}, {SPECIES[k]}"] = look
        table.text(-1, k, f"p{SUBSCRIPTS[k]}", bold=True)
        table.text(k, -0.85, f"z{SUBSCRIPTS[k]}", bold=True)
    brackets(table, -0.65, 2.65, -0.6, 2.6)
    sheet.legend({**key, "tangent": style.line("data", 1.3)})

    def frame(change: float) -> str:
        p = numerics.softmax(SCORES + change * one_hot)
        G, shown = _slopes(p), p.round(2)
        reach = np.array([-TANGENT_REACH, TANGENT_REACH])
        curves.vertical(change)
        table.bars(j, 3, 0.98, "ground", base=-0.5, edge="guide")
        for k, color in enumerate(style.CLASS_COLORS):
            curves.plot(change + reach, p[k] + G[k, j] * reach, style.line("data", 1.3))
            curves.plot(change, p[k], style.CLASSES[k], size=9)
            for column in range(3):
                table.text(column, k, number(G[k, column]), size=12, bold=column == j)

            name, own = f"∂p{SUBSCRIPTS[k]}/∂{z_name} = ", (number(p[k]), color)
            if k == j:
                sign = equals(shown[k] * (1 - shown[k]), G[k, j])
                sheet.formula(name, own, " × (1 − ", own, ")", sign, number(G[k, j]))
            else:
                sign = equals(-shown[k] * shown[j], G[k, j])
                sheet.formula(name, "−", own, " × ", (number(p[j]), style.CLASS_COLORS[j]), sign, number(G[k, j]))
        curves.handle(change, p[j], f"the {moved} score", ("change", None))
        sheet.target("Gentoo's curve at its steepest, against its own score", j == 2 and G[j, j] > NEARLY_STEEPEST)
        return f"The probabilities are {pair(p)}. As {z_name} rises, {moved} gains just what the other two lose."

    return frame


@live_figure(
    "The bend of the loss is a variance",
    controls={
        name: Slider(f"{SPECIES[k]} speed v{SUBSCRIPTS[k]}", start, -2, 2, 0.5)
        for k, (name, start) in enumerate(zip(SPEEDS, (1, 0, -1), strict=True))
    },
    presets={
        "Only Adelie moves": {"v_2": 0},
        "Only Gentoo moves": {"v_0": 0, "v_2": 1},
        "Far apart": {"v_0": 2, "v_1": -2, "v_2": -2},
    },
    question="The three scores move at speeds that you choose. Can you make the loss bend downward?",
    answer="No. Its curvature is the variance of the speeds. That is 0 when they are equal, and never less.",
)
def score_curvature(sheet: Sheet) -> Frame:
    """The speeds of three scores, each joined to their mean by a bar as thick as its class is probable, beside the
    loss as the scores move at those speeds. The gap between the loss and its tangent is shaded."""
    spread = sheet.panel("The three speeds", ("speed", -2.4, 2.4), ("", 2.6, -0.9))
    walk = sheet.panel("The loss along the way", ("time t", -1.5, 1.5), ("loss ℓ", -0.5, 4))
    spread.y.ticks(range(3), [f"p{SUBSCRIPTS[k]} = {CHANCES[k]}" for k in range(3)])
    times, tangent_look, mean_look = walk.across(61), style.line("data", 1.3), style.line("data", 1.3, "--")
    sheet.legend(
        {**dict(zip(SPECIES, style.CLASSES, strict=True)), "mean": mean_look, "ℓ": style.LOSS, "tangent": tangent_look}
    )

    def frame(v_0: float, v_1: float, v_2: float) -> str:
        v = np.array([v_0, v_1, v_2], dtype=float)
        mean = CHANCES @ v
        deviations, curvature = v - mean, v @ _slopes(CHANCES) @ v
        spread.vertical(mean, mean_look)
        for k, color in enumerate(style.CLASS_COLORS):
            spread.bars((v[k] + mean) / 2, CHANCES[k], abs(deviations[k]), color, base=k - CHANCES[k] / 2, alpha=0.45)
            spread.plot(v[k], k, style.CLASSES[k], size=10)
            spread.handle(v[k], k, f"the {SPECIES[k]} speed", (SPEEDS[k], None))

        loss = -np.log(numerics.softmax(SCORES + np.outer(times, v))[:, TRUE_CLASS])
        start = -np.log(CHANCES[TRUE_CLASS])
        tangent = start + (mean - v[TRUE_CLASS]) * times
        walk.band(times, tangent, loss, "loss", 0.15)
        walk.plot(times, tangent, tangent_look)
        walk.plot(times, loss, style.LOSS)
        walk.plot(0, start, style.LOSS_HERE)

        sheet.formula("mean = ", *summed(CHANCES * v, style.CLASS_COLORS, "data"))
        squares = [(f"{CHANCES[k]} × {factor(deviations[k])}²", color) for k, color in enumerate(style.CLASS_COLORS)]
        sheet.formula("variance = ", squares[0])
        sheet.formula("+ ", squares[1], " + ", squares[2])
        sheet.formula(equals(curvature, curvature).lstrip(), (number(curvature), "loss"))
        sheet.target("scores that move, and a loss that does not bend", np.abs(v).min() > 0 and curvature < NO_BEND)
        return f"With the speeds v = {pair(v)}, the curvature at t = 0 is vᵀGv = {number(curvature)}."

    return frame
