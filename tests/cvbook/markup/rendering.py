"""Makes a tiny book's outputs in the test's own process."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import sphinx.locale

from cvbook import pipeline
from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.outputs.pdf.compiler import compile_book
from cvbook.outputs.writing import EXTENSIONS
from cvbook.problems import raise_if_any
from cvbook.sphinxext.driver import run_builder


def _accept_and_check(book):
    editions = Edition.chosen(book)
    pipeline.accept(book, editions, print, only=[])
    [result] = pipeline.check(book, editions, print)
    return result


def accepted(tiny):
    """Execute the pages and record their values; return the `Result`."""
    # Playwright may hold this thread's event loop, and kernels need one.
    with ThreadPoolExecutor() as pool:
        return pool.submit(_accept_and_check, Book.at(tiny.root)).result()


def rendered(tiny, *builders):
    """The book's site folder, with the outputs of these builders alone."""
    result = accepted(tiny)
    due, typst = list(result.pages), tiny.site.with_name("typst")
    tiny.site.mkdir(exist_ok=True)
    for builder in builders:
        out = typst if builder == "typst" else tiny.site
        # Sphinx would keep to the first language that this process has met.
        with patch.dict(sphinx.locale.translators, clear=True):
            raise_if_any(run_builder(result, out, builder, EXTENSIONS, due))
        due = []
    if "typst" in builders:
        (tiny.site / "book.pdf").write_bytes(compile_book(typst))
    return tiny.site
