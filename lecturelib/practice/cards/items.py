"""What there is to practice: each exercise, each quiz's question, and each kind of drill."""

from collections.abc import Iterable
from dataclasses import dataclass

from lecturelib import course, record
from lecturelib.names import look_up

from ..verdict import as_typed
from .dealt import Dealt
from .drills import DRILLS, problem
from .quizzes import QUIZZES


@dataclass(frozen=True)
class Item:
    """An exercise, a quiz's question, or a kind of drill."""

    kind: str  # "exercise", "quiz" or "drill"
    name: str
    part: str  # a question's checksum, and otherwise ""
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

    def pose(self, seed: int) -> Dealt:
        if self.kind == "drill":
            return problem(self.name, seed)
        return next(question for question in QUIZZES[self.name].questions if question.checksum == self.part)

    def note(self, seed: int, result: str, answer: str, why: str, place: str) -> None:
        record.add(record.Event(self.kind, self.name, result, self.part or str(seed), answer, why, place))


def of_lessons(numbers: Iterable[int | str]) -> list[Item]:
    """The items of these lessons, or of all."""
    lessons, found = course.numbered(), []
    for lesson in dict.fromkeys(look_up("lesson", number, lessons) for number in numbers) or lessons.values():
        found += [Item("exercise", name, "", lesson, section) for name, section in lesson.exercises.items()]
        for name in filter(QUIZZES.__contains__, lesson.quizzes):
            found += [Item("quiz", name, each.checksum, lesson, each.section) for each in QUIZZES[name].questions]
        found += [Item("drill", kind, "", lesson, DRILLS[kind].section) for kind in lesson.drills if kind in DRILLS]
    return found


def to_deal(numbers: Iterable[int | str]) -> list[Item]:
    items = [item for item in of_lessons(numbers) if item.kind != "exercise"]
    if not items:
        raise ValueError("Those lessons have no quiz and no drill.")
    return items
