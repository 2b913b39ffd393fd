"""The lecturelib command: help, refusals, figures, Colab notebooks and the working folder."""

import json
import re
import subprocess
import sys

import nbformat
import pytest
from PIL import Image
from stored import LESSONS, cells, prose

from lecturelib import course, explore
from lecturelib.cli import main
from lecturelib.publishing import links, standalone


def refusal(*arguments):
    with pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    assert isinstance(stop.value.code, str) and "\n" not in stop.value.code
    return stop.value.code


@pytest.mark.parametrize(
    "command", ["lab", "present", "colab", "worksheet", "figures", "site", "update", "homework", "mark"]
)
def test_help_has_an_example(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"example: lecturelib {command} " in capsys.readouterr().out


@pytest.mark.parametrize("command", [["lab"], ["colab"], ["figures"], ["worksheet", "odds", "--out"]])
def test_a_folder_that_cannot_be_written_gets_one_line(command, tmp_path):
    (tmp_path / "a file").touch()  # Permissions would not stop root.
    assert refusal(*command, tmp_path / "a file" / "inside").startswith(f"lecturelib: cannot write {tmp_path}")


@pytest.mark.parametrize(
    ("command", "package", "extra"),
    [(["lab"], "jupyterlab", "lab"), (["present"], "jinja2", "present"), (["worksheet", "odds"], "jinja2", "teach")],
)
def test_a_missing_extra_gets_one_line(command, package, extra, tmp_path):
    code = f"import sys; sys.modules[{package!r}] = None; from lecturelib.cli import main; main({command!r})"
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert f"this needs {package}" in result.stderr and f'".[{extra}]"' in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_mistyped_name_suggests_the_nearest(tmp_path):
    assert "Did you mean 'learning_rate'?" in refusal("figures", tmp_path, "--only", "learning-rate")
    assert "Did you mean 'diverge'?" in refusal("figures", tmp_path, "--only", "04", "--preset", "diverges")
    assert "Did you mean 'descent_step'?" in refusal("worksheet", "descent", "--out", tmp_path)
    assert "no lesson named '99'" in refusal("present", "--lesson", "99")
    assert list(tmp_path.iterdir()) == []


def test_every_preset_of_a_figure_is_exported_with_progress(tmp_path, capsys):
    main(["figures", str(tmp_path), "--only", "parabola_steps", "--preset", "all"])
    count = 1 + len(explore.parabola_steps.presets)
    assert len({Image.open(path).tobytes() for path in tmp_path.iterdir()}) == count
    assert f"[{count}/{count}]" in capsys.readouterr().out
    live = explore.parabola_steps(eta=1.1)
    exported = Image.open(tmp_path / "parabola_steps--diverge.png")
    live.figure.canvas.draw()
    assert exported.tobytes() == bytes(live.figure.canvas.buffer_rgba())


@pytest.mark.parametrize(("kind", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_a_lessons_figures_as_vector_pictures_are_not_overwritten_unasked(kind, start, tmp_path):
    command = ["figures", str(tmp_path), "--only", "12", "--format", kind]
    main(command)
    assert sorted(path.stem for path in tmp_path.iterdir()) == sorted(LESSONS["12"].figures)
    edited = next(tmp_path.iterdir())
    edited.write_text("edited")
    assert "--force" in refusal(*command) and edited.read_text() == "edited"
    main([*command, "--force"])
    assert all(path.read_bytes().startswith(start) for path in tmp_path.iterdir())


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    main(["colab", str(folder)])
    return folder


def test_colab_notebooks_are_small_and_open_with_a_collapsed_set_up_cell(handouts):
    for lesson in LESSONS.values():
        path = handouts / lesson.path.name
        notebook = json.loads(path.read_bytes())
        nbformat.validate(notebook)
        assert path.stat().st_size < 2_000_000
        assert notebook["cells"][0]["metadata"]["cellView"] == "form"
        assert notebook["cells"][0]["source"][0].startswith("# @title")
        assert cells(path, "code")[1:] == cells(lesson.path, "code")[1:]
        assert ".ipynb)" not in prose(path)
    assert "--force" in refusal("colab", handouts)


def test_the_colab_cell_carries_the_library_and_may_run_twice(handouts, tmp_path):
    setup = "".join(cells(next(handouts.iterdir()), "code")[0]["source"])
    use = "import lecturelib.datasets as d, sys; print(len(d.load('houses')), len(sys.path), d.__file__)"
    (tmp_path / "cell.py").write_text("\n".join([setup, use, setup, use]))
    result = subprocess.run([sys.executable, "cell.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    first, second = result.stdout.splitlines()
    assert first == second and first.startswith("2930 ") and "lecturelib-" in first


def test_exports_name_colabs_menus_and_hold_no_relative_link():
    exported = "".join(standalone.standalone(path, "") for path in course.notebooks())
    assert "Runtime ▸ Run cell and below" in exported and "Run ▸" not in exported
    assert re.findall(r'(?:\]\(|href=\\"|src=\\")(?!https:|data:)[\w./#-]+\.\w+', exported) == []


@pytest.mark.parametrize(
    ("written", "exported"),
    [
        ("See [the sheet](notation.md#sums) and ![a sketch](img/a%20b.png 'Title').", "See the sheet and a sketch."),
        ('<a href="04_descent.ipynb">Four</a> <img src="a.png" width=9>', "Four "),
        (
            "[Three][r], [web][w]\n\n[r]: 03_geometry.ipynb\n[w]: https://a.org",
            "Three, [web][w]\n\n\n[w]: https://a.org",
        ),
        ("`f[0](np.pi)`, $[a](b.c)$, [web](https://a.org/b.pdf), ![it](attachment:a.png)", None),
    ],
)
def test_links_to_files_become_words_on_colab(written, exported):
    text, lost = links.without_files(written)
    assert text == (exported or written) and bool(lost) == bool(exported)
