"""Figures that build the gradient and the normal equation from one example at a time."""

import numpy as np

from lecturelib import numerics
from lecturelib.arrays import Array
from lecturelib.live import Frame, Panel, Sheet, Slider, Switch, counted, live_figure, number, pair, style

from ..diagrams import brackets
from ..examples import THREE_X, THREE_Y
from ..grips import line_ends

LINE = {"intercept": Slider("intercept θ₀", 1, -2, 3, 0.05), "slope": Slider("slope θ₁", 2, 0, 3, 0.05)}
# In shares of a panel's half-width: the shortest arrow that gets a number, and the room that a number needs.
SHORTEST, ROOM = 0.12, 0.17


def number_arrows(panel: Panel, corners: Array) -> None:
    """Write 1, 2, 3 beside arrows that run from corner to corner, wherever there is room."""
    scale = np.array([panel.x.high, panel.y.high])
    taken: list[Array] = []
    for i in range(1, len(corners)):
        start, end = corners[i - 1] / scale, corners[i] / scale
        across, up = end - start
        length = np.hypot(across, up)
        if length < SHORTEST:
            continue
        middle, aside = (start + end) / 2, 0.1 * np.array([-up, across]) / length
        outward = middle - corners.mean(axis=0) / scale
        place = middle + aside if aside @ outward >= 0 else middle - aside
        if np.abs(place).max() < 0.92 and all(np.linalg.norm(place - other) > ROOM for other in taken):
            taken.append(place)
            x, y = place * scale
            panel.text(x, y, str(i), "loss", size=12, bold=True)


@live_figure(
    "Each example pulls",
    controls={**LINE, "close_up": Switch("close-up of the pulls")},
    presets={
        "Too low": {"intercept": 0, "slope": 0.8},
        "A tug of war": {"intercept": 3, "slope": 0},
        "Through example 3": {"intercept": 2, "slope": 1},
        "The best line": {"intercept": -2 / 3, "slope": 2, "close_up": True},
    },
    question="As the line moves, can one example's pull turn to point in any direction?",
    answer="No. It is always a multiple of that example's features. The residual sets only its length and its sign.",
)
def example_pulls(sheet: Sheet, close_up: bool) -> Frame:
    """A line and its three residuals, beside the three examples' pulls on the weights, as arrows laid tip to tail."""
    X = numerics.add_intercept(THREE_X)
    reach = 0.6 if close_up else 6
    fit = sheet.panel("The line and its residuals", ("x", 0, 4), ("y", -2, 10))
    plane = sheet.panel(
        "The pulls, tip to tail", ("pull on θ₀", -reach, reach), ("pull on θ₁", -2.2 * reach, 2.2 * reach)
    )
    plane.horizontal(0)
    plane.vertical(0)
    for i in range(3):
        fit.text(THREE_X[i], -1.4, f"ex. {i + 1}", "guide")
    sheet.legend({"your line": style.MODEL, "residual, and its pull": style.ERROR, "total pull": style.line("rival")})

    def frame(intercept: float, slope: float) -> str:
        r = THREE_Y - X @ [intercept, slope]
        corners = np.vstack([np.zeros(2), np.cumsum(r[:, None] * X, axis=0)])
        total = corners[-1]
        fit.segments(THREE_X, THREE_Y, THREE_X, THREE_Y - r, style.ERROR)
        fit.straight([intercept, slope], style.MODEL)
        fit.plot(THREE_X, THREE_Y, style.DATA)
        line_ends(fit, LINE, intercept, slope, (0.4, 3.6))
        plane.arrow([0, 0], total, "rival")
        plane.through(total, style.dots("rival", 5))
        for i, subscript in enumerate("₁₂₃"):
            plane.arrow(corners[i], corners[i + 1], "loss")
            sign = " = " if np.isclose(r[i], r[i].round(2)) else " ≈ "
            sheet.formula(f"r{subscript}x{subscript}{sign}", (number(r[i]), "loss"), f" × {pair(X[i], 0)}")
        number_arrows(plane, corners)
        sign = " = " if np.allclose(r, r.round(2)) else " ≈ "
        sheet.formula("total pull", sign, (pair(total), "rival"))
        sheet.target("make example 3 stop pulling", abs(r[-1]) < 0.2)
        if not total.round(2).any():
            return "The three pulls close up into a triangle. Their total is zero, and so is the gradient."
        return f"The gradient is −2/3 of the total pull: ∇J ≈ {pair(-2 / 3 * total)}."

    return frame


FIVE_X, FIVE_Y = np.append(THREE_X, [0, 5]), np.append(THREE_Y, [2, 6])
COLUMNS = (1.5, 5, 8.5)  # the middles of the three terms of a sum, on a page 10 wide


def matrix_sum(page: Panel, middle: float, names: tuple[str, str, str], before: Array, added: Array) -> None:
    """Write out before + added = after, for matrices or vectors with two rows."""
    terms = zip(COLUMNS, names, (before, added, before + added), ("data", "rival", "data"), strict=True)
    for center, name, values, color in terms:
        rows = values.reshape(2, -1)
        offsets = [0.0] if values.ndim == 1 else [-0.6, 0.6]
        half_width = offsets[-1] + 0.7
        brackets(page, center - half_width, center + half_width, middle - 1.4, middle + 1.4)
        page.text(center, middle + 2.1, name, color, size=12)
        for height, row in zip((middle + 0.65, middle - 0.65), rows, strict=True):
            for offset, value in zip(offsets, row, strict=True):
                page.text(center + offset, height, number(value, 0), color, size=14, bold=color == "rival")
    page.text(3.25, middle, "+", size=14)
    page.text(6.75, middle, "=", size=14)


@live_figure(
    "The two sides, one example at a time",
    controls={"seen": Slider("examples read", 2, 1, 5, 1)},
    presets={"One is not enough": {"seen": 1}, "Our three points": {"seen": 3}, "An input of 0": {"seen": 4}},
    question="A new example has the input x = 0. Which entries of XᵀX does it change?",
    answer="Only the top left, which counts the examples. Every other entry of its outer product has an x in it.",
    play="seen",
)
def outer_sum(sheet: Sheet) -> Frame:
    """Five points read one by one, beside the outer product that each adds to XᵀX and the vector it adds to Xᵀy."""
    fit = sheet.panel("The best line so far", ("x", -0.5, 5.5), ("y", -1, 9))
    page = sheet.panel("What the newest example adds", ("", 0, 10), ("", 0, 10), width=1.25, bare=True, least=21)
    newest, waiting = style.dots("rival", 11), style.dots("guide", 7, hollow=True)
    sheet.legend({"read": style.DATA, "newest": newest, "still to come": waiting, "best line": style.MODEL})

    def frame(seen: int) -> str:
        X, y = numerics.add_intercept(FIVE_X[:seen]), FIVE_Y[:seen]
        earlier, features, target = X[:-1], X[-1], y[-1]
        i = "₁₂₃₄₅"[seen - 1]
        matrix_sum(page, 7.1, ("before", f"x{i}x{i}ᵀ", "XᵀX"), earlier.T @ earlier, np.outer(features, features))
        matrix_sum(page, 1.9, ("before", f"y{i}x{i}", "Xᵀy"), earlier.T @ y[:-1], target * features)
        sheet.formula(f"x{i} = ", (pair(features, 0), "rival"), f" and y{i} = ", (number(target, 0), "rival"))

        if seen == 1:
            for slope in (-1, 0, 1, 2):
                fit.straight([target - slope * FIVE_X[0], slope], style.MODEL, width=1)
            said = "After 1 example, XᵀX has no inverse: every line through that point fits it."
        else:
            theta = np.linalg.solve(X.T @ X, X.T @ y)
            fit.straight(theta, style.MODEL)
            said = f"After {counted(seen, 'example')}, solving XᵀXθ = Xᵀy gives θ = {pair(theta)}."
        fit.plot(FIVE_X, FIVE_Y, waiting)
        fit.plot(FIVE_X[:seen], y, style.DATA)
        fit.plot(FIVE_X[seen - 1], target, newest)
        return said

    return frame
