"""Running a server for pages on this machine, until Ctrl+C."""

import contextlib
import errno
import threading
import webbrowser
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer


def bind(handler: Callable[..., BaseHTTPRequestHandler], port: int, *, or_any: bool = False) -> HTTPServer:
    """A server that only this machine can reach. With `or_any`, it takes a free port if that one is busy."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        if or_any and error.errno == errno.EADDRINUSE:
            return bind(handler, 0)
        raise ValueError(f"Cannot serve on port {port}: {error.strerror}. Choose another with --port.") from None


def serve(server: HTTPServer, words: str, query: str = "", *, browser: bool) -> None:
    with server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/{query}"
        print(f"{words} {address}\nPress Ctrl+C to stop.", flush=True)
        if browser:  # A text browser would hold this thread until it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
