"""Makes a tiny book's outputs in the test's own process.

A builder takes half a second here. `tiny.publish()` takes six, most of them
to start processes.
"""

import shutil
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import sphinx.locale

from cvbook import pipeline
from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.sphinxext.render import render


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
    for builder in builders:
        workshop = result.book.work / "rendered" / builder
        # Sphinx would keep to the first language that this process has met.
        with patch.dict(sphinx.locale.translators, clear=True):
            render(result, workshop, builder, list(result.pages))
        shutil.copytree(workshop / builder, tiny.site, dirs_exist_ok=True)
    return tiny.site
