"""Serving the projector's page on this machine only. It draws figures, and can be asked for nothing else."""

import contextlib
import json
import secrets
from functools import partial
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from lecturelib.publishing import serving

from .show import Show

PORT = 8866
LIBRARY = Path(__file__).parents[1]
TYPES = {".js": "text/javascript", ".css": "text/css"}
FILES = {
    f"/{folder}/{path.name}": path
    for folder in ("live", "stage")
    for path in (LIBRARY / folder).iterdir()
    if path.suffix in TYPES
}


class Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def __init__(self, show: Show, *args: Any) -> None:
        self.show = show
        with contextlib.suppress(ConnectionError):
            super().__init__(*args)

    def _send(self, status: int, kind: str, content: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _admitted(self) -> bool:
        if not (known := secrets.compare_digest(self.path.encode(), f"/?token={self.show.bookmark.token}".encode())):
            self.close_connection = True
            self._send(
                403, "text/plain", b"This address is out of date. Open the one that `lecturelib present` printed."
            )
        return known

    def do_GET(self) -> None:
        if path := FILES.get(self.path):
            self._send(200, TYPES[path.suffix], path.read_bytes())
        elif self._admitted():
            self._send(200, "text/html", self.show.page().encode())

    def do_POST(self) -> None:
        if self._admitted():
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            try:
                reply = self.show.reply(message)
            except Exception as error:
                reply = {"error": f"{type(error).__name__}: {error}"}
            self._send(200, "application/json", json.dumps(reply, separators=(",", ":")).encode())

    def log_message(self, *_: object) -> None:
        pass


def launch(lesson: str | None, plan_name: str | None, *, browser: bool = True, port: int | None = None) -> None:
    show = Show(lesson, plan_name)
    server = serving.bind(partial(Handler, show), port or PORT, or_any=True)
    for step in show.plan.steps:
        if step.notes:
            print(step.notes)
    if show.bookmark.place:
        print("Going on where the lecture was. The Home key starts it again.")
    serving.serve(server, "The projector's page is at", f"?token={show.bookmark.token}", browser=browser)
