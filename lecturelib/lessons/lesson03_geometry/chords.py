"""The figure for convex sets and functions."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from lecturelib.live import Choice, Frame, Sheet, Slider, exact, live_figure, number, style

from ..terms import equals, factor

# For each choice: a set, as its radius at each angle, and a function.
SHAPES: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "bean and wave": (lambda a: 1.05 - 0.7 * np.exp(-3 * (1 - np.sin(a))), lambda x: x**2 + 0.9 * np.cos(4 * x) + 1),
    "disc and parabola": (lambda a: 1.05 + 0 * a, lambda x: x**2 + 0.3),
    "diamond and trough": (
        lambda a: 1.15 / (np.abs(np.cos(a)) + np.abs(np.sin(a))),
        lambda x: 0.5 + 3 * np.maximum(np.abs(x) - 0.8, 0),
    ),
}


def _around(name: str, u: float, v: float) -> dict[str, float]:
    """An end's value, from its angle around the set."""
    return {name: float(np.arctan2(u, v)) / 0.9}


@live_figure(
    "The chord test",
    controls={
        "a": Slider("end a", -0.8, -2, 2, 0.05),
        "b": Slider("end b", 0.9, -2, 2, 0.05),
        "t": Slider("mix t", 0.5, 0, 1, 0.02),
        "shape": Choice("shapes", tuple(SHAPES)),
    },
    presets={
        "A lucky chord": {"a": -2, "b": 2},
        "Convex": {"shape": "disc and parabola"},
        "Convex, flat bottom": {"shape": "diamond and trough", "a": -0.6, "b": 0.6},
    },
    question="One chord stays above the curve. Is the function convex? "
    "And does a convex function have just one minimum?",
    answer="No to both. Every chord must pass, and a convex function may have a flat floor of equal minima.",
)
def chord_test(sheet: Sheet, shape: str) -> Frame:
    """A set and a function, each with a movable chord that turns orange where it leaves the set or dips
    under the curve."""
    radius, f = SHAPES[shape]
    region = sheet.panel("A set: stay inside", ("across", -1.3, 1.3), ("up", -1.3, 1.3), equal=True)
    graph = sheet.panel("A function: stay on or above", ("w", -2.2, 2.2), ("f(w)", 0, 5.5), width=1.4)
    angle, grid, mix = np.linspace(0, 2 * np.pi, 361), graph.across(), np.linspace(0, 1, 201)
    region.polygons(radius(angle) * np.cos(angle), radius(angle) * np.sin(angle), "ground", edge="data")
    graph.band(grid, f(grid), 9, "ground", 1)
    graph.plot(grid, f(grid), style.line("data", 1.5))
    failing = style.line("loss", 5.5)
    sheet.legend(
        {"chord from a to b": style.MODEL, "the mix ta + (1 − t)b": style.HERE, "where the test fails": failing}
    )

    def frame(a: float, b: float, t: float) -> str:
        turns = np.pi / 2 - 0.9 * np.array([a, b])
        rim = 0.93 * radius(turns) * np.array([np.cos(turns), np.sin(turns)])
        fails = []
        for panel, ends in ((region, rim), (graph, np.array([[a, b], [f(a), f(b)]]))):
            u, v = ends @ [mix, 1 - mix]
            bad = np.hypot(u, v) > radius(np.arctan2(v, u)) if panel is region else v < f(u) - 1e-9
            panel.plot(ends[0], ends[1], style.MODEL, marker="s", size=5)
            panel.plot(u, np.where(bad, v, np.nan), failing)
            panel.through(ends @ [t, 1 - t], style.HERE)
            fails.append(bad.any())
        for name, end, spot in zip("ab", (a, b), rim.T, strict=True):
            graph.handle(end, f(end), f"end {name} on the curve", (name, None))
            graph.text(end, f(end) + (0.6 if f(end) < 4 else -0.7), name, "model", bold=True)
            region.handle(spot[0], spot[1], f"end {name} in the set", partial(_around, name))
        lucky = shape == "bean and wave" and abs(a - b) >= 1 and not any(fails)
        sheet.target("a long chord that passes on the bean and the wave", lucky)
        mixed, chord = t * a + (1 - t) * b, t * f(a) + (1 - t) * f(b)
        graph.segments(mixed, chord, mixed, f(mixed), style.GUIDE | {"color": "data"})
        graph.plot(mixed, f(mixed), style.DATA, size=5)
        share_a, share_b = exact(t), exact(round(1 - t, 9))
        sheet.formula(f"mix: {share_a} × {factor(a)} + {share_b} × {factor(b)} = {number(mixed, 3)}")
        sheet.formula(
            f"chord: {share_a} × {number(f(a))} + {share_b} × {number(f(b))}",
            equals(t * round(f(a), 2) + (1 - t) * round(f(b), 2), chord),
            (number(chord), "model"),
        )
        sheet.formula(f"curve: f({number(mixed, 3)})", equals(f(mixed), f(mixed)), (number(f(mixed)), "data"))
        return (
            f"The set's chord {'leaves it' if fails[0] else 'stays inside'}, and the function's chord "
            f"{'dips under the curve' if fails[1] else 'never dips under'}. "
            f"At t = {exact(t)} it has height {chord:.2f}, and the curve {f(mixed):.2f}."
        )

    return frame
