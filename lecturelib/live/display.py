"""Showing widgets in a notebook, and letting go of them when their cell is run again."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDTH = 810  # of a figure or a quiz, in CSS pixels
# Some front ends do not say which cell is running. There, this many copies of one thing stay alive.
COPIES = 5


class Place(NamedTuple):
    """Where something is on show."""

    name: str
    cell: str | None
    run: int  # of that cell


_shown: dict[Callable[[], None], Place] = {}  # by the function that closes it


def _replaced_by(new: Place) -> list[Callable[[], None]]:
    """What an earlier run of the same cell showed, or if the cell is not known, the oldest copies of the same thing."""
    earlier = {close: place for close, place in _shown.items() if place.run != new.run}
    if new.cell:
        return [close for close, place in earlier.items() if place.cell == new.cell]
    return [close for close, place in earlier.items() if place.name == new.name][: 1 - COPIES]


def show(name: str, widget: Any, still: Mapping[str, Any], close: Callable[[], None], metadata: Any = None) -> None:
    """Display a widget in one bundle with `still`, the forms that a stored notebook keeps."""
    shell: Any = get_ipython()
    about = getattr(shell, "parent_header", {}).get("metadata", {})
    cell = about.get("cellId") or about.get("colab", {}).get("cell_id")
    place = Place(name, cell, getattr(shell, "execution_count", 0))
    _shown.pop(close, None)
    for stale in _replaced_by(place):
        del _shown[stale]
        stale()
    _shown[close] = place
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    # Colab adds the metadata for its custom widget manager to whatever passes through `display`.
    display({**still, WIDGET_VIEW: view}, raw=True, metadata=metadata)


def close_shown(*names: str) -> None:
    """Take whatever is on show under these names off the page."""
    for close in [close for close, place in _shown.items() if place.name in names]:
        del _shown[close]
        close()


def close_tree(widget: Any) -> None:
    """Close a widget and all that it holds. ipywidgets keeps every open widget alive."""
    for part in (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)):
        if part is not None:
            close_tree(part)
    widget.close()


def button(label: str, action: Callable[[], object], **options: Any) -> Any:
    made = widgets.Button(description=label, layout={"width": "auto", "flex": "none"}, **options)
    made.on_click(lambda _: action())
    return made


def row(children: list[Any]) -> Any:
    """Widgets side by side, wrapping in a narrow window."""
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "flex": "none"})


def paragraph(markup: str) -> str:
    """HTML for running text, which a screen reader reads out when it changes."""
    return f'<div role="status" style="line-height:1.45;font-size:1.08em;padding:3px 0">{markup}</div>'
