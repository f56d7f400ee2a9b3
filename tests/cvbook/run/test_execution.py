"""What a kernel must not get away with."""

import json
import re
import sys

import pytest

from cvbook.run import baseline
from tests.cvbook.conftest import Author

FAILING = "x = 1\nassert x > 2, 'замало'"
WARN = "import warnings\nwarnings.warn('ой', {})"
FAILURES = [
    (FAILING, "13: AssertionError: замало\n    assert x > 2"),
    (WARN.format("UserWarning"), "9: the cell warned:\n.*ой"),
    (WARN.format("PendingDeprecationWarning"), "9: the cell warned"),
    ("import helper", "9: the cell warned:\n.*helper.py.*ой"),
    ("assert (1 > 2, 'кортеж')", "9: the cell warned"),
    ("import os\nos._exit(1)", "9: the kernel died"),
    ("raise SystemExit(0)", r"\d+: SystemExit"),
    (
        "class A:\n    def __repr__(self):\n        return 1 / 0\nA()",
        r"\d+: ZeroDivisionError",
    ),
]


@pytest.fixture(scope="module")
def failed(make_tiny):
    """In removed cells, under settings and variables that would hide them."""
    author = Author(tiny := make_tiny())
    tiny.config["execute"] |= {"allow_errors": True, "exclude_patterns": ["*"]}
    tiny.write("helper.py", WARN.format("DeprecationWarning"))
    for number, (code, _) in enumerate(FAILURES):
        tiny.page(tiny.cell(code, ":tags: [remove-cell]"), f"page-{number}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONOPTIMIZE", "1")
        patch.setenv("PYTHONWARNINGS", "ignore")
        return author.refusal(), author.due()


@pytest.mark.parametrize("number", range(len(FAILURES)))
def test_a_failure_names_the_page_and_is_not_stored(failed, number):
    said, due = failed
    assert re.search(f"chapters/page-{number}.md:{FAILURES[number][1]}", said)
    assert "Traceback" not in said
    assert f"page-{number}" in due


def test_an_endless_cell_names_the_page(tiny, author):
    tiny.config["execute"]["timeout"] = 1
    tiny.page(tiny.cell("while True:\n    pass"))
    assert "chapters/one.md:9: the cell was still running" in author.refusal()


def test_the_users_kernel_and_startup_files_are_not_used(
    tiny, author, monkeypatch
):
    other = {"argv": ["false"], "display_name": "x", "language": "python"}
    tiny.write("home/kernels/python3/kernel.json", json.dumps(other))
    tiny.write("home/profile_default/startup/a.py", "smuggled = 1")
    for name in ("JUPYTER_PATH", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tiny.root / "home"))
    tiny.page(tiny.cell("import sys\nprint(sys.prefix, 'smuggled' in dir())"))
    author.accept()
    printed = baseline.load(author.book, "chapters/one").values.printed
    assert printed == [f"{sys.prefix} False"]


def test_many_cores_and_few_file_descriptors(tiny):
    for name in "abcde":
        tiny.page(tiny.cell("x = 1"), name=name)
    limited = (
        "import resource, sys\n"
        "resource.setrlimit(resource.RLIMIT_NOFILE, (96, 96))\n"
        "from cvbook.cli import main\n"
        "sys.exit(main(['accept', '--jobs', '16']))"
    )
    result = tiny.run("python", "-c", limited)
    assert result.returncode == 0, result.output
