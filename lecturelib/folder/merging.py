"""Bringing a learner's notebook up to date, cell by cell. A cell that still has its stamp's fingerprint is untouched.

Whole cells are merged by id. nbdime does not serve here: it merges within a cell, leaves conflict marks in code, and
needs the original file.
"""

import copy
import json
from collections import Counter
from importlib.resources import files
from typing import Any

import nbformat

from lecturelib.publishing.notebook_files import is_setup
from lecturelib.publishing.stamps import VERSION, fingerprint, fingerprints

BESIDE = "new-"  # begins the id of a cell that holds our new version of one that the learner has changed
NOTICE = "> **The course has a new version of the cell above.** Yours is kept. Take what you like, and delete this."
CARRIER = "sys.path.insert(0, _folder)"


def origin(notebook: Any, file: str) -> dict[str, str]:
    """The fingerprints that a notebook was published with. The first release had no stamps: we keep its own."""
    unstamped = json.loads(files("lecturelib.folder").joinpath("unstamped.json").read_bytes())
    found = notebook.metadata.get("lecturelib", {"version": VERSION, "cells": unstamped.get(file, "")})
    if found["version"] != VERSION:
        raise ValueError("a newer version of the course wrote it")
    return dict(entry.split(":") for entry in found["cells"].split())


def _beside(cell: Any) -> Any:
    """A new version as prose, so that running the notebook cannot put a stub in the place of the learner's answer."""
    text = f"````python\n{cell.source}\n````" if cell.cell_type == "code" else cell.source
    return nbformat.v4.new_markdown_cell(f"{NOTICE}\n\n{text}", id=f"{BESIDE}{fingerprint(cell)}-{cell.id}"[:64])


def _grouped(cells: list[Any], known: list[tuple[str, str]]) -> dict[str, list[Any]]:
    """Each of the course's cells by its id, with the learner's own that follow it. "" has those that lead."""
    ids, present = {name for name, _ in known}, {cell.id for cell in cells}
    groups: dict[str, list[Any]] = {"": []}
    for cell in cells:
        if cell.id not in ids:  # Colab keeps ids in the metadata, and cutting and pasting may change them.
            lost = [name for name, mark in known if mark == fingerprint(cell) or name == cell.metadata.get("id")]
            cell.id = next((name for name in lost if name not in present), cell.id)
            present.add(cell.id)
        groups.setdefault(cell.id if cell.id in ids else next(reversed(groups)), []).append(cell)
    return groups


def _order(mine: list[str], was: list[str], new: list[str]) -> list[str]:
    """The learner's order, unless the course has changed its own. Every other cell follows the one it followed."""
    moved = [name for name in was if name in new] != [name for name in new if name in was]
    order, others = (["", *new], mine) if moved else (list(mine), ["", *new])
    for before, name in zip(others, others[1:], strict=False):  # noqa: RUF007
        if name not in order:
            order.insert(order.index(before) + 1, name)
    return order


def merged(mine: Any, new: Any, file: str) -> tuple[Any, Counter[str]]:
    """The notebook brought up to date, and how many cells were "updated", "added", "removed" and "both" changed."""
    was, now, result = origin(mine, file), fingerprints(new), copy.deepcopy(mine)
    fresh, counts, cells = {cell.id: cell for cell in new.cells}, Counter[str](), []
    # A Colab export's set-up cell carries the library of its day, which newer cells could not run on.
    own_cells = [
        fresh.get("setup", cell) if is_setup(cell) and cell.source.endswith(CARRIER) else cell for cell in result.cells
    ]
    groups = _grouped(own_cells, [*was.items(), *now.items()])
    for name in _order(list(groups), list(was), list(now)):
        if not name:
            cells += groups[name]
            continue
        own, *after = groups.get(name, [None])
        mark = own and fingerprint(own)
        if mark == now.get(name) or was.get(name) == now.get(name):  # Nothing is new, to this cell or to its absence.
            cells += [own] if own else []
        elif own is None or mark == was.get(name):
            cells += [fresh[name]] if name in now else []
            counts["added" if own is None else "updated" if name in now else "removed"] += 1
        elif name in now:
            cells += [own, notice := _beside(fresh[name])]
            after = [cell for cell in after if cell.id != notice.id and not _is_notice(cell, name, was)]
            counts["both"] += 1
        else:
            cells.append(own)
        cells += after
    result.cells = cells
    result.metadata["lecturelib"] = new.metadata["lecturelib"]
    return result, counts


def _is_notice(cell: Any, name: str, was: dict[str, str]) -> bool:
    """Whether this is the last update's version of that cell, as it was put there."""
    text = cell.source.removeprefix(f"{NOTICE}\n\n")
    forms = [("markdown", text), ("code", text.removeprefix("````python\n").removesuffix("\n````"))]
    marks = [fingerprint(nbformat.NotebookNode(cell_type=kind, source=source)) for kind, source in forms]
    return cell.id.startswith(BESIDE) and was.get(name) in marks
