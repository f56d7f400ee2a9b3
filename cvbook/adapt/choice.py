"""Which pages and tasks a choice of chapters takes with it."""

import re
from dataclasses import replace
from itertools import filterfalse

from sphinx_external_toc.api import TocTree

from cvbook.choices import parse_numbers
from cvbook.problems import BookError
from cvbook.source.links import (
    LINK,
    chapter_number,
    find_targets,
    key_of,
    linked,
)
from cvbook.source.pages import Block, Cell, Page, of_kind
from cvbook.source.tasks import Part, find_parts, parts_to_drop, task_numbers

REQUIREMENT = re.compile(r"\*[^*\s][^*]*\*")  # italics that open a paragraph


class Choice:
    """`chapters` and `tasks` are as they were typed, if they were."""

    def __init__(
        self,
        pages: list[Page],
        trees: list[TocTree],
        chapters: str | None,
        tasks: str | None,
    ) -> None:
        self.numbers = {
            page.docname: number
            for page in pages
            if (number := chapter_number(page)) is not None
        }
        self.homes = {
            key: page.docname for page in pages for key in find_targets(page)
        }
        chosen = _chosen(chapters, {*self.numbers.values()}, "chapter")
        self.omitted = {d for d, n in self.numbers.items() if n not in chosen}
        self.lacks_chapters = bool(self.omitted)
        every = {number for page in pages for number in task_numbers(page)}
        self.tasks = _chosen(tasks, every, "task")
        if tasks is None:
            self.tasks = {n for page in pages for n in self._allowed(page)}
        self.omitted |= {p.docname for p in pages if self._is_emptied(p)}
        self.omitted |= self._strays(pages, trees)
        self.is_whole = not self.omitted and self.tasks == every

    def cut(self, page: Page) -> Page:
        """The page less the omitted tasks, and what could lead nowhere."""
        parts = find_parts(page)
        dropped = parts_to_drop(parts, self.tasks)
        # The words round a repeated figure or table are about it.
        dropped |= {
            part
            for part in parts[1:]
            if not any(isinstance(block, Cell) for block in part.blocks)
            and any(map(self._is_dead, of_kind(part.blocks, "{repeat}")))
        }
        blocks = [b for p in parts if p not in dropped for b in p.blocks]
        return replace(page, blocks=[*filterfalse(self._is_dead, blocks)])

    def _is_dead(self, block: Block) -> bool:
        """A card that links to an omitted page, or a repeat from one."""
        for _, _, name, argument, options in block.reading.directives[:1]:
            labels = {"card": options.get("link", ""), "repeat": argument}
            return self.homes.get(labels.get(name, "").lower()) in self.omitted
        return False

    def _allowed(self, page: Page) -> set[int]:
        return {
            part.task
            for part in find_parts(page)
            if part.task is not None
            and self.omitted.isdisjoint(self._required(part, page))
        }

    def _required(self, task: Part, page: Page) -> set[str]:
        found = filter(None, (REQUIREMENT.match(b.text) for b in task.blocks))
        links = LINK.finditer(next(found, [""])[0])
        keys = (key_of(link, page) for link in links)
        return {page.docname, *(self.homes.get(key, "") for key in keys)}

    def _is_emptied(self, page: Page) -> bool:
        own = task_numbers(page)
        is_chapter = page.docname in self.numbers
        return bool(own) and own.isdisjoint(self.tasks) and not is_chapter

    def _strays(self, pages: list[Page], trees: list[TocTree]) -> set[str]:
        """Unnumbered pages among cut chapters, which nothing now needs."""
        needed = {
            self.homes.get(key)
            for page in pages
            if page.docname not in self.omitted
            and (page.docname in self.numbers or task_numbers(page))
            for key in linked(self.cut(page).blocks, page)
        }
        needed |= {page.docname for page in pages if task_numbers(page)}
        cut = self.omitted & self.numbers.keys()
        parts = [{*tree.files()} for tree in trees if tree.caption]
        beside = {name for part in parts if part & cut for name in part}
        return beside - needed - self.numbers.keys()


def _chosen(choice: str | None, known: set[int], noun: str) -> set[int]:
    if choice is None:
        return known
    if choice == "none":
        return set()
    advice = f"--{noun}s is {choice!r}. Give numbers, such as 1,2,5-8."
    numbers = parse_numbers(choice, advice)
    if unknown := numbers - known:
        raise BookError(
            f"There is no {noun} {min(unknown)}. The book has: "
            f"{', '.join(map(str, sorted(known))) or 'none'}."
        )
    return numbers
