"""Serves the published site with a preview laid over it."""

import functools
import json
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from cvbook.problems import BookError

HOST = "127.0.0.1"
STATE = "/.cvbook-state"  # before a page's address; reload.js asks for it
SCRIPT = Path(__file__).with_name("reload.js").read_text(encoding="utf-8")
NO_PAGE = (
    b'<!DOCTYPE html><html lang="en"><title>Not built</title>'
    b"<body><p>There is no such page yet.</p></body></html>"
)


@dataclass
class Shown:
    """What the browser gets. The server's threads only read it."""

    site: Path
    problem: str = ""
    preview: dict[Path, bytes] = field(default_factory=dict)
    previews: int = 0

    def lay_over(self, folder: Path, prefix: str) -> None:
        self.preview |= {
            prefix / path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*")
            if path.is_file()
        }
        self.previews += 1

    def drop_preview(self) -> None:
        self.preview = {}
        self.problem = ""

    def read(self, name: Path) -> tuple[bytes | None, str]:
        """A file, and a version that changes when a page needs a reload."""
        previews = self.previews  # first: at worst, one reload too many
        content = self.preview.get(name)
        if content is None:
            with suppress(OSError, ValueError):
                content = (self.site / name).read_bytes()
        return content, f"{previews}-{zlib.crc32(content or b'')}"


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, shown: Shown, *arguments: Any) -> None:
        self.shown = shown
        with suppress(ConnectionError):  # a reload drops its requests
            super().__init__(*arguments, directory=str(shown.site))

    def do_GET(self) -> None:
        path = self.translate_path(self.path.removeprefix(STATE))
        name = Path(path).relative_to(self.shown.site)
        if path.endswith("/"):
            name /= "index.html"
        content, version = self.shown.read(name)
        if self.path.startswith(STATE):
            state = {"version": version, "problem": self.shown.problem}
            self._send(json.dumps(state).encode(), "application/json")
        elif name.suffix == ".html":
            page = _with_script(content or NO_PAGE, version)
            status = HTTPStatus.OK if content else HTTPStatus.NOT_FOUND
            self._send(page, "text/html; charset=utf-8", status)
        elif content is not None:
            self._send(content, self.guess_type(path))
        else:
            super().do_GET()  # redirects to a folder, or says "not found"

    def _send(
        self, content: bytes, kind: str, status: int = HTTPStatus.OK
    ) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")  # reload shows the edit
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the build's lines."""


def _with_script(page: bytes, version: str) -> bytes:
    data = f'data-state="{STATE}" data-version="{version}"'
    script = f"<script {data}>{SCRIPT}</script>".encode()
    before, end, after = page.rpartition(b"</body>")
    return before + script + end + after if end else page + script


@contextmanager
def serving(shown: Shown, port: int) -> Iterator[str]:
    """Gives the address."""
    handler = functools.partial(Handler, shown)
    try:
        server = ThreadingHTTPServer((HOST, port), handler)
    except (OSError, OverflowError) as error:
        raise BookError(
            f"Cannot listen on port {port}: {error}. Choose another: --port."
        ) from None
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}/"
        finally:
            server.shutdown()
