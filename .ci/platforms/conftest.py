"""Clean environments for the tests in this folder. They install packages, so `python run.py test` leaves them out."""

import os
import shutil
import subprocess
import sys

import browsing
import pytest
from stored import ROOT


def environment(python, folder, *requirements):
    """A new virtual environment's bin folder."""
    subprocess.run([python, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/python", "-m", "pip", "install", "--quiet", *requirements], check=True)
    return folder / "bin"


@pytest.fixture(scope="session", autouse=True)
def away_from_the_checkout(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("empty"))
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="session")
def colab(tmp_path_factory):
    """Python 3.13 with Colab's versions, and without lecturelib."""
    python, pins = os.environ.get("PYTHON_313", "python3.13"), ROOT / ".ci/colab-versions.txt"
    return environment(python, tmp_path_factory.mktemp("colab"), "--requirement", pins)


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A local git repository that holds the project as it stands."""
    folder = tmp_path_factory.mktemp("published")
    listing = subprocess.check_output(["git", "ls-files", "--cached", "--others", "--exclude-standard"], cwd=ROOT)
    for name in listing.decode().splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Teacher", "-c", "user.email=teacher@example.invalid"]
    for command in (["init", "--quiet"], ["add", "--all"], [*author, "commit", "--quiet", "--message", "Publish"]):
        subprocess.run(["git", *command], cwd=folder, check=True)
    return folder


@pytest.fixture(params=["wheel", "git"])
def installed(request, published, tmp_path):
    """The lecturelib command, with the lab extra only."""
    source = f"git+file://localhost{published}"
    if request.param == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, published], check=True)
        source = next(tmp_path.glob("*.whl")).as_uri()
    return environment(sys.executable, tmp_path / "venv", f"lecturelib[lab] @ {source}") / "lecturelib"


@pytest.fixture
def page():
    with browsing.chromium() as browser:
        yield browsing.new_page(browser)
