"""Running a server for pages on this machine, until Ctrl+C."""

import contextlib
import threading
import webbrowser
from http.server import HTTPServer


def serve(server: HTTPServer, words: str, query: str = "", *, browser: bool) -> None:
    with server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/{query}"
        print(f"{words} {address}\nPress Ctrl+C to stop.", flush=True)
        if browser:  # A text browser would hold this thread until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
