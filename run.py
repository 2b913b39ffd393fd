"""Start the course. The first run makes .venv and installs into it; later runs need no network.

python run.py                  open your own copy of the lessons in JupyterLab (also takes --no-browser, --port N)
python run.py update           only bring that copy up to date; with --afresh NN, start a lesson again
python run.py lab notebooks    for authors: open the published lessons themselves
python run.py lab --course DIR for lecturers: open a course of your own
python run.py test [ARGS]      run every test and notebook; ARGS go to pytest
python run.py refresh [NN ...] re-run the lessons and store their outputs
python run.py site             build the course as a website, and serve it on this machine
python run.py present | colab | worksheet | homework | mark | figures    the teacher's commands; each has --help
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed.txt"  # one fingerprint for each finished install
UNFINISHED = VENV / "installing"  # exists while pip runs, so it outlives an interruption
MINE = ROOT / "my-lessons"
FORMER = Path("regression-lessons")
COURSE, TESTS = "lab,teach,present,site", "test"


def say(message: str) -> None:
    print(message, flush=True)


def works(*arguments: str) -> bool:
    try:
        return subprocess.run([str(PYTHON), *arguments], capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def fingerprint(extras: str) -> str:
    """What an install depends on: the requirements, and the folder, since it links to the files in place."""
    lines = (ROOT / "pyproject.toml").read_text("utf-8").splitlines()
    requirements = [line for line in lines if not line.startswith("repository")]
    return hashlib.sha256(repr([requirements, str(ROOT), extras]).encode()).hexdigest()


def prepare(extras: str) -> None:
    """Make sure that .venv has the library with these extras."""
    done = INSTALLED.read_text("ascii").split() if INSTALLED.exists() else []
    interrupted = UNFINISHED.exists()
    if {fingerprint(extras), fingerprint(TESTS)} & set(done) and not interrupted and works("-c", "import anywidget"):
        return
    if not works("-m", "pip", "--version"):
        say(f"Making a private Python environment in {VENV}")
        done = []
        for link in PYTHON.parent.glob("python*"):  # venv keeps these, even if they lead to a Python that is gone.
            link.unlink()
        if subprocess.call([sys.executable, "-m", "venv", str(VENV)]) or not works("-m", "pip", "--version"):
            sys.exit("Could not make .venv. Delete it and try again; on Debian or Ubuntu, install python3-venv first.")
    say("The last install was interrupted, so it starts again." if interrupted else "Installing what is missing.")
    say("This needs the network once, and takes a few minutes.")
    INSTALLED.write_text("\n".join(done), "ascii")
    UNFINISHED.touch()
    # After an interruption pip may take a half-written package for a whole one.
    options = ["--ignore-installed"] if interrupted else []
    status = subprocess.call([str(PYTHON), "-m", "pip", "install", *options, "--editable", f".[{extras}]"], cwd=ROOT)
    if status:
        if status > 0 and not interrupted:
            UNFINISHED.unlink()  # pip gave up by itself, and what was installed before still works.
        sys.exit("The install failed; pip's message above says why. Check the network, and run this again.")
    INSTALLED.write_text("\n".join([*done, fingerprint(extras)]), "ascii")
    UNFINISHED.unlink()


def hand_over(arguments: list[str]) -> int:
    """Run a module in .venv, and leave Ctrl+C to it."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def names_a_folder(arguments: list[str]) -> bool:
    """Whether `lab`'s arguments hold anything but its other options."""
    others = [word for word in arguments if word not in ("--no-browser", "--port") and not word.startswith("--port=")]
    return len(others) > arguments.count("--port")  # which takes one word


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an old Python meets first
        sys.exit("This course needs Python 3.11 or newer, and this is " + sys.version.split()[0])
    command, rest = (arguments[0], arguments[1:]) if arguments else ("", [])
    if command in ("-h", "--help"):
        say(__doc__)
        return 0
    if command == "test":
        prepare(TESTS)
        os.chdir(ROOT)
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # The tests already run on every core.
        parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
        return hand_over(["pytest", "--nbval", "--nbval-current-env", *parallel, *rest])
    if command == "refresh":
        prepare(COURSE)
        os.chdir(ROOT)
        return hand_over(["scripts.refresh", *rest])
    if command == "update":
        prepare(COURSE)
        named = rest and not rest[0].startswith("-")
        return hand_over(["lecturelib", "update", *([] if named else [str(MINE)]), *rest])
    if command == "site":
        prepare(COURSE)
        return hand_over(["lecturelib", "site", "--serve", *rest])
    if command == "lab" and not names_a_folder(rest):
        # An earlier `python run.py lab` made a folder of its own, and the learner's work may be there.
        arguments = [*arguments, str(FORMER if FORMER.is_dir() else MINE)]
    if command in ("lab", "present", "colab", "worksheet", "figures", "homework", "mark"):
        prepare(COURSE)
        return hand_over(["lecturelib", *arguments])
    if command and not command.startswith("-"):
        sys.exit(f"There is no command {command!r}. See: python run.py --help")
    prepare(COURSE)
    return hand_over(["lecturelib", "lab", str(MINE), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to go on.")
    except OSError as error:
        sys.exit(f"Could not set up the course: {error}")
