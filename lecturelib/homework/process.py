"""The processes that submissions run in: each in an empty folder, with limits, and all of them easy to stop."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

GRACE = 3  # seconds for code that is interrupted to stop, before its process is ended
LONGEST = 5_000_000  # bytes in one reply
# All of the marker's environment that a submission gets.
KEPT = ("PATH", "PYTHONPATH", "SYSTEMROOT", "USERPROFILE", "LANG", "LD_LIBRARY_PATH", "PYTHONUSERBASE")
SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "LECTURELIB_RECORD": "off",
    "PYTHONUTF8": "1",  # as on Colab
    "PIP_DRY_RUN": "1",  # for a pip that is started from Python, and not by a shell line
    "PIP_NO_INDEX": "1",
}


@dataclass(frozen=True)
class Limits:
    seconds: int = 20  # for each cell, and for each task
    megabytes: int = 2000


class Stopped(Exception):
    """The lecturer has stopped the marking."""


class Crew:
    """What the threads that mark have in common.

    They take turns: a thread holds `turn` except while it waits for its process. The checker swaps `sys.stdout` while
    it runs a solution, and two threads that did so at once could leave it swapped.
    """

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.turn = threading.Lock()
        self.processes: set[Process] = set()
        self.stopped = False

    def stop(self) -> None:
        self.stopped = True
        for process in list(self.processes):
            process.kill()

    @contextlib.contextmanager
    def waiting(self) -> Iterator[None]:
        if self.stopped:
            raise Stopped
        self.turn.release()
        try:
            yield
        finally:
            self.turn.acquire()


class Process:
    """One running `runner.py`."""

    def __init__(self, crew: Crew) -> None:
        self._crew = crew
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.runner"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._folder.name,
            env={name: os.environ[name] for name in KEPT if name in os.environ} | SETTINGS,
            start_new_session=True,
        )
        crew.processes.add(self)

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)  # with whatever it has started

    def close(self) -> None:
        self._crew.processes.discard(self)
        with contextlib.suppress(OSError), self._process:
            self.kill()
        self._folder.cleanup()

    def exchange(self, message: object, seconds: float) -> dict[str, Any]:
        """The reply to a message. If the process dies, or must be ended for sending none in time, it is empty."""
        timer = threading.Timer(seconds + GRACE, self.kill)
        with self._crew.waiting():
            timer.start()
            try:
                self._process.stdin.write(json.dumps(message).encode() + b"\n")
                self._process.stdin.flush()
                return dict(json.loads(self._process.stdout.readline(LONGEST)))
            except (OSError, ValueError, TypeError, RecursionError):
                return {}
            finally:
                timer.cancel()
