"""Telling a learner things about their own data, in plain text, so that <b>, $ and _ stay as typed."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


class Refusal(ValueError):
    """Input that cannot be used. A notebook shows the message alone, since our stack would not help."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Text(str):
    """A string that a notebook shows without quotes."""

    __repr__ = str.__str__


def quoted(value: object) -> str:
    """A name or value in a sentence: on one line, and cut short if it is a whole paragraph."""
    words = " ".join(str(value).splitlines())
    return f'"{words if len(words) <= 80 else words[:79] + "…"}"'


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 'es' if noun.endswith('s') else 's'}"


def some(items: Sequence[str], most: int = 6) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def bullets(notes: Iterable[str]) -> str:
    layout = textwrap.TextWrapper(100, "• ", "  ", break_long_words=False, break_on_hyphens=False)
    return "\n".join(layout.fill(note) for note in notes)


def progress(items: Iterable[T], label: str, total: int, *, show: bool) -> Iterator[T]:
    """Yield about `total` items, and if `show`, keep a percentage up to date on one line."""
    try:
        if show:
            print(f"\r{label}: 0%", end="", flush=True)
        for done, item in enumerate(items, start=1):
            yield item
            if show and 100 * done // total > 100 * (done - 1) // total:
                print(f"\r{label}: {min(99, 100 * done // total)}%", end="", flush=True)
        if show:
            print(f"\r{label}: 100%", end="")
    finally:
        if show:
            print(flush=True)
