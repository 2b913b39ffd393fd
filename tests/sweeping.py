"""Taking a live figure through its instructive and extreme settings, and reading its scene."""

import numpy as np


def settings(declaration):
    """The opening state, each preset, and each end of each control."""
    ends = {f"{name}={end}": {name: end} for name, control in declaration.controls.items() for end in control.ends}
    return {"opening": {}, **declaration.presets, **ends}


def formulas(scene):
    """Each line of formula, as text."""
    return ["".join(term["words"] for term in line) for line in scene.get("formulas", [])]


def marks(scene, panel, look):
    """The marks in a panel that were drawn with a style, or with these properties."""
    kind = {} if "kind" in look else {"kind": "line" if "width" in look else "dots"}
    unseen = ("dash", "every", *(("marker", "size") if "width" in look else ()))
    wanted = {name: value for name, value in {**look, **kind}.items() if name not in unseen}
    found = scene["panels"][panel]["marks"]
    return [mark for mark in found if wanted.items() <= mark.items() and not mark.get("off")]


def points(scene, panel, look, which=-1):
    """Rows (x, y) of the last mark drawn so."""
    mark = marks(scene, panel, look)[which]
    return np.column_stack([np.hstack(mark["x"]), np.hstack(mark["y"])])
