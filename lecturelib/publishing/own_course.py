"""A lecturer's own folder of lessons, in place of ours."""

import ast
import contextlib
import os
import re
import sys
from pathlib import Path

from lecturelib import course, record
from lecturelib.printing import silenced
from lecturelib.statements import compiled, statements

DECLARES = re.compile(r"\b(live_figure|exercise|by_hand|derivation|Quiz|generator)\(")


def use(folder: Path) -> None:
    """From now on the course is this folder, and what its notebooks declare is known by name."""
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}. Give your course's folder as --course.")
    if not course.paths(folder):
        raise ValueError(f"There are no lessons in {folder}. A lesson's name starts with its number: 01_median.ipynb.")
    for path in sorted({*folder.glob("*.ipynb")} - {*course.notebooks(folder)}):
        print(f"{path.name} is left out, because its name does not start with a number.", file=sys.stderr)
    ours = {lesson.code for lesson in course.lessons(course.published())}
    os.environ[course.SETTING], os.environ[record.SETTING] = str(folder.resolve()), "off"
    course.forget()  # The projector comes here again whenever a lesson is saved.
    if str(folder.resolve()) not in sys.path:
        sys.path.append(str(folder.resolve()))
    for lesson in course.numbered().values():
        if lesson.code not in ours:
            _declare(lesson)


def _declare(lesson: course.Lesson) -> None:
    """Run a lesson. An error matters only in a statement that declares something."""
    names: dict[str, object] = {"__name__": "__main__"}
    with contextlib.chdir(lesson.path.parent), silenced():
        for number, (_, code) in enumerate(lesson.sections, 1):
            name = f"<{lesson.path.name}, code cell {number}>"
            for statement in statements(code, name):
                try:
                    if isinstance(statement, SyntaxError):
                        raise statement
                    exec(compiled(statement, name), names)
                except (Exception, SystemExit) as error:
                    text = code if isinstance(statement, SyntaxError) else ast.unparse(statement)
                    if DECLARES.search(text):
                        raise ValueError(f"{name.strip('<>')}: {type(error).__name__}: {error}") from None
