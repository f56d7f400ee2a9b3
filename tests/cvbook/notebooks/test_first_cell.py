"""The collapsed cell that carries the book's package."""

import ast
import subprocess
import textwrap

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvbook.errors import BookError
from cvbook.outputs.notebooks.package import Package, _as_literal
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


def test_only_the_warning_about_c_is_silenced(python):
    result = python("""
        import warnings
        FIRST()
        warnings.warn("'C' was deprecated in version 1.10", FutureWarning)
        warnings.warn("'Cs' was deprecated in version 1.10", FutureWarning)
    """)
    assert "'C'" not in result.stderr
    assert "'Cs'" in result.stderr


@pytest.mark.parametrize("version", ["1.6.1", "1.9.0rc1", "1.10.0"])
def test_an_older_scikit_learn_gets_a_word(python, tmp_path, version):
    text = f"Name: scikit-learn\nVersion: {version}\n"
    write(tmp_path, {f"scikit_learn-{version}.dist-info/METADATA": text})
    printed = python("FIRST()").stdout
    assert (version in printed) == (version == "1.6.1")


@pytest.mark.parametrize("version", ["1.6.1", "1.9.0"])
def test_a_failed_claim_stops_only_the_books_own_version(
    package, student_python, tmp_path, version
):
    text = f"Name: scikit-learn\nVersion: {version}\n"
    write(tmp_path, {f"scikit_learn-{version}.dist-info/METADATA": text})
    claims = "assert 1, 'Так.'\nfor n in [1]:\n    assert n < 0 < n, 'Ні.'"
    sources = [
        "import sys; sys.path.insert(0, '.')",
        *[package.first_cell([])] * 2,
        f"# @title {UK.words.claims_cell}\n{claims}\nprint('далі')",
        claims,
    ]
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in sources]
    )
    *_, books, students = student.run(notebook, student_python, tmp_path)
    stopped = "[AssertionError] Ні.\n"
    assert student.shown(students.outputs) == stopped
    assert student.shown(books.outputs) == (
        f"{UK.words.claim_differs} Ні.\nдалі\n"
        if version == "1.6.1"
        else stopped
    )


def test_a_kernel_shows_its_source(package, student_python, tmp_path):
    sources = [
        package.first_cell([]),
        "import inspect, kit\nprint(inspect.getsource(kit.core), end='')",
        "%xmode plain\nkit.fail()",
    ]
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in sources]
    )
    first, source, failure = student.run(notebook, student_python, tmp_path)
    assert first.outputs == []
    assert student.shown(source.outputs) == CORE
    assert "raise ValueError(REASON)" in "".join(failure.outputs[-1].traceback)


def test_the_students_machine_is_offline(python):
    result = python("""
        import sys
        try:
            sys.audit("socket.connect", None, None)
        except OSError as error:
            print(error)
    """)
    assert result.stdout == "offline\n"
