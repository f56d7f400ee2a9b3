"""Compares a notebook of the real book with its page."""

import os
import re

import nbformat

from tests.chapters.pages import PAGES
from tests.conftest import EN, ROOT, UK
from tests.cvbook.notebooks import student

# To try a few notebooks, or another scikit-learn: see docs/notebooks.md.
NAMES = os.environ.get("NOTEBOOK_NAMES", "").split() or list(PAGES)


def is_code(cell):
    """Any cell but the one that carries the data."""
    titles = [f"# @title {each.words.data_cell}" for each in (UK, EN)]
    return not cell.source.startswith(tuple(titles))


BROUGHT = {"evaluate": ["evaluate-exam.csv"]}


def cells_for_students(page):
    """Positions among the page's code cells, read off its source."""
    text = (ROOT / page.name).read_text(encoding="utf-8")
    solutions = [
        [text.count("\n", 0, offset) + 1 for offset in match.span()]
        for match in re.finditer(
            r"\{solution-start\}.*?\{solution-end\}", text, re.S
        )
    ]
    return [
        index
        for index, cell in enumerate(page.cells)
        if "remove-cell" not in cell.tags
        and not any(top < cell.code_place.line < end for top, end in solutions)
    ]


def check_run(site, results, code, name, python, folder):
    """It runs alone, leaves only its data, and prints what the book shows."""
    edition = site if code == UK.code else site / code
    notebook = student.read(edition / "notebooks" / f"{name}.ipynb")
    proof = (
        "from importlib.util import find_spec as _find\n"
        "print([*filter(_find, ['cvutils', 'cvbook'])])"
    )
    notebook.cells.insert(0, nbformat.v4.new_code_cell(proof))
    python = os.environ.get("NOTEBOOK_PYTHON", python)
    cells = student.run(notebook, python, folder)
    left = [path.name for path in folder.rglob("*") if path.is_file()]
    assert left == BROUGHT.get(name, [])
    assert not any(cell.outputs for cell in cells if not is_code(cell))
    importable, first_cell, *printed = (
        student.shown(cell.outputs) for cell in filter(is_code, cells)
    )
    assert (importable, first_cell) == ("[]\n", "")
    page = results[code].pages[PAGES[name].docname]
    assert printed == [
        student.shown(page.cells[index].outputs)
        for index in cells_for_students(page)
    ]
