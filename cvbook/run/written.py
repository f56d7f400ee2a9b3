"""The files that a page writes in the book's folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cvbook.book import Book
from cvbook.files import read_record, write_whole
from cvbook.kernel.probe import MISSING, digest
from cvbook.problems import Place, Problem
from cvbook.source.pages import Page


def find_caches(
    book: Book, page: Page, journal: dict[str, Any]
) -> list[Problem]:
    """Refuses a run that read what an earlier one wrote, even a failed one."""
    path = book.work / "written" / f"{page.docname}.json"
    earlier = read_record(path)
    if written := journal["written"]:
        now = {name: digest(book.root / name) for name in written}
        write_whole(path, json.dumps(earlier | now))
    return [
        Problem(
            Place(page.name),
            f"it reads {name}, which an earlier run of it wrote, so its "
            "results may be stale. Delete that file and keep no cache. If it "
            "is data, give it a name that the page never writes.",
        )
        for name, content in journal["inputs"].items()
        if content == earlier.get(name) != MISSING
    ]


@contextmanager
def preserved(book: Book, names: list[str]) -> Iterator[None]:
    """Undoes what a translation's run writes over the original's files."""
    paths = [book.root / name for name in names]
    contents = {path: path.read_bytes() for path in paths if path.is_file()}
    try:
        yield
    finally:
        for path, content in contents.items():
            path.write_bytes(content)
