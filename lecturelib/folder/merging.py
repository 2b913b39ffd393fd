"""Bringing a learner's notebook up to date, cell by cell. A cell that still has its stamp's fingerprint is untouched.

Whole cells are merged by id. nbdime does not serve here: it merges within a cell, leaves conflict marks in code, and
needs the original file.
"""

import copy
import json
from collections import Counter
from importlib.resources import files
from itertools import pairwise
from typing import Any

import nbformat

from lecturelib.publishing.notebook_files import is_setup
from lecturelib.publishing.stamps import VERSION, fingerprint, fingerprints

BESIDE = "new-"  # begins the id of a cell that holds our new version of one that the learner has changed
TOP = ""  # stands for the top of a notebook, where an id is wanted
NOTICE = "> **The course has a new version of the cell above.** Yours is kept. Take what you like, and delete this."
CARRIER = "sys.path.insert(0, _folder)"  # the last line of an export's set-up cell, in every release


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


def _restore_ids(cells: list[Any], known: list[tuple[str, str]]) -> None:
    """Give back its id to each of our cells that has lost it. `known` has the ids and fingerprints of our editions.

    Colab keeps ids in the metadata, and cutting and pasting may change them.
    """
    ours = {name for name, _ in known}
    taken = {cell.id for cell in cells}
    for cell in cells:
        if cell.id not in ours:
            matches = [name for name, mark in known if mark == fingerprint(cell) or name == cell.metadata.get("id")]
            cell.id = next((name for name in matches if name not in taken), cell.id)
            taken.add(cell.id)


def _grouped(cells: list[Any], ours: set[str]) -> dict[str, list[Any]]:
    """Each of the course's cells by its id, with the learner's own that follow it. TOP has those that lead."""
    groups: dict[str, list[Any]] = {TOP: []}
    leader = TOP
    for cell in cells:
        if cell.id in ours:
            leader = cell.id
        groups.setdefault(leader, []).append(cell)
    return groups


def _order(mine: list[str], was: list[str], new: list[str]) -> list[str]:
    """The learner's order, unless the course has changed its own. Every other cell follows the one it followed."""
    course_reordered = [name for name in was if name in new] != [name for name in new if name in was]
    order, others = ([TOP, *new], mine) if course_reordered else (list(mine), [TOP, *new])
    for before, name in pairwise(others):
        if name not in order:
            order.insert(order.index(before) + 1, name)
    return order


def _with_new_setup(cells: list[Any], new: Any) -> list[Any]:
    """A Colab export's set-up cell carries the library of its day, which newer cells could not run on."""
    setup = next(filter(is_setup, new.cells), None)
    return [setup if setup and is_setup(cell) and cell.source.endswith(CARRIER) else cell for cell in cells]


def _outcome(own: str | None, was: str | None, now: str | None) -> str:
    """What becomes of a cell, from its fingerprints: the learner's, as it was published, and as it is now.

    None is a cell that is not there.
    """
    if own == now or was == now:  # Nothing is new, to this cell or to its absence.
        return "kept"
    if own is None:
        return "added"
    if own == was:
        return "removed" if now is None else "updated"
    return "kept" if now is None else "both"


def merged(mine: Any, new: Any, file: str) -> tuple[Any, Counter[str]]:
    """The notebook brought up to date, and how many cells were "updated", "added", "removed" and "both" changed."""
    was, now = origin(mine, file), fingerprints(new)
    fresh = {cell.id: cell for cell in new.cells}
    result = copy.deepcopy(mine)
    own_cells = _with_new_setup(result.cells, new)
    _restore_ids(own_cells, [*was.items(), *now.items()])
    groups = _grouped(own_cells, {*was, *now})
    result.cells, counts = list(groups[TOP]), Counter[str]()
    for name in _order(list(groups), list(was), list(now))[1:]:
        own, *following = groups.get(name, [None])
        outcome = _outcome(fingerprint(own) if own else None, was.get(name), now.get(name))
        counts[outcome] += 1
        if outcome in ("added", "updated"):
            result.cells.append(fresh[name])
        elif outcome == "both":
            notice = _beside(fresh[name])
            result.cells += [own, notice]
            following = [cell for cell in following if cell.id != notice.id and not _is_notice(cell, name, was)]
        elif outcome == "kept" and own:
            result.cells.append(own)
        result.cells += following
    result.metadata["lecturelib"] = new.metadata["lecturelib"]
    return result, counts


def _is_notice(cell: Any, name: str, was: dict[str, str]) -> bool:
    """Whether this is the last update's version of that cell, as it was put there."""
    text = cell.source.removeprefix(f"{NOTICE}\n\n")
    forms = [("markdown", text), ("code", text.removeprefix("````python\n").removesuffix("\n````"))]
    marks = [fingerprint(nbformat.NotebookNode(cell_type=kind, source=source)) for kind, source in forms]
    return cell.id.startswith(BESIDE) and was.get(name) in marks
