"""A specimen with every construct that a page may have."""

from pathlib import Path

import pytest

from tests.conftest import HEADER
from tests.cvbook.markup.rendering import rendered
from tests.cvbook.pdf.reading import Pdf

SPECIMEN = Path(__file__).with_name("specimen")
SQUARE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">'
    '<rect width="40" height="40"/></svg>'
)
SOURCES = """
@article{stone1974,
  author = {Stone, M. and Other, A. B. and others}, title = {{Choice}},
  journal = {Journal}, volume = {36}, number = {2}, pages = {111--147},
  year = {1974}, doi = {10.1111/j.2517-6161.1974.tb00994.x}
}
@book{koval2020,
  author = {Коваль, Олена}, title = {Підручник}, edition = {2},
  publisher = {Видавництво}, year = {2020}
}
"""


def write_specimen(book):
    text, cells = (
        (SPECIMEN / name).read_text(encoding="utf-8")
        for name in ("text.md", "cells.md")
    )
    book.config["bibtex_bibfiles"] = ["chapters/references.bib"]
    book.write("chapters/references.bib", SOURCES)
    book.write("chapters/square.svg", SQUARE)
    book.page(text, title="1. Зразок")
    book.page(cells, "two", "2. Далі", f"{HEADER}(ch-two)=\n")


@pytest.fixture(scope="session")
def specimen_book(make_tiny):
    book = make_tiny()
    write_specimen(book)
    rendered(book, "html", "typst")
    return book


@pytest.fixture(scope="session")
def specimen(specimen_book):
    return Pdf(specimen_book.site / "book.pdf")
