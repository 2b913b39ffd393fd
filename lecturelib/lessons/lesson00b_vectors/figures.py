"""Figures for the toolkit of vectors and gradients."""

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.arrays import Array
from lecturelib.live import Choice, Frame, Panel, Sheet, Slider, exact, live_figure, number, pair, style

from ..terms import equals, factor

A = np.array([[2.0, 1], [1, 2]])
ORIGIN = np.zeros(2)
AXIS = style.line("contour", 0.8)
# A vector that is shorter than this has no direction worth speaking of.
SHORT = 0.5


def plane(sheet: Sheet, title: str, reach: float, names: tuple[str, str] = ("entry 0", "entry 1")) -> Panel:
    """A square panel with the origin in its middle."""
    across, up = names
    panel = sheet.panel(title, (across, -reach, reach), (up, -reach, reach), equal=True)
    panel.horizontal(0, AXIS)
    panel.vertical(0, AXIS)
    return panel


def line_along(panel: Panel, direction: Array, look: style.Style) -> None:
    """The whole line through the origin on which a vector lies."""
    end = 2 * panel.x.high * direction / np.linalg.norm(direction)
    panel.through([-end, end], look)


def label(panel: Panel, at: Array, toward: ArrayLike, words: str, color: str) -> None:
    """A name a little way from a point, unless it would leave the panel."""
    length = np.linalg.norm(toward)
    if length:
        x, y = at + 0.19 * panel.x.high * np.asarray(toward) / length
        if max(abs(x), abs(y)) < 0.94 * panel.x.high:
            panel.text(x, y, words, color, size=13, bold=True)


def quarter_turn(v: Array) -> Array:
    """The vector turned counterclockwise by a right angle."""
    across, up = v
    return np.array([-up, across])


def degrees_between(a: Array, b: Array) -> float:
    """The angle between the lines on which two vectors lie, from 0 to 90."""
    return float(np.degrees(np.arctan2(abs(quarter_turn(a) @ b), abs(a @ b))))


def plain(values: Array) -> str:
    """A vector whose entries are exact in a few digits."""
    return "(" + ", ".join(exact(round(value, 6)) for value in values) + ")"


@live_figure(
    "A dot product is a shadow",
    controls={"v_0": Slider("entry v₀", 1, -3, 3, 0.1), "v_1": Slider("entry v₁", 2, -3, 3, 0.1)},
    presets={
        "Along u": {"v_0": 2.4, "v_1": 1.8},
        "At a right angle": {"v_0": -1.5, "v_1": 2},
        "Leaning away": {"v_0": -3, "v_1": 0.5},
    },
    question="Where can the tip of v go without changing uᵀv?",
    answer="Anywhere on the line through it at a right angle to u. All those vectors cast the same shadow.",
)
def dot_shadow(sheet: Sheet) -> Frame:
    """An arrow v that you drag, and its shadow on the line of a fixed arrow u of length 1."""
    u = np.array([0.8, 0.6])
    panel = plane(sheet, "The shadow of v on the line of u", 3.8)
    line_along(panel, u, style.GUIDE)
    shade, rest_look = style.line("rival", 8, alpha=0.4), style.line("loss", 2, "--")
    sheet.legend({"v": style.MODEL, "its shadow": shade, "the rest": rest_look})

    def frame(v_0: float, v_1: float) -> str:
        v = np.array([v_0, v_1])
        shadow, rest = u @ v, quarter_turn(u) @ v
        panel.through([ORIGIN, shadow * u], shade)
        panel.through([shadow * u, v], rest_look)
        panel.arrow(ORIGIN, v, "model")
        panel.arrow(ORIGIN, u, "data")
        label(panel, 0.6 * u, quarter_turn(u) * (-1 if rest >= 0 else 1), "u", "data")
        if np.linalg.norm(v) >= SHORT:
            label(panel, v, v, "v", "model")
        panel.handle(v_0, v_1, "the tip of v", ("v_0", "v_1"))

        product = equals(u @ v.round(1), shadow)
        first, second = (factor(v_0, 1), "model"), (factor(v_1, 1), "model")
        sheet.formula("uᵀv = 0.8 × ", first, " + 0.6 × ", second, product, (number(shadow), "rival"))
        squares = equals(round(shadow, 2) ** 2 + round(rest, 2) ** 2, v @ v)
        legs = (f"{factor(shadow)}²", "rival"), " + ", (f"{number(abs(rest))}²", "loss")
        sheet.formula("‖v‖² = ", *legs, squares, (number(v @ v), "model"))
        sheet.target("a v longer than 1 with almost no shadow", v @ v > 1 and abs(shadow) < 0.15)
        if not v.any():
            return "The vector of zeros has no length, and no shadow."
        if round(shadow, 2) == 0:
            return "v is at a right angle to u, and casts no shadow."
        side = "the way that u points" if shadow > 0 else "against u, so the dot product is negative"
        return f"v has the length {number(np.hypot(*v))}. Its shadow is {number(abs(shadow))} long, and falls {side}."

    return frame


@live_figure(
    "Mixing two columns",
    controls={
        "theta_0": Slider("θ₀, of the first column", 1, -2.5, 2.5, 0.1),
        "theta_1": Slider("θ₁, of the second", 1, -2.5, 2.5, 0.1),
        "corner": Slider("corner entry A₁₁", 2, -1, 2, 0.5),
    },
    presets={
        "The mix that gives b": {"theta_0": 2, "theta_1": -1},
        "Columns on one line": {"corner": 0.5},
        "A mix that gives zero": {"theta_0": 1, "theta_1": -2, "corner": 0.5},
    },
    question="Can a mix of two columns always reach a given point b?",
    answer="Only if the columns are independent. If they lie on one line, so does every mix of them.",
)
def column_mix(sheet: Sheet) -> Frame:
    """Multiples of a matrix's two columns laid tip to tail, and a star at the point that they should reach."""
    b = np.array([3.0, 0])
    panel = plane(sheet, "Aθ is a mix of the columns of A", 5.5)
    panel.through(b, style.BEST)
    sheet.legend(
        {"θ₀ × first column": style.MODEL, "θ₁ × second": style.line("rival"), "Aθ": style.DATA, "b": style.BEST}
    )

    def frame(theta_0: float, theta_1: float, corner: float) -> str:
        first, second = np.array([2.0, 1]), np.array([1, corner])
        elbow = theta_0 * first
        tip = elbow + theta_1 * second
        determinant = 2 * corner - 1
        line_along(panel, first, style.GUIDE)
        line_along(panel, second, style.GUIDE)
        panel.arrow(ORIGIN, elbow, "model")
        panel.arrow(elbow, tip, "rival")
        panel.through(tip, style.DATA)

        def move_elbow(x: float, y: float) -> dict[str, float]:
            return {"theta_0": first @ [x, y] / (first @ first)}

        def move_tip(x: float, y: float) -> dict[str, float]:
            return {"theta_1": second @ ([x, y] - elbow) / (second @ second)}

        panel.handle(elbow[0], elbow[1], "the tip of the first arrow", move_elbow)
        panel.handle(tip[0], tip[1], "the tip of the second arrow", move_tip)

        sign = " − " if theta_1 < 0 else " + "
        terms = (f"{exact(theta_0)} × (2, 1)", "model"), sign, (f"{exact(abs(theta_1))} × {plain(second)}", "rival")
        sheet.formula("Aθ = ", *terms, f" = {plain(tip)}")
        sheet.formula(f"determinant = 2 × {factor(corner, 1)} − 1 × 1 = {number(determinant, 1)}")
        miss = float(np.linalg.norm(tip - b))
        sheet.target("bring Aθ to the star", miss < 0.3)
        if determinant == 0:
            return "The columns lie on one line, and so does every mix of them. No θ reaches b: A has no inverse."
        return f"Aθ is {number(miss)} away from b. The columns lie on different lines, so exactly one θ reaches b."

    return frame


@live_figure(
    "The gradient on a map",
    controls={
        "theta_0": Slider("weight θ₀", 1.1, -1.2, 1.2, 0.1),
        "theta_1": Slider("weight θ₁", -0.2, -1.2, 1.2, 0.1),
    },
    presets={
        "On the steep side": {"theta_0": 0.6, "theta_1": 0.6},
        "On the gentle side": {"theta_0": -1, "theta_1": 1},
        "Level along θ₁": {"theta_0": 1.2, "theta_1": -0.6},
        "At the bottom": {"theta_0": 0, "theta_1": 0},
    },
    question="Does the gradient of a bowl point straight away from its bottom?",
    answer="Seldom. It crosses the contour at a right angle, which is straight away only on the ellipses' two axes.",
)
def gradient_arrow(sheet: Sheet) -> Frame:
    """The elliptical contours of a quadratic form, with its gradient as an arrow at a point that you drag."""
    drawn_at = 1 / 4  # of its true length, so that the longest arrow fits
    panel = plane(sheet, "Contours of f = 2θ₀² + 2θ₀θ₁ + 2θ₁²", 3.1, ("θ₀", "θ₁"))
    panel.ellipses(ORIGIN, A, np.arange(2, 32, 4), style.CONTOUR)
    panel.through(ORIGIN, style.BEST, size=12)
    own_contour = style.line("model", 1.4)
    sheet.legend({"your contour": own_contour, "∇f, at ¼ of its length": style.LOSS, "the bottom": style.BEST})

    def frame(theta_0: float, theta_1: float) -> str:
        theta = np.array([theta_0, theta_1])
        height, gradient = theta @ A @ theta, 2 * A @ theta
        if theta.any():
            line_along(panel, theta, style.GUIDE)
            panel.ellipses(ORIGIN, A, height, own_contour)
            panel.arrow(theta, theta + drawn_at * gradient, "loss")
        panel.through(theta, style.HERE, size=7)
        panel.handle(theta_0, theta_1, "the point θ", ("theta_0", "theta_1"))

        first, second = (factor(theta_0, 1), "model"), (factor(theta_1, 1), "model")
        for name, (left, right), slope in zip(("θ₀", "θ₁"), 2 * A, gradient, strict=True):
            sign = equals(np.dot([left, right], theta.round(1)), slope, 1)
            sheet.formula(
                f"∂f/∂{name} = {left:g} × ", first, f" + {right:g} × ", second, sign, (number(slope, 1), "loss")
            )
        off = degrees_between(theta, gradient)
        sheet.target("an arrow that points straight away from the bottom", np.hypot(*theta) >= SHORT and off < 5)
        if not theta.any():
            return "At the bottom f = 0, and the gradient is (0, 0): the ground is level in every direction."
        return (
            f"Here f = {number(height)} and ∇f = {pair(gradient, 1)}. "
            f"The arrow is {off:.0f}° off the dotted line from the bottom."
        )

    return frame


MATRICES = {
    "our A": A,
    "another symmetric one": np.array([[1.0, 2], [2, -2]]),
    "not symmetric": np.array([[2.0, 1], [0, 1]]),
}
# Degrees within which two arrows look parallel. A step of the slider turns one against the other by up to 2.5.
PARALLEL = 3


@live_figure(
    "Turn a vector until it is only stretched",
    controls={"angle": Slider("direction of u (°)", 0, 0, 359, 1), "matrix": Choice("matrix", tuple(MATRICES))},
    presets={
        "Stretched most": {"angle": 45},
        "Stretched least": {"angle": 135},
        "Flipped": {"angle": 117, "matrix": "another symmetric one"},
    },
    question="A matrix turns most vectors. Along how many lines does a symmetric 2 × 2 matrix only stretch them?",
    answer="Two, at a right angle to each other. (A multiple of the identity turns nothing at all.)",
    play="angle",
)
def turn_a_vector(sheet: Sheet, matrix: str) -> Frame:
    """An arrow u that you turn around a circle of radius 1, and the arrow Au that a matrix makes of it."""
    chosen = MATRICES[matrix]
    top, bottom = chosen
    panel = plane(sheet, f"A has the rows {plain(top)} and {plain(bottom)}", 3.7)
    panel.ellipses(ORIGIN, np.eye(2), 1, style.CONTOUR)

    def turn(x: float, y: float) -> dict[str, float]:
        return {"angle": np.degrees(np.arctan2(y, x)) % 360}

    def frame(angle: int) -> str:
        u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        image = chosen @ u
        off = degrees_between(u, image)
        found = off < PARALLEL
        line_along(panel, u, style.TARGET if found else style.GUIDE)
        panel.arrow(ORIGIN, image, "rival")
        panel.arrow(ORIGIN, u, "model")
        side = quarter_turn(u) * (1 if quarter_turn(u) @ image >= 0 else -1)
        label(panel, u, -side, "u", "model")
        label(panel, image, side, "Au", "rival")
        panel.handle(u[0], u[1], "the tip of u", turn)

        sheet.formula("u = ", (pair(u), "model"))
        sheet.formula("Au = ", (pair(image), "rival"))
        sheet.target("Au on the same line as u", found)
        if found:
            return f"Au is about {number(u @ image, 1)} times u. You are at an eigenvector, or within a few degrees."
        return f"Au is {off:.0f}° off the line of u, so A turns this vector."

    return frame


# What each matrix multiplies the pieces along u₁ and u₂ by, as a number and in print.
STRETCHES = {
    "A": {"3": 3.0, "1": 1.0},
    "A + I": {"4": 4.0, "2": 2.0},
    "A⁻¹": {"⅓": 1 / 3, "1": 1.0},
}


@live_figure(
    "A matrix acts on each piece alone",
    controls={
        "v_0": Slider("entry v₀", 0, -0.6, 0.6, 0.1),
        "v_1": Slider("entry v₁", 1, 0, 1, 0.1),
        "matrix": Choice("multiply by", tuple(STRETCHES)),
    },
    presets={
        "One piece only": {"v_0": 0.6, "v_1": 0.6},
        "Add the identity": {"matrix": "A + I"},
        "Undo A": {"matrix": "A⁻¹"},
    },
    question="A stretches the piece along u₁ three times as much as the piece along u₂. What does A⁻¹ do?",
    answer="It divides each piece by its eigenvalue, so the piece that A stretches most is the one that shrinks most.",
)
def eigen_pieces(sheet: Sheet, matrix: str) -> Frame:
    """A vector as two pieces along perpendicular eigenvectors, and the same pieces after a matrix has scaled each."""
    directions = np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
    stretches = STRETCHES[matrix]
    product = f"({matrix})v" if " " in matrix else f"{matrix}v"
    panel = sheet.panel(f"v and {product}, each as two pieces", ("entry 0", -2, 3), ("entry 1", -1.3, 3.7), equal=True)
    for u in directions:
        line_along(panel, u, style.line("target", 1))
    panel.text(2.25, 1.2, "along u₁", "target")
    panel.text(-1.2, 2.2, "along u₂", "target")
    sheet.legend({"v": style.MODEL, product: style.line("rival"), "their pieces": style.line("guide", 1.4, "--")})

    def frame(v_0: float, v_1: float) -> str:
        v = np.array([v_0, v_1])
        shadows = directions @ v
        scaled = shadows * list(stretches.values())
        for amounts, color in ((scaled, "rival"), (shadows, "model")):
            first, second = amounts[:, None] * directions
            tip = first + second
            across, up = np.transpose([ORIGIN, first, tip, second])
            panel.polygons(across, up, color, alpha=0.1)
            panel.through([ORIGIN, first, tip, second, ORIGIN], style.line(color, 1.4, "--"))
            panel.arrow(ORIGIN, tip, color)
        panel.handle(v_0, v_1, "the tip of v", ("v_0", "v_1"))

        one, two = ((factor(shadow), "model") for shadow in shadows)
        by_one, by_two = ((words, "rival") for words in stretches)
        sheet.formula("v ≈ ", one, " u₁ + ", two, " u₂")
        sheet.formula(f"{product} ≈ ", by_one, " × ", one, " u₁ + ", by_two, " × ", two, " u₂")
        return f"v = {pair(v)} becomes {product} = {pair(scaled @ directions)}. Neither piece has left its line."

    return frame
