"""The process that a submission runs in. It is told names and arguments, and never the right answers.

It speaks lines of JSON. It runs only the statements that the tasks need, so that the rest can cost nothing.
"""

import ast
import contextlib
import json
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lecturelib import numerics
from lecturelib import statements as cells
from lecturelib.practice.judge import running
from lecturelib.practice.judge import typed_numbers as reading

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def _is_blank(statement: ast.stmt) -> bool:
    """Whether it is a stub as it was handed out, which a copied cell must not put in the place of an answer."""
    parts = statement.body if isinstance(statement, ast.FunctionDef) else [statement]
    values = [ast.unparse(part.value) for part in parts if isinstance(part, ast.Assign | ast.Return) and part.value]
    return len(values) == len(parts) and set(values[:-1] or values) == {"..."}


def _sets(statement: ast.stmt) -> set[str]:
    """The names that a statement binds, or may change in place."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(getattr(node, "ctx", None), ast.Store) or (
            isinstance(node, ast.Expr) and "." in ast.unparse(node).partition("(")[0]
        ):
            names |= {
                part.id
                for part in ast.walk(getattr(getattr(node, "value", None), "func", node))
                if isinstance(part, ast.Name)
            } - {"np", "plt", "practice"}
    return names


def _uses(statement: ast.stmt) -> set[str]:
    """The notebook's names that a statement may read."""
    nodes = list(ast.walk(statement))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    if isinstance(statement, ast.FunctionDef):
        names -= {node.arg for node in nodes if isinstance(node, ast.arg)}
        names -= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        names |= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        names |= {node.id for part in statement.args.defaults for node in ast.walk(part) if isinstance(node, ast.Name)}
    return names


class Submission:
    def __init__(
        self, sources: Sequence[str], wanted: Sequence[str], skip: Sequence[int], tell: Callable[..., None]
    ) -> None:
        found = [
            (f"<cell {i}>", each) for i, text in enumerate(sources, 1) for each in cells.statements(text, f"<cell {i}>")
        ]
        self.troubles = [str(each) for _, each in found if isinstance(each, SyntaxError)]
        usable = [(i, cell, each, _sets(each)) for i, (cell, each) in enumerate(found) if isinstance(each, ast.stmt)]
        usable = [entry for entry in usable if not _is_blank(entry[2]) and entry[0] not in skip]
        needed, size = {*wanted, "*"}, 0
        while size < (size := len(needed)):
            needed |= {name for _, _, each, sets in usable if sets & needed for name in _uses(each)}
        chosen = [entry for entry in usable if entry[3] & needed]
        self.names: dict[str, Any] = {"__name__": "__main__", "np": np, "numerics": numerics}
        functions: dict[str, Any] = {}
        # Definitions go first as well, in case their cells have been moved below the ones that use them.
        for i, cell, statement, sets in [*(e for e in chosen if isinstance(e[2], DEFINITIONS)), *chosen]:
            tell(running=i)
            try:
                exec(cells.compiled(statement, cell), self.names)
            except BaseException as error:
                self.troubles.append(f"{ast.unparse(statement).splitlines()[0]}\n{type(error).__name__}: {error}")
            functions |= {name: self.names[name] for name in sets if callable(self.names.get(name))}
        self.names |= functions  # `loss = loss(theta, X, y)` defines no function.

    def answer(self, name: str, args: Sequence[Any] | None = None, **options: Any) -> dict[str, Any]:
        if name not in self.names:
            trouble = next((text for text in reversed(self.troubles) if name in text.partition("\n")[0]), None)
            return {"failed": f"This could not be run:{running.fenced(trouble)}"} if trouble else {"unfinished": True}
        if args is None:
            return (
                {"unfinished": True}
                if running.is_blank(self.names[name])
                else {"text": reading.as_text(self.names[name])}
            )
        given = [np.array(arg["array"], arg["dtype"]) if isinstance(arg, dict) else arg for arg in args]
        try:
            result = running.run(self.names[name], given, **options)
        except running.Unfinished:
            return {"unfinished": True}
        except running.Failed as failure:
            return {"failed": str(failure)}
        return vars(result) | {"value": result.value.tolist()}


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in (0, 1, 2):  # What the submission reads and prints goes nowhere.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def tell(**message: Any) -> None:
        print(json.dumps(message), file=replies, flush=True)

    start = json.loads(requests.readline())
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_DATA, start["bytes"]), (resource.RLIMIT_FSIZE, 10**8)):
            with contextlib.suppress(ValueError):  # macOS refuses some.
                resource.setrlimit(limit, (most, most))
    submission = Submission(start["cells"], start["wanted"], start["skip"], tell)
    tell(ready=True)
    for line in requests:
        tell(**submission.answer(**json.loads(line)))
    os._exit(0)


if __name__ == "__main__":
    main()
