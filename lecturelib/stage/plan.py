"""Lecture plans. docs/teaching.md has the format."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from lecturelib import course, explore
from lecturelib.names import look_up, unknown
from lecturelib.scene.state import plain

OURS, VERSION = Path(__file__).parent / "plans", 1


@dataclass(frozen=True)
class Step:
    figure: str
    ask: str = ""
    vote: Sequence[str] = ()
    answer: str = ""
    picture: bool | Mapping[str, Any] = False
    reveal: Sequence[str | Mapping[str, Any]] = ({},)
    minute: int | None = None
    board: str = ""
    right: str = ""  # the letter of the vote's right option

    @property
    def notes(self) -> str:
        """For the lecturer: when this step is due, and what goes on the board before it."""
        when = "" if self.minute is None else f"Minute {self.minute}."
        return f"{when} {self.board}".strip()

    def for_page(self) -> dict[str, Any]:
        """With every preset and setting checked, and written out as values."""
        figure = look_up("figure", self.figure, explore.catalog())

        def values(setting: str | Mapping[str, Any]) -> dict[str, Any]:
            given = look_up("preset", setting, figure.presets) if isinstance(setting, str) else setting
            return plain(figure.whole(given))

        if isinstance(self.vote, str) or isinstance(self.reveal, str | Mapping) or not self.reveal:
            raise ValueError('vote and reveal must be lists, as in reveal = ["A preset"].')
        letters = list(ascii_uppercase[: len(self.vote)])
        if self.right and str(self.right).upper() not in letters:
            raise ValueError(
                f"right must be the letter of one of the vote's options: {', '.join(letters) or 'it has none'}."
            )
        lesson = next((number for number, each in course.numbered().items() if self.figure in each.figures), "")
        return {
            "figure": self.figure,
            "lesson": lesson,
            "title": figure.title,
            "ask": str(self.ask or figure.question),
            "vote": [*map(str, self.vote)],
            "right": letters.index(self.right.upper()) if self.right else None,
            "notes": self.notes,
            "answer": str(self.answer or (figure.answer if not self.ask else "")),
            "picture": None if self.picture is False else values({} if self.picture is True else self.picture),
            "reveal": [*map(values, self.reveal)],
        }

    def rehearse(self) -> None:
        """Draw each of its pictures, so that none fails in front of the class."""
        page, figure = self.for_page(), explore.catalog()[self.figure]
        for values in filter(None, [page["picture"], *page["reveal"]]):
            try:
                figure(*figure.example, **values).scene()
            except Exception as error:  # The figure may be the lecturer's own code.
                raise ValueError(f"{self.figure} cannot be drawn. {type(error).__name__}: {error}") from None


@dataclass(frozen=True)
class Plan:
    title: str
    steps: Sequence[Step]
    then: str = ""  # what to set afterward


def path_of(name: str) -> Path:
    """One of our plans by its name, or a file, which may also lie in the course's folder."""
    places = [Path(name), course.folder() / name, OURS / f"{name}.toml"]
    if not (path := next(filter(Path.is_file, places), None)):
        raise ValueError(f"{name} is no file. {unknown('plan', name, sorted(each.stem for each in OURS.iterdir()))}")
    return path


def read(name: str) -> Plan:
    path = path_of(name)
    where, steps = path.name, list[Step]()
    try:
        given = tomllib.loads(path.read_text("utf-8-sig"))
        if given.get("version", VERSION) != VERSION or not given.get("step"):
            raise ValueError(f"A plan has version = {VERSION}, and at least one [[step]].")
        for number, parts in enumerate(given["step"], 1):
            where = f"{path.name}, step {number}"
            for part in parts:
                look_up("setting", part, {each.name: each for each in fields(Step)})
            steps.append(Step(**{"figure": ""} | parts))
            steps[-1].rehearse()
    except (ValueError, TypeError, AttributeError) as error:
        raise ValueError(f"{where}: {error}") from None
    return Plan(str(given.get("title", path.stem)), steps, str(given.get("then", "")))
