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
FILE = r"(?P<file>[\w%./-]+\.\w+)(?![\w:])"
LINKS = [
    rf"!\[(?P<words>[^\]]*)\]\({FILE}[^)]*\)",
    rf"\[(?P<words>[^\]]*)\]\({FILE}[^)]*\)",
    rf"""<a [^>]*href=["']{FILE}[^>]*>(?P<words>.*?)</a>""",
    rf"""<img [^>]*src=["']{FILE}[^>]*>""",
    rf"^ *\[[^\]]+\]: *{FILE}.*",
]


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


def without_files(markdown: str) -> tuple[str, list[str]]:
    """On Colab a link to a neighboring file leads nowhere. The text with such links as plain words, and their files."""
    lost: list[str] = []

    def words(link: re.Match[str]) -> str:
        lost.extend(filter(None, [link["file"]]))
        return link.groupdict().get("words", "") if link["file"] else link[0]

    labels = re.findall(rf"(?m)^ *\[([^\]]+)\]: *{FILE}", markdown)
    for label, _ in labels:
        markdown = re.sub(rf"!?\[([^\]]*)\]\[{re.escape(label)}\]", r"\1", markdown)
    for link in LINKS:
        markdown = re.sub(rf"(?m)`+[^`]*`+|\$[^$\n]*\$|{link}", words, markdown)  # Code and formulas are passed over.
    return markdown, lost


def standalone(path: Path, setup: str) -> str:
    notebook = read(path)
    cells = [cell for cell in notebook.cells if not is_setup(cell)]
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = without_files(unlinked(cell.source))[0]
            for ours, theirs in MENUS.items():
                cell.source = cell.source.replace(ours, theirs)
        for data in (output.data for output in cell.get("outputs", []) if "text/html" in output.get("data", {})):
            data["text/html"] = without_files(data["text/html"])[0]
    notebook.cells = [setup_cell(setup), *cells, nbformat.v4.new_markdown_cell(CARRYING, id="carrying")]
    stamp(notebook)
    return str(nbformat.writes(notebook))


def export(folder: Path, *, force: bool = False) -> None:
    lessons = course.notebooks()
    files.refuse_existing((folder / path.name for path in lessons), force)
    setup = SETUP.format(payload=payload(library(course.folder())))
    for path in lessons:
        files.write(folder / path.name, standalone(path, setup))
        prose = "\n".join(unlinked(cell.source) for cell in read(path).cells if cell.cell_type == "markdown")
        if lost := sorted(set(without_files(prose)[1])):
            print(f"{path.name} refers to {', '.join(lost)}, which will not be there on Colab.", file=sys.stderr)
    print(f"Wrote {len(lessons)} notebooks to {folder}. Each runs on its own.")
