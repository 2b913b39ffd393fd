"""Opening the lessons in JupyterLab."""

import os
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp

from lecturelib import course, early

from .updating import last_saved

UPLOAD_BYTES = 600_000_000  # An uploaded table is one message.


def _without_announcements(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """JupyterLab's question about news would cover the first figure."""
    return page | {"disabledExtensions": [*page["disabledExtensions"], "@jupyterlab/apputils-extension:announcements"]}


def open_course(folder: Path, *, browser: bool = True, port: int | None = None) -> None:
    """Open a lecturer's own lessons themselves. In their kernels, a lesson's number is then one of that course."""
    if not folder.is_dir() or not course.paths(folder):
        raise ValueError(f"There are no lessons in {folder}. A lesson's name starts with its number: 01_median.ipynb.")
    os.environ[course.SETTING] = str(folder.resolve())
    launch(folder, browser=browser, port=port)


def launch(folder: Path, *, browser: bool = True, port: int | None = None) -> None:
    """Run JupyterLab on the lesson last saved, on this machine only and with its token, until it is stopped."""
    print("Starting JupyterLab. Press Ctrl+C twice to stop it.", flush=True)
    first = course.paths(folder)[0] if folder.resolve() == course.folder().resolve() else last_saved(folder)
    os.environ.setdefault("PYTHONSTARTUP", early.__file__)
    options = [
        "--ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{first.name}",
        "--FileContentsManager.pre_save_hook=lecturelib.folder.saving.before_save",
        "--ContentsManager.hide_globs=__*__*",  # Packaging files, such as __init__.py.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.allow_root=True",  # In a container, root is often the only user.
        *([] if browser else ["--no-browser"]),
        *([f"--port={port}"] if port else []),
    ]
    app: Any = LabApp
    server = app.initialize_server(argv=options)
    server.web_app.settings.update(websocket_max_message_size=UPLOAD_BYTES, page_config_hook=_without_announcements)
    server.start()
