"""When a stored run may be reused."""

import os
import py_compile
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from importlib import metadata

import pytest

from cvbook.problems import BookError
from cvbook.walk import describe_data
from tests.conftest import TinyBook
from tests.cvbook.conftest import Author

pytestmark = pytest.mark.thorough

# libc stands for any C library: Python sees none of its reading.
READER = """\
import ctypes, os, sqlite3, subprocess, sys
from pathlib import Path
import cvutils, helper, numpy
open("data.py").read()
os.listdir("../listed")
ctypes.CDLL(None).open(b"../data/unseen.bin", 0)
Path("linked.csv").resolve().read_text()
open("../outer/../above.md").read()
subprocess.run([sys.executable, "-S", "my script.py"], cwd="..", check=True)
sqlite3.connect("file:../../far.db?mode=ro", uri=True).close()
os.getenv("COURSE_SIZE")
try:
    import optional
except ImportError:
    pass"""
FILES = [
    *("helper.py", "cvutils/__init__.py", "chapters/data.py"),
    *("my script.py", "data/unseen.bin"),
    *("../far/inner/unseen.bin", "../far/above.md"),
]
OTHERS = [
    *("README.md", "unused.py", "docs/book.png", "serve.log", ".git/index"),
    *("tests/notes.txt", "env/lib/data.bin", "site/book.pdf"),
]


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """One run, which each test finds current and leaves so."""
    folder = tmp_path_factory.mktemp("store")
    tiny = TinyBook(folder / "book")
    for name in [*FILES, *OTHERS, "listed/a.md", "env/pyvenv.cfg"]:
        tiny.write(name, "x = 1")
    tiny.write("site/.cvbook-files.json", "")
    (tiny.root / "outer").symlink_to(folder / "far/inner")
    (tiny.root / "loop").symlink_to(tiny.root)
    (tiny.root / "chapters/linked.csv").symlink_to("../helper.py")
    with closing(sqlite3.connect(folder / "far.db")) as base:
        base.execute("create table marks as select 1 as mark")
    tiny.page("Було.\n\n" + tiny.cell(READER))
    author = Author(tiny)
    author.accept()
    return author


@pytest.fixture(autouse=True)
def _is_current(request):
    if "reader" in request.fixturenames:
        assert request.getfixturevalue("reader").due() == []


@contextmanager
def edited(path, old=b"x = 1", new=b"x = 2"):
    """With the same size and time."""
    before, content = path.stat(), path.read_bytes()
    path.write_bytes(content.replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    yield
    path.write_bytes(content)


@pytest.mark.parametrize("name", FILES)
def test_a_change_to_what_it_reads(reader, name):
    with edited(reader.tiny.root / name):
        assert reader.due() == ["one"]


@pytest.mark.parametrize("name", OTHERS)
def test_a_change_to_anything_else(reader, name):
    with edited(reader.tiny.root / name):
        assert reader.due() == []


@pytest.mark.parametrize(
    ("old", "new", "due"),
    [("Було", "Стало", []), ("numpy", "numpy as np", ["one"])],
)
def test_an_edit_of_prose_or_of_code(reader, old, new, due):
    page = reader.tiny.root / "chapters/one.md"
    with edited(page, old.encode(), new.encode()):
        assert reader.due() == due


@pytest.mark.parametrize("name", ["listed/b.md", "data/tested-for.csv"])
def test_a_new_file(reader, name):
    path = reader.tiny.write(name, "")
    assert reader.due() == ["one"]
    path.unlink()


def test_a_link_that_leads_elsewhere(reader):
    link = reader.tiny.root / "chapters/linked.csv"
    for target, due in [("../index.md", ["one"]), ("../helper.py", [])]:
        link.unlink()
        link.symlink_to(target)
        assert reader.due() == due


def test_a_link_between_two_folders_of_the_book(tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "x.bin").write_text(name, encoding="utf-8")
    seen = []
    for name in ("a", "b"):
        (tmp_path / "now").symlink_to(name)
        seen.append(describe_data(tmp_path, []))
        (tmp_path / "now").unlink()
    assert seen[0] != seen[1]


def test_data_beside_pages_counts_whatever_their_folder_is_called(tmp_path):
    (docs := tmp_path / "docs").mkdir()
    (docs / "x.bin").touch()
    assert describe_data(tmp_path, []) == {}
    assert list(describe_data(tmp_path, [docs])) == ["docs/x.bin"]


def test_a_database_outside_the_book(reader):
    with edited(reader.tiny.root.parent / "far.db", b"marks", b"notes"):
        assert reader.due() == ["one"]


@pytest.mark.parametrize(
    ("name", "due"), [("COURSE_SIZE", ["one"]), ("TERM", []), ("LANG", [])]
)
def test_a_variable(reader, monkeypatch, name, due):
    monkeypatch.setenv(name, "other")
    assert reader.due() == due


@pytest.mark.parametrize(
    ("files", "due"),
    [
        ("numpy/extra.py", ["one"]),
        ("optional.py", ["one"]),
        ("", ["one"]),  # as a system's package may, it lists none
        ("linter/__init__.py", []),
    ],
)
def test_a_new_library(reader, monkeypatch, tmp_path, files, due):
    (info := tmp_path / "some-1.dist-info").mkdir()
    (info / "METADATA").write_bytes(b"Name: some\nVersion: 1\n")
    (info / "RECORD").write_text(files, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert metadata.version("some") == "1"
    assert reader.due() == due


@pytest.mark.parametrize("damage", [(b"COURSE", b"CURSES"), (b"{", b"")])
def test_an_edited_or_damaged_run(reader, damage):
    with edited(reader.book.work / "runs/chapters/one.jsonl", *damage):
        assert reader.due() == ["one"]


def test_pages_that_write_files_do_not_set_each_other_off(tiny, author):
    for name in ("one", "two"):
        command = f"echo $$ > {name}.txt"  # unseen, and new every time
        tiny.page(tiny.cell(f"import os\n_ = os.system({command!r})"), name)
    author.accept()
    assert author.due() == []
    tiny.write("chapters/one.txt", "By hand.")
    assert author.due() == ["one", "two"]


def test_the_builds_own_output_is_no_data(tmp_path):
    code = (
        "from pathlib import Path; from cvbook.walk import describe_data\n"
        "print(list(describe_data(Path.cwd(), [])))"
    )
    (tmp_path / "x.bin").touch()
    with (log := tmp_path / "nohup.out").open("wb") as file:
        subprocess.check_call(
            [sys.executable, "-c", code], cwd=tmp_path, stdout=file
        )
    assert log.read_bytes() == b"['x.bin']\n"


def test_bytecode_that_python_would_trust_is_not(tiny, author):
    py_compile.compile(path := tiny.write("helper.py", "x = 1"))
    tiny.page(tiny.cell("import helper\nassert helper.x == 2"))
    with edited(path):
        author.accept()
    assert author.due() == ["one"]


def test_a_failed_fresh_run_forgets_the_earlier_pass(tiny, author, request):
    tiny.page(tiny.cell("x = 1"))
    author.accept()
    request.getfixturevalue("no_kernel")
    assert author.executed() == 0
    with pytest.raises(BookError, match="was to run"):
        author.executed(fresh=True)
    assert author.due() == ["one"]


def test_a_cache_of_the_pages_own_is_refused(tiny, author):
    code = (
        "from pathlib import Path\n"
        "if not Path('cache.txt').exists():\n"
        "    Path('draft.tmp').write_text('1')\n"
        "    Path('draft.tmp').rename('cache.txt')\n"
        "x = Path('cache.txt').read_text()"
    )
    tiny.page(tiny.cell(code))
    author.accept()
    tiny.page(tiny.cell(code.replace("'1'", "'2'")))
    assert "one.md: it reads chapters/cache.txt, which an" in author.refusal()
    (tiny.root / "chapters/cache.txt").unlink()
    assert author.executed() == 1
