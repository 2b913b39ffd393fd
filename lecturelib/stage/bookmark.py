"""What lets a lecture go on after its server is started again: the same secret, and the place that it had reached.

Both are kept in Jupyter's folder for such things, in a file that only this user can read.
"""

import contextlib
import json
import secrets
import time
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_runtime_dir, secure_write

VERSION = 1
FILE = "lecturelib-stage.json"
LASTS = 2 * 3600  # seconds after its last use. A restart comes sooner, and the next lecture later.


class Bookmark:
    """`show` says what is being presented. Another show has the same secret, and begins at its beginning."""

    def __init__(self, show: str) -> None:
        self._path = Path(jupyter_runtime_dir()) / FILE
        self._show = show
        self.token = secrets.token_hex(24)
        self.place: Any = None  # as the page gave it
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            kept = json.loads(self._path.read_bytes())
            if kept["version"] == VERSION and time.time() - self._path.stat().st_mtime < LASTS:
                self.token = str(kept["token"])
                self.place = kept["place"] if kept["show"] == show else None
        self._save()

    def _save(self) -> None:
        # A lecture must start even where nothing can be kept. RuntimeError says that the file cannot be private.
        with contextlib.suppress(OSError, RuntimeError):
            self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with secure_write(str(self._path)) as stream:
                json.dump({"version": VERSION, "token": self.token, "show": self._show, "place": self.place}, stream)

    def note(self, place: Any) -> None:
        if place is not None and place != self.place:
            self.place = place
            self._save()
        with contextlib.suppress(OSError):
            self._path.touch(mode=0o600)
