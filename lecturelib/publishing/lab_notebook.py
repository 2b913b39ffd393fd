"""One student's copy of a lab."""

import re
from typing import Any

import nbformat

from lecturelib.practice.labs import Lab

from .markup import as_notebook_text


def lab_notebook(lab: Lab, number: str, seed: int, title: str) -> Any:
    blanks = {"TITLE": as_notebook_text(title), "NUMBER": number, "ROWS": lab.rows(number, seed)}
    notebook = nbformat.reads(lab.template, 4)
    for cell in notebook.cells:
        cell.source = re.sub("|".join(blanks), lambda blank: blanks[blank[0]], cell.source)
    return notebook
