"""What practice says back."""

from dataclasses import dataclass
from typing import Literal

HEADINGS = {"correct": "✓ **Correct.**", "wrong": "✗ **Not yet.**", "not attempted": "○ **Not attempted.**"}


class Note(str):
    """Text that a notebook shows as typeset Markdown."""

    def _repr_markdown_(self) -> str:
        return str(self)

    __repr__ = _repr_markdown_


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check. `message` is Markdown."""

    status: Literal["correct", "wrong", "not attempted"]
    message: str

    def _repr_markdown_(self) -> str:
        return f"{HEADINGS[self.status]} {self.message}"

    def __repr__(self) -> str:
        return self._repr_markdown_().replace("**", "", 2)


def wrong(message: str) -> Verdict:
    return Verdict("wrong", message)
