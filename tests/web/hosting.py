"""A static host for the site, which knows nothing about it and keeps it under a subpath."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support import ROOT

SITE = ROOT / "site"
SUBPATH = "/somebody/kakuro/"


class Host:
    """`folder` may be changed while it runs, as when a new version is uploaded.

    With `redirects` set, it sends whoever asks for an index.html to its folder, as some hosts do.
    """

    def __init__(self, folder=SITE, port=0):
        self.redirects = False
        self.folder = folder
        self.requests = []
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                if host.redirects and self.path.endswith("/index.html"):
                    self.send_response(308)
                    self.send_header("Location", self.path.removesuffix("index.html"))
                    self.end_headers()
                else:
                    super().do_GET()

            def translate_path(self, path):
                self.directory = str(host.folder)
                if not path.startswith(SUBPATH):
                    return str(host.folder / "absent")
                return super().translate_path(path.removeprefix(SUBPATH))

            def log_request(self, code="-", size="-"):
                host.requests.append((self.command, self.path, int(code)))

            def log_error(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUBPATH}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
