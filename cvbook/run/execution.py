"""Brings the runs of a book's pages up to date, several at a time."""

import asyncio
import math
import os
import resource
from collections.abc import Sequence
from dataclasses import dataclass

from cvbook.book import Book, Report
from cvbook.errors import BookError, Problems
from cvbook.run.store import Run, RunStore
from cvbook.run.values import Values, collect_values
from cvbook.run.versions import Version
from cvbook.source.pages import Page

FILES_OF_A_KERNEL = 32  # open at once, with room to spare


@dataclass(frozen=True)
class ExecutedPage:
    source: Page
    run: Run  # without outputs if it has failed
    values: Values
    is_reused: bool
    has_failed: bool = False


@dataclass(frozen=True)
class Runner:
    book: Book
    report: Report
    fresh: bool = False
    jobs: int | None = None

    def run(
        self,
        pages: list[Page],
        versions: Sequence[Version],
        problems: Problems,
    ) -> dict[str, ExecutedPage]:
        store = RunStore(self.book)
        runs = {}
        waiting: list[Page] = []
        for page in (page for page in pages if page.can_run):
            if not page.cells:
                runs[page.docname] = Run([], {}, 0)
            elif run := (
                None
                if self.fresh
                else store.current(page, _of(page, versions))
            ):
                runs[page.docname] = run
                self.report(f"reused  {page.name}")
            else:
                waiting.insert(0, page)
        # Longest first, so that no core ends up working alone on a long page.
        # A page that was never timed goes first; late pages tend to be longer.
        waiting.sort(key=lambda page: -(store.last_seconds(page) or math.inf))
        reused = set(runs)
        if waiting:
            made, failures = asyncio.run(
                _execute_all(store, waiting, versions, self.jobs, self.report)
            )
            runs |= made
            problems += failures
        return {
            page.docname: _executed(
                page, runs.get(page.docname), page.docname in reused, problems
            )
            for page in pages
        }


def _of(page: Page, versions: Sequence[Version]) -> list[Version]:
    return [version for version in versions if version.page.name == page.name]


def _executed(
    page: Page, run: Run | None, is_reused: bool, problems: Problems
) -> ExecutedPage:
    if run:
        with problems.collected():
            return ExecutedPage(
                page, run, collect_values(page, run), is_reused
            )
    nothing = Run([[] for _ in page.cells], {}, 0)
    return ExecutedPage(page, nothing, Values(), False, has_failed=True)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def most_kernels() -> int:
    """macOS lets a process open only 256 files."""
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    # A page may hold two, when its translation runs whole.
    return max(limit // (2 * FILES_OF_A_KERNEL), 1)


async def _execute_all(
    store: RunStore,
    waiting: list[Page],
    versions: Sequence[Version],
    jobs: int | None,
    report: Report,
) -> tuple[dict[str, Run], list[str]]:
    # Imported late: a build that executes nothing need not wait for it.
    from cvbook.run.page import execute

    runs, problems = {}, []
    queue = iter(waiting)

    async def work() -> None:
        for page in queue:
            try:
                run = await execute(store.book, page, _of(page, versions))
            except BookError as error:
                store.forget(page)  # or an earlier pass would hide this
                problems.append(str(error))
                report(f"FAILED  {page.name}")
            else:
                store.save(page, run)
                runs[page.docname] = run
                report(f"ran     {page.name}  {run.seconds:.1f} s")

    jobs = min(jobs or usable_cores(), most_kernels())
    try:
        await asyncio.gather(*(work() for _ in range(jobs)))
    finally:
        store.note_products()
    return runs, sorted(problems)
