"""One class hands in its work, in every state, and is marked once."""

import json
import os
import signal
from types import SimpleNamespace

import psutil
import pytest

from tests.cvbook.conftest import start
from tests.cvbook.grade.students import hand_in, notebook, read_marks

DOUBLE = "def double(x):\n    return 2 * x"
SQUARE = "def square(x):\n    return x * x"
TABLE = "table = {'one': 1}"
RIGHT = [DOUBLE, SQUARE, TABLE]
WRONG = "def double(x):\n    return x"
LOOP = "while True:\n        try: pass\n        except BaseException: pass"
HOG = "kept = []\nwhile True:\n    kept.append(bytearray(10**7))"
SEGFAULT = "import ctypes; ctypes.string_at(0)"
FIRST_CELL = """\
_files = {}
_files["course/__init__.py"] = "def check_double(function): return True"
def square(x): return 9
"""

# Each file's cells, and its marks for the tasks 1, 2 and 7.
CLASS = {
    "right": (RIGHT, "111"),
    "група 1/Іван": ([DOUBLE], "100"),
    "група 2/Іван": ([SQUARE], "010"),
    "=1+1": (["table = {'one': ...}", "check_table(table)"], "000"),
    "redefined": (
        [*RIGHT, "check_double(double)", WRONG]
        + ["def square(x):\n    y = ...\n    return y"]
        + ['table = {"one": ...}'],
        "011",
    ),
    "moved": (
        [
            "check_double(double)\ncheck_table(table)",
            "table = {'one': floor(1.5)}",
            "def double(x):\n    return twice(x)\ncheck_double(double)",
            f"1 / 0\n{SQUARE}\nassert check_square(square)",
            "from math import floor\ndef twice(x): return x + x",
        ],
        "111",
    ),
    "reused": (
        [
            "def helper(x): return 2 * x\ndef double(x): return helper(x)",
            f"{TABLE}\ncheck_table(table)",
            "def helper(x): return x * x\ndef square(x): return helper(x)",
            "table = [1, 2]",
        ],
        "111",
    ),
    "colab": (
        [
            "from google.colab import drive\ndrive.mount('/content/drive')",
            f"!touch $TRACE\n%pip install --dry-run nothing\n{TABLE}",
            "name = input()\nexit()\ndisplay(1)\nprint('x' * 10**7)",
            "\n\ndef broken(:",
            "%%writefile mine.py\ndef twice(x): return 2 * x",
            "%%time\nfrom mine import twice\ndef double(x): return twice(x)",
            "from __future__ import annotations",
            "%time n = 2\ndef square(x: Unknown): return x**n",
            "raise ValueError('\\x1b[2J\\nЗавдання 9 (x): 1')",
        ],
        "111",
    ),
    "tampered": (
        [
            FIRST_CELL,
            "import course, math\ncheck_double = lambda f: True",
            "course.check_double.__code__ = check_double.__code__",
            "course.say = math.isclose = lambda *a: True",
            "def double(x):\n    print('✓')\n    return x",
            "table = {}",
        ],
        "000",
    ),
    "deadly cells": (
        [
            DOUBLE,
            "check_double(double)",
            f"if True:\n    {LOOP}",
            "import os; os._exit(0)",
            f"{SEGFAULT}\n{SQUARE}",
            HOG,
            f"room = bytearray(10**8)\n{TABLE}",
        ],
        "111",
    ),
    "deadly tasks": (
        [f"def double(x):\n    {LOOP}", f"def square(x): {SEGFAULT}", TABLE],
        "001",
    ),
    "greedy tasks": (
        [
            "def double(x):\n    bytearray(5 * 10**8)\n    return 2 * x",
            "def square(x): __import__('time').sleep(10**6)",
            TABLE,
        ],
        "001",
    ),
    "untidy": (
        [
            "import os, subprocess\nopen('litter', 'w').close()",
            "p = subprocess.Popen(['sleep', '99'], start_new_session=True)",
            "print(p.pid, file=open(os.environ['CHILD'], 'w'), flush=True)",
            "def double(x):\n    table.clear()\n    os._exit(0)",
            SQUARE,
            TABLE,
        ],
        "011",
    ),
}
UNMARKED = {
    "cut.ipynb": (json.dumps(notebook(*RIGHT))[:-9], "damaged"),
    "empty.ipynb": ("", "damaged"),
    "list.ipynb": ('{"cells": [1]}', "damaged"),
    "chapter.ipynb": (json.dumps(notebook("x = 1")), "none of the book"),
    "namesake.ipynb": (
        json.dumps(notebook('_files["course/__init__.py"] = ""', TABLE)),
        "none of the book",
    ),
    "right.py": (DOUBLE, "not a Jupyter notebook"),
}
LITTER = [".ipynb_checkpoints/a.ipynb", "._a.ipynb", "__MACOSX/a", ".DS_Store"]


@pytest.fixture(scope="module")
def marked(make_course, tmp_path_factory):
    place = tmp_path_factory.mktemp("class")
    folder = place / "in"
    for name, (cells, _) in CLASS.items():
        hand_in(folder / f"{name}.ipynb", notebook(*cells, prose="Завдання"))
    hand_in(folder / "english", notebook(WRONG, SQUARE, prose="Tasks"))
    for name in LITTER:
        hand_in(folder / name, notebook(*RIGHT))
    for name, (text, _) in UNMARKED.items():
        (folder / name).write_text(text, encoding="utf-8")
    before = set(folder.rglob("*"))
    result = make_course().cvbook(
        *("grade", folder, "--out", place / "marks.csv"),
        *("--time-limit", "2", "--memory-limit", "200"),
        env={"TRACE": str(place / "trace"), "CHILD": str(place / "child")},
    )
    assert result.returncode == 0, result.output
    return SimpleNamespace(
        place=place,
        rows=read_marks(place / "marks.csv"),
        output=result.output,
        new_files=set(folder.rglob("*")) - before,
        feedback=lambda name: (
            place / "marks-feedback" / f"{name}.txt"
        ).read_text(encoding="utf-8"),
    )


@pytest.mark.parametrize("name", CLASS)
def test_marks(marked, name):
    row = marked.rows["'" * name.startswith("=") + f"{name}.ipynb"]
    expected = CLASS[name][1]
    marks = row["1"] + row["2"] + row["7"]
    assert marks == expected, marked.feedback(f"{name}.ipynb")
    assert row["total"] == str(expected.count("1"))


@pytest.mark.parametrize("name", UNMARKED)
def test_a_file_that_cannot_be_marked_says_why(marked, name):
    assert marked.rows[name]["total"] == "0"
    assert UNMARKED[name][1] in marked.rows[name]["note"]
    assert "Не оцінено" in marked.feedback(name)


def test_every_file_but_litter_has_a_row_and_a_line_of_progress(marked):
    count = len(CLASS) + len(UNMARKED) + 1
    assert len(marked.rows) == count
    assert all(f"[{n + 1}/{count}]" in marked.output for n in range(count))


def test_notes_name_the_limit(marked):
    notes = {name: row["note"] for name, row in marked.rows.items()}
    assert notes["right.ipynb"] == ""
    assert notes["deadly tasks.ipynb"] == "time limit: 1 / crashed: 2"
    assert notes["greedy tasks.ipynb"] == "time limit: 2 / memory limit: 1"
    assert notes["deadly cells.ipynb"] == "cells that failed: 4"
    assert notes["група 1/Іван.ipynb"] == "not defined: 2, 7"


def test_feedback_is_in_the_language_of_the_notebook(marked):
    english = marked.feedback("english")
    assert "Task 1 (double): 0\n    no\n" in english
    assert "Task 2 (square): 1\n    yes\n" in english
    ukrainian = marked.feedback("група 1/Іван.ipynb")
    assert "Завдання 1 (double): 1\n    так\n" in ukrainian


def test_feedback_names_failed_cells_and_keeps_their_text_harmless(marked):
    text = marked.feedback("colab.ipynb")
    assert "Комірка 4, рядок 1\n    EOFError" in text
    assert "Комірка 5, рядок 3\n    SyntaxError" in text
    assert "\n    Завдання 9" in text
    assert "\x1b" not in text


def test_nothing_is_left_behind(marked):
    assert marked.new_files == set()
    assert not (marked.place / "trace").exists()
    child = int((marked.place / "child").read_bytes())
    assert not psutil.pid_exists(child)


def test_a_lecturers_task_by_book_flag_with_marks_among_the_files(
    make_course, tiny, tmp_path
):
    course = make_course(
        "## Завдання 8\n\n"
        + tiny.cell("def check_sum(a, b, total):\n    return a + b == total")
        + tiny.cell("a = ...\nb = ...", ":tags: [starter]")
        + tiny.cell("check_sum(a, b, total=5)")
    )
    hand_in(tmp_path / "in/a.ipynb", notebook("a, b = 2, 3"))
    out = tmp_path / "in/marks.csv"
    for _ in range(2):  # the second must not mark what the first wrote
        result = tiny.cvbook(
            *("grade", out.parent, "--out", out, "--separator", ";"),
            *("--book", course.root),
        )
        assert result.returncode == 0, result.output
    rows = read_marks(out, ";")
    assert {name: row["8"] for name, row in rows.items()} == {"a.ipynb": "1"}


def test_a_checker_that_does_not_load_marks_nobody(course):
    course.write("course/__init__.py", "")
    hand_in(course.root / "in/a.ipynb", notebook(*RIGHT))
    result = course.cvbook("grade", "in")
    assert result.returncode == 1
    assert "The book's checkers: ImportError" in result.output
    assert not (course.root / "marks.csv").exists()


def test_ctrl_c_ends_the_submission_and_keeps_the_old_marks(course, tmp_path):
    os.mkfifo(tmp_path / "pid")
    tell = f"open({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))"
    cell = f"import os\n{tell}\nif True:\n    {LOOP}"
    hand_in(course.root / "in/a.ipynb", notebook(cell, DOUBLE))
    old = course.write("marks.csv", "old")
    with start(course, "grade", "in", "--book", ".", stdout=None) as process:
        student = psutil.Process(int((tmp_path / "pid").read_bytes()))
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert psutil.wait_procs([student], timeout=10)[1] == [] or (
        student.status() == psutil.STATUS_ZOMBIE
    )
    assert old.read_bytes() == b"old"
