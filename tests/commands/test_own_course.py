"""A lecturer's own notebooks are read as Python, however they happen to be written."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lecturelib import course

OWN_FIGURE = """
from lecturelib.live import Slider, live_figure, style

@live_figure("A dot", controls={"x": Slider("x", 1, 0, 5, 1)})
def own_dot(sheet):
    panel = sheet.panel("A dot", ("x", 0, 5), ("y", 0, 5))
    return lambda x: panel.plot(x, x, style.HERE)

def helper():
    pass
"""


def lesson_of(folder, *cells):
    nbformat.write(new_notebook(cells=[new_code_cell(code) for code in cells]), folder / "01_mine.ipynb")
    return course.lessons(folder)[0]


def command(folder, *arguments):
    line = [sys.executable, "-m", "lecturelib", *arguments, "--course", str(folder)]
    return subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    "cells",
    [
        ["explore.outlier()  # explore.something_else()", "print('explore.trough()')"],
        ["from lecturelib.explore import outlier", "outlier()"],
        ["from lecturelib.explore import outlier as odd", "%matplotlib inline\nshown = odd(area=2)"],
        ["from lecturelib import explore as show", "show.plain_pictures()\nshow.outlier()"],
        ["import lecturelib.explore", "oops(\nlecturelib.explore.outlier()"],
        ["from lecturelib.explore import *", "outlier()"],
        ["from sklearn.model_selection import learning_curve", "learning_curve()\nexplore.outlier()"],
    ],
)
def test_a_figure_is_found_however_it_is_imported_and_not_in_a_comment(tmp_path, cells):
    assert lesson_of(tmp_path, *cells).figures == ["outlier"]


def test_exercises_quizzes_and_drills_are_found_by_their_calls(tmp_path):
    lesson = lesson_of(
        tmp_path,
        "from lecturelib.practice import check as mark\nmark(name='mse', answer=f)\n# practice.check('ridge', g)",
        "practice.quiz('sigmoid').check(1, 'A')",
        "practice.drill('odds', 2, seed=int('7'))",
    )
    assert (list(lesson.exercises), lesson.quizzes, lesson.drills) == (["mse"], ["sigmoid"], ["odds", "two_by_two"])


def test_a_drill_by_a_lessons_number_is_listed(tmp_path):
    lesson_of(tmp_path, "from lecturelib import practice\npractice.drill('04')")
    assert "01  descent_step" in command(tmp_path, "worksheet", "--list").stdout


def test_a_figure_from_the_lecturers_own_module_is_exported(tmp_path):
    (tmp_path / "my_figures.py").write_text(OWN_FIGURE)
    lesson_of(tmp_path, "from my_figures import helper, own_dot\nhelper()\nown_dot()  # explore.something_else()")
    assert command(tmp_path, "figures", "out").returncode == 0
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["own_dot.png"]


def test_having_no_figure_to_export_is_an_error(tmp_path):
    lesson_of(tmp_path, "1 + 1")
    result = command(tmp_path, "figures", "out")
    assert result.returncode == 1 and "no live figure" in result.stderr


def test_a_syntax_error_under_a_decorator_is_reported_at_its_own_line(tmp_path):
    lesson_of(tmp_path, OWN_FIGURE.replace("    return lambda", "    if True\n    return lambda"))
    said = command(tmp_path, "worksheet", "--list").stderr
    assert "expected ':'" in said and "line 7" in said and "@live_figure" not in said
