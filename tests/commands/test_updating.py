"""A learner's folder: updates lose nothing, whatever they and the course have each done to a notebook."""

import copy
import os
import random
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from stored import LESSONS, ROOT

from lecturelib import course
from lecturelib.cli import main
from lecturelib.folder import merging, updating
from lecturelib.publishing import files, stamps, standalone

NAME = LESSONS["04"].path.name


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def meddle(notebook, rng, who):
    """Some edits, additions, deletions and moves. Every new text is unlike any other."""
    cells = (notebook := copy.deepcopy(notebook)).cells
    for _ in range(rng.randrange(6)):
        at, text = rng.randrange(len(cells)), f"{who} {rng.random()}"
        action = rng.choice(["edit", "edit", "add", "delete", "move"])
        if action == "edit":
            cells[at].source = text
        elif action == "add":
            cells.insert(at, rng.choice([new_code_cell, new_markdown_cell])(text))
        elif len(cells) > 3:
            cell = cells.pop(at)
            cells[(to := rng.randrange(len(cells))) : to] = [cell] * (action == "move")
    return notebook


@pytest.mark.parametrize("seed", range(4))
def test_through_several_editions_their_cells_stay_once_and_ours_arrive(seed):
    rng = random.Random(seed)
    for _ in range(50):
        published = new_notebook(cells=[new_code_cell(f"first {i}") for i in range(8)])
        stamps.stamp(published)
        mine = published
        for _ in range(3):
            mine, before, published = meddle(mine, rng, "theirs"), published, meddle(published, rng, "ours")
            stamps.stamp(published)
            result, _ = merging.merged(mine, published, "")
            nbformat.validate(result)
            texts, was = sources(result), {cell.id: cell.source for cell in before.cells}
            theirs = [text for text in sources(mine) if text.startswith("theirs")]
            assert sorted(text for text in texts if text.startswith("theirs")) == sorted(theirs)
            for cell in published.cells:
                if was.get(cell.id) != cell.source:
                    assert sum(cell.source in text for text in texts) == 1
            code = {text for text in texts if not text.startswith(("theirs", merging.NOTICE))}
            assert code <= set(sources(published)), "an outdated cell that they never touched has stayed"
            assert merging.merged(result, published, "")[0] == result
            mine = result


@pytest.fixture
def worked(tmp_path):
    """A folder from the first release, in which lesson 04 has an answer, a note and an edited paragraph."""
    notebook = nbformat.read(ROOT / "tests/released/e37221a/lesson04.txt", as_version=4)
    (at,) = [i for i, cell in enumerate(notebook.cells) if cell.source.startswith("def mse_gradient")]
    notebook.cells[at].source = notebook.cells[at].source.replace("...", "2 * X.T @ (X @ theta - y) / len(y)")
    notebook.cells.insert(at + 1, new_markdown_cell("My note: θ is 形"))
    notebook.cells[3].source += "\n\nAsk about this."
    nbformat.write(notebook, tmp_path / NAME)
    return notebook


@pytest.mark.parametrize("saved_by", ["jupyter", "notepad", "colab"])
def test_a_folder_from_the_first_release_loses_nothing(tmp_path, worked, capsys, saved_by):
    path = tmp_path / NAME
    if saved_by == "notepad":
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    if saved_by == "colab":
        exported = nbformat.reads(standalone.standalone(path, standalone.SETUP), 4)
        exported.update(nbformat_minor=0, metadata={}, cells=exported.cells[:-1])
        for cell in exported.cells:
            cell.metadata["id"] = cell.pop("id")
        nbformat.write(exported, path)
    original = path.read_bytes()
    main(["update", str(tmp_path)])
    assert "1 that you had changed kept" in capsys.readouterr().out
    texts, new = sources(nbformat.read(path, 4)), sources(nbformat.read(LESSONS["04"].path, 4))
    at = texts.index("My note: θ is 形")
    assert "2 * X.T" in texts[at - 1] and texts[3].endswith("Ask about this.") and texts[4].endswith(new[3])
    assert len(texts) == len(new) + 2 and "_packed" not in "".join(texts)
    assert [copy.read_bytes() for copy in (tmp_path / "backups").iterdir()] == [original]
    assert updating.last_saved(tmp_path) == path
    once = contents(tmp_path)
    main(["update", str(tmp_path)])
    assert contents(tmp_path) == once and capsys.readouterr().out.startswith("Checked")


def test_an_update_that_is_killed_at_any_write_can_be_run_again(tmp_path, worked, monkeypatch):
    monkeypatch.setattr(course, "notebooks", lambda _: [LESSONS["03"].path, LESSONS["04"].path])
    original, ends = (tmp_path / NAME).read_bytes(), []
    for last in range(4):
        (folder := tmp_path / str(last)).mkdir()
        (folder / NAME).write_bytes(original)
        turns, write = iter(range(9)), files.write

        def dying(path, content, *, folder=folder, last=last, turns=turns, write=write, **options):
            if next(turns) == last:
                (folder / f".{path.name}.part").write_text("{ half")
                raise KeyboardInterrupt
            write(path, content, **options)

        with monkeypatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr(files, "write", dying)
            main(["update", str(folder)])
            raise SystemExit
        assert original in contents(folder).values()
        main(["update", str(folder)])
        ends.append((folder / NAME).read_bytes())
    assert len(set(ends)) == 1 and ends[0] != original


@pytest.mark.parametrize("damage", [b"", b'{"cells": [', b"[]", b"\xff\xfe", b'{"nbformat": 4, "cells": 3}'])
def test_a_damaged_notebook_is_kept_and_named_and_the_rest_go_on(tmp_path, capsys, damage):
    (tmp_path / NAME).write_bytes(damage)
    main(["update", str(tmp_path)])
    assert f"{NAME}: it cannot be read" in capsys.readouterr().out and (tmp_path / NAME).read_bytes() == damage
    assert len(course.paths(tmp_path)) == len(LESSONS)


def test_starting_afresh_keeps_the_old_one(tmp_path, worked):
    old = (tmp_path / NAME).read_bytes()
    main(["update", str(tmp_path), "--afresh", "4"])
    assert (tmp_path / NAME).read_bytes() == LESSONS["04"].path.read_bytes() and old in contents(tmp_path).values()


def test_it_opens_at_the_first_lesson_and_then_at_the_last_one_saved(tmp_path):
    updating.update(tmp_path)
    assert updating.last_saved(tmp_path).name == LESSONS["00"].path.name
    os.utime(tmp_path / NAME)
    (tmp_path / LESSONS["09"].path.name).unlink()
    updating.update(tmp_path)
    assert updating.last_saved(tmp_path).name == NAME


def test_work_saved_among_the_published_lessons_is_brought_over_and_left_there(tmp_path, worked, monkeypatch, capsys):
    published, mine = tmp_path / "notebooks", tmp_path / "mine"
    published.mkdir()
    shutil.copy(tmp_path / NAME, published)
    (published / "rents.csv").write_text("a,b")
    monkeypatch.setattr(course, "folder", lambda: published)
    before = contents(published)
    updating.update(mine)
    assert contents(published) == before and sorted(contents(mine).values()) == sorted(before.values())
    assert "has been worked in" in capsys.readouterr().out
    shutil.copy(LESSONS["04"].path, published)  # as `git stash` and `git pull` leave it
    updating.update(mine)
    assert {"My note: θ is 形", "explore.error_pieces()"} <= set(sources(nbformat.read(mine / NAME, 4)))
