"""The static server that a GM visits."""

import threading
from functools import partial
from http.server import ThreadingHTTPServer

from tests.browser.gm import PATIENCE_MS
from web.builder.serve import Handler


class Host:
    """Serves a folder under a sub-path, with no HTTP caching, and can fail, cut or stall chosen files."""

    def __init__(self, folder, path="/someone/ep2-melee/"):
        self.folder, self.path = folder, path
        self.requests, self.missing, self.cut, self.stalled = [], set(), set(), {}
        host = self

        class UnderPath(Handler):
            def do_GET(self):
                # A browser asks for this with any file that is not a page, and logs an error if it is missing.
                if self.path == "/favicon.ico":
                    return self.send_response(204) or self.end_headers()
                self.path = "/" + self.path.removeprefix(host.path) if self.path.startswith(host.path) else "/nowhere"
                name = self.path.split("?")[0].rsplit("/", 1)[-1]
                host.requests.append(name)
                if name in host.missing:
                    return self.send_error(503)
                self.gate, self.is_cut = host.stalled.get(name), name in host.cut
                return super().do_GET()

            def copyfile(self, source, output):
                if self.is_cut:
                    output.write(source.read(100))
                    return
                if self.gate:
                    output.write(source.read(1_000_000))
                    self.gate.wait(PATIENCE_MS / 1000)
                super().copyfile(source, output)

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(UnderPath, directory=str(folder)))
        self.server.handle_error = lambda *_: None  # A closed tab resets its connections.
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = self.origin + path
        threading.Thread(target=partial(self.server.serve_forever, 0.05), daemon=True).start()

    def stall(self, name):
        """Hold a file back after its first megabyte, until the returned event is set."""
        self.stalled[name] = threading.Event()
        return self.stalled[name]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()
