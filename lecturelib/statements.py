"""A notebook's code, outside Jupyter."""

import ast
import linecache
import re
from collections.abc import Iterator
from types import CodeType

# A line at the margin begins a statement, unless it goes on with one.
BEGINNING = re.compile(r"^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)
MAGIC = re.compile(r"^([ \t]*)(?:[%!?](?!=)|\w+\s*=\s*[%!]|pip install\b).*", re.MULTILINE)


def _pieces(source: str) -> Iterator[str]:
    """The source cut where statements seem to begin. A decorator stays with what it decorates."""
    decorators = ""
    for piece in BEGINNING.split(source):
        if piece.startswith("@"):
            decorators += piece
        else:
            yield decorators + piece
            decorators = ""
    yield decorators


def statements(source: str, name: str) -> Iterator[ast.stmt | SyntaxError]:
    """A cell's statements. Shell lines and magics are passed over, and a syntax error spoils only its own."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    for whole in (source, quiet := MAGIC.sub(r"\1pass", source)):
        try:
            yield from ast.parse(whole, name).body
            return
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    before = 0
    for piece in _pieces(quiet):
        try:
            yield from ast.parse("\n" * before + piece, name).body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            opening = next((line for line in piece.splitlines() if line.startswith(("def ", "class "))), piece.strip())
            yield SyntaxError(f"{opening.splitlines()[0]}\n{type(error).__name__}: {error}")
        before += piece.count("\n")


def compiled(statement: ast.stmt, name: str) -> CodeType:
    return compile(ast.Module([statement], []), name, "exec")
