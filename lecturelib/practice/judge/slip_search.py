"""Making a runnable function of each slip in a solution, and picking those that may be what a learner wrote."""

import ast
import contextlib
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lecturelib import numerics
from lecturelib.arrays import Array

from .slips import UNNAMED, Change, Teller
from .trials import Trial

COMMON_NAMES = {"N", "d"}  # A solution may define these, and the learner knows what they mean all the same.


@dataclass(frozen=True)
class Slip:
    """A wrong formula, and the slip that made it, in words."""

    message: str
    formula: Callable[..., Any]

    @property
    def names_its_place(self) -> bool:
        return UNNAMED not in self.message


def _may_run_long(function: ast.FunctionDef) -> bool:
    """A slip in such a function might make a loop that never ends."""
    for node in ast.walk(function):
        if isinstance(node, ast.While) or (isinstance(node, ast.For) and "range" in ast.unparse(node.iter)):
            return True
    return False


def _assigned(function: ast.FunctionDef) -> set[str]:
    return {node.id for node in ast.walk(function) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def _replaced(code: str, node: ast.expr, text: str) -> bytes:
    """The code with `text` in the place of a node. Python gives a node's columns in bytes."""
    lines = code.encode().splitlines(keepends=True)
    before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
    last = node.end_lineno or node.lineno
    after = lines[last - 1][node.end_col_offset :] + b"".join(lines[last:])
    return before + f"({text})".encode() + after


def _defined(code: bytes, name: str, scope: dict[str, Any]) -> Any:
    found: dict[str, Any] = {}
    with warnings.catch_warnings(action="ignore"):  # Python remarks on such code as 1[0].
        exec(code, scope, found)
    return found[name]


def _slips_in(
    code: str, names: Sequence[str], scope: dict[str, Any], changes: Callable[[Teller, ast.expr], Iterator[Change]]
) -> Iterator[Slip]:
    """Each of these changes, at each place in the function that `code` defines."""
    function = ast.parse(code).body[0]
    assert isinstance(function, ast.FunctionDef)
    if _may_run_long(function):
        return
    private = _assigned(function) - set(names) - COMMON_NAMES
    # In a derivation the learner knows the earlier steps' names, and those steps have been found right.
    is_a_later_step = not private and len(names) > len(function.args.args)
    teller = Teller(names, private)
    for node in ast.walk(function.body[-1] if is_a_later_step else function):
        if isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store):
            for change in changes(teller, node):
                yield Slip(change.words, _defined(_replaced(code, node, change.text), function.name, scope))


class Pool:
    """Many slips. Trying each on every input would be slow, so they are first sifted by one number, their size."""

    def __init__(self, slips: Sequence[Slip]) -> None:
        self.slips = slips
        self._sizes: Array | None = None  # on the first trial's input, which never changes

    @staticmethod
    def _size(slip: Slip, first: Trial) -> float:
        with contextlib.suppress(Exception):
            return float(np.abs(slip.formula(*first.args)).sum())
        return np.nan

    def like(self, first: Trial, factors: Sequence[float]) -> list[Slip]:
        """Those whose size is that of the learner's result, as it is or times one of these factors."""
        if self._sizes is None:
            self._sizes = np.array([self._size(slip, first) for slip in self.slips])
        sizes = np.outer(self._sizes, np.abs([1, *factors]))
        room = 2 * first.tolerance
        close = np.isclose(sizes, np.abs(first.got).sum(), room, room * first.got.size, equal_nan=True)
        return [slip for slip, row in zip(self.slips, close, strict=True) if row.any()]


class Slips:
    """The slips in some right answers, made when first needed. `names` are those that the learner knows."""

    def __init__(self, codes: Sequence[str], names: Sequence[str], scope: Mapping[str, Any]) -> None:
        self._codes = codes
        self._names = names
        self._scope = {**scope, "np": np, "numerics": numerics}

    def _pool(self, changes: Callable[[Teller, ast.expr], Iterator[Change]]) -> Pool:
        return Pool([slip for code in self._codes for slip in _slips_in(code, self._names, self._scope, changes)])

    @cached_property
    def near(self) -> Pool:
        return self._pool(Teller.likely)

    @cached_property
    def far(self) -> Pool:
        return self._pool(Teller.unlikely)
