"""Writing every lesson as a notebook that runs alone on Google Colab."""

import sys
from pathlib import Path

from lecturelib import course
from lecturelib.publishing import files
from lecturelib.publishing.links import unlinked, without_files
from lecturelib.publishing.notebook_files import read
from lecturelib.publishing.standalone import library, setup_carrying, standalone


def export(folder: Path, *, force: bool = False) -> None:
    lessons = course.notebooks()
    files.refuse_existing((folder / path.name for path in lessons), force)
    setup = setup_carrying(library(course.folder()))
    for path in lessons:
        files.write(folder / path.name, standalone(path, setup))
        prose = "\n".join(unlinked(cell.source) for cell in read(path).cells if cell.cell_type == "markdown")
        if lost := sorted(set(without_files(prose)[1])):
            print(f"{path.name} refers to {', '.join(lost)}, which will not be there on Colab.", file=sys.stderr)
    print(f"Wrote {len(lessons)} notebooks to {folder}. Each runs on its own.")
