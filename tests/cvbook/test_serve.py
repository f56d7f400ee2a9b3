"""The preview, as an author uses it. Its speed is the benchmark's matter."""

import re
from pathlib import Path
from unittest.mock import Mock
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import urlopen

import pytest

from cvbook.problems import BookError
from cvbook.serve import Session
from cvbook.serve.server import STATE, Shown, serving
from cvbook.serve.watcher import Watcher
from cvbook.source import lint
from tests.conftest import TinyBook


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    """A test's writes are whole before the watcher looks."""
    for name in ("PAUSE", "SETTLE"):
        monkeypatch.setattr(f"cvbook.serve.watcher.{name}", 0)


def fetch(address):
    with urlopen(address) as answer:
        return answer.read().decode()


def test_the_server_lays_a_preview_over_the_site(tmp_path):
    for name in ("index.html", "сторінка.html"):
        (tmp_path / name).write_text("<body>old</body>", encoding="utf-8")
    shown = Shown(tmp_path)
    with serving(shown, 0) as address:
        before = fetch(f"{address}{STATE[1:]}/")
        (new := tmp_path / "new").mkdir()
        (new / "index.html").write_bytes(b"<body>new</body>")
        shown.lay_over(new, "")
        assert fetch(address).startswith("<body>new<script")
        assert fetch(f"{address}{STATE[1:]}/") != before
        other = address + quote("сторінка.html")
        assert fetch(other).startswith("<body>old<script")
        with pytest.raises(HTTPError, match="404"):
            fetch(f"{address}missing.png")


def test_a_busy_port_is_explained(tmp_path):
    with serving(Shown(tmp_path), 0) as address:
        port = urlsplit(address).port
        with (
            pytest.raises(BookError, match="Choose another: --port"),
            serving(Shown(tmp_path), port),
        ):
            pass


@pytest.fixture
def files(tmp_path):
    """A book's folder that is never built."""
    book = TinyBook(tmp_path)
    book.page("Було.")
    book.write("env/pyvenv.cfg", "")
    return book


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("serve.log", "anything"),
        ("nohup.out", "Started as 7."),
        (".venv/lib/module.py", "x = 1"),
        ("env/lib/module.py", "x = 1"),
        ("_build/site/index.html", "<p>"),
        ("chapters/.one.md.swp", "draft"),
        ("chapters/one.md~", "draft"),
        ("index.md", "# Книжка\n\nПочаток.\n"),  # saved as it was
    ],
)
def test_what_is_no_edit(files, name, text):
    watcher = Watcher(files.root, log_mark="Started as 7.")
    files.write(name, text)
    assert watcher.poll() == set()


def test_a_changed_a_new_and_a_deleted_file_are_each_told_once(files):
    watcher = Watcher(files.root, log_mark="Started as 7.")
    changed = {files.page("Буде."), files.write("data/new.csv", "1")}
    (files.root / "index.md").unlink()
    assert watcher.poll() == changed | {files.root / "index.md"}
    assert watcher.poll() == set()


def test_a_hidden_file_is_watched_once_a_page_has_read_it(files):
    path = files.write(".data/values.csv", "1")
    watcher = Watcher(files.root, log_mark="Started as 7.")
    watcher.include([".data/values.csv"])
    assert watcher.poll() == set()
    files.write(".data/values.csv", "22")
    assert watcher.poll() == {path}


@pytest.fixture
def session(tmp_path, author):
    """A preview in this process, which a test moves on step by step."""
    book, report = author.book, author.lines.append
    watcher = Watcher(book.root, log_mark="Started as 7.")
    return Session(
        book, watcher, tmp_path, Shown(book.default_out), "", report
    )


def test_a_failing_page_that_writes_a_file_runs_once(tiny, author, session):
    code = "with open('trace.txt', 'a') as file:\n    file.write('x')\n1 / 0"
    tiny.page(tiny.cell(code))
    session.watcher.poll()
    assert not session.catch_up()
    assert "ZeroDivisionError" in session.shown.problem
    assert session.watcher.poll() == set()
    assert (tiny.root / "chapters/trace.txt").read_bytes() == b"x"


def test_a_save_during_a_run_is_not_lost(tiny, session):
    save = "Path('one.md').write_text('# Mended', encoding='utf-8')"
    tiny.page(tiny.cell(f"from pathlib import Path\n{save}\n1 / 0"))
    session.watcher.poll()
    assert session.catch_up()
    assert b"Mended" in session.shown.preview[Path("chapters/one.html")]


def test_a_save_lints_only_its_page_and_forgets_no_problem(
    tiny, session, monkeypatch
):
    tiny.page("Оцінка 0.83.")
    tiny.page("Було.", name="two", title="2. Далі")
    session.catch_up()
    spy = Mock(wraps=lint.parse_page)
    monkeypatch.setattr(lint, "parse_page", spy)
    tiny.page("Змінено лише цю сторінку.", name="two", title="2. Далі")
    assert not session.catch_up()
    parsed = {call.args[0] for call in spy.mock_calls}
    assert parsed & {"chapters/one.md", "chapters/two.md"} == {
        "chapters/two.md"
    }
    assert "0.83" in session.shown.problem


def test_a_warning_stays_until_its_own_page_is_mended(tiny, session):
    tiny.page("Див. {ref}`nowhere`.")
    for text in ("Було.", "Стало."):
        tiny.page(text, name="two", title="2. Далі")
        session.watcher.poll()
        session.catch_up()
        assert re.match("chapters/one.md:9: .*nowhere", session.shown.problem)
    tiny.page("Готово.")
    session.catch_up()
    assert session.shown.problem == ""
    assert "Стало" in session.shown.preview[Path("chapters/two.html")].decode()


def test_only_the_edited_page_is_rendered_and_as_a_build_would(
    tiny, author, session
):
    tiny.page("Інша.", name="two", title="2. Далі")
    cell = tiny.cell("print(6 * 7)")
    tiny.page(cell + "Було $x^2$.")
    author.accept()
    session.catch_up()
    assert Path("chapters/two.html") in session.shown.preview
    session.shown.drop_preview()
    tiny.page(cell + "Стало $x^3$.")
    session.catch_up()
    files = session.shown.preview
    assert Path("chapters/two.html") not in files
    author.build()
    for name in map(Path, ["chapters/one.html", "_static/search/index.js"]):
        assert files[name] == (tiny.site / name).read_bytes()


def test_a_page_that_a_glob_finds_is_shown(tiny, session):
    tiny.page("Було.")
    toc = "format: jb-book\nroot: index\nchapters:\n- glob: chapters/*\n"
    tiny.write("_toc.yml", toc)
    session.catch_up()
    tiny.write("chapters/two.md", "# 2. Далі\n\nНове.\n")
    session.catch_up()
    assert session.shown.problem == ""
    assert "Нове" in session.shown.preview[Path("chapters/two.html")].decode()
