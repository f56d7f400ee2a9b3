"""The commands, each in a process of its own, as a user runs them."""

import os
import re
import shutil
import signal
import subprocess
import sys
import unicodedata

import pytest

from cvbook import cli
from cvbook.book import Book
from cvbook.publish import publish
from cvbook.solutions import Release
from tests.conftest import TinyBook
from tests.cvbook.conftest import (
    ENDLESS,
    read_until,
    snapshot,
    start,
    wait_for,
)

FIGURE = """---
mystnb:
  image: {alt: Пряма.}
  figure: {name: fig-line, caption: Пряма.}
---"""
BODY = (
    "Формула $x^2$ і її опис.\n\n"
    + TinyBook.cell("print('відповідь', 6 * 7, {'а', 'б', 'в'})")
    + TinyBook.cell(
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()", FIGURE
    )
)
KILLED_BEFORE_PUBLISHING = """
import signal
from cvbook import cli, pipeline
pipeline.publish = lambda *_: signal.raise_signal(signal.SIGKILL)
cli.main(["build"])
"""
COMMANDS = {
    "cvbook": (["cvbook", "build"], "_build/site"),
    "jupyter-book": (["jupyter-book", "build", "."], "_build/html"),
}


@pytest.fixture(scope="module")
def original(make_tiny):
    book = make_tiny()
    book.page(BODY)
    book.write("README.md", "# Not a page\n")
    book.write(".venv/lib/notes.md", "# Not a page\n")
    book.publish()
    return book


@pytest.fixture
def built(original, tiny):
    """A copy of a published tiny book, with its runs."""
    shutil.copytree(original.root, tiny.root, dirs_exist_ok=True)
    tiny.chapters = list(original.chapters)
    return tiny


def test_the_summary(built):
    output = built.cvbook("build").output
    assert "reused  chapters/one.md\n" in output
    assert "Pages: 0 run, 1 reused. Values checked: 2." in output
    assert str(built.site / "book.pdf") in output


def test_only_listed_pages_are_published(original):
    pages = {name for name in snapshot(original.site) if ".html" in name}
    assert pages == {"index.html", "search.html", "chapters/one.html"}


def test_a_fresh_build_anywhere_gives_the_same_bytes(original, tmp_path):
    """With a BOM, CRLF and NFD, under a Cyrillic path, in the C locale."""
    book = TinyBook(tmp_path / "моя книжка")
    shutil.copytree(original.root / "tests", book.root / "tests")
    for path in (book.page(BODY), *book.root.glob("_*.yml")):
        text = unicodedata.normalize("NFD", path.read_text(encoding="utf-8"))
        path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    out = tmp_path / "мій сайт"
    plain = {"LC_ALL": "C", "LANG": "C", "TZ": "Asia/Tokyo"}
    result = book.cvbook("build", "--fresh", "--out", out, env=plain)
    assert "ran     chapters/one.md" in result.output
    assert result.returncode == 0, result.output
    assert snapshot(out) == snapshot(original.site)


def test_jupyter_book_publishes_the_same_site_and_drops_old_pages(built):
    command, folder = COMMANDS["jupyter-book"]
    built.write("old/chapters/two.html", "Тимчасова.")
    publish(built.root / "old", built.root / folder, Release())
    assert built.run(*command).returncode == 0
    assert snapshot(built.root / folder) == snapshot(built.site)


@pytest.mark.parametrize("tool", COMMANDS)
def test_a_failure_is_short_and_leaves_the_site(built, tool):
    command, folder = COMMANDS[tool]
    shutil.copytree(built.site, built.root / "_build/html")
    before = snapshot(built.site)
    built.page(BODY + "Вийшло 0.83, а це {glue:text}`mena`.")
    built.page(built.cell("assert 1 > 2, 'замало'"), name="two")
    old = '{"format": 1, "printed": ["43"], "glued": {}}'
    built.write("tests/baseline/chapters/three.json", old)
    result = built.run(*command)
    assert result.returncode == 1
    for words in ["typed result", "mena", "AssertionError: замало", "43"]:
        assert re.search(rf"chapters/\w+.md.*{words}", result.output)
    assert "Traceback" not in result.output
    assert snapshot(built.root / folder) == before


def test_a_killed_build_leaves_the_site_and_blocks_nobody(built):
    before = snapshot(built.site)
    built.page(BODY + "Нове речення.")
    killed = built.run("python", "-c", KILLED_BEFORE_PUBLISHING)
    assert killed.returncode == -signal.SIGKILL, killed.output
    assert any(built.root.glob("_build/work/stage-*/site"))
    assert snapshot(built.site) == before
    assert built.cvbook("build").returncode == 0
    assert "Нове речення" in snapshot(built.site)["chapters/one.html"].decode()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_build_starts_no_other_page(tiny, stop):
    for name in ("one", "two"):
        code = f"open('{name}.mark', 'wb').close()\n{ENDLESS}"
        tiny.page(tiny.cell(code), name=name)
    with start(tiny, "build", "--jobs", "1") as process:
        wait_for(lambda: any(tiny.root.glob("chapters/*.mark")), process)
        process.send_signal(stop)
        output = process.communicate()[0]
    assert len(list(tiny.root.glob("chapters/*.mark"))) == 1
    assert (process.returncode, output.strip()) == (130, "Stopped.")


def test_two_builds_at_once_take_turns(built):
    before = snapshot(built.site)
    with Book.at(built.root).locked(print):
        builds = [start(built, "build") for _ in range(2)]
        for process in builds:
            read_until(process, "Waiting for another build")
    outputs = [process.communicate()[0] for process in builds]
    assert [process.returncode for process in builds] == [0, 0], outputs
    assert snapshot(built.site) == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["build", "--book", "chapters"], "is not a book"),
        (["build", "--jobs", "0"], "not 1 or more"),
        (["build", "--out", "index.md"], "is a file"),
        (["build", "--out", "."], "the book's own files"),
        (["build", "--out", "chapters/site"], "the book's own files"),
        (["build", "--out", "_build/work"], "the book's own files"),
        (["accept", "README.md"], "README.md is not a page"),
        (["serve", "--port", "99999"], "Cannot listen on port 99999"),
    ],
)
def test_bad_arguments(built, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(built.root)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with pytest.raises(SystemExit) as stop:
        sys.exit(cli.main(arguments))
    assert stop.value.code != 0
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("body", ["Це $x$.", "Це {math}`x`.", "Без формул."])
def test_a_pandoc_that_cannot_start_is_told_before_anything_runs(
    tiny, author, no_kernel, monkeypatch, body
):
    foreign = tiny.write("pandoc", "a program for another processor")
    foreign.chmod(0o755)
    monkeypatch.setattr("cvbook.sphinxext.formulas.mathml.PANDOC", foreign)
    tiny.page(tiny.cell("x = 1") + body)
    said, has_formula = author.refusal(), "x" in body
    assert ("--install-rosetta" in said) == has_formula
    assert ("was to run" in said) != has_formula


@pytest.mark.parametrize("given", [[], ["PYTHON=python3.13"]])
def test_make_hands_uv_the_python_that_was_asked_for(root, given):
    steps = subprocess.check_output(
        ["make", "--dry-run", "book", *given],
        cwd=root,
        env={"PATH": os.environ["PATH"]},
        encoding="utf-8",
    )
    [sync] = re.findall(r" sync .*", steps)
    assert re.findall(r'--python "(.*)"', sync) == ["python3.13"] * len(given)
