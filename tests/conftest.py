"""Two books to test on: the real one, and a tiny one that a test writes."""

import gc
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from filelock import FileLock
from hypothesis import HealthCheck, settings

from cvbook import pipeline
from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.languages import load_language
from cvbook.run.store import RunStore
from cvutils import set_language

UK, EN = map(load_language, ["uk", "en"])
ROOT = Path(__file__).parents[1]
HEADER = "---\nfile_format: mystnb\nkernelspec:\n  name: python3\n---\n\n"

# Neither a deadline nor a check of speed: the machine may be busy.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    max_examples=60,
)
settings.load_profile("seeded")

# Tests run side by side, and a library's own threads would only compete.
for pool in ("OMP", "OPENBLAS"):
    os.environ.setdefault(f"{pool}_NUM_THREADS", "1")

# Whatever the locale. Subprocesses inherit it.
set_language("uk")

gc.set_threshold(200_000)  # as the command does

# Every build, kernel and browser is reached through one of these fixtures.
COSTLY = {"site", "tiny", "make_tiny", "stored", "browser", "run_uv"}
COSTLY |= {"student_python"}


def pytest_collection_finish():
    """What the imports have made is not worth the collector's time."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    """Marks the tests of `make quick` by the fixtures that they use."""
    for item in items:
        is_costly = COSTLY & {*getattr(item, "fixturenames", ())}
        marks = {mark.name for mark in item.iter_markers()}
        if not is_costly and not marks & {"slow", "thorough"}:
            item.add_marker("quick")


def run_command(command, *arguments, cwd, env=None):
    """Run a command as a user would; `.output` has both of its streams."""
    result = subprocess.run(
        [Path(sys.executable).with_name(command), *arguments],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    result.output = result.stdout + result.stderr
    return result


def text_of(page):
    """Its prose as written, and the code of its cells."""
    return "".join(getattr(b, "code", b.text) + "\n" for b in page.blocks)


def translated_run(result, page):
    """What its stored run has in English."""
    return RunStore(result.book).load(page)[0].translated.get("en", {})


class TinyBook:
    """A front page and whatever chapters a test adds, with the real config."""

    def __init__(self, root):
        self.root = root
        self.site = root / "_build" / "site"
        self.chapters = []
        self.config = yaml.safe_load((ROOT / "_config.yml").read_bytes())
        del self.config["bibtex_bibfiles"]
        del self.config["sphinx"]["config"]["cvbook_package"]
        del self.config["sphinx"]["config"]["cvbook_wheel"]
        self.config["sphinx"]["config"].pop("cvbook_strict", None)
        self.write("index.md", "# Книжка\n\nПочаток.\n")
        self.save_settings()

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def page(self, body, name="one", title="1. Розділ", header=HEADER):
        """Write chapters/NAME.md. With this header, `body` is on line 9."""
        if name not in self.chapters:
            self.chapters.append(name)
            self.save_settings()
        return self.write(
            f"chapters/{name}.md", f"{header}# {title}\n\n{body}\n"
        )

    @staticmethod
    def cell(code, options=""):
        options = f"{options}\n\n" if options else ""
        return f"```{{code-cell}} ipython3\n{options}{code}\n```\n\n"

    def save_settings(self):
        toc = {"format": "jb-book", "root": "index"}
        if self.chapters:
            toc["chapters"] = [
                {"file": f"chapters/{name}"} for name in self.chapters
            ]
        self.write("_toc.yml", yaml.safe_dump(toc))
        self.write("_config.yml", yaml.safe_dump(self.config))

    def cvbook(self, *arguments, env=None):
        return run_command("cvbook", *arguments, cwd=self.root, env=env)

    def run(self, command, *arguments, env=None):
        return run_command(command, *arguments, cwd=self.root, env=env)

    def publish(self):
        """Accept and build, both of which must succeed; return the site."""
        for command in ("accept", "build"):
            result = self.cvbook(command)
            assert result.returncode == 0, result.output
        return self.site


@pytest.fixture
def tiny(tmp_path):
    return TinyBook(tmp_path / "book")


@pytest.fixture(scope="session")
def make_tiny(tmp_path_factory):
    """For a tiny book that several tests share."""
    return lambda: TinyBook(tmp_path_factory.mktemp("book"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def run_uv(root):
    uv = shutil.which("uv") or root / ".uv/bin/uv"  # as in the Makefile
    return lambda *arguments: subprocess.run(
        [uv, "--quiet", *arguments], cwd=root, check=True
    )


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real book, built from today's sources: `_build/site`.

    One process builds it: a second build would replace it under the tests.
    """
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    outcome = shared / "real-build.json"
    with FileLock(shared / "real-build.lock"):
        if not outcome.exists():
            built = run_command("cvbook", "build", cwd=ROOT)
            record = json.dumps([built.returncode, built.output])
            outcome.write_text(record, encoding="utf-8")
    code, output = json.loads(outcome.read_bytes())
    assert code == 0, output
    return ROOT / "_build" / "site"


@pytest.fixture(scope="session")
def results(site):
    """The checked pages that the real site was built from, by language."""
    book = Book.at(ROOT)
    with book.locked(print):
        checked = pipeline.check(book, Edition.chosen(book), print)
    return {each.edition.language.code: each for each in checked}


@pytest.fixture(scope="session")
def result(results):
    return results["uk"]


@pytest.fixture(scope="module", params=[UK, EN], ids=lambda each: each.code)
def language(request):
    """Each edition's in turn."""
    return request.param


@pytest.fixture(scope="module")
def edition_site(site, language):
    return site if language is UK else site / language.code
