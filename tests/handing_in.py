"""Setting homework, answering it and marking it, as the tests of marking do."""

import csv
import json

import nbformat

from lecturelib.cli import main


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def set_work(folder, *arguments):
    main(["homework", *map(str, arguments), "--seed", "7", "--out", str(folder)])
    return sorted((folder / "students").iterdir()), json.loads((folder / "key.json").read_bytes())


def with_cells(path, *sources, own=None):
    """A student's notebook with more cells at its end. `own` has code for the tasks' own cells, by number."""
    notebook = nbformat.read(path, 4)
    for task, source in (own or {}).items():
        notebook.cells[2 + 2 * task].source = source
    notebook.cells += [nbformat.v4.new_code_cell(source) for source in sources]
    return nbformat.writes(notebook)


def marked(work, submissions, *arguments):
    main(["mark", str(work), str(submissions), "--out", str(work / "out"), *map(str, arguments)])
    return rows(work / "out/marks.csv")
