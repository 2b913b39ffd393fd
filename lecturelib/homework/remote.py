"""A submission as the marker meets it: in a process of its own, in an empty folder, with limits."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecturelib.practice.judge.running import Failed, Result, Unfinished

LONGEST = 5_000_000  # bytes in one reply
KEPT = ("PATH", "PYTHONPATH", "SYSTEMROOT", "LANG", "LD_LIBRARY_PATH", "PYTHONUSERBASE")  # of the marker's environment
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Limits:
    seconds: int = 20  # for each task, and for each statement that the tasks need
    megabytes: int = 2000


class Remote:
    def __init__(self, cells: Sequence[str], wanted: Sequence[str], limits: Limits) -> None:
        self._start = {"cells": cells, "wanted": wanted, "bytes": limits.megabytes * 10**6}
        self._limits, self._skip, self._left = limits, list[int](), 0.0
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process: Any = None

    def _kill(self) -> None:
        with contextlib.suppress(OSError, AttributeError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)  # with whatever it has started

    def _end(self) -> None:
        if self._process:
            self._kill()
            with contextlib.suppress(OSError), self._process:
                self._process = None

    def close(self) -> None:
        self._end()
        self._folder.cleanup()

    def _exchange(self, message: object, seconds: float) -> dict[str, Any]:
        """The next reply. If none comes in time, the process is ended and the reply is empty."""
        (timer := threading.Timer(seconds, self._kill)).start()
        try:
            if message:
                self._process.stdin.write(json.dumps(message).encode() + b"\n")
                self._process.stdin.flush()
            return dict(json.loads(self._process.stdout.readline(LONGEST)))
        except (OSError, ValueError, TypeError, RecursionError):
            self._end()
            return {}
        finally:
            timer.cancel()

    def _launch(self) -> None:
        """A statement that hangs or brings Python down is left out of the next try."""
        environment = {name: os.environ[name] for name in KEPT if name in os.environ} | ONE_THREAD
        while not self._process:
            if len(self._skip) > 8:
                raise Failed("Too many of your notebook's statements never end, or stop Python.")
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.runner"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=self._folder.name,
                env=environment | {"MPLBACKEND": "agg", "LECTURELIB_RECORD": "off"},
                start_new_session=True,
            )
            reply, last = self._exchange(self._start | {"skip": self._skip}, 60 + self._limits.seconds), -1
            for _ in range(100_000):
                if "running" not in reply:
                    break
                last, reply = reply["running"], self._exchange(None, self._limits.seconds)
            if "ready" not in reply:
                self._end()
                self._skip.append(last)

    def begin_task(self) -> None:
        self._left = self._limits.seconds

    def _ask(self, **request: Any) -> dict[str, Any]:
        reply: dict[str, Any] = {}
        if self._left > 0:
            self._launch()
            began = time.monotonic()
            reply = self._exchange(request, self._left)
            self._left -= time.monotonic() - began
        if "unfinished" in reply:
            raise Unfinished
        if "failed" in reply:
            raise Failed(str(reply["failed"])[:5000])
        if not reply and self._left <= 0:
            raise Failed(
                f"This did not finish within {self._limits.seconds} seconds. Does a loop never end?", "An endless loop."
            )
        if not reply:
            raise Failed("This stopped Python, or returned far too much.")
        return reply

    def text(self, name: str) -> str:
        return str(self._ask(name=name).get("text"))

    def call(self, name: str, args: Sequence[Any], shortcuts: Collection[str] | None = None, **options: Any) -> Result:
        """What `practice.running.run` would give."""
        packed = [
            {"array": arg.tolist(), "dtype": arg.dtype.name} if isinstance(arg, np.ndarray) else np.asarray(arg).item()
            for arg in args
        ]
        reply = self._ask(name=name, args=packed, shortcuts=shortcuts and list(shortcuts), **options)
        try:
            changed = tuple(i for i in range(len(args)) if i in reply["changed"])
            return Result(np.array(reply["value"], float), changed, bool(reply["warned"]), str(reply["borrowed"])[:80])
        except (LookupError, TypeError, ValueError, OverflowError):
            raise Failed("This gave no numbers.") from None
