"""The collapsed cell that carries the book's package."""

import ast
import re
import subprocess
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvbook.outputs.notebooks.package import Package, _as_literal
from cvbook.problems import BookError
from tests.conftest import UK
from tests.cvbook.notebooks import student

CORE = '''\
"""Рядки з \'\'\', $знаком і \\\\n."""


def fail():
    from .lazy import REASON

    raise ValueError(REASON)
'''
FILES = {
    "kit/__init__.py": "from kit.core import fail\n\nOWNER = 'book'\n",
    "kit/core.py": CORE,
    "kit/lazy.py": "REASON = 'причина'\n",
    "kit/unused.py": "",
    "kit/tasks/__init__.py": "from . import first\n",
    "kit/tasks/first.py": "from ..shared import VALUE\n",
    "kit/tasks/second.py": "",
    "kit/shared.py": "VALUE = 1\n",
}
FIXES = """\
IS_OLD = False


def apply():
    print("applied")
    return IS_OLD
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    write(root, FILES)
    return Package(root, "kit", UK)


@pytest.fixture
def python(package, student_python, tmp_path):
    """Run a script in which FIRST() executes the first cell."""

    def run(script):
        cell = package.first_cell(["import kit.tasks"])
        start = f"def FIRST(): exec({cell!r}, globals())\n"
        result = subprocess.run(
            [
                student_python,
                "-BEXutf8",
                "-c",
                start + textwrap.dedent(script),
            ],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert result.returncode == 0, result.stderr
        return result

    return run


@pytest.mark.parametrize(
    ("code", "extra"),
    [
        ("print(1)", []),
        ("from kit import fail", []),
        ("from kit import unused", ["unused"]),
        ("import kit.tasks", ["tasks/__init__", "tasks/first", "shared"]),
    ],
)
def test_only_the_modules_that_the_page_needs_come_along(package, code, extra):
    cell = package.first_cell([code])
    assert {name for name in FILES if f'_files["{name}"]' in cell} == {
        f"kit/{name}.py" for name in ["__init__", "core", "lazy", *extra]
    }


def test_the_source_is_readable(package):
    assert FILES["kit/__init__.py"] in package.first_cell([])


@given(st.text("'\"\\\n$nя "))
def test_any_source_survives_quoting(text):
    assert ast.literal_eval(_as_literal(text + "\n")) == text + "\n"


def test_a_missing_package_is_named(tmp_path):
    with pytest.raises(BookError, match="has no kit/__init__.py"):
        Package(tmp_path, "kit", UK)


@pytest.mark.parametrize("stranger", ["kit.py", "kit/__init__.py"])
def test_it_wins_over_a_namesake_and_leaves_it_be(python, tmp_path, stranger):
    write(tmp_path, {stranger: "OWNER = 'stranger'\n"})
    before = sorted(tmp_path.rglob("*"))
    result = python("""
        import kit
        print(kit.OWNER)
        FIRST()
        import kit
        print(kit.OWNER)
    """)
    assert result.stdout.split() == ["stranger", "book"]
    assert sorted(tmp_path.rglob("*")) == before
    assert "stranger" in (tmp_path / stranger).read_text(encoding="utf-8")


def test_running_it_again_changes_nothing(python):
    result = python("""
        import sys
        FIRST()
        from kit import fail
        path = list(sys.path)
        FIRST()
        import kit
        print(kit.fail is fail, sys.path == path)
    """)
    assert result.stdout == "True True\n"


def test_its_files_go_with_the_kernel(python, tmp_path):
    result = python("FIRST(); import kit; print(kit.__file__)")
    assert result.stdout.endswith("__init__.py\n")
    assert not (tmp_path / result.stdout.strip()).exists()


def with_fixes(folder, code):
    write(folder, FILES | {"kit/fixes.py": code})
    return Package(folder, "kit", UK)


def test_the_fixes_bring_what_they_import(tmp_path):
    package = with_fixes(tmp_path, "import kit.shared\ndef apply(): pass\n")
    cell = package.first_cell([])
    assert '_files["kit/shared.py"]' in cell
    # The grader runs this cell's top-level imports, and needs no fixes.
    assert not re.search(r"^(from|import) .*fixes", cell, re.M)


def test_an_unrelated_module_of_that_name_is_left_alone(tmp_path):
    cell = with_fixes(tmp_path, "def mend(): pass\n").first_cell([])
    assert "kit/fixes.py" not in cell
    assert "\n_apply_fixes()" not in cell


def test_a_failed_claim_is_only_reported_if_the_fixes_say_so(
    student_python, tmp_path
):
    first_cell = with_fixes(tmp_path / "book", FIXES).first_cell([])
    own = "assert 1, 'Так.'\nfor n in [1]:\n    assert n < 0 < n, 'Ні.'"
    books = f"# @title {UK.words.claims_cell}\n{own}\nprint('далі')"
    stopped = "[AssertionError] Ні.\n"
    steps = [
        (first_cell, "applied\n"),
        (books, stopped),
        ("import kit.fixes; kit.fixes.IS_OLD = True", ""),
        *[(first_cell, "applied\n")] * 2,
        (books, f"{UK.words.claim_differs} Ні.\nдалі\n"),
        (own, stopped),
    ]
    notebook = student.of_code(source for source, _ in steps)
    cells = student.run(notebook, student_python, tmp_path)
    shown = [student.shown(cell.outputs) for cell in cells]
    assert shown == [expected for _, expected in steps]


def test_a_kernel_shows_its_source(package, student_python, tmp_path):
    sources = [
        package.first_cell([]),
        "import inspect, kit\nprint(inspect.getsource(kit.core), end='')",
        "%xmode plain\nkit.fail()",
    ]
    notebook = student.of_code(sources)
    first, source, failure = student.run(notebook, student_python, tmp_path)
    assert first.outputs == []
    assert student.shown(source.outputs) == CORE
    assert "raise ValueError(REASON)" in "".join(failure.outputs[-1].traceback)


def test_the_students_machine_is_offline_and_has_only_the_stack(python):
    result = python("""
        import socket
        from importlib.util import find_spec
        names = ["pandas", "jinja2", "cvutils", "cvbook"]
        print(*filter(find_spec, names))
        try:
            socket.getaddrinfo("127.0.0.1", None)
        except OSError as error:
            print(error)
    """)
    assert result.stdout == "pandas\noffline\n"
