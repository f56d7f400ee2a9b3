"""Gives an installed book a checkout's runs, but for the pages named.

Run by the installed package's Python: lend_runs.py CHECKOUT [PAGE ...]
"""

import sys
from pathlib import Path

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.problems import Problems
from cvbook.run.store import RunStore
from cvbook.source.lint import read_checked_pages

checkout, *left_to_run = sys.argv[1:]
book = Book.find()
store, lender = RunStore(book), RunStore(Book.at(Path(checkout)))
for page in read_checked_pages(book, Edition.of(book).language, Problems()):
    if page.cells and Path(page.docname).name not in left_to_run:
        store.save(page, lender.load(page)[0])
