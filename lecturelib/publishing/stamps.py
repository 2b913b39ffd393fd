"""A published notebook's stamp: a fingerprint of each cell, by its id.

The stamp is saved with the notebook, so the two can never disagree. It is how an update tells a learner's changes
from ours.
"""

import hashlib
from typing import Any

from .links import unlinked

VERSION = 1


def fingerprint(cell: Any) -> str:
    text = unlinked(cell.source) if cell.cell_type == "markdown" else cell.source
    return hashlib.sha256(f"{cell.cell_type} {text.strip()}".encode()).hexdigest()[:10]


def fingerprints(notebook: Any) -> dict[str, str]:
    return {cell.id: fingerprint(cell) for cell in notebook.cells}


def stamp(notebook: Any) -> None:
    cells = " ".join(f"{name}:{mark}" for name, mark in fingerprints(notebook).items())
    notebook.metadata["lecturelib"] = {"version": VERSION, "cells": cells}
