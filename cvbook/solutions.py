"""From a page to the same page without the solutions that are held back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from cvbook.choices import parse_numbers
from cvbook.problems import BookError
from cvbook.run.outputs import glue_name
from cvbook.source.pages import Block, Cell, Page, of_kind
from cvbook.source.parsing import parse_blocks
from cvbook.source.passages import Reading


class Solution(NamedTuple):
    task: str  # its heading's label
    opening: int  # its first directive's row, as in `Page.rows`
    rest: range  # the rows from that directive's end to the second one's


def find_solutions(page: Page) -> Iterator[Solution]:
    """Marks that do not pair up are left for Sphinx to refuse."""
    marks = [
        (row + mark.place.line - block.place.line, mark)
        for row, block in page.rows
        for mark in block.reading.directives
        if mark.name.startswith("solution-")
    ]
    for (first, start), (last, end) in pairwise(marks):
        if (start.name, end.name) == ("solution-start", "solution-end"):
            rest = range(first + start.height, last + end.height)
            yield Solution(start.argument, first, rest)


def hold_back(page: Page, tasks: set[str]) -> Page:
    held = [each for each in find_solutions(page) if each.task in tasks]
    openings = {each.opening for each in held}
    cut = {row for each in held for row in each.rest}
    blocks: list[Block] = []
    for top, block in page.rows:
        if isinstance(block, Cell):
            blocks.append(_only_glue(block) if top in cut else block)
            continue
        # By lines, since a solution may stand inside a list or a box.
        text = "".join(
            line.replace("-start}", "-held}") if row in openings else line
            for row, line in enumerate(re.findall(".*\n", block.text), top)
            if row not in cut
        )
        is_whole = text == block.text
        blocks += [block] if is_whole else parse_blocks(text, block.place)
    return replace(page, blocks=blocks)


def _only_glue(cell: Cell) -> Cell:
    """A value is seen only where a sentence outside the solution asks."""
    place, options = cell.place, {"tags": ["remove-cell"]}
    empty = Cell(place, "\n", Reading(), [], options, "", place)
    outputs = list(filter(glue_name, cell.outputs))
    return replace(empty, outputs=outputs, reads=cell.reads)


@dataclass(frozen=True)
class Release:
    """The solutions that a folder has. Its manifest keeps this."""

    shown: list[str] | None = None  # their tasks' labels; None for all
    setting: str = ""  # what the settings asked for then, if any are held

    def has(self, task: str) -> bool:
        return self.shown is None or task in self.shown

    def held(self, pages: list[Page]) -> set[str]:
        return {task for task in _numbers(pages) if not self.has(task)}

    def describe(self, pages: list[Page]) -> str:
        numbers, held = _numbers(pages), self.held(pages)
        if not held:
            return f"all {len(numbers)} published" if numbers else "none"
        shown = [str(numbers[t] or t) for t in numbers if t not in held]
        return (
            f"{', '.join(shown) or 'none'} published, {len(held)} held back "
            "until --solutions or a changed cvbook_solutions names them"
        )


def choose_release(
    flag: str | None, setting: str, before: Release, pages: list[Page]
) -> Release:
    """A setting that has not changed since `before` asks for nothing new."""
    shown = _shown((setting or "all") if flag is None else flag, pages)
    is_asked = flag is not None or setting not in ("", before.setting)
    if not is_asked and before.shown is not None:
        shown = list(filter(Release(shown).has, before.shown))
    return Release() if shown is None else Release(shown, setting)


def _shown(choice: str, pages: list[Page]) -> list[str] | None:
    """The labels of those that `choice`, such as "1,2,5-8", names."""
    choice = choice.strip().lower()
    if choice == "all":
        return None
    numbers = _numbers(pages)
    advice = (
        f"The solutions to publish are given as {choice!r}. Give all, none, "
        "or the numbers of tasks, such as 1,2,5-8."
    )
    shown = set() if choice == "none" else parse_numbers(choice, advice)
    known = sorted(n for n in numbers.values() if n is not None)
    if unknown := sorted(shown - {*known}):
        raise BookError(
            f"There is no solution to publish for task {unknown[0]}. The "
            f"book has solutions to: {', '.join(map(str, known)) or 'none'}."
        )
    return [task for task, number in numbers.items() if number in shown]


def _numbers(pages: list[Page]) -> dict[str, int | None]:
    return {
        solution.task: _number(page, solution.task)
        for page in pages
        for solution in find_solutions(page)
    }


def _number(page: Page, label: str) -> int | None:
    """The first one in the task's heading."""
    own = [b for b in of_kind(page.blocks, "label") if b.name == label]
    below = page.blocks[page.blocks.index(own[0]) :] if own else []
    titles = [each.name for each in of_kind(below, "heading")]
    found = re.search(r"\d+", "".join(titles[:1]))
    return int(found[0]) if found else None
