import contextlib
import html
import io
import json
import os
import re
import subprocess
import sys

import nbformat
import pytest
from stored import cells, prose

from lecturelib import practice
from lecturelib.cli import main
from lecturelib.practice.labs import LABS
from lecturelib.publishing import pages

TITLE = "<b>R&D</b> costs $5 or $6 _each_ {{ 7 * 7 }} NUMBER"


def make(folder, *arguments):
    main(["worksheet", *arguments, "--out", str(folder)])
    return {path.name: path.read_text("utf-8") for path in sorted(folder.rglob("*.*"))}


def questions(page):
    return re.findall(r"</h2>\s*<div>(.*?)</div>", page, re.DOTALL)


def test_each_student_gets_other_problems_and_only_the_key_has_answers(tmp_path):
    made = make(tmp_path, "04", "odds", "--variants", "30", "--seed", "7")
    key = made.pop("key.html")
    asked = [question for sheet in made.values() for question in questions(sheet)]
    assert len(made) == 30 and len(set(asked)) == 90
    assert questions(key) == asked and key.count("<b>Answer: ") == 90
    assert not any("<ol>" in sheet or "<b>Answer" in sheet for sheet in made.values())
    assert not (tmp_path / "students" / "key.html").exists()


def test_the_seed_decides_the_sheets(tmp_path):
    first, again, other = (make(tmp_path / name, "all", "--seed", seed) for name, seed in ("a1", "b1", "c2"))
    assert first == again and first["sheet_01.html"] != other["sheet_01.html"]


@pytest.mark.parametrize("kind", practice.drills())
def test_all_of_a_drills_mathematics_is_typeset(kind):
    for seed in range(10):
        problem = practice.problem(kind, seed)
        page = pages.render("publishing/solutions", title="", seed=0, sheets={"01": [("", problem)]})
        body = page.partition("<body>")[2]
        assert ("<math" in body) == ("$" in problem.question + problem.solution())
        assert not re.search(r"[$\\]|\*\*", body)


def test_a_title_stays_text(tmp_path):
    made = make(tmp_path, "odds", "lab", "--title", TITLE)
    for name in ("sheet_01.html", "key.html", "lab_key.html"):
        (heading,) = re.findall(r"<h1>([^<]*)</h1>", made[name])
        assert html.unescape(heading) == TITLE
    heading = prose(tmp_path / "students" / "lab_01.ipynb").splitlines()[0]
    assert html.unescape(re.sub("</?span>", "", heading)) == f"# {TITLE}"
    assert not re.search(r"[$_*]|<b>", heading)


def test_nothing_is_written_if_any_file_exists(tmp_path):
    (tmp_path / "key.html").write_text("marked up by the teacher")
    with pytest.raises(SystemExit, match=r"key\.html already exists"):
        make(tmp_path, "odds", "--variants", "3")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["marked up by the teacher"]
    assert len(make(tmp_path, "odds", "--variants", "3", "--force")) == 4


def report(path, solution=""):
    """What a lab's last code cell prints, with `solution` typed in above it."""
    *code, last = ["".join(cell["source"]) for cell in cells(path, "code")]
    namespace = {}
    exec("\n".join([*code, solution]), namespace)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(last, namespace)
    return printed.getvalue()


def test_the_labs_solution_prints_each_students_row_of_the_key(tmp_path):
    made = make(tmp_path, "lab", "--variants", "5", "--seed", "3")
    solution = LABS["lab"].solution
    rows = re.findall(r"<tr><td>(\d+)</td>(.*)</tr>", made["lab_key.html"])
    assert len({row for _, row in rows}) == 5
    for number, row in rows:
        path = tmp_path / "students" / f"lab_{number}.ipynb"
        nbformat.validate(json.loads(path.read_bytes()))
        keyed, got = (re.findall(r"-?\d+\.\d\d+", text) for text in (row, report(path, solution)))
        reported = [float(value) for value in keyed[:-1]]  # The key's last column answers a question in words.
        assert [float(value) for value in got] == pytest.approx(reported, abs=0.0011)


def test_an_unsolved_lab_runs_and_gives_nothing_away(tmp_path):
    (lab,) = [text for name, text in make(tmp_path, "lab").items() if name.endswith(".ipynb")]
    assert not re.search(r"\d\.\d\d\d", report(tmp_path / "students" / "lab_01.ipynb"))
    assert "lecturelib" not in lab and "np.exp(-z)" not in lab


def test_fewer_variants_leave_no_sheet_that_the_key_lacks(tmp_path, capsys):
    make(tmp_path, "2", "--variants", "4", "--seed", "1")
    assert "Warning" not in capsys.readouterr().err
    make(tmp_path, "02", "--variants", "2", "--force")
    assert "no --seed" in capsys.readouterr().err
    assert len(list(tmp_path.glob("students/*"))) == len(list(tmp_path.glob("superseded/*/*"))) == 2


def test_the_labs_report_names_what_is_undone(tmp_path):
    make(tmp_path, "lab")
    solution = LABS["lab"].solution
    printed = report(tmp_path / "students/lab_01.ipynb", solution + "\ndef loss(theta, X, y):\n    return ...")
    assert printed.startswith("weights") and printed.endswith("Still to do: loss.\n")


def test_the_list_can_be_redirected_under_a_windows_code_page():
    command = [sys.executable, "-m", "lecturelib", "worksheet", "--list"]
    listed = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "λ from a prior" in listed.stdout.decode()
