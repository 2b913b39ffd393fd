"""The cap on what a learner's code may print, so that an endless loop fills neither the page nor the memory."""

import contextlib
from collections.abc import Callable

LEFT_OUT = "\n… and more, which is left out.\n"


def capped(text: str, room: int) -> str:
    """At most `room` characters of the text, and a remark if there were more."""
    return text if len(text) <= room else text[:room] + LEFT_OUT


class CappedStream:
    """Stands in for sys.stdout, and passes on the first `room` characters. With no room it is silent."""

    def __init__(self, pass_on: Callable[[str], object], room: int) -> None:
        self._pass_on = pass_on
        self._room = room
        self._full = room == 0

    def write(self, text: str) -> int:
        if text and not self._full:
            self._pass_on(capped(text, self._room))
            self._full = len(text) > self._room
            self._room -= len(text)
        return len(text)

    def flush(self) -> None:
        pass


def silenced() -> contextlib.redirect_stdout[CappedStream]:
    """Within this, whatever is printed goes nowhere."""
    return contextlib.redirect_stdout(CappedStream(print, 0))
