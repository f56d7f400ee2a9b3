"""An author can open a chapter in Jupyter, through jupytext, and run it."""

import jupytext
import nbformat
import pytest
from nbclient import NotebookClient

from tests.chapters.pages import PAGES
from tests.conftest import ROOT


@pytest.mark.parametrize("stem", PAGES)
@pytest.mark.thorough
def test_a_page_is_a_valid_notebook(stem):
    notebook = jupytext.read(ROOT / PAGES[stem].name)
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert len(code) == len(PAGES[stem].cells)


@pytest.mark.thorough
def test_it_runs_in_an_ordinary_kernel():
    notebook = jupytext.read(ROOT / "chapters/01-kfold-by-hand.md")
    NotebookClient(notebook).execute(cwd=str(ROOT / "chapters"))
    assert any(cell.get("outputs") for cell in notebook.cells)
