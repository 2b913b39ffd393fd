"""Serving the projector's page on this machine only. It draws figures, and can be asked for nothing else."""

import contextlib
import json
import secrets
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from lecturelib import course, explore
from lecturelib.live.connection import Connection
from lecturelib.live.declaration import figures_of
from lecturelib.live.figure import connect
from lecturelib.names import look_up
from lecturelib.printing import silenced
from lecturelib.publishing import pages, serving

from . import plan

PORT = 8866
MOST_OPEN = 8  # figures that stay connected, since a few tabs may be open
LIBRARY = Path(__file__).parents[1]
TYPES = {".js": "text/javascript", ".css": "text/css"}
FILES = {
    f"/{folder}/{path.name}": path
    for folder in ("live", "stage")
    for path in (LIBRARY / folder).iterdir()
    if path.suffix in TYPES
}


def _first_step(steps: list[dict[str, Any]], lesson: str | None) -> int:
    if not lesson:
        if not steps:
            raise ValueError("There is no figure to show.")
        return 0
    number = look_up("lesson", lesson, course.numbered()).number
    lessons = [step["lesson"] for step in steps]
    if number not in lessons:
        raise ValueError(f"There is no figure to show from lesson {number}.")
    return lessons.index(number)


class Stage:
    def __init__(self, lesson: str | None, plan_name: str | None) -> None:
        every = [plan.Step(name) for each in course.numbered().values() for name in figures_of(each)]
        chosen = plan.read(plan_name) if plan_name else plan.Plan(course.title(course.folder()), every)
        steps = [step.for_page() for step in chosen.steps]
        start = _first_step(steps, lesson)
        self.page = pages.render(
            "stage/page", title=chosen.title, about={"steps": steps, "start": start, "planned": bool(plan_name)}
        )
        self.token, self._lock = secrets.token_hex(24), threading.Lock()
        self._shown: dict[str, Connection] = {}

    def _open(self, name: str) -> dict[str, Any]:
        figure, key = explore.catalog()[name], secrets.token_hex(4)
        self._shown[key] = connect(figure(*figure.example))
        if len(self._shown) > MOST_OPEN:
            del self._shown[next(iter(self._shown))]
        return self._shown[key].opening() | {"key": key}

    def reply(self, message: dict[str, Any]) -> dict[str, Any]:
        with self._lock, silenced():
            if message["do"] == "open":
                return {"answer": self._open(message["name"])}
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
    server = serving.bind(partial(Handler, stage), port or PORT, or_any=True)
    serving.serve(server, "The projector's page is at", f"?token={stage.token}", browser=browser)
