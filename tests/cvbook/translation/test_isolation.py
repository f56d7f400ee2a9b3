"""A translation's run changes no result of the original, and has them too."""

import signal

import pytest

from cvbook import pipeline
from cvbook.edition import Edition
from cvbook.run import baseline
from cvbook.run.values import collect_values
from tests.conftest import translated_run
from tests.cvbook.conftest import start, wait_for
from tests.cvbook.translation.bilingual import CATALOGUE, catalogue

# How a count is made, raised and read. A copy brings back only the first two.
COPIED = [
    ("lists = defaultdict(list)", "lists[0].append(1)", "len(lists[0])"),
    ("box = SimpleNamespace(n=0)", "box.n += 1", "box.n"),
]
UNCOPIED = [
    ("class Log: n = 0", "Log.n += 1", "Log.n"),
    ("os.n = 0", "os.n += 1", "os.n"),
    ("steps = (n for n in range(9))", "next(steps)", "next(steps)"),
    (
        "_ = Path('n.txt').write_text('')",
        "with open('n.txt', 'a') as file: file.write('ї')",
        "len(Path('n.txt').read_text())",
    ),
]
IMPORTS = """\
import os
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace"""


@pytest.mark.parametrize(
    ("counts", "is_whole"), [(COPIED, False), (UNCOPIED, True)]
)
def test_whatever_a_translated_cell_changes(tiny, author, counts, is_whole):
    made, raised, read = zip(*counts, strict=True)
    saved = (
        "for name in ['word.txt', 'лічильники']:\n"
        "    Path(name).write_text('лічильники')"
    )
    tiny.page(
        tiny.cell("")
        + tiny.cell("\n".join([IMPORTS, *made]))
        + tiny.cell("\n".join([*raised, saved]), ":tags: [hide-input]")
        + tiny.cell(f"print('лічильники', {', '.join(read)})")
    )
    tiny.write("editions/en/book.po", "")
    tiny.write(CATALOGUE, catalogue([("лічильники", "counts"), ("ї", "i")]))
    author.accept()
    results = pipeline.check(author.book, Edition.chosen(author.book), print)
    printed = [
        collect_values(each.pages["chapters/one"]).printed for each in results
    ]
    ones = " 1" * len(counts)
    assert printed == [[f"лічильники{ones}"], [f"counts{ones}"]]
    word = tiny.root / "chapters/word.txt"
    assert word.read_text(encoding="utf-8") == "лічильники"
    assert not word.with_name("counts").exists()
    run = translated_run(results[0], results[0].pages["chapters/one"])
    assert run["is_whole"] == is_whole


def test_keeping_the_state_changes_nothing_for_the_original(tiny, author):
    tiny.page(
        tiny.cell(
            "import matplotlib.pyplot as plt\n"
            "with plt.ioff():\n    figure, ax = plt.subplots()\n"
            "file = open('text.txt', 'w')\n_ = file.write('written')"
        )
        + tiny.cell(
            "file = open('text.txt')\n"
            "print(file.read(), plt.get_fignums(), plt.gca() is ax)"
        )
    )
    tiny.write("editions/en/book.po", "")
    author.accept()
    printed = baseline.load(author.book, "chapters/one").values.printed
    assert printed == ["written [1] True"]


def test_ctrl_c_in_a_translated_cell_stops_the_build(tiny):
    code = (
        "import pathlib, time\n"
        "mark = pathlib.Path('mark')\n"
        "if len('ще') > 2 and not mark.exists():\n"
        "    mark.touch()\n"
        "    time.sleep(10**6)"
    )
    tiny.page(tiny.cell(code))
    tiny.write("editions/en/book.po", "")
    tiny.write(CATALOGUE, catalogue([("ще", "more")]))
    with start(tiny, "accept") as process:
        wait_for((tiny.root / "chapters/mark").exists, process)
        process.send_signal(signal.SIGINT)
        output = process.communicate()[0]
    assert (process.returncode, output.strip()) == (130, "Stopped.")


def test_no_page_of_the_real_book_has_to_run_twice(result):
    runs = {
        name: translated_run(result, page)
        for name, page in result.pages.items()
    }
    assert any(runs.values())
    assert [n for n, v in runs.items() if v and v["is_whole"]] == []
