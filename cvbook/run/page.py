"""Executes a page, and then those of its cells that translations need."""

import time
from collections.abc import Sequence
from typing import Any

from cvbook.book import Book
from cvbook.errors import BookError, raise_if_any
from cvbook.run.agreement import find_fault
from cvbook.run.failures import describe_failure, has_failed
from cvbook.run.kernel import Kernel, open_kernel
from cvbook.run.store import Run
from cvbook.run.versions import Version, shows
from cvbook.run.written import find_caches, preserved
from cvbook.source.pages import Page

Outputs = dict[int, list[Any]]  # by the number of a cell


async def execute(book: Book, page: Page, versions: Sequence[Version]) -> Run:
    started = time.monotonic()
    package = versions[0].package if versions else None
    async with open_kernel(book, page, package) as kernel:
        outputs, due = await _run_original(kernel, page, versions)
        journal = await kernel.journal()
        assertion, written = journal.pop("failed"), journal["written"]
        raise_if_any(find_caches(book, page, journal["inputs"], written))
        if has_failed(outputs[-1]):
            cell = page.cells[len(outputs) - 1]
            raise BookError(
                describe_failure(page, cell, outputs[-1], assertion)
            )
        repeated = {}
        for version in versions:
            with preserved(book, written):
                own = await _repeat(kernel, version, due[version.code])
                _add(journal, await kernel.journal())
                if is_whole := _differs(version, outputs, own):
                    own = await _run_whole(book, version, own, journal)
            repeated[version.code] = {
                "digest": version.digest,
                "outputs": [*map(list, own.items())],
                "is_whole": is_whole,
            }
    seconds = time.monotonic() - started
    return Run(outputs, seconds=seconds, versions=repeated, **journal)


async def _run_original(
    kernel: Kernel, page: Page, versions: Sequence[Version]
) -> tuple[list[list[Any]], dict[str, list[int]]]:
    """The outputs up to a failure, and each language's cells to run again."""
    outputs = []
    due: dict[str, list[int]] = {version.code: [] for version in versions}
    for number, cell in enumerate(page.cells):
        outputs.append(await kernel.run(cell))
        if has_failed(outputs[-1]):
            break
        for version in versions:
            has_words = version.has_words(number, cell, outputs[-1])
            facts = version.code, number, has_words, shows(cell)
            if await kernel.again("keep", *facts):
                due[version.code].append(number)
    return outputs, due


async def _repeat(kernel: Kernel, version: Version, due: list[int]) -> Outputs:
    own = {}
    for number in due:
        await kernel.again("enter", version.code, number)
        own[number] = await kernel.run(version.page.cells[number])
        await kernel.again("leave", version.code)
    return own


def _differs(version: Version, outputs: list[list[Any]], own: Outputs) -> bool:
    return any(find_fault(version.page, n, outputs[n], own[n]) for n in own)


async def _run_whole(
    book: Book, version: Version, own: Outputs, journal: dict[str, Any]
) -> Outputs:
    """For state that no copy brings back, such as a closed database."""
    whole = {}
    async with open_kernel(book, version.page, version.package) as kernel:
        await kernel.again("speak", version.code)
        for number, cell in enumerate(version.page.cells):
            whole[number] = await kernel.run(cell)
            if has_failed(whole[number]):
                break
        _add(journal, await kernel.journal())
    return {number: whole.get(number, own[number]) for number in own}


def _add(journal: dict[str, Any], later: dict[str, Any]) -> None:
    """The run depends on what its translations used, too."""
    for key in ("written", "modules", "variables"):
        journal[key] = sorted({*journal[key], *later[key]})
    for name in later["inputs"].keys() - {*journal["written"]}:
        journal["inputs"].setdefault(name, later["inputs"][name])
