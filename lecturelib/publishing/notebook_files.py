"""The form in which a notebook is stored."""

import warnings
import zlib
from pathlib import Path
from typing import Any

import nbformat

from lecturelib.live.display import WIDGET_VIEW

METADATA: dict[str, Any] = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def read(path: Path) -> Any:
    """A notebook in which every cell has an id of its own."""
    with warnings.catch_warnings(action="ignore"):  # of ids that are missing or repeated
        notebook = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    notebook.nbformat_minor, seen = max(5, notebook.nbformat_minor), set()
    for at, cell in enumerate(notebook.cells):
        if "id" not in cell or cell.id in seen:
            cell.id = f"own-{at}-{zlib.crc32(cell.source.encode()):x}"
        seen.add(cell.id)
    return notebook


def drop_widgets(notebook: Any) -> None:
    """Leave each figure's picture and each quiz's text in place of its widget.

    A widget dies with its kernel. Stored, it opens as "model not found" and hides the picture.
    """
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def setup_cell(source: str) -> Any:
    """A set-up cell, collapsed in JupyterLab and on Colab."""
    metadata = {"cellView": "form", "jupyter": {"source_hidden": True}, "tags": ["setup"]}
    return nbformat.v4.new_code_cell(source, id="setup", metadata=metadata)


def is_setup(cell: Any) -> bool:
    return "setup" in cell["metadata"].get("tags", [])
