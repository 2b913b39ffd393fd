"""A mock exam: no hints and no verdicts until it is handed in."""

import random
from collections.abc import Sequence
from functools import partial

from lecturelib import course, record
from lecturelib.names import look_up
from lecturelib.wording import counted

from ..verdict import Note, as_typed
from .card import Card, Row
from .drills import FRESH, Problem
from .items import Item, to_deal
from .quizzes import Question

COUNTS, MINUTES = {"quiz": 6, "drill": 5}, {"quiz": 1.5, "drill": 5}


def _spread(items: Sequence[Item], count: int, rng: random.Random) -> list[Item]:
    """No lesson gives a second item until each has given one."""
    shuffled = rng.sample(items, len(items))
    turns = [sum(other.lesson is item.lesson for other in shuffled[:i]) for i, item in enumerate(shuffled)]
    return [shuffled[i] for i in sorted(range(len(items)), key=turns.__getitem__)[:count]]


class Exam(Card):
    """Without the buttons: read `problems`, give each `answer(number, answer)`, and `hand_in()`."""

    invitation = "Run this cell to sit the exam."

    def __init__(self, items: Sequence[Item], seed: int | None) -> None:
        self._pool, self._fixed = items, seed
        self.name = " ".join(["exam", *dict.fromkeys(item.lesson.number for item in items)])
        self._set(seed)

    def _set(self, seed: int | None) -> None:
        self._seed = random.SystemRandom().choice(FRESH) if seed is None else seed
        rng = random.Random(self._seed)
        chosen = [_spread([item for item in self._pool if item.kind == kind], n, rng) for kind, n in COUNTS.items()]
        self._items = sorted((item for group in chosen for item in group), key=self._pool.index)
        self._seeds = [rng.choice(FRESH) for _ in self._items]
        self.problems = [item.pose(seed) for item, seed in zip(self._items, self._seeds, strict=True)]
        self._answers, self._at, self._warned, self._report = dict[int, str](), -1, False, ""

    def _note(self, result: str, part: str = "", answer: str = "") -> None:
        record.add(record.Event("exam", self.name, result, part, answer, place=str(self._seed)))

    def resume(self) -> None:
        own = [event for event in record.events() if (event.kind, event.name) == ("exam", self.name)]
        if self._at >= 0 or not own or own[-1].result == "handed in" or not own[-1].place.lstrip("-").isdecimal():
            return
        if self._fixed in (None, seed := int(own[-1].place)):
            self._set(seed)
            drafts: dict[str, str] = {}
            for event in (event for event in own if event.place == str(seed)):
                drafts = drafts | {event.part: event.answer} if event.result == "draft" else {}
            self._answers = {i: drafts[str(i)] for i in range(len(self.problems)) if drafts.get(str(i))}
            self._at = min(set(range(len(self.problems))) - set(self._answers), default=0)

    def answer(self, number: int, answer: object) -> None:
        """Give an answer, or change it. Questions count from 1."""
        at = look_up("question", str(number), {str(i + 1): i for i in range(len(self.problems))})
        typed = (
            ", ".join(map(str, answer)) if hasattr(answer, "__iter__") and not isinstance(answer, str) else str(answer)
        )
        if isinstance(problem := self.problems[at], Question):
            problem.check(typed := typed.upper())
        if typed != self._answers.get(at, "") and not self._report:
            self._answers[at] = typed
            if self._at >= 0:
                self._note("draft", str(at), typed)

    def _go(self, at: int) -> None:
        if self._at < 0:
            self._note("begun")
        self._at, self._warned = at % len(self.problems), False

    def _blank(self) -> list[str]:
        return [str(i + 1) for i in range(len(self.problems)) if not self._answers.get(i, "").strip()]

    def _finish(self) -> None:
        if self._warned or not self._blank():
            self.hand_in()
        self._warned = True

    def hand_in(self) -> Note:
        """The mark, with each question's worked solution and the section to reread."""
        if self._report:
            return Note(self._report)
        parts, right = [], 0
        for i, (item, problem) in enumerate(zip(self._items, self.problems, strict=True)):
            typed = self._answers.get(i, "").strip()
            verdict = problem.check(typed) if typed else None
            good = verdict is not None and verdict.status == "correct"
            right += good
            if self._at >= 0:  # An exam that a cell answers and hands in would be recorded at every run.
                result, why = (verdict.status, verdict.kind) if verdict and verdict.tried else ("shown", "")
                item.note(self._seeds[i], result, typed, why, f"exam {self._seed}")
            said = f"You answered {as_typed(typed)}." if typed else "You gave no answer."
            if verdict and not good:
                said += " " + (as_typed(verdict.message) if isinstance(problem, Question) else verdict.message)
            parts += ["---", f"**{'✓' if good else '✗'} {i + 1}.** {self._asked(problem)}", said]
            parts += ["The solution:", problem.solution(), *[f"To reread: {item.reference}."] * (not good)]
        self._report = "\n\n".join([f"**You have {right} of {len(self.problems)} right.**", *parts])
        if self._at >= 0:
            self._note("handed in")
        return Note(self._report)

    @staticmethod
    def _asked(problem: Problem | Question) -> str:
        return as_typed(problem.prompt) if isinstance(problem, Question) else problem.question

    def head(self) -> str:
        if self._report:
            return self._report.partition("\n")[0]
        if self._at >= 0:
            return f"**Question {self._at + 1} of {len(self.problems)}**\n\n{self._asked(self.problems[self._at])}"
        minutes = round(sum(MINUTES[item.kind] for item in self._items))
        return (
            f"**A mock exam** of {counted(len(self.problems), 'question')}. Allow about {minutes} minutes, and have "
            "pen and paper ready. There are no hints, and nothing is marked until you hand it in."
        )

    def rows(self) -> list[Row]:
        if self._report:
            return [Row(buttons={"Another exam": partial(self._set, None)})]
        if self._at < 0:
            return [Row(buttons={"Begin": partial(self._go, 0)})]
        problem, given = self.problems[self._at], self._answers.get(self._at, "")
        give = partial(self.answer, self._at + 1)
        moves = {"Previous": partial(self._go, self._at - 1), "Next": partial(self._go, self._at + 1)}
        onward = Row(buttons=moves | {"Hand in": self._finish})
        if isinstance(problem, Question):
            return [onward, *problem.choices(give), Row(lead=f"Your answer: {given}" * bool(given))]
        return [onward, Row(box=give, typed=given)]

    def foot(self) -> str:
        if self._report or self._at < 0:
            return self._report.partition("\n")[2]
        blank = f"Not answered yet: {', '.join(self._blank())}." if self._blank() else "Every question has an answer."
        return blank + " Press **Hand in** again to hand it in anyway." * self._warned

    __repr__ = head


def exam(*lessons: int | str, seed: int | None = None) -> Exam:
    """A fresh mock exam on these lessons, or on all but the toolkit. It is marked at the end, with solutions."""
    lessons = lessons or tuple(number for number, lesson in course.numbered().items() if not lesson.toolkit)
    return Exam(to_deal(lessons), seed)
