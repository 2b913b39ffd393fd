"""A review: questions and drills, the missed ones first, and each again at growing intervals."""

import random
from collections.abc import Sequence
from datetime import timedelta
from itertools import zip_longest

from lecturelib import record
from lecturelib.wording import counted

from ..verdict import as_typed
from .card import Card, Row
from .drills import FRESH
from .items import History, Item, of_lessons, to_deal
from .quizzes import Question

SITTING = timedelta(hours=1)  # What a review dealt less long ago goes to the back, even if the cell is run again.
REASONS = (
    "you missed this last time",
    "due again",
    "new to you",
    "from a lesson not yet begun",
    "not due yet",
    "seen within the hour",
)


def _rank(item: Item, history: History, begun: set[str]) -> int:
    tries, due, now = history.tries(item), history.due(item), record.now()
    if due is None:
        return 2 if item.lesson.number in begun else 3
    if tries[-1].place.startswith("review") and now - tries[-1].time < SITTING:
        return 5
    return 0 if tries[-1].result != "correct" else 1 if due <= now else 4


class Review(Card):
    """`problem` is the present drill or question, and `next()` moves on. After the last, a new sitting begins."""

    name = "review"

    def __init__(self, items: Sequence[Item], begun: set[str], seed: int | None) -> None:
        self._items, self._begun, self._seed = items, begun, seed
        self._shuffle()

    def _shuffle(self) -> None:
        history = History()
        self._rng, self._place = random.Random(history.seed(self._seed)), f"review {record.now():%Y%m%d%H%M%S%f}"
        shuffled = self._rng.sample(self._items, len(self._items))
        in_turn = zip_longest(*([item for item in shuffled if item.kind == kind] for kind in ("drill", "quiz")))
        ranked = [(_rank(item, history, self._begun), item) for pair in in_turn for item in pair if item]
        if self._begun:  # Of the lessons still to come, the nearest goes first.
            ranked.sort(key=lambda entry: entry[1].lesson.number * (entry[0] == 3))
        self._deck, self._scores = sorted(ranked, key=lambda entry: entry[0]), dict[int, bool]()
        self._deal(0, None)

    def _deal(self, at: int, seed: int | None) -> None:
        self._at, self._typed, self._reply = at, "", ""
        self._drawn = self._rng.choice(FRESH) if seed is None else seed
        self.problem = self._deck[at][1].pose(self._drawn)

    def next(self, seed: int | None = None) -> None:
        """Move to a new drill or question, which is then `self.problem`."""
        if self._at + 1 < len(self._deck):
            self._deal(self._at + 1, seed)
        else:
            self._seed = self._rng.choice(FRESH)
            self._shuffle()

    def _count(self, result: str, why: str = "") -> None:
        if self._at not in self._scores:
            self._scores[self._at] = result == "correct"
            self._deck[self._at][1].note(self._drawn, result, self._typed, why, self._place)

    def _answer(self, typed: str) -> None:
        self._typed, verdict = typed, self.problem.check(typed)
        if verdict.tried:
            self._count(verdict.status, verdict.kind)
        self._reply = "" if isinstance(self.problem, Question) else verdict._repr_markdown_()

    def _reveal(self) -> None:
        self._count("shown")
        self._reply = self.problem.solution()

    def head(self) -> str:
        (rank, item), problem = self._deck[self._at], self.problem
        asked = as_typed(problem.prompt) if isinstance(problem, Question) else problem.question
        return f"**{self._at + 1} of {len(self._deck)}** · lesson {item.lesson.number} · *{REASONS[rank]}*\n\n{asked}"

    def rows(self) -> list[Row]:
        onward = {"Next" if self._at + 1 < len(self._deck) else "Start a new sitting": self.next}
        if isinstance(self.problem, Question):
            return [*self.problem.choices(self._answer), self.problem.reply(self._typed), Row(buttons=onward)]
        buttons = {"Check": lambda: self._answer(self._typed), "Show the steps": self._reveal}
        return [Row(box=self._answer, typed=self._typed, buttons=buttons | onward)]

    def foot(self) -> str:
        score = f"**Score:** {sum(self._scores.values())} of {counted(len(self._scores), 'first answer')} right."
        missed = self._scores.get(self._at) is False
        reread = f" To reread: {self._deck[self._at][1].reference}." * missed
        return "\n\n".join(filter(None, [self._reply, (score + reread) * bool(self._scores)]))

    def __repr__(self) -> str:
        return self.head().partition("\n")[0] + f"\n\n{self.problem.question}"


def review(*lessons: int | str, seed: int | None = None) -> Review:
    """The quiz questions and drills of these lessons, or of all: what you missed first, then what is due, then the new.

    With the same record, the same `seed` gives the same order.
    """
    history = History()
    tries = [(item.lesson.number, event.place) for item in of_lessons(lessons) for event in history.tries(item)]
    begun = {number for number, place in tries if not place.startswith(("review ", "exam "))}
    return Review(to_deal(lessons), begun, seed)
