"""Showing widgets in a notebook, and letting go of them when their cell is run again."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDTH = 810  # of a figure or a quiz, in CSS pixels
# Some front ends do not say which cell is running. There, this many copies of one thing stay alive.
COPIES = 5

# How to close each thing on show, with its name, its cell, and the run of that cell.
_shown: dict[Callable[[], None], tuple[str, str | None, int]] = {}


def show(name: str, widget: Any, still: Mapping[str, Any], close: Callable[[], None], metadata: Any = None) -> None:
    """Display a widget in one bundle with `still`, the forms that a stored notebook keeps."""
    shell: Any = get_ipython()
    about = getattr(shell, "parent_header", {}).get("metadata", {})
    cell = about.get("cellId") or about.get("colab", {}).get("cell_id")
    run = getattr(shell, "execution_count", 0)
    _shown.pop(close, None)
    earlier = {stale: place for stale, place in _shown.items() if place[2] != run}
    if cell:
        replaced = [stale for stale, place in earlier.items() if place[1] == cell]
    else:
        replaced = [stale for stale, place in earlier.items() if place[0] == name][: 1 - COPIES]
    for stale in replaced:
        del _shown[stale]
        stale()
    _shown[close] = (name, cell, run)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    # Colab adds the metadata for its custom widget manager to whatever passes through `display`.
    display({**still, WIDGET_VIEW: view}, raw=True, metadata=metadata)


def close_shown(*names: str) -> None:
    """Take whatever is on show under these names off the page."""
    for close in [close for close, (name, _, _) in _shown.items() if name in names]:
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
