"""A real Chromium, and a server that shows a site under a sub-path."""

import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import BROWSERS, PATIENCE, open_tab
from tests.programs import need

SUB_PATH = "/courses/cv"
SAMPLE_PAGES = {
    "blocks": "1. Блоки",
    "driven": "2. Кадри",
    "listings": "3. Код",
    "lesson": "4. Урок",
    "terms": "Словник",
}
FILLER = "Цей абзац лише займає місце, щоб сторінка була довгою.\n\n" * 30
SOURCES = "".join(
    f"@misc{{{key}, author = {{Stone, M.}}, title = {{{key}}}, year = 1974}}\n"
    for key in ("first", "second", "third")
)
# The browser itself must stay off the network too.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    """Playwright's handle on the Chromium that is on PATH.

    It ends with each file: while Playwright's event loop lives, no test in
    the same process can start a kernel.
    """
    path = need(*BROWSERS, advice="install it to test the site")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=path, args=QUIET, timeout=PATIENCE
        )
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """`new_page(**options)` opens a tab of a new reader, with no history."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            open_tab(browser, **options)
        )


class SubPathHandler(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(f"{SUB_PATH}/"):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH)
        return super().send_head()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve():
    """`serve(folder)` returns the folder's address on a loopback server."""
    with ExitStack() as stack:

        def start(folder):
            handler = partial(SubPathHandler, directory=folder)
            server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
            stack.enter_context(server)
            # By default it would take half a second to notice the shutdown.
            run = partial(server.serve_forever, poll_interval=0.02)
            threading.Thread(target=run, daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}{SUB_PATH}"

        yield start


@pytest.fixture(scope="session")
def sample(make_tiny):
    """The site of a tiny book that has one of everything the theme shows."""
    book = make_tiny()
    book.config["bibtex_bibfiles"] = ["sources.bib"]
    book.config["sphinx"]["config"]["cvbook_summary"] = 'Про "фолди".'
    book.write("sources.bib", SOURCES)
    book.write("index.md", "# Книжка\n\nУся річ у {term}`фолдах <фолд>`.\n")
    for name, title in SAMPLE_PAGES.items():
        source = Path(__file__).with_name("sample") / f"{name}.md"
        text = source.read_text(encoding="utf-8")
        book.page(text.replace("FILLER", FILLER), name, title)
    return rendered(book, "html")


@pytest.fixture
def open_sample(sample, new_page):
    """`open_sample(name, **options)` opens a page of it from file://."""

    def open_page(name, **options):
        page = new_page(**options)
        page.goto((sample / "chapters" / f"{name}.html").as_uri())
        return page

    return open_page
