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
from cvbook.outputs.wheel import write_wheels
from cvbook.publish import check_target, last_release, publish
from cvbook.result import Result, summary
from cvbook.run import comparison
from cvbook.run.execution import ExecutedPage, Runner
from cvbook.run.store import describe_builder
from cvbook.solutions import choose_release, hold_back
from cvbook.source.lint import read_checked_pages
from cvbook.source.pages import Page
from cvbook.sphinxext.formulas.mathml import check_pandoc
from cvbook.sphinxext.workers import render_outputs
from cvbook.translation.drafts import draft_page, draft_settings
from cvbook.translation.pages import translate_page
from cvbook.translation.results import link_twins, translate_book, versions_of


def build(
    book: Book,
    editions: list[Edition],
    out: Path,
    report: Report,
    *,
    fresh: bool = False,
    jobs: int | None = None,
    solutions: str | None = None,
) -> None:
    started = time.monotonic()
    out = out.resolve()
    check_target(out, book)
    problems = Problems()
    with book.locked(report), book.stage() as stage, _memory(book, fresh):
        sources = _read(book, report, problems)
        release = choose_release(
            solutions, book.solutions(), last_release(out), sources
        )
        held = release.held(sources)
        runner = Runner(book, report, fresh, jobs)
        original, results = _examine(runner, editions, sources, problems)
        results = [hold_back(result, held) for result in results]
        render_outputs(results, stage / "site", problems, fresh)
        with problems.collected():
            write_wheels(book, editions, stage / "site")
        _notify(report, [n for result in results for n in result.notices])
        # Or a listing could show newer code than the output beside it.
        raise_if_any(
            _placed(problems, original.pages) or original.edits_since_run()
        )
        publish(stage / "site", out, release)
    report(summary(original, results, out, time.monotonic() - started))
    report(f"Solutions: {release.describe(sources)}")


def check(
    book: Book,
    editions: list[Edition],
    report: Report,
    *,
    fresh: bool = False,
    jobs: int | None = None,
) -> list[Result]:
    """What every output is made from. The caller holds the book's lock."""
    problems, runner = Problems(), Runner(book, report, fresh, jobs)
    with _memory(book, fresh):
        sources = _read(book, report, problems)
        before = last_release(book.default_out)
        release = choose_release(None, book.solutions(), before, sources)
        original, results = _examine(runner, editions, sources, problems)
    raise_if_any(_placed(problems, original.pages))
    held = release.held(sources)
    return [hold_back(result, held) for result in results]


def _read(book: Book, report: Report, problems: Problems) -> list[Page]:
    edition = Edition.of(book)
    _notify(report, book.config().notices + edition.notices)
    _notify(report, book.contents().notices)
    pages = read_checked_pages(book, edition.language, problems)
    check_pandoc(pages)
    return pages


def _examine(
    runner: Runner,
    editions: list[Edition],
    sources: list[Page],
    problems: Problems,
) -> tuple[Result, list[Result]]:
    """The original's result, which is always checked, and those wanted."""
    book = runner.book
    translations = translate_book(book, editions, sources, problems)
    pages = runner.run(sources, versions_of(translations), problems)
    compared = comparison.compare_book(
        book, pages, problems, in_full=book.is_strict()
    )
    problems += comparison.refusal(compared)
    _notify(runner.report, comparison.notices(compared))
    original = Result(book, Edition.of(book), pages)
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
    problems, runner = Problems(), Runner(book, report, fresh, jobs)
    with book.locked(report), _memory(book, fresh):
        language = Edition.of(book).language
        sources = read_checked_pages(book, language, problems, only)
        # They have no baselines, but without them the build would run again.
        translations = translate_book(book, editions, sources, Problems())
        pages = runner.run(sources, versions_of(translations), problems)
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
