"""Looking things up by a name that a person typed."""

import difflib
from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """A sentence that says `name` is no `kind`, and offers the nearest that is."""
    names = list(known)
    nearest = difflib.get_close_matches(str(name).lower(), names, n=1, cutoff=0.5)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return f"There is no {kind} named {name!r}. {advice}"


def look_up(kind: str, name: str, table: Mapping[str, T]) -> T:
    """`table[name]`, or a ValueError that suggests the nearest name."""
    if not isinstance(name, str) or name not in table:
        raise ValueError(unknown(kind, name, table))
    return table[name]
