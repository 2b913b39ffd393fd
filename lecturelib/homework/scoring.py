"""A paper's points: what the checker found, weighed and overruled as the lecturer has decided."""

from dataclasses import dataclass
from itertools import zip_longest

from .decisions import LATE, WHOLE, Decisions, HandMark
from .papers import Outcome, Paper


def written(points: float) -> str:
    return f"{round(points, 2):g}"


@dataclass(frozen=True)
class Line:
    """One task's mark."""

    label: str
    out_of: float
    outcome: Outcome | None  # none for a question of the lecturer's own, or if nothing was handed in
    hand: HandMark

    @property
    def by_hand(self) -> bool:
        return self.hand.points is not None

    @property
    def awaits_hand(self) -> bool:
        return self.outcome is None and not self.by_hand

    @property
    def points(self) -> float:
        if self.hand.points is not None:
            return self.hand.points
        return self.earned

    @property
    def earned(self) -> float:
        """The points by the checker alone. They are rounded only where they are written."""
        return self.outcome.share * self.out_of if self.outcome else 0


@dataclass(frozen=True)
class Score:
    paper: Paper
    lines: list[Line]
    penalty: float  # in points
    comment: str  # on the whole paper

    @property
    def is_marked(self) -> bool:
        """Whether there is a mark to enter. A student who handed nothing in has none, rather than 0."""
        return any(line.outcome or line.by_hand for line in self.lines)

    @property
    def total(self) -> float:
        return round(max(0, sum(line.points for line in self.lines) - self.penalty), 2)

    @property
    def comments(self) -> str:
        on_tasks = [f"{line.label}: {line.hand.comment}" for line in self.lines if line.hand.comment]
        return " | ".join(filter(None, [self.comment, *on_tasks]))

    @property
    def to_look_at(self) -> list[str]:
        """The doubts that the lecturer has not yet settled, by a mark or a comment of their own."""
        doubts = [] if self.comment else list(self.paper.doubts)
        for line in self.lines:
            if line.by_hand or line.hand.comment or not line.out_of:
                continue
            if line.outcome:
                doubts += [f"{line.label}: {doubt}" for doubt in line.outcome.doubts]
        return doubts

    @property
    def unmarked(self) -> list[str]:
        """The lecturer's own questions that they have yet to mark, on a paper that was handed in."""
        waiting = [line for line in self.lines if line.awaits_hand and line.out_of and not line.hand.comment]
        return [line.label for line in waiting] if self.paper.outcomes else []


def score(paper: Paper, place: int, decisions: Decisions) -> Score:
    def hand(label: str) -> HandMark:
        return decisions.by_hand.get((place, label), HandMark())

    lines = [
        Line(label, decisions.points[label], outcome, hand(label))
        for label, outcome in zip_longest(decisions.points, paper.outcomes)
    ]
    penalty = hand(LATE).points
    if penalty is None:
        share = decisions.late_penalty / 100 if paper.handed and paper.handed.late else 0
        penalty = round(share * sum(line.points for line in lines), 2)
    return Score(paper, lines, penalty, " ".join(filter(None, [hand(WHOLE).comment, hand(LATE).comment])))
