"""The course's live figures. Each lessonNN_ module declares its own, and `catalog` lists them all."""

from lecturelib._names import import_topics as _import_topics
from lecturelib._names import unknown as _unknown
from lecturelib.live import declaration as _declaration

_import_topics(__name__)


def catalog() -> dict[str, _declaration.Declaration]:
    """Every live figure by name, in the order of the lessons."""
    return dict(_declaration.FIGURES)


def __getattr__(name: str) -> _declaration.Declaration:
    raise AttributeError(_unknown("figure", name, catalog()))


globals().update(catalog())
__all__ = ["catalog"]
__all__ += catalog()
