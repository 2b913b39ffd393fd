"""A sign of life during long work."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def with_percentage(items: Iterable[T], label: str, total: int, *, show: bool) -> Iterator[T]:
    """Yield about `total` items, and if `show`, keep a percentage up to date on one line."""
    return iter(tqdm(items, label, total, file=sys.stdout, disable=not show, bar_format="{desc}: {percentage:.0f}%"))
