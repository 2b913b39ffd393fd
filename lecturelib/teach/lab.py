"""Opening the lessons in JupyterLab."""

import os
import shutil
import sys
from pathlib import Path

from . import course


def copy_lessons(folder: Path) -> None:
    """Copy the lessons that `folder` lacks. A file that is already there is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    lessons = course.lessons()
    missing = [lesson.path for lesson in lessons if not (folder / lesson.path.name).exists()]
    for path in missing:
        partial = folder / f".{path.name}.part"  # An interrupted copy must not pass for the learner's work.
        shutil.copyfile(path, partial)
        partial.replace(folder / path.name)
    kept = f" Kept your {len(lessons) - len(missing)}; for a fresh copy of one, rename or delete it."
    print(f"Copied {len(missing)} lessons to {folder}.{kept if len(missing) < len(lessons) else ''}", flush=True)


def server_options(browser: bool, port: int | None) -> list[str]:
    """Listen on this machine only."""
    return ["--ip=127.0.0.1", *([] if browser else ["--no-browser"]), *([f"--port={port}"] if port else [])]


def launch(folder: Path, *, browser: bool = True, port: int | None = None) -> None:
    """Run JupyterLab on the first lesson, with its token, until it is stopped."""
    from jupyterlab.labapp import LabApp

    # The default kernel is started as plain "python", which must be the one that has the library.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{course.lessons()[0].path.name}",
        "--FileContentsManager.pre_save_hook=lecturelib.teach.storage.before_save",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.allow_root=True",
        *server_options(browser, port),
    ]
    LabApp.launch_instance(options)
