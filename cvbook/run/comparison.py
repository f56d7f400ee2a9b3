"""Holds a book's pages to its baselines, or makes them the baselines."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cvbook.book import Book
from cvbook.problems import NOWHERE, Problem, Problems, notice
from cvbook.run import baseline
from cvbook.run.baseline import FOLDER
from cvbook.run.changes import Change, compare, format_table
from cvbook.run.values import Values, collect_values
from cvbook.source.pages import Page


@dataclass
class Comparison:
    pages: list[Page]
    today: dict[str, Values] = field(default_factory=dict)  # by docname
    changes: dict[str, list[Change]] = field(default_factory=dict)
    unchecked: list[str] = field(default_factory=list)  # by an old baseline

    def table(self) -> str:
        return format_table(self.changes, _sentences(self.pages))

    def verdict(self) -> Iterator[Problem]:
        if self.changes:
            yield Problem(
                NOWHERE,
                f"Values differ from {FOLDER}/:\n\n{self.table()}\n\n"
                "If the new values are right, check the prose around them and "
                "run `cvbook accept`.",
            )
        if self.unchecked:
            yield notice(
                NOWHERE,
                f"{FOLDER}/ does not yet hold the assertions and figures of "
                f"{', '.join(self.unchecked)}, so a change in them would "
                "pass. `cvbook accept` records them.",
            )

    def record(self, book: Book) -> str:
        if not self.changes:
            return "Nothing to accept: every value matches its baseline."
        for docname in self.changes:
            baseline.save(book, docname, self.today[docname])
        count = sum(map(len, self.changes.values()))
        return f"\n{self.table()}\n\nChanges recorded in {FOLDER}/: {count}."


def compare_book(
    book: Book,
    pages: list[Page],
    problems: Problems,
    *,
    whole_book: bool = True,
    in_full: bool = True,
) -> Comparison:
    """Unless `in_full`, an old baseline is held only to what it has."""
    result = Comparison(pages)
    by_docname = {page.docname: page for page in pages}
    # The values of a deleted page have vanished too.
    for docname in baseline.stored_docnames(book) if whole_book else []:
        by_docname.setdefault(docname, Page(f"{docname}.md", {}, []))
    for docname, page in by_docname.items():
        with problems.collected():
            accepted = baseline.load(book, docname)
            if page.has_failed:
                continue
            today = result.today[docname] = collect_values(page)
            if not (accepted.is_complete or in_full):
                if today.assertions or today.figures:
                    result.unchecked.append(docname)
                today = replace(today, assertions={}, figures={})
            if found := compare(page.name, accepted.values, today):
                result.changes[docname] = found
    return result


def _sentences(pages: list[Page]) -> dict[tuple[str, str], list[str]]:
    """Where each value is used, by its page and its place in the table."""
    found = defaultdict(list)
    for page in pages:
        for use in (use for block in page.blocks for use in block.uses):
            other, _, key = use.key.rpartition("::")
            path = posixpath.join(posixpath.dirname(page.name), other)
            path = posixpath.normpath(path).lstrip("/")
            owner = path if other else page.name
            sentence = f"{use.place}: {use.sentence}"
            found[owner, f"{use.kind} {key}"].append(sentence)
    return found
