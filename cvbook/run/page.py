"""Executes a page, and then those of its cells that translations need."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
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
        del journal["created"]
        first = Original(book, outputs, journal)
        repeated = {
            version.code: await first.repeat(
                kernel, version, due[version.code]
            )
            for version in versions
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


@dataclass
class Original:
    """A page's finished run, which its translations must leave as it is."""

    book: Book
    outputs: list[list[Any]]
    journal: dict[str, Any]

    async def repeat(
        self, kernel: Kernel, version: Version, due: list[int]
    ) -> dict[str, Any]:
        own: Outputs = {number: [] for number in due}
        is_whole = True
        # A cell may hang on what the original has used up.
        with (
            suppress(BookError),
            preserved(self.book, self.journal["written"]),
        ):
            for number in due:
                await kernel.again("enter", version.code, number)
                own[number] = await kernel.run(version.page.cells[number])
                await kernel.again("leave", version.code)
            self._settle(await kernel.journal())
            is_whole = any(
                find_fault(version.page, n, self.outputs[n], own[n])
                for n in due
            )
        if is_whole:
            with preserved(self.book, self.journal["written"]):
                whole = await self._run_whole(version)
            own = {number: whole.get(number, own[number]) for number in due}
        pairs = [*map(list, own.items())]
        return {
            "digest": version.digest,
            "outputs": pairs,
            "is_whole": is_whole,
        }

    async def _run_whole(self, version: Version) -> Outputs:
        """For state that no copy brings back, such as a closed database."""
        page, whole = version.page, {}
        async with open_kernel(self.book, page, version.package) as kernel:
            await kernel.again("speak", version.code)
            for number, cell in enumerate(page.cells):
                whole[number] = await kernel.run(cell)
                if has_failed(whole[number]):
                    break
            self._settle(await kernel.journal())
        return whole

    def _settle(self, later: dict[str, Any]) -> None:
        """Depend on what a translation used, and delete what it created."""
        journal = self.journal
        for name in {*later["created"]} - {*journal["written"]}:
            if (path := self.book.root / name).is_file():
                path.unlink()
        for key in ("modules", "variables"):
            journal[key] = sorted({*journal[key], *later[key]})
        for name in later["inputs"].keys() - {*later["written"]}:
            journal["inputs"].setdefault(name, later["inputs"][name])
