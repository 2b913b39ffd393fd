"""Looking things up by a name that a person typed."""

import difflib
import importlib
import pkgutil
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


def register(table: dict[str, T], name: str, entry: T) -> None:
    """Add an entry under a name that must be new."""
    if name in table:
        raise ValueError(f"The name {name!r} is declared twice. Rename one of the two.")
    table[name] = entry


def import_topics(package: str) -> None:
    """Import a package's lessonNN_ modules in order, so that what they declare is registered."""
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        if module.name.startswith("lesson"):
            importlib.import_module(f"{package}.{module.name}")
