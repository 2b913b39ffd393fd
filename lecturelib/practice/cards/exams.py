"""A mock exam: no hints and no verdicts until it is handed in."""

import random
from collections.abc import Sequence
from functools import partial

from lecturelib import course, record
from lecturelib.names import look_up
from lecturelib.wording import counted

from ..verdict import Note
from .card import Card
from .drills import FRESH, recorded_seed
from .items import Item, to_deal
from .papers import first_pool, listing, tasks_of
from .rows import Row

MINUTES = {"quiz": 1.5, "drill": 5}


class Exam(Card):
    """Without the buttons: read `problems`, give each `answer(number, answer)`, and `hand_in()`.

    Only an exam that was begun with its button is recorded. One that a cell answers would be, at every run.
    """

    invitation = "Run this cell to sit the exam."

    def __init__(self, items: Sequence[Item], seed: int | None) -> None:
        self._pool = items
        self._asked_seed = seed
        self.name = " ".join(["exam", *dict.fromkeys(item.lesson.number for item in items)])
        self._set(seed)

    def _set(self, seed: int | None, listed: str = "") -> None:
        self._seed = random.SystemRandom().choice(FRESH) if seed is None else seed
        self._listed = listed or listing(self._pool, self._seed)
        self._tasks = tasks_of(self._listed, self._pool)
        self.problems = [task.dealt for task in self._tasks]
        self._begun = False
        self._at = 0
        self._warned = False  # that some questions have no answer
        self._report = ""

    def _note(self, result: str, part: str = "", answer: str = "") -> None:
        if self._begun:
            record.add(record.Event("exam", self.name, result, part, answer, place=str(self._seed)))

    def resume(self) -> None:
        own = [event for event in record.events() if event.kind == "exam" and event.name == self.name]
        if self._begun or not own or own[-1].result == "handed in":
            return
        seed = recorded_seed(own[-1].place)
        if seed is None or self._asked_seed not in (None, seed):
            return
        listed, drafts = "", dict[str, str]()
        for event in own:
            if event.place == str(seed) and event.result == "draft":
                drafts[event.part] = event.answer
            elif event.place == str(seed):  # It was begun, perhaps afresh.
                listed, drafts = event.answer, {}
        listed = listed or listing(first_pool(self._pool), seed)
        if not tasks_of(listed, self._pool):
            return
        self._set(seed, listed)
        for task in self._tasks:
            task.given = drafts.get(str(task.place), "")
        self._begun = True
        self._at = next((at for at, task in enumerate(self._tasks) if not task.given), 0)

    def answer(self, number: int, answer: object) -> None:
        """Give an answer, or change it. Questions count from 1."""
        task = look_up("question", str(number), {str(at): task for at, task in enumerate(self._tasks, 1)})
        given = task.dealt.as_given(answer)
        if given != task.given and not self._report:
            task.given = given
            self._note("draft", str(task.place), given)

    def _begin(self) -> None:
        if not self._begun:
            self._begun = True
            self._note("begun", answer=self._listed)

    def _go(self, at: int) -> None:
        self._at = at % len(self._tasks)
        self._warned = False

    def _blank(self) -> list[str]:
        return [str(number) for number, task in enumerate(self._tasks, 1) if not task.given.strip()]

    def _finish(self) -> None:
        if self._warned or not self._blank():
            self.hand_in()
        self._warned = True

    def hand_in(self) -> Note:
        """The mark, with each question's worked solution and the section to reread."""
        if not self._report:
            mark = f"**You have {sum(task.is_right() for task in self._tasks)} of {len(self._tasks)} right.**"
            marked = [task.marked(number) for number, task in enumerate(self._tasks, 1)]
            self._report = "\n\n---\n\n".join([mark, *marked])
            if self._begun:
                for task in self._tasks:
                    task.note(f"exam {self._seed}")
            self._note("handed in")
        return Note(self._report)

    def head(self) -> str:
        if self._report:
            return self._report.partition("\n")[0]
        if self._begun:
            return f"**Question {self._at + 1} of {len(self._tasks)}**\n\n{self._tasks[self._at].dealt.asked}"
        minutes = round(sum(MINUTES[task.item.kind] for task in self._tasks))
        return (
            f"**A mock exam** of {counted(len(self._tasks), 'question')}. Allow about {minutes} minutes, and have "
            "pen and paper ready. There are no hints, and nothing is marked until you hand it in."
        )

    def rows(self) -> list[Row]:
        if self._report:
            return [Row(buttons={"Another exam": partial(self._set, None)})]
        if not self._begun:
            return [Row(buttons={"Begin": self._begin})]
        task = self._tasks[self._at]
        moves = {"Previous": partial(self._go, self._at - 1), "Next": partial(self._go, self._at + 1)}
        entry = task.dealt.exam_rows(task.given, partial(self.answer, self._at + 1))
        return [Row(buttons=moves | {"Hand in": self._finish}), *entry]

    def foot(self) -> str:
        if self._report or not self._begun:
            return self._report.partition("\n")[2]
        said = f"Not answered yet: {', '.join(self._blank())}." if self._blank() else "Every question has an answer."
        if self._warned:
            said += " Press **Hand in** again to hand it in anyway."
        return said

    __repr__ = head


def exam(*lessons: int | str, seed: int | None = None) -> Exam:
    """A fresh mock exam on these lessons, or on all but the toolkit. It is marked at the end, with solutions."""
    lessons = lessons or tuple(number for number, lesson in course.numbered().items() if not lesson.toolkit)
    return Exam(to_deal(lessons), seed)
