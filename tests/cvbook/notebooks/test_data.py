"""A downloaded notebook brings the files that its page reads."""

import nbformat
from nbclient import NotebookClient

from cvbook import pipeline
from cvbook.edition import Edition
from cvbook.outputs.notebooks.data import MOST_BYTES, find_data
from tests.cvbook.markup.rendering import rendered

CODE = """\
import numpy as np
import beside, kit
print(np.loadtxt("marks.csv").sum(), open("../data/ім'я.txt").read())
print(beside.WORD, kit.WORD)"""
KIT = """\
from pathlib import Path
WORD = Path(__file__).with_name("word.txt").read_text()"""


def test_it_runs_alone_twice_and_touches_no_file(tiny, tmp_path):
    tiny.config["sphinx"]["config"]["cvbook_package"] = "kit"
    for name, text in {
        "chapters/marks.csv": "1\n2\n",
        "chapters/unread.csv": "3",
        "chapters/beside.py": "WORD = 'поруч'",
        "data/ім'я.txt": "вище",
        "kit/__init__.py": KIT,
        "kit/word.txt": "пакет",
    }.items():
        tiny.write(name, text)
    tiny.page(tiny.cell(CODE))
    rendered(tiny, "notebooks")
    notebook = nbformat.read(tiny.site / "notebooks/one.ipynb", 4)
    assert "unread" not in str(notebook)
    notebook.cells += nbformat.from_dict(notebook.cells)
    (home := tmp_path / "home").mkdir()
    (home / "marks.csv").write_text("100", encoding="utf-8")
    NotebookClient(notebook, resources={"metadata": {"path": home}}).execute()
    printed = [c.outputs for c in notebook.cells if c.source == CODE]
    texts = ["".join(each.text for each in outputs) for outputs in printed]
    assert texts == ["3.0 вище\nпоруч пакет\n"] * 2
    assert {path.name for path in home.iterdir()} == {"marks.csv", "one_files"}
    assert (home / "marks.csv").read_text(encoding="utf-8") == "100"


def test_what_only_a_held_solution_reads_stays_behind(tiny, author):
    tiny.config["sphinx"]["config"]["cvbook_solutions"] = "none"
    for name, text in {
        "answers.py": "import hints, tools.shared, keys.tools",
        "hints.py": "",
        "keys/tools.py": "",
        "key.txt": "42",
        "tools/__init__.py": "",
        "tools/shared.py": "from . import deeper",
        "tools/deeper.py": "",
    }.items():
        tiny.write(f"chapters/{name}", text)
    tiny.page(
        "(task)=\n## Завдання 1\n\n"
        + tiny.cell("")
        + "```{solution-start} task\n```\n\n"
        + tiny.cell("import answers\nkey = open('key.txt').read()")
        + "```{solution-end}\n```\n\n"
        + tiny.cell("from tools import shared")
    )
    [result] = pipeline.check(author.book, [Edition.of(author.book)], print)
    brought = find_data(result, result.pages["chapters/one"]).brought
    assert sorted(brought) == [
        f"chapters/tools/{name}.py"
        for name in ("__init__", "deeper", "shared")
    ]


def test_past_the_limit_the_build_and_the_notebook_say_so(tiny, author):
    tiny.write("chapters/big.txt", "x" * (MOST_BYTES + 1))
    tiny.page(tiny.cell("text = open('big.txt').read()"))
    author.build()
    [notice] = [line for line in author.lines if line.startswith("notice")]
    assert "chapters/big.txt" in notice
    assert "5 MB" in notice
    text = (tiny.site / "notebooks/one.ipynb").read_text(encoding="utf-8")
    assert "`chapters/big.txt`" in text
    assert len(text) < 10_000
