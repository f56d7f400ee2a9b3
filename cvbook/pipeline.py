"""The whole order of a build: lint, run, compare, render, publish.

Each step adds to one list of problems and lets the next go on, so that one
build reports them all.
"""

import time
from contextlib import AbstractContextManager
from pathlib import Path

from cvbook.book import Book, Report
from cvbook.edition import Edition
from cvbook.errors import BookError, Problems, raise_if_any
from cvbook.memory import remembering
from cvbook.publish import check_target, publish
from cvbook.result import Result, summary
from cvbook.run import comparison
from cvbook.run.execution import ExecutedPage, run_pages
from cvbook.run.store import describe_builder
from cvbook.source.lint import read_checked_pages
from cvbook.sphinxext.workers import render_outputs
from cvbook.translation.drafts import draft_page, draft_settings
from cvbook.translation.pages import translate_page
from cvbook.translation.results import TranslatedBook, link_twins


def build(
    book: Book,
    editions: list[Edition],
    out: Path,
    report: Report,
    *,
    fresh: bool = False,
    jobs: int | None = None,
) -> None:
    started = time.monotonic()
    out = out.resolve()
    check_target(out, book)
    problems = Problems()
    with book.locked(report), book.stage() as stage, _memory(book, fresh):
        original, results = _examine(
            book, editions, report, problems, fresh, jobs
        )
        render_outputs(results, stage / "site", problems, fresh)
        _notify(report, [n for result in results for n in result.notices])
        # Or a listing could show newer code than the output beside it.
        raise_if_any(
            _placed(problems, original.pages) or original.edits_since_run()
        )
        publish(stage / "site", out)
    report(summary(original, results, out, time.monotonic() - started))


def check(
    book: Book,
    editions: list[Edition],
    report: Report,
    *,
    fresh: bool = False,
    jobs: int | None = None,
) -> list[Result]:
    """What every output is made from. The caller holds the book's lock."""
    problems = Problems()
    with _memory(book, fresh):
        original, results = _examine(
            book, editions, report, problems, fresh, jobs
        )
    raise_if_any(_placed(problems, original.pages))
    return results


def _examine(
    book: Book,
    editions: list[Edition],
    report: Report,
    problems: Problems,
    fresh: bool,
    jobs: int | None,
) -> tuple[Result, list[Result]]:
    """The original's result, which is always checked, and those wanted."""
    edition = Edition.of(book)
    _notify(report, book.config().notices + edition.notices)
    _notify(report, book.contents().notices)
    sources = read_checked_pages(book, edition.language, problems)
    translations = [
        TranslatedBook(book, e, sources, problems)
        for e in editions
        if e.folder
    ]
    versions = [v for each in translations for v in each.versions()]
    pages = run_pages(
        book,
        sources,
        report,
        problems,
        fresh=fresh,
        jobs=jobs,
        versions=versions,
    )
    compared = comparison.compare_book(
        book, pages, problems, in_full=book.is_strict()
    )
    problems += comparison.refusal(compared)
    _notify(report, comparison.notices(compared))
    original = Result(book, edition, pages)
    results = [original for each in editions if not each.folder]
    results += [each.result(original, problems) for each in translations]
    return original, link_twins(results)


def accept(
    book: Book,
    editions: list[Edition],
    report: Report,
    *,
    only: list[Path],
    fresh: bool = False,
    jobs: int | None = None,
) -> None:
    """Record today's values. Nothing is written unless every page passes."""
    problems, language = Problems(), Edition.of(book).language
    with book.locked(report):
        sources = read_checked_pages(book, language, problems, only)
        # They have no baselines. They run now, or the build would run it all.
        versions = [
            version
            for each in (edition for edition in editions if edition.folder)
            for version in TranslatedBook(
                book, each, sources, Problems()
            ).versions()
        ]
        pages = run_pages(
            book,
            sources,
            report,
            problems,
            fresh=fresh,
            jobs=jobs,
            versions=versions,
        )
        compared = comparison.compare_book(
            book, pages, problems, whole_book=not only
        )
        raise_if_any(_placed(problems, pages))
        report(*_placed([comparison.record(book, compared)], pages))


def translate(
    book: Book, code: str, report: Report, *, only: list[Path]
) -> None:
    """Draft what is new, and list all that is left to do. Nothing runs."""
    problems, edition = Problems(), Edition.of(book, code)
    if not edition.folder:
        raise BookError(f"The book's own pages are in {code}.")
    sources = read_checked_pages(book, edition.original, problems, only)
    raise_if_any(problems)
    if not only or code not in book.translations():
        draft_settings(book, edition)
    notices = [*Edition.of(book, code).notices]
    for page in sources:
        with problems.collected():
            draft_page(book, edition, page)
            notices += translate_page(book, edition, page, problems).notices
    _notify(report, notices)
    raise_if_any(problems)
    if not notices:
        report("The translation is up to date.")


def _memory(book: Book, fresh: bool) -> AbstractContextManager[None]:
    return remembering(book.work / "memory" / describe_builder(), fresh)


def _notify(report: Report, notices: list[str]) -> None:
    for notice in dict.fromkeys(notices):
        report(f"notice: {notice}")


def _placed(messages: list[str], pages: dict[str, ExecutedPage]) -> list[str]:
    """A line of a Jupyter notebook is known by its cell."""
    for page in pages.values():
        messages = list(map(page.source.name_cells, messages))
    return messages
