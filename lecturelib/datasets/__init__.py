"""The course's tables, its simulated data, and a reader for your own table."""

from typing import TYPE_CHECKING, Any

from .bundled import bishop_points, columns, load, noisy_sine

if TYPE_CHECKING:
    from lecturelib.tables.reading import read_table

__all__ = ["bishop_points", "columns", "load", "noisy_sine", "read_table"]


def __getattr__(name: str) -> Any:
    if name != "read_table":
        raise AttributeError(f"lecturelib.datasets has no {name!r}. It has: {', '.join(__all__)}.")
    from lecturelib.tables.reading import (
        read_table,  # It needs pandas, which nothing else here does until it is called.
    )

    return read_table


def __dir__() -> list[str]:
    return __all__
