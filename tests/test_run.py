"""run.py, with real venv and pip but no network: the project beside it is a stand-in that builds itself."""

import os
import shutil
import subprocess
import sys

import pytest
from stored import ROOT

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, pathlib, zipfile

FILES = {
    "anywidget.py": "",
    "lecturelib.py": "import sys; print('started', *sys.argv[1:])",
    "standin-1.dist-info/METADATA": "Metadata-Version: 2.1\\nName: standin\\nVersion: 1\\n",
    "standin-1.dist-info/WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
    "standin-1.dist-info/RECORD": "",
}

def build_editable(folder, *_, **__):
    assert not os.environ.get("OFFLINE"), "no network"
    with zipfile.ZipFile(pathlib.Path(folder, "standin-1-py3-none-any.whl"), "w") as wheel:
        for name, text in FILES.items():
            wheel.writestr(name, text)
    return "standin-1-py3-none-any.whl"
"""
ENVIRONMENT = os.environ | {"PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1", "PYTHONPATH": ""}


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my course"
    folder.mkdir()
    shutil.copy(ROOT / "run.py", folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    return folder


def start(project, *arguments, **environment):
    command = [sys.executable, str(project / "run.py"), *arguments]
    return subprocess.run(command, cwd=project.parent, env=ENVIRONMENT | environment, capture_output=True, text=True)


def test_the_first_start_installs_and_later_ones_need_no_network(project):
    failed = start(project, OFFLINE="1")
    assert failed.returncode == 1 and "Check the network" in failed.stderr

    first = start(project, "--no-browser")
    assert "Installing" in first.stdout
    assert first.stdout.endswith(f"started lab {project / 'my-lessons'} --no-browser\n")
    assert (
        start(project, "lab", "--port", "9", OFFLINE="1").stdout == f"started lab --port 9 {project / 'my-lessons'}\n"
    )
    assert start(project, "lab", "--course", "mine", OFFLINE="1").stdout == "started lab --course mine\n"
    assert start(project, "colab", "out", OFFLINE="1").stdout == "started colab out\n"

    assert start(project, "test", OFFLINE="1").returncode == 1  # The test tools are more to install.
    assert start(project, OFFLINE="1").stdout.startswith("started lab")

    (project / "pyproject.toml").write_text(PYPROJECT + "# a new requirement\n")
    assert "Installing" in start(project).stdout


def test_an_interrupted_install_starts_again(project):
    command = [sys.executable, str(project / "run.py")]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if line.startswith("Obtaining"))  # pip's first word
        process.kill()
        process.stdout.read()  # Wait for pip, and then spoil what it wrote.
    (half_written,) = (project / ".venv").rglob("lecturelib.py")
    half_written.write_text("import sy")
    again = start(project)
    assert "was interrupted" in again.stdout and "started lab" in again.stdout


def test_help_and_a_wrong_command_install_nothing(project):
    assert "python run.py test" in start(project, "--help").stdout
    wrong = start(project, "tset")
    assert wrong.returncode == 1 and "no command 'tset'" in wrong.stderr
    assert not (project / ".venv").exists()
