"""A static server for trying the site."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from web.builder.prepare import SetupError


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # The HTTP cache would hide a file that the service worker has missed.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def guess_type(self, path: Any) -> str:
        # Windows takes types from its registry, which often has this one wrong.
        return "text/javascript" if str(path).endswith(".js") else super().guess_type(path)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def forever(folder: Path, host: str, port: int) -> None:
    try:
        server = ThreadingHTTPServer((host, port), partial(Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise SetupError(f"Cannot listen on {host}, port {port}: {error}. Choose another with --port.") from None
    with server:
        name = "localhost" if host == "127.0.0.1" else host
        print(f"Open http://{name}:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
        server.serve_forever()
