"""One class hands in its work, in every state, and is marked once."""

import asyncio
import json
import resource
import signal
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from cvbook.book import Book
from cvbook.grade.feedback import write_feedback
from cvbook.grade.marking import Marker
from cvbook.grade.notes import write_note
from cvbook.grade.records import Job, Limits
from cvbook.grade.tasks import find_tasks
from cvbook.problems import BookError
from tests.conftest import EN
from tests.cvbook.conftest import start, wait_for
from tests.cvbook.grade.students import (
    hand_in,
    notebook,
    read_marks,
    row_of,
    write_zip,
)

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
    "група 2/Іван": ([SQUARE, "def double(x)"], "010"),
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
            f"!touch trace\n%pip install --dry-run nothing\n{TABLE}",
            "import os\nif os.path.exists('trace'): table.clear()",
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
    "at home": (
        [
            "import os, pathlib, shutil\nhome = pathlib.Path.home()",
            "open(os.path.expanduser('~/results.csv'), 'w').write('theirs')",
            f"shutil.rmtree(home / 'data')\n{DOUBLE}",
        ],
        "100",
    ),
    "newer": (
        [
            f"""{DOUBLE}\nprint(f"{{table["one"]}}")""",
            f"import asyncio\nn = await asyncio.sleep(0, 1)\n{SQUARE}",
            "table = {'one': n}",
        ],
        "111",
    ),
    "lacking": (
        [
            "from no_such_bar import bar\nimport math",
            "def double(x):\n    return math.twice(bar(x))",
            SQUARE,
            TABLE,
        ],
        "011",
    ),
    "noisy": (
        [
            "import contextlib, os, pickle",
            "for n in range(20):\n    with contextlib.suppress(OSError):\n"
            "        os.write(n, b'[-1]\\n[99]\\n' + pickle.dumps(os.abort))",
            *RIGHT,
        ],
        "111",
    ),
    "untidy": (
        [
            "import os, subprocess\nopen('litter', 'w').close()",
            "p = subprocess.Popen(['sleep', '99'], start_new_session=True)",
            "raise Exception(f'child {p.pid}')",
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
    (place / "home/data").mkdir(parents=True)
    (place / "home/results.csv").write_bytes(b"mine")
    (place / "tmp").mkdir()
    before = set(folder.rglob("*"))
    result = make_course().cvbook(
        *("grade", folder, "--out", place / "marks.csv"),
        *("--time-limit", "2", "--memory-limit", "200"),
        env={"HOME": str(place / "home"), "TMPDIR": str(place / "tmp")},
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
    assert marked.rows[name]["1"] == marked.rows[name]["total"] == ""
    assert UNMARKED[name][1] in marked.rows[name]["note"]
    assert "Не оцінено" in marked.feedback(name)


def test_every_file_but_litter_has_a_row_and_a_line_of_progress(marked):
    count = len(CLASS) + len(UNMARKED) + 1
    assert len(marked.rows) == count
    assert all(f"[{n + 1}/{count}]" in marked.output for n in range(count))


def test_notes_say_only_what_may_have_cost_a_mark(marked):
    notes = {name: row["note"] for name, row in marked.rows.items()}
    assert notes["right.ipynb"] == ""
    assert notes["deadly tasks.ipynb"] == "time limit: 1 / crashed: 2"
    assert notes["greedy tasks.ipynb"] == "time limit: 2 / memory limit: 1"
    assert notes["deadly cells.ipynb"] == notes["група 1/Іван.ipynb"] == ""
    assert notes["'=1+1.ipynb"].startswith("no answer found")
    assert "not found: no_such_bar, math.twice" in notes["lacking.ipynb"]
    assert notes["група 2/Іван.ipynb"].startswith(
        "tried, but its name is lacking: 1 / syntax that this Python cannot"
    )


def test_feedback_is_in_the_language_of_the_notebook(marked):
    english = marked.feedback("english")
    assert "Task 1 (double): 0\n    no\n" in english
    assert "Task 2 (square): 1\n    yes\n" in english
    ukrainian = marked.feedback("група 1/Іван.ipynb")
    assert "Завдання 1 (double): 1\n    так\n" in ukrainian


def test_feedback_names_failed_cells_and_keeps_their_text_harmless(marked):
    text = marked.feedback("colab.ipynb")
    assert "Комірка 5, рядок 1\n    EOFError" in text
    assert "Комірка 6, рядок 3\n    SyntaxError" in text
    assert "\n    Завдання 9" in text
    assert "\x1b" not in text


def test_nothing_is_left_behind(marked):
    assert marked.new_files == set()
    assert list((marked.place / "tmp").iterdir()) == []
    child = marked.feedback("untidy.ipynb").partition("child ")[2]
    assert not psutil.pid_exists(int(child))


def test_the_lecturers_home_is_untouched(marked):
    assert (marked.place / "home/results.csv").read_bytes() == b"mine"
    assert (marked.place / "home/data").is_dir()


def test_an_export_in_a_book_of_one_language(course):
    (course.root / "editions/en/book.po").unlink()
    course.config["sphinx"]["config"]["language"] = "en"
    course.save_settings()
    peek = f"open({str(course.root / 'in.zip')!r})\n{DOUBLE}"
    export = {
        "Ann_1_assignsubmission_file/a.ipynb": notebook(peek),
        "Ann_1_assignsubmission_file/b.ipynb": notebook(WRONG, SQUARE),
        "Ann_1_assignsubmission_file/report.pdf": "",
        "Ann_2_assignsubmission_file/work.zip": "",
        "Іван_3_assignsubmission_file/a.ipynb": notebook(TABLE, prose="Моє"),
    }
    write_zip(course.root / "in.zip", export)

    def feedback(name, *options):
        result = course.cvbook("grade", "in.zip", "--tasks", "1-2", *options)
        assert result.returncode == 0, result.output
        return (course.root / f"marks-feedback/{name}.txt").read_text("utf-8")

    assert "Розвʼязано завдань: 0 із 2" in feedback("Іван_3")
    rows = read_marks(course.root / "marks.csv").values()
    assert [",".join(list(row.values())[1:]) for row in rows] == [
        "Ann,1,1,1,2,each task's best of 2 files",
        "Ann,2,,,,Not graded: a zip is not looked into. Unpack it.",
        "Іван,3,0,0,0,no answer found: untouched or another notebook",
    ]
    unread = (course.root / "marks-feedback/Ann_2.txt").read_text("utf-8")
    assert unread.splitlines()[2:] == [EN.words.grade_not_notebook]
    merged = feedback("Ann_1", "--language", "uk")
    assert merged.startswith("Розвʼязано завдань: 2 із 2")
    assert "(double): 1\n    так" in merged
    assert "PermissionError" in merged


def mark_briefly(course, *cells, readable=None):
    """With 1 s for a step, 2 s for spare cells and 5 s for the notebook."""
    tasks, limits = (
        find_tasks(Book.at(course.root), print),
        Limits(99, 1, 2, 5),
    )
    hand_in(course.root / "a.ipynb", notebook("import time", *cells))
    job = Job(course.root, "course", "en", tasks, limits, readable)
    marker = Marker(job, [EN], None, tasks)
    row = row_of(asyncio.run(marker.mark(course.root / "a.ipynb", "a")))
    return row, write_feedback(row, tasks, limits, "en")


def test_answers_keep_their_marks_among_many_endless_loops(course):
    loops = ["while True: time.sleep(1)"] * 100
    row, feedback = mark_briefly(course, DOUBLE, *loops, SQUARE, *loops, TABLE)
    assert (len(row.passed), write_note(row)) == (3, "")
    assert "ran for more than 2 s" in feedback


def test_a_notebook_ends_even_if_its_answer_needs_the_loops(course):
    loops = ["table = time.sleep(10**6)"] * 200
    row, feedback = mark_briefly(course, DOUBLE, *loops, SQUARE)
    assert row.passed == {"1"}
    assert "notebook's time limit / not reached: 2, 7" in write_note(row)
    assert "time limit of 5 s" in feedback


def test_nothing_runs_if_the_confinement_fails(course, tmp_path):
    cell = f"open({str(tmp_path / 'ran')!r}, 'w')"
    with pytest.raises(BookError, match="--trust"):
        mark_briefly(course, cell, DOUBLE, readable=[tmp_path / "gone"])
    assert not (tmp_path / "ran").exists()


def test_few_open_files_mean_fewer_jobs(course):
    for number in range(8):
        hand_in(course.root / f"in/{number}.ipynb", notebook(*RIGHT))
    subprocess.run(
        [sys.executable, "-m", "cvbook", "grade", "in", "--jobs", "99"],
        cwd=course.root,
        preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_NOFILE, (16, 16)
        ),
        check=True,
    )
    rows = read_marks(course.root / "marks.csv").values()
    assert [row["total"] for row in rows] == ["3"] * 8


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


def test_an_installed_package_speaks_the_notebooks_language(make_course, tiny):
    course = make_course(
        "## Завдання 8\n\n"
        + tiny.cell("from cvutils.language import get_language")
        + tiny.cell("def check_code(code):\n    return code == get_language()")
        + tiny.cell("code = ...", ":tags: [starter]")
        + tiny.cell("check_code(code)")
    )
    for code, prose in [("uk", "Моя робота"), ("en", "My work")]:
        work = notebook(f"code = {code!r}", prose=prose)
        hand_in(course.root / f"in/{code}.ipynb", work)
    result = course.cvbook("grade", "in")
    assert result.returncode == 0, result.output
    rows = read_marks(course.root / "marks.csv").values()
    assert [row["8"] for row in rows] == ["1", "1"]


def test_a_checker_that_does_not_load_marks_nobody(course):
    course.write("course/__init__.py", "")
    hand_in(course.root / "in/a.ipynb", notebook(*RIGHT))
    result = course.cvbook("grade", "in")
    assert result.returncode == 1
    assert "The book's checkers: ImportError" in result.output
    assert not (course.root / "marks.csv").exists()


def test_ctrl_c_ends_the_submission_and_keeps_the_old_marks(
    course, tmp_path, monkeypatch
):
    (scratch := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    cell = f"import os\nos.mkdir(f'{{os.getpid()}}.pid')\nif True:\n    {LOOP}"
    hand_in(course.root / "in/a.ipynb", notebook(cell, DOUBLE))
    old = course.write("marks.csv", "old")
    with start(course, "grade", "in", "--book", ".", stdout=None) as process:
        wait_for(lambda: any(scratch.glob("*/*.pid")), process)
        (sign,) = scratch.glob("*/*.pid")
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert not psutil.pid_exists(int(sign.stem))
    assert list(scratch.iterdir()) == []
    assert old.read_bytes() == b"old"
