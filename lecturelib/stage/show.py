"""What is on the projector: the steps, the figures that are open, and the answers to the page's messages."""

import secrets
import threading
from pathlib import Path
from typing import Any

from lecturelib import course, explore
from lecturelib.live.connection import Connection
from lecturelib.live.declaration import figures_of
from lecturelib.live.figure import connect
from lecturelib.names import look_up
from lecturelib.printing import silenced
from lecturelib.publishing import own_course, pages

from . import plan
from .bookmark import Bookmark

MOST_OPEN = 8  # figures that stay connected, since a few tabs may be open


def _first_step(steps: list[dict[str, Any]], lesson: str | None) -> int:
    if not lesson:
        if not steps:
            raise ValueError("There is no figure to show.")
        return 0
    number = look_up("lesson", lesson, course.numbered()).number
    lessons = [step["lesson"] for step in steps]
    if number not in lessons:
        raise ValueError(f"There is no figure to show from lesson {number}.")
    return lessons.index(number)


class Show:
    """The page reloads itself when `edition` changes: after a restart, and when the lecturer saves a change."""

    def __init__(self, lesson: str | None, plan_name: str | None) -> None:
        self._lesson, self._plan_name = lesson, plan_name
        self._saved = self._times_saved()
        self._read()
        self.bookmark = Bookmark(repr([str(course.folder()), plan_name, lesson]))
        self._fault = ""  # why the last saved change cannot be shown
        self._lock = threading.Lock()
        self._open: dict[str, Connection] = {}

    def _read(self) -> None:
        if self._plan_name:
            chosen = plan.read(self._plan_name)
        else:
            every = [plan.Step(name) for lesson in course.numbered().values() for name in figures_of(lesson)]
            chosen = plan.Plan(course.title(course.folder()), every)
        steps = [step.for_page() for step in chosen.steps]
        self._start = _first_step(steps, self._lesson)
        self.plan, self._steps, self._edition = chosen, steps, secrets.token_hex(4)

    def _times_saved(self) -> dict[Path, float]:
        """When each of the lecturer's own files was last saved."""
        paths = [plan.path_of(self._plan_name)] if self._plan_name else []
        if course.folder() != course.published():
            paths += course.paths()
        return {path: path.stat().st_mtime for path in paths}

    def _pick_up_changes(self) -> None:
        try:
            saved = self._times_saved()
            if saved != self._saved:
                self._saved = saved
                if course.folder() != course.published():
                    own_course.use(course.folder())
                self._read()
                self._fault = ""
        except (ValueError, OSError) as error:
            self._fault = f"Your last change is not shown. {error}"

    def page(self) -> str:
        about = {
            "steps": self._steps,
            "start": self._start,
            "planned": bool(self._plan_name),
            "then": self.plan.then,
            "edition": self._edition,
            "place": self.bookmark.place,
        }
        return pages.render("stage/page", title=self.plan.title, about=about)

    def _opened(self, name: str) -> dict[str, Any]:
        figure, key = explore.catalog()[name], secrets.token_hex(4)
        self._open[key] = connect(figure(*figure.example))
        if len(self._open) > MOST_OPEN:
            del self._open[next(iter(self._open))]
        return self._open[key].opening() | {"key": key}

    def reply(self, message: dict[str, Any]) -> dict[str, Any]:
        with self._lock, silenced():
            if message["do"] == "open":
                return {"answer": self._opened(message["name"])}
            if message["do"] == "ask" and (connection := self._open.get(message["key"])):
                return {"answer": connection.answer(message["request"]), "news": connection.news()}
            if message["do"] == "watch":
                self._pick_up_changes()
                if message["edition"] == self._edition:  # A page that is out of date may be another show's.
                    self.bookmark.note(message.get("place"))
            return {"edition": self._edition, "fault": self._fault}
