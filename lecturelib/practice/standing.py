"""Where the learner stands, and their record as a file to carry."""

import re
import sys
from collections import Counter
from html import escape
from pathlib import Path

from lecturelib import course, record
from lecturelib.scene.style import PALETTE
from lecturelib.wording import Refusal, counted, some

from .cards.items import History, Item, of_lessons
from .verdict import Note

SIGNS = {"done": ("●", "target"), "shaky": ("◐", "loss"), "untouched": ("○", "guide")}
KINDS = {"exercise": "Exercises", "quiz": "Quiz", "drill": "Drills"}
LINK = re.compile(r"\[([^\]]*)\]\(([\w%.-]+\.ipynb[^)]*)\)")


class Progress:
    """`lessons` counts each lesson's items by standing, `mistakes` is the commonest kinds, and `steps` is Markdown."""

    def __init__(self) -> None:
        self._history, self._items = History(), of_lessons(())
        self._standing = {item: self._history.standing(item) for item in self._items}
        self.lessons = {number: Counter[str]() for number in course.numbered()}
        for item, standing in self._standing.items():
            self.lessons[item.lesson.number][standing] += 1
        slips = {(e.why, e.kind, e.name, e.part) for e in self._history.events if e.why and e.result != "correct"}
        self.mistakes = sorted(Counter(why for why, *_ in slips).items(), key=lambda pair: (-pair[1], pair[0]))[:3]
        self.steps = self._steps()[:3]

    def _steps(self) -> list[str]:
        history, steps = self._history, []
        tried = sorted((i for i in self._items if history.tries(i)), key=lambda i: history.tries(i)[-1].time)
        due = [i for i in tried if i.kind != "exercise" and (history.due(i) or record.now()) <= record.now()]
        if due:
            review = course.link("Review", course.REVISION, "Review")
            steps.append(f"{review}: {counted(len(due), 'question')} to try again. `practice.review()` deals them.")
        stuck = [item for item in reversed(tried) if item.kind == "exercise" and self._standing[item] == "shaky"]
        steps += [f"Finish the exercise `{item.name}`, in {item.reference}." for item in stuck[:2]]
        last = tried[-1].lesson.number if tried else ""
        firsts: dict[str, Item] = {}
        for item in sorted(self._items, key=lambda item: item.lesson.number < last):
            if self._standing[item] == "untouched":
                firsts.setdefault(item.lesson.number, item)
        for number, item in firsts.items():
            lesson = course.link(f"lesson {number}, {item.lesson.title}", item.lesson.path.name)
            if set(self.lessons[number]) == {"untouched"}:
                steps.append(f"Start {lesson}.")
            elif item.kind == "drill":
                steps.append(
                    f'Do a kind of drill that you have not tried, from {lesson}: `practice.drill("{item.name}")`.'
                )
            else:
                steps.append(
                    f"Go on with {item.reference}." if item.kind == "exercise" else f"Do the quiz in {lesson}."
                )
        return [*steps, f"Sit a {course.link('mock exam', course.REVISION, 'Mock exam')}: `practice.exam()`."]

    def _where(self, why: str) -> str:
        homes = {item.name: f" (lesson {item.lesson.number})" for item in self._items}
        names = dict.fromkeys(event.name for event in self._history.events if event.why == why)
        return some([f"`{name}`{homes.get(name, '')}" for name in names], 4)

    def _summary(self) -> str:
        counts, events = Counter(self._standing.values()), self._history.events
        seen = {
            result: len({e.name for e in events if e.result == result}) for result in ("reached", "hint", "solution")
        }
        words = (
            f"{counts['done']} done, {counts['shaky']} shaky and {counts['untouched']} untouched. "
            f"You have reached {counted(seen['reached'], 'target')}, asked for hints on "
            f"{counted(seen['hint'], 'exercise')}, and read {counted(seen['solution'], 'solution')}."
        )
        return words + " The record's file cannot be written, so some of this will be forgotten." * bool(record.unsaved)

    def _repr_html_(self) -> str:
        def inline(markdown: str) -> str:
            html = LINK.sub(r'<a href="\2">\1</a>', escape(re.sub(r"\\(.)", r"\1", markdown)))
            return re.sub("`([^`]*)`", r"<code>\1</code>", html)

        def sign(standing: str, title: str = "") -> str:
            color, full = PALETTE[SIGNS[standing][1]][0], {"done": 100, "shaky": 50, "untouched": 0}[standing]
            look = (
                "display:inline-block;box-sizing:content-box;width:.6em;height:.6em;margin:0 .08em;border-radius:50%;"
            )
            look += f"border:2px solid {color};background:linear-gradient(90deg,{color} {full}%,#0000 0)"
            return f'<span role="img" aria-label="{standing}" title="{escape(title)}" style="{look}"></span>'

        def row(tag: str, cells: list[str]) -> str:
            return "<tr>" + "".join(f'<{tag} style="text-align:left">{cell}</{tag}>' for cell in cells) + "</tr>"

        rows = [row("th", ["Lesson", *KINDS.values()])]
        for number, lesson in course.numbered().items():
            own = [item for item in self._items if item.lesson is lesson]
            signs = ["".join(sign(self._standing[i], i.name) for i in own if i.kind == kind) for kind in KINDS]
            rows.append(row("td", [inline(course.link(f"{number} {lesson.title}", lesson.path.name)), *signs]))
        slips = "".join(f"<li>{inline(why)} <i>In {inline(self._where(why))}.</i></li>" for why, _ in self.mistakes)
        return (
            f"<p><b>Next</b></p><ol>{''.join(f'<li>{inline(step)}</li>' for step in self.steps)}</ol>"
            + f"<p><b>Your commonest mistakes</b></p><ul>{slips}</ul>" * bool(slips)
            + f"<p>{self._summary()}</p><p>{' '.join(f'{sign(standing)} {standing} &ensp;' for standing in SIGNS)}</p>"
            + f'<table style="margin-left:0;table-layout:auto">{"".join(rows)}</table>'
        )

    def __repr__(self) -> str:
        lines = [
            f"{number} {lesson.title:32} "
            + "".join(SIGNS[s][0] for i, s in self._standing.items() if i.lesson is lesson)
            for number, lesson in course.numbered().items()
        ]
        steps = [f"{i}. " + LINK.sub(r"\1", step) for i, step in enumerate(self.steps, 1)]
        return "\n".join([*lines, self._summary(), *(f"{n} × {why}" for why, n in self.mistakes), "Next:", *steps])


def progress() -> Progress:
    """A picture of the course: what is done, shaky and untouched, your commonest mistakes, and what to do next."""
    return Progress()


def download_record() -> Note:
    """On Colab, hand over the record as a file. Elsewhere, say where it is."""
    file = record.path()
    if sys.platform == "emscripten":
        return Note(f"Use the buttons at the top of {course.link('Revision', course.REVISION)}.")
    if not file or not file.exists():
        return Note("Nothing has been recorded here yet.")
    if "google.colab" in sys.modules:
        sys.modules["google.colab"].files.download(str(file))
    return Note(f"Your record is the file `{file.name}`. To add it to another, use `practice.load_record()` there.")


def load_record(path: str | Path | None = None) -> Note:
    """Add another record, such as one from the website, to this one. On Colab, with no path, it asks for files."""
    if not record.path():
        raise Refusal("No record is kept here. Run this in a notebook.")
    if path is None and "google.colab" not in sys.modules:
        raise Refusal('Put the file beside this notebook, and name it: practice.load_record("record (1).jsonl")')
    try:
        if path is None:
            contents = list(sys.modules["google.colab"].files.upload().values())
        else:
            with Path(path).open("rb") as stream:
                contents = [stream.read(record.MOST + 1)]
        return Note(f"Added {counted(sum(map(record.merge, contents)), 'new line')} to your record.")
    except (OSError, ValueError) as error:
        raise Refusal(str(error)) from None
