"""Multiple-choice questions on the reasons. Their text is plain Unicode, which every platform's widgets show."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from lecturelib._names import look_up, register
from lecturelib.live.display import button, close_tree, paragraph, show

from .verdict import Verdict


@dataclass(frozen=True)
class Question:
    """`options` maps each option to its explanation. The right one is written first, and shown anywhere."""

    prompt: str
    options: Mapping[str, str]

    @property
    def lettered(self) -> dict[str, str]:
        order = random.Random(self.prompt).sample(list(self.options), len(self.options))
        return dict(zip("ABCDE", order, strict=False))

    def judge(self, letter: str) -> Verdict:
        option = look_up("option", str(letter).upper(), self.lettered)
        return Verdict("correct" if option == next(iter(self.options)) else "wrong", self.options[option])


@dataclass(frozen=True, repr=False)
class Quiz:
    """A lesson's questions. It shows itself as a cell's last line."""

    name: str
    questions: tuple[Question, ...]

    def check(self, number: int, letter: str) -> Verdict:
        """Answer without the buttons. Questions count from 1."""
        return look_up("question", str(number), {str(i): q for i, q in enumerate(self.questions, 1)}).judge(letter)

    def _ipython_display_(self) -> None:
        parts = [part for i, question in enumerate(self.questions, 1) for part in _question_widgets(i, question)]
        box = widgets.VBox(parts, layout={"max_width": "810px"})
        show(self.name, box, {"text/markdown": repr(self), "text/plain": repr(self)}, partial(close_tree, box))

    def __repr__(self) -> str:
        return "\n\n".join(
            f"**{i}. {q.prompt}**\n\n" + "\n".join(f"- {letter}. {option}" for letter, option in q.lettered.items())
            for i, q in enumerate(self.questions, 1)
        )


def _question_widgets(number: int, question: Question) -> list[Any]:
    reply = widgets.HTML(layout={"margin": "0 0 12px 4px"})

    def choose(letter: str) -> None:
        verdict = question.judge(letter)
        heading = f"✓ {letter} is right." if verdict.status == "correct" else f"✗ Not {letter}."
        reply.value = paragraph(f"<b>{heading}</b> {escape(verdict.message)}")

    options = [
        widgets.HBox([button(letter, partial(choose, letter)), widgets.HTML(paragraph(escape(option)))])
        for letter, option in question.lettered.items()
    ]
    return [widgets.HTML(paragraph(f"<b>{number}. {escape(question.prompt)}</b>")), *options, reply]


QUIZZES: dict[str, Quiz] = {}


def why(name: str, questions: Mapping[str, Mapping[str, str]]) -> None:
    """Declare a lesson's quiz: {prompt: {option: explanation}}, with the right option first."""
    register(QUIZZES, name, Quiz(name, tuple(Question(*item) for item in questions.items())))


def quiz(name: str) -> Quiz:
    """A lesson's "why" questions, with an explanation behind every option."""
    return look_up("quiz", name, QUIZZES)
