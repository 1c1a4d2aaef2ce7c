"""Just enough of a container engine, on a socket file, to learn what a real client asks it to create."""

from __future__ import annotations

import json
import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any


@contextmanager
def recording_engine(socket: Path) -> Iterator[list[Any]]:
    """Yields the bodies of the requests to create a container. It refuses each, so nothing is started."""
    requests: list[Any] = []

    class Handler(BaseHTTPRequestHandler):
        def answer(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            creates = "/containers/create" in self.path
            if creates:
                requests.append(json.loads(body))
            self.send_response(500 if creates else 200)
            self.send_header("Api-Version", "1.43")
            self.send_header("Libpod-Api-Version", "4.3.1")
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(json.dumps({"message": "recorded", "id": "0", "images": ["0"]}).encode())

        do_GET = do_HEAD = do_POST = answer

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with socketserver.UnixStreamServer(str(socket), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield requests
        finally:
            server.shutdown()
