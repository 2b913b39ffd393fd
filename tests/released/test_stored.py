"""What people stored with a release opens whole. Each sample here was made by running that release."""

import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from stored import LESSONS, run_cell

from lecturelib import course, practice, record
from lecturelib.cli import main
from lecturelib.folder import merging
from lecturelib.stage import plan

FIRST, SECOND = Path(__file__).parent / "e37221a", Path(__file__).parent / "9790a85"
BLANK = json.loads((FIRST / "interface.json").read_bytes())["notebooks"]
WORKED = sorted((SECOND / "worked").iterdir())  # every exercise answered, and a note of the learner's in each lesson


def checked_name(cell):
    found = re.search(r'practice\.check\(\s*"(\w+)"', cell.source)
    return found[1] if found and cell.cell_type == "code" else None


@pytest.mark.parametrize("cells", BLANK.values(), ids=BLANK)
def test_the_first_releases_notebooks_run_unchanged(cells):
    names = {}
    shown = [run_cell(source, names) for source in cells]
    assert any("○ Not attempted" in text for text in shown)
    assert not any("✗" in text for text in shown)


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
def test_a_worked_lesson_runs_unchanged_and_its_answers_are_still_right(path):
    names, cells = {}, [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    for cell in cells:
        shown = run_cell(cell.source, names)
        assert not checked_name(cell) or "✓ Correct." in shown


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    for path in WORKED:
        shutil.copy(path, folder / f"{path.stem}.ipynb")
    main(["update", str(folder)])
    return folder


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
def test_an_update_leaves_each_answer_under_its_exercise(updated, path):
    before = {cell.id: cell.source for cell in nbformat.read(path, 4).cells}
    published = nbformat.read(course.published() / f"{path.stem}.ipynb", 4).cells
    after = nbformat.read(updated / f"{path.stem}.ipynb", 4).cells
    assert [cell.source for cell in after if cell.id == "my-note"] == [before["my-note"]]
    ours = [cell for cell in after if cell.id != "my-note" and not cell.source.startswith(merging.NOTICE)]
    assert [cell.id for cell in ours] == [cell.id for cell in published]
    released = {checked_name(cell) for cell in nbformat.read(path, 4).cells} - {None}
    for at, (cell, new) in enumerate(zip(ours, published, strict=True)):
        if checked_name(new) in released:
            assert cell.source == before[cell.id] and checked_name(cell) == checked_name(new)
            assert "**Exercise" in ours[at - 1].source
        else:
            assert cell.source == new.source


def test_an_update_brings_the_lessons_that_are_new(updated):
    assert [path.name for path in course.paths(updated)] == [lesson.path.name for lesson in LESSONS.values()]


@pytest.fixture
def old_record(tmp_path, monkeypatch):
    monkeypatch.setenv(record.SETTING, str(shutil.copy(SECOND / "record.jsonl", tmp_path)))


@pytest.mark.usefixtures("old_record")
def test_a_record_gives_the_same_standing():
    assert len(record.events()) == len((SECOND / "record.jsonl").read_bytes().splitlines())
    progress = practice.progress()
    tried = {number: (counts["done"], counts["shaky"]) for number, counts in progress.lessons.items()}
    assert {number: counts for number, counts in tried.items() if any(counts)} == {
        "01": (1, 0),
        "02": (1, 3),
        "04": (0, 1),
        "09": (0, 1),
    }
    assert len(progress.mistakes) == 2 and "reached 1 target" in repr(progress)


@pytest.mark.usefixtures("old_record")
def test_a_drill_and_a_half_done_exam_go_on_where_they_were():
    drill, exam = practice.drill("two_by_two", seed=1), practice.exam()
    drill.resume()
    exam.resume()
    assert str(drill.problem.numbers) == "7, -2" and drill.rows()[0].typed == "1, 2"
    assert exam.head().startswith("**Question 4 of 11**") and "You have 3 of 11 right" in exam.hand_in()


def test_a_homework_key_marks_a_students_notebook_as_it_did(tmp_path):
    """Every exercise and drill of that release was set, and all but `mse` were answered rightly."""
    (handed := tmp_path / "in").mkdir()
    shutil.copy(SECOND / "homework/01.json", handed / "01.ipynb")
    work = shutil.copytree(SECOND / "homework", tmp_path / "work")
    main(["mark", str(work), str(handed), "--out", str(tmp_path / "marks")])
    marked, absent = csv.DictReader((tmp_path / "marks/marks.csv").read_text("utf-8-sig").splitlines())
    assert (marked["total"], marked["3. mse"], absent["notes"]) == ("100", "0", "missing")


def test_a_plan_can_still_be_given():
    steps = plan.read(str(SECOND / "plan.toml")).steps
    assert len(steps) == (SECOND / "plan.toml").read_text("utf-8").count("[[step]]")


def test_a_lecturers_own_lesson_still_declares_its_figure_and_its_exercise(tmp_path):
    (own := tmp_path / "own").mkdir()
    shutil.copy(SECOND / "own_lesson.json", own / "01_median.ipynb")
    for command in (["figures", "pictures"], ["homework", "1", "--variants", "1"]):
        subprocess.run([sys.executable, "-m", "lecturelib", *command, "--course", own], cwd=tmp_path, check=True)
    assert (tmp_path / "pictures/best_constant.png").exists()
    assert "def absolute_error" in (tmp_path / "homework/students/01.ipynb").read_text("utf-8")
