"""Executes a page, and then those of its cells that translations need."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.problems import BookError, Problem, raise_if_any
from cvbook.run.client import Kernel, open_kernel
from cvbook.run.failures import find_failure, translation_fault, with_claim
from cvbook.run.forks import Server
from cvbook.run.outputs import refusals
from cvbook.run.store import Run, code_digest, meaning
from cvbook.run.written import find_caches, preserved
from cvbook.source.pages import Compared, Output, Page

Outputs = dict[int, list[Output]]  # by the number of a cell


async def execute(
    book: Book, page: Page, translated: dict[str, Page], server: Server
) -> Run:
    """`translated` is the same page in other languages, by their codes."""
    started, edition = time.monotonic(), Edition.of(book)
    package = edition.package if translated else None
    async with open_kernel(book, page, package, server) as kernel:
        outputs, due = await _run_original(kernel, edition, page, translated)
        journal, cell_seconds = await kernel.journal(), [*kernel.seconds]
        raise_if_any(find_caches(book, page, journal))
        raise_if_any(_problems(page, outputs, journal.pop("failed")))
        compared = _compared(page, journal.pop("passed"))
        del journal["created"]
        first = Original(book, outputs, journal)
        repeated = {
            code: await first.repeat(kernel, code, own, due[code])
            for code, own in translated.items()
        }
    seconds = time.monotonic() - started
    return Run(outputs, compared, repeated, seconds, cell_seconds, **journal)


async def _run_original(
    kernel: Kernel, edition: Edition, page: Page, translated: dict[str, Page]
) -> tuple[list[list[Output]], dict[str, list[int]]]:
    """The outputs up to a failure, and each language's cells to run again."""
    outputs = []
    due: dict[str, list[int]] = {code: [] for code in translated}
    for number, cell in enumerate(page.cells):
        outputs.append(await kernel.run(cell))
        if find_failure(cell, outputs[-1]):
            break
        shown = json.dumps(outputs[-1], ensure_ascii=False)
        for code, own in translated.items():
            has_words = meaning(own.cells[number].source) != meaning(
                cell.source
            )
            has_words = has_words or edition.language.has_letters(shown)
            if await kernel.again("keep", code, number, has_words, cell.shows):
                due[code].append(number)
    return outputs, due


def _problems(
    page: Page, outputs: list[list[Output]], failed: list[Any]
) -> list[Problem]:
    if failure := find_failure(page.cells[len(outputs) - 1], outputs[-1]):
        return [with_claim(failure, page, failed)]
    keys: set[str] = set()
    return [
        Problem(cell.place, text)
        for cell, own in zip(page.cells, outputs, strict=True)
        for text in refusals(own, keys)
    ]


def _compared(
    page: Page, passed: dict[str, Compared]
) -> list[list[Compared | None]]:
    """By their order: a translated comment may move them to other lines."""
    return [
        [passed.get(f"{number}:{a.node.lineno}") for a in cell.assertions]
        for number, cell in enumerate(page.cells)
    ]


@dataclass
class Original:
    """A page's finished run, which its translations must leave as it is."""

    book: Book
    outputs: list[list[Output]]
    journal: dict[str, Any]

    async def repeat(
        self, kernel: Kernel, code: str, page: Page, due: list[int]
    ) -> dict[str, Any]:
        own: Outputs = {number: [] for number in due}
        is_whole, written = True, self.journal["written"]
        # A cell may hang on what the original has used up.
        with suppress(BookError), preserved(self.book, written):
            for number in due:
                await kernel.again("enter", code, number)
                own[number] = await kernel.run(page.cells[number])
                await kernel.again("leave", code)
            self._settle(await kernel.journal())
            is_whole = any(self._fault(page, n, own[n]) for n in due)
        if is_whole:
            with preserved(self.book, written):
                own |= await self._run_whole(code, page)
        cells = [[n, own[n], self._fault(page, n, own[n])] for n in due]
        return {
            "digest": code_digest(page),
            "cells": cells,
            "is_whole": is_whole,
        }

    def _fault(self, page: Page, number: int, own: list[Output]) -> str:
        return translation_fault(page.cells[number], own, self.outputs[number])

    async def _run_whole(self, code: str, page: Page) -> Outputs:
        """For state that no copy brings back, such as a closed database."""
        whole, package = {}, Edition.of(self.book).package
        async with open_kernel(self.book, page, package) as kernel:
            await kernel.again("speak", code)
            for number, cell in enumerate(page.cells):
                whole[number] = await kernel.run(cell)
                if find_failure(cell, whole[number]):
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
