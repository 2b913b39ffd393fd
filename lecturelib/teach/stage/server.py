"""Serving the projector's page on this machine only. It draws figures, and can be asked for nothing else."""

import contextlib
import errno
import io
import json
import secrets
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from lecturelib import course, explore
from lecturelib.names import look_up
from lecturelib.teach import serving

from .. import pages
from ..site import outputs
from ..site.session import Shown
from . import plan

LIBRARY, PORT = Path(__file__).parents[2], 8866
TYPES = {".js": "text/javascript", ".css": "text/css"}
FILES = {f"/{path.relative_to(LIBRARY).as_posix()}": path for kind in TYPES for path in LIBRARY.rglob(f"*{kind}")}


class Stage:
    def __init__(self, lesson: str | None, plan_name: str | None) -> None:
        every = [plan.Step(name) for each in course.numbered().values() for name in each.figures]
        chosen = plan.read(plan_name) if plan_name else plan.Plan(course.title(course.folder()), every)
        steps = [step.for_page() for step in chosen.steps]
        wanted = look_up("lesson", lesson, course.numbered()).number if lesson else None
        if (start := next((i for i, step in enumerate(steps) if wanted in (None, step["lesson"])), None)) is None:
            raise ValueError(f"There is no figure to show{f' from lesson {wanted}' * bool(wanted)}.")
        self.page = pages.render(
            "stage", title=chosen.title, about={"steps": steps, "start": start, "planned": bool(plan_name)}
        )
        self.token, self._lock = secrets.token_hex(24), threading.Lock()
        self._shown: dict[str, Shown] = {}

    def reply(self, message: dict[str, Any]) -> dict[str, Any]:
        with self._lock, contextlib.redirect_stdout(io.StringIO()):
            if message["do"] == "open":
                figure = explore.catalog()[message["name"]]
                state, key = figure(*figure.example)._state, secrets.token_hex(4)
                self._shown = dict([*self._shown.items()][-7:]) | {key: Shown(state)}  # A few tabs may be open.
                return {"answer": outputs.figure(state) | {"key": key}}
            shown = self._shown[message["key"]]
            return {"answer": shown.answer(message["request"]), "news": shown.news()}


class Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def __init__(self, stage: Stage, *args: Any) -> None:
        self.stage = stage
        with contextlib.suppress(ConnectionError):
            super().__init__(*args)

    def _send(self, status: int, kind: str, content: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _admitted(self) -> bool:
        if not (known := secrets.compare_digest(self.path.encode(), f"/?token={self.stage.token}".encode())):
            self.close_connection = True
            self._send(403, "text/plain", b"Open the address that `lecturelib present` printed.")
        return known

    def do_GET(self) -> None:
        if path := FILES.get(self.path):
            self._send(200, TYPES[path.suffix], path.read_bytes())
        elif self._admitted():
            self._send(200, "text/html", self.stage.page.encode())

    def do_POST(self) -> None:
        if self._admitted():
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            try:
                reply = self.stage.reply(message) if message else {}
            except Exception as error:
                reply = {"error": f"{type(error).__name__}: {error}"}
            self._send(200, "application/json", json.dumps(reply, separators=(",", ":")).encode())

    def log_message(self, *_: object) -> None:
        pass


def launch(lesson: str | None, plan_name: str | None, *, browser: bool = True, port: int | None = None) -> None:
    stage = Stage(lesson, plan_name)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port or PORT), partial(Handler, stage))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, stage))
    serving.serve(server, "The projector's page is at", f"?token={stage.token}", browser=browser)
