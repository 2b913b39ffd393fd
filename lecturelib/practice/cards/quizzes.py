"""Multiple-choice questions on the reasons. Their text is plain Unicode, which every platform's widgets show."""

import random
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase

from lecturelib import course, record
from lecturelib.names import Registry, look_up

from ..verdict import Note, Verdict, as_typed
from .card import Card, Row


@dataclass(frozen=True)
class Question:
    """`options` maps each option to its explanation. The right one is written first, and shown anywhere.

    It has a Problem's `question`, `answer`, `check` and `solution`, so that a review can deal either.
    """

    prompt: str
    options: Mapping[str, str]
    section: str = ""

    @property
    def lettered(self) -> dict[str, str]:
        order = random.Random(self.prompt).sample(list(self.options), len(self.options))
        return dict(zip(ascii_uppercase, order, strict=False))

    @property
    def mark(self) -> str:
        """What the record knows it by. A question that is reworded counts as a new one."""
        return f"{zlib.crc32(repr([self.prompt, *self.options]).encode()):08x}"

    @property
    def question(self) -> str:
        return "\n".join([f"{self.prompt}\n", *(f"- {letter}. {option}" for letter, option in self.lettered.items())])

    @property
    def answer(self) -> str:
        return next(letter for letter, option in self.lettered.items() if option == next(iter(self.options)))

    def check(self, letter: str) -> Verdict:
        option = look_up("option", str(letter).upper(), self.lettered)
        return Verdict("correct" if option == next(iter(self.options)) else "wrong", self.options[option])

    def solution(self) -> Note:
        option, explanation = next(iter(self.options.items()))
        return Note(f"**{self.answer}. {as_typed(option)}** {as_typed(explanation)}")

    def choices(self, choose: Callable[[str], object]) -> list[Row]:
        return [Row(option, buttons={letter: partial(choose, letter)}) for letter, option in self.lettered.items()]

    def reply(self, letter: str) -> Row:
        if letter not in self.lettered:
            return Row()
        verdict = self.check(letter)
        return Row(verdict.message, f"✓ {letter} is right." if verdict.status == "correct" else f"✗ Not {letter}.")


class Quiz(Card):
    """Declare a quiz: {prompt: {option: explanation}}, with the right option first.

    `sections` has, for each question, the heading to reread. It shows itself as a cell's last line, and `quiz(name)`
    finds it again.
    """

    invitation = "Run this cell to answer with buttons."

    def __init__(self, name: str, questions: Mapping[str, Mapping[str, str]], sections: Sequence[str] = ()) -> None:
        for prompt, options in questions.items():
            if not isinstance(options, Mapping) or not 2 <= len(options) <= len(ascii_uppercase):
                raise ValueError(f"Give {prompt!r} 2 to 26 options as {{option: explanation}}, the right one first.")
        self.name, self._chosen = name, dict[str, str]()
        self.questions = tuple(Question(*item, *sections[i : i + 1]) for i, item in enumerate(questions.items()))
        QUIZZES.declare(name, self)

    def check(self, number: int, letter: str) -> Verdict:
        """Answer without the buttons. Questions count from 1."""
        question = look_up("question", str(number), {str(i): q for i, q in enumerate(self.questions, 1)})
        return self._choose(question, str(letter).upper(), once=True)

    def _choose(self, question: Question, letter: str, *, once: bool = False) -> Verdict:
        verdict = question.check(letter)
        if self._chosen.get(question.mark) != letter:
            record.add(record.Event("quiz", self.name, verdict.status, question.mark, letter), once=once)
        self._chosen[question.mark] = letter
        return verdict

    def resume(self) -> None:
        own = [event for event in record.events() if (event.kind, event.name, event.place) == ("quiz", self.name, "")]
        self._chosen = {event.part: event.answer for event in own}

    def rows(self) -> list[Row]:
        return [
            row
            for i, question in enumerate(self.questions, 1)
            for row in [
                Row(lead=f"{i}. {question.prompt}"),
                *question.choices(partial(self._choose, question)),
                question.reply(self._chosen.get(question.mark, "")),
            ]
        ]

    def __repr__(self) -> str:
        return "\n\n".join(f"**{i}. " + q.question.replace("\n", "**\n", 1) for i, q in enumerate(self.questions, 1))


QUIZZES: Registry[Quiz] = Registry("practice")


def quiz(name: str | int) -> Quiz:
    """A lesson's "why" questions, by its quiz's name or its number, with an explanation behind every option."""
    if course.is_number(name) and name not in QUIZZES:
        name = "".join(look_up("lesson", name, course.numbered()).quizzes[:1])
    return look_up("quiz", name, QUIZZES)
