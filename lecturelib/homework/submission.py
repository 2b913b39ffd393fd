"""A notebook that was handed in, as text: its cells, and which of them are about which answer.

Nothing here decides what is run, since every cell is. It finds a task's own cell, and says which failures may matter.
"""

import ast
import json
import re
import textwrap
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from lecturelib.statements import statements

from .key import CODE

TASK_HEADING = re.compile(r"^## Task (\d+)", re.MULTILINE)
NOT_RUN_AS_PYTHON = re.compile(r"\s*%%(?!time|capture|prun)")
LONGEST_OUTPUT = 5000  # characters of a cell's stored output that are looked at


class Code(NamedTuple):
    """What a notebook says that it is."""

    homework: str
    number: str


def _is_blank(statement: ast.stmt) -> bool:
    """Whether an assignment or a function is a stub, with `...` wherever there was one to replace."""
    parts = statement.body if isinstance(statement, ast.FunctionDef) else [statement]
    parts = [part for part in parts if not (isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant))]
    values = [ast.unparse(part.value) for part in parts if isinstance(part, ast.Assign | ast.Return) and part.value]
    to_replace = values[:-1] or values  # A derivation's last line returns its steps.
    return len(values) == len(parts) and set(to_replace) == {"..."}


def _names(node: ast.AST, context: type) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, context)}


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    aliases = [part for part in ast.walk(statement) if isinstance(part, ast.alias)]
    return _names(statement, ast.Store) | {(each.asname or each.name).partition(".")[0] for each in aliases}


def _read(statement: ast.stmt) -> set[str]:
    names = _names(statement, ast.Load)
    if isinstance(statement, ast.FunctionDef):
        names -= _names(statement, ast.Store) | {part.arg for part in ast.walk(statement) if isinstance(part, ast.arg)}
    return names


@dataclass
class Cell:
    source: str
    task: int = 0  # under whose heading it stands, from 1
    output: str = ""  # as it was stored

    @cached_property
    def _statements(self) -> list[ast.stmt]:
        if NOT_RUN_AS_PYTHON.match(self.source):
            return []
        return [each for each in statements(textwrap.dedent(self.source), "<cell>") if isinstance(each, ast.stmt)]

    @cached_property
    def binds(self) -> set[str]:
        return set().union(*map(_bound, self._statements))

    @cached_property
    def reads(self) -> set[str]:
        return set().union(*map(_read, self._statements))

    def leaves_blank(self, name: str) -> bool:
        binding = [each for each in self._statements if name in _bound(each)]
        return bool(binding) and _is_blank(binding[-1])

    def answers(self, name: str) -> bool:
        """Whether it tries to give this answer, even with a syntax error or behind a magic."""
        tries = re.search(rf"^[ \t]*(%time +)?(def +{name}\b|{name} *=)", self.source, re.MULTILINE)
        written = name in self.binds or (tries is not None and not NOT_RUN_AS_PYTHON.match(self.source))
        return written and not self.leaves_blank(name)


@dataclass(frozen=True)
class Submission:
    cells: list[Cell]  # those of code
    code: Code | None

    def answering(self, name: str) -> list[int]:
        """The places of the cells that try to give an answer."""
        return [place for place, cell in enumerate(self.cells) if cell.answers(name)]

    def own_cell(self, name: str, task: int) -> int | None:
        """The first cell under the task's heading that answers it, or if that was moved, the first of any."""
        places = self.answering(name)
        return next((place for place in places if self.cells[place].task == task), min(places, default=None))

    def needed_by(self, name: str) -> set[int]:
        """The cells that give an answer, those that bind what these read, and so on."""
        needed: set[int] = set()
        more = set(self.answering(name))
        while more:
            needed |= more
            wanted = {"*"}.union(*(self.cells[place].reads for place in needed)) - {name}
            more = {place for place, cell in enumerate(self.cells) if cell.binds & wanted} - needed
        return needed

    def may_change(self, name: str) -> set[int]:
        """The cells that use what a number is made from, and so might change it in place."""
        made = {each for place in self.needed_by(name) for each in self.cells[place].binds} - {"np", "numerics", "plt"}
        return {place for place, cell in enumerate(self.cells) if cell.reads & made}


def _output(cell: dict[str, Any]) -> str:
    texts = [each.get("text") or each.get("data", {}).get("text/plain", "") for each in cell.get("outputs", [])]
    return "\n".join("".join(text) for text in texts)[-LONGEST_OUTPUT:]


def _code_in(texts: list[str]) -> Code | None:
    return next((Code(*found.groups()) for text in texts if (found := CODE.search(text))), None)


def of_notebook(content: bytes) -> Submission:
    cells, texts, task = [], [], 0
    for cell in json.loads(content)["cells"]:
        texts.append(source := "".join(cell["source"]))
        if cell["cell_type"] == "code":
            cells.append(Cell(source, task, _output(cell)))
        elif heading := TASK_HEADING.search(source):
            task = int(heading[1])
    return Submission(cells, _code_in(texts))


def of_script(content: bytes) -> Submission:
    """Colab also offers a notebook as a script. That has no cells, so each statement is taken for one."""
    text = content.decode("utf-8-sig")
    sources = [ast.unparse(each) if isinstance(each, ast.stmt) else str(each) for each in statements(text, "<script>")]
    return Submission([Cell(source) for source in sources], _code_in([text]))
