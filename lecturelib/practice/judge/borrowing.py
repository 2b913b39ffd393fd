"""Noticing that a function got its result ready-made, from what it calls while it runs."""

import contextlib
import itertools
import sys
from collections.abc import Collection, Iterator, Sequence
from types import FrameType
from typing import Any

import numpy as np

LENDERS = ("lecturelib.numerics.", "lecturelib.lessons.", "scipy.", "sklearn.", "statsmodels.")
OTHERS = ("numpy", "lecturelib.", "contextlib", "importlib")  # whose frames are not the learner's either


def _same(one: Any, other: Any) -> bool:
    with contextlib.suppress(TypeError, ValueError):
        a, b = np.asarray(one, dtype=float), np.asarray(other, dtype=float)
        return a.size == b.size and np.allclose(a.ravel(), b.ravel(), rtol=1e-9, atol=1e-12)
    return False


def _offered(result: Any) -> Iterator[Any]:
    """All that can be read straight off a result: itself, its parts, or a fitted model's weights."""
    yield from (result, *result) if isinstance(result, tuple) else [result]
    with contextlib.suppress(AttributeError):
        yield result.params  # statsmodels
    with contextlib.suppress(AttributeError):
        yield result.coef_  # scikit-learn
        yield np.append(result.intercept_, result.coef_)


class Loans:
    """While it is entered, this watches which library functions are asked to do the whole job.

    That is one which is given the exercise's own arguments, in any order; a model's `fit`; or one of the `shortcuts`.
    """

    def __init__(self, args: Sequence[Any], shortcuts: Collection[str]) -> None:
        self._args = args
        # A model takes one setting, such as λ. Where an exercise has more, its work is to find that one from them.
        self._may_fit = sum(np.ndim(arg) == 0 for arg in args) > 1
        self._shortcuts = shortcuts
        self._shortcut_used = ""
        self._asked: set[FrameType] = set()
        self._results: list[tuple[str, Any]] = []
        self._mentioned: list[Any] = []  # what the names in the learner's code may stand for

    def __enter__(self) -> None:
        self._before = sys.getprofile()
        sys.setprofile(self._watch)

    def __exit__(self, *_: object) -> None:
        sys.setprofile(self._before if callable(self._before) else None)

    def _is_given_the_arguments(self, frame: FrameType) -> bool:
        given = [value for value in frame.f_locals.values() if isinstance(value, np.ndarray | list | int | float)]
        return all(any(np.shape(arg) == np.shape(each) and _same(arg, each) for each in given) for arg in self._args)

    def _watch(self, frame: FrameType, event: str, result: Any) -> None:
        name, module = frame.f_code.co_name, str(frame.f_globals.get("__name__"))
        if event == "return" and frame in self._asked:
            self._asked.remove(frame)
            self._results.append((name, result))
        elif event == "return" and not module.startswith((*LENDERS, *OTHERS)):
            self._note_names(frame)
        elif event == "call" and name in self._shortcuts and module.startswith(("numpy.", *LENDERS)):
            self._shortcut_used = self._shortcut_used or name
        elif event == "call" and module.startswith(LENDERS) and name[0].isalpha():
            with contextlib.suppress(ValueError):  # np.shape refuses a ragged list.
                if (name == "fit" and not self._may_fit) or self._is_given_the_arguments(frame):
                    self._asked.add(frame)

    def _note_names(self, frame: FrameType) -> None:
        """SciPy's special functions are compiled, so calls to them cannot be seen. Their names can."""
        if special := sys.modules.get("scipy.special"):
            for name in frame.f_code.co_names:
                self._mentioned += [frame.f_globals.get(name), vars(special).get(name)]

    def _compiled_results(self) -> Iterator[tuple[str, Any]]:
        """What each of SciPy's functions that the code names would give for the exercise's arguments."""
        functions = {each for each in self._mentioned if isinstance(each, np.ufunc) and not hasattr(np, each.__name__)}
        for function in functions:
            for args in itertools.permutations(self._args) if function.nin == len(self._args) else ():
                with contextlib.suppress(TypeError, ValueError), np.errstate(all="ignore"):
                    yield function.__name__, function(*args)

    def lender(self, value: Any) -> str:
        """The name of the function that supplied this value, or ""."""
        for name, result in itertools.chain(reversed(self._results), self._compiled_results()):
            if any(_same(part, value) for part in _offered(result)):
                return name
        return self._shortcut_used
