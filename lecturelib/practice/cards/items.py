"""What there is to practice, and what the record says of each thing."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from lecturelib import course, record
from lecturelib.names import look_up

from ..verdict import as_typed
from .drills import DRILLS, Problem, problem
from .quizzes import QUIZZES, Question

INTERVALS = (0, 1, 3, 7, 16, 35)  # days until a thing is due again, by how many days running it has been right


@dataclass(frozen=True)
class Item:
    """An exercise, a quiz's question, or a kind of drill."""

    kind: str
    name: str
    part: str
    lesson: course.Lesson
    section: str

    @property
    def key(self) -> tuple[str, str, str]:
        return self.kind, self.name, self.part

    @property
    def reference(self) -> str:
        """A Markdown link to where it is taught."""
        words = f"lesson {self.lesson.number}, {as_typed(self.section or self.lesson.title)}"
        return course.link(words, self.lesson.path.name, self.section)

    def pose(self, seed: int) -> Problem | Question:
        if self.kind == "drill":
            return problem(self.name, seed)
        return next(question for question in QUIZZES[self.name].questions if question.mark == self.part)

    def note(self, seed: int, result: str, answer: str, why: str, place: str) -> None:
        record.add(record.Event(self.kind, self.name, result, self.part or str(seed), answer, why, place))


def of_lessons(numbers: Iterable[int | str]) -> list[Item]:
    """The items of these lessons, or of all."""
    lessons, found = course.numbered(), []
    for lesson in dict.fromkeys(look_up("lesson", number, lessons) for number in numbers) or lessons.values():
        found += [Item("exercise", name, "", lesson, section) for name, section in lesson.exercises.items()]
        for name in filter(QUIZZES.__contains__, lesson.quizzes):
            found += [Item("quiz", name, each.mark, lesson, each.section) for each in QUIZZES[name].questions]
        found += [Item("drill", kind, "", lesson, DRILLS[kind].section) for kind in lesson.drills if kind in DRILLS]
    return found


def to_deal(numbers: Iterable[int | str]) -> list[Item]:
    items = [item for item in of_lessons(numbers) if item.kind != "exercise"]
    if not items:
        raise ValueError("Those lessons have no quiz and no drill.")
    return items


class History:
    """The record, by item. Only a first try at a question or a problem counts, since later ones have seen its reply."""

    def __init__(self) -> None:
        self.events = record.events()
        self._tries: dict[tuple[str, str, str], dict[object, record.Event]] = defaultdict(dict)
        for event in self.events:
            if event.kind == "exercise":
                self._tries[event.kind, event.name, ""][event] = event
            elif event.kind in ("quiz", "drill") and event.result != "dealt":
                key = event.kind, event.name, event.part if event.kind == "quiz" else ""
                self._tries[key].setdefault((event.part, event.place), event)

    def tries(self, item: Item) -> list[record.Event]:
        return list(self._tries[item.key].values())

    def standing(self, item: Item) -> str:
        """ "done", "shaky" or "untouched"."""
        results = [event.result for event in self.tries(item)]
        telling = results if item.kind == "exercise" else results[-1:]
        return "done" if "correct" in telling else "shaky" if results else "untouched"

    def due(self, item: Item) -> datetime | None:
        """When it should be dealt again, or None if it has never been tried."""
        days: set[object] = set()
        for event in (tries := self.tries(item)):
            days = days | {event.time.date()} if event.result == "correct" else set()
        if not tries:
            return None
        wait = INTERVALS[min(len(days), len(INTERVALS) - 1)]
        return tries[-1].time + timedelta(days=wait, hours=-6 * bool(wait))  # "Tomorrow" may be earlier in the day.

    def seed(self, seed: int | None) -> str | None:
        """The same until the learner answers something, so that a card that is reopened deals the same again."""
        tried = sum(len(tries) for key, tries in self._tries.items() if key[0] != "exercise")
        return None if seed is None and not record.path() else f"{seed} {tried} {self.events[0].at if tried else ''}"
