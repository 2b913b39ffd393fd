"""Lessons that carry their own library, for Google Colab."""

import base64
import io
import re
import sys
import tarfile
import textwrap
from importlib.resources import files as resources
from pathlib import Path

import nbformat

from lecturelib import course
from lecturelib.wording import some

from . import files
from .merging import stamp, unlinked
from .storage import is_setup, read, setup_cell

SETUP = '''# @title Set up: run this cell first
import base64, io, sys, tarfile, tempfile

if "lecturelib" not in sys.modules:
    _packed = """
{payload}
"""
    _folder = tempfile.mkdtemp(prefix="lecturelib-")
    with tarfile.open(fileobj=io.BytesIO(base64.b64decode(_packed))) as _archive:
        _archive.extractall(_folder, filter="data")
    sys.path.insert(0, _folder)'''
CARRYING = """---

*Colab forgets your record of exercises, quizzes and drills when its runtime ends. To keep it, run
`practice.download_record()` in a new cell. `practice.load_record()` adds such files to another notebook's record, so
that `practice.progress()` and `practice.review()` can see them all.*"""
MENUS = {
    "**Run ▸ Run All Cells** (on Colab, **Runtime ▸ Run all**)": "**Runtime ▸ Run all**",
    "**Run ▸ Run Selected Cell and All Below**": "**Runtime ▸ Run cell and below**",
}


def library(where: Path) -> dict[str, bytes]:
    """The library without the teacher's tools, and every table, so that any figure works in any lesson."""
    root, data = Path(str(resources("lecturelib"))), Path(str(resources("lecturelib.data")))
    members = {
        name: path
        for kind in ("py", "js", "css")
        for path in root.rglob(f"*.{kind}")
        if not (name := path.relative_to(root).as_posix()).startswith(("teach", "cli", "__main__", "notebooks"))
    }
    members |= {f"data/{path.name}": path for path in data.iterdir() if path.suffix in (".csv", ".md", ".py")}
    outlines = {f"lecturelib/notebooks/{each.path.name}": course.outline(each) for each in course.lessons(where)}
    contents = {f"lecturelib/{name}": path.read_bytes() for name, path in sorted(members.items())}
    return contents | outlines | {"lecturelib/notebooks/__init__.py": b""}


def numerics_alone() -> dict[str, bytes]:
    """For homework: no checker, and so no solutions."""
    wanted = ("lecturelib/numerics/", *(f"lecturelib/{name}.py" for name in ("__init__", "arrays", "early")))
    return {name: content for name, content in library(course.published()).items() if name.startswith(wanted)}


def payload(members: dict[str, bytes]) -> str:
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:xz") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return "\n".join(textwrap.wrap(base64.b64encode(stream.getvalue()).decode(), 2000))


def standalone(path: Path, setup: str) -> str:
    notebook = read(path)
    cells = [cell for cell in notebook.cells if not is_setup(cell)]
    for cell in cells:
        if cell.cell_type == "markdown":  # On Colab a link to a neighboring file leads nowhere.
            cell.source = unlinked(cell.source)
            for ours, theirs in MENUS.items():
                cell.source = cell.source.replace(ours, theirs)
        for data in (output.data for output in cell.get("outputs", []) if "text/html" in output.get("data", {})):
            data["text/html"] = re.sub(r'<a href="\w+\.ipynb[^"]*">(.*?)</a>', r"\1", data["text/html"])
    notebook.cells = [setup_cell(setup), *cells, nbformat.v4.new_markdown_cell(CARRYING, id="carrying")]
    stamp(notebook)
    return str(nbformat.writes(notebook))


def export(folder: Path, *, force: bool = False) -> None:
    lessons = course.notebooks()
    files.refuse_existing((folder / path.name for path in lessons), force)
    setup = SETUP.format(payload=payload(library(course.folder())))
    for path in lessons:
        files.write(folder / path.name, text := standalone(path, setup))
        prose = "".join(cell.source for cell in nbformat.reads(text, 4).cells if cell.cell_type == "markdown")
        if left := re.findall(r"\]\(([\w%./-]+\.\w+)[^)]*\)", prose):
            print(f"{path.name} refers to {some(left)}, which will not be there on Colab.", file=sys.stderr)
    print(f"Wrote {len(lessons)} notebooks to {folder}. Each runs on its own.")
