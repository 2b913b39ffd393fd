"""Noticing that a function got its result ready-made, from what it calls while it runs."""

import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

import numpy as np

LENDERS = ("lecturelib.numerics.", "lecturelib.lessons.", "scipy.", "sklearn.", "statsmodels.")


@contextmanager
def loans(args: Sequence[Any], shortcuts: Collection[str]) -> Iterator[list[tuple[str, Any]]]:
    """The library functions that are called with exactly these arguments, each with its result.

    A function named in `shortcuts`, numpy's too, counts however it is called, and has the result `...`.
    """
    found: list[tuple[str, Any]] = []
    asked: set[FrameType] = set()

    def watch(frame: FrameType, event: str, result: Any) -> None:
        code, module = frame.f_code, str(frame.f_globals.get("__name__"))
        if event == "return" and frame in asked:
            found.append((code.co_name, result))
        elif event == "call" and code.co_name in shortcuts and module.startswith(("numpy.", *LENDERS)):
            found.append((code.co_name, ...))
        elif (
            event == "call" and module.startswith(LENDERS) and code.co_argcount >= len(args) and code.co_name[0] != "_"
        ):
            given = [frame.f_locals.get(name) for name in code.co_varnames[: len(args)]]
            if all(np.array_equal(a, b) for a, b in zip(args, given, strict=True)):  # type: ignore[arg-type]
                asked.add(frame)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield found
    finally:
        sys.setprofile(before if callable(before) else None)
