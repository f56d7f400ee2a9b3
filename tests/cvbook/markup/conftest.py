"""A book with the markup that chapters bring from Jupyter Book."""

from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from tests.cvbook.markup.rendering import rendered
from tests.cvbook.pdf.conftest import SOURCES, SQUARE
from tests.cvbook.pdf.reading import Pdf

PAGES = {"design": "1. Блоки", "prose": "2. Текст", "tables": "3. Таблиці"}


def write_specimen(book):
    book.config["bibtex_bibfiles"] = ["chapters/references.bib"]
    book.write("chapters/references.bib", SOURCES)
    book.write("chapters/square.svg", SQUARE)
    for name, title in PAGES.items():
        source = Path(__file__).with_name("specimen") / f"{name}.md"
        book.page(source.read_text(encoding="utf-8"), name, title)


@pytest.fixture(scope="session")
def book(make_tiny):
    book = make_tiny()
    write_specimen(book)
    rendered(book, "typst", "html", "notebooks")
    return book


@pytest.fixture(scope="session")
def pdf(book):
    return Pdf(book.site / "book.pdf")


@pytest.fixture(scope="session")
def html(book):
    return {
        name: BeautifulSoup(
            (book.site / f"chapters/{name}.html").read_bytes(), "html.parser"
        ).article
        for name in PAGES
    }


@pytest.fixture(scope="session")
def markdown(book):
    """The prose of each notebook."""

    def read(name):
        notebook = nbformat.read(book.site / f"notebooks/{name}.ipynb", 4)
        prose = [c for c in notebook.cells if c.cell_type == "markdown"]
        return "\n\n".join(cell.source for cell in prose)

    return {name: read(name) for name in PAGES}
