"""Takes solutions out of a checked result, so that no output can show them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from cvbook.errors import BookError
from cvbook.result import Result
from cvbook.run.execution import ExecutedPage
from cvbook.run.values import find_films
from cvbook.source.pages import Page, parse_page
from cvbook.source.prose import read_prose

EMPTY_CELL = ["```{code-cell} ipython3", ":tags: [remove-cell]", "```"]
CHOICE = re.compile(r"(\d{1,4})(?:\s*[-–]\s*(\d{1,4}))?")


class Solution(NamedTuple):
    task: str  # its heading's label
    start: int  # the lines of its two directives
    end: int


def find_solutions(page: Page) -> Iterator[Solution]:
    """Marks that do not pair up are left for Sphinx to refuse."""
    if "{solution-start}" not in page.text:
        return
    marks = [
        d
        for d in read_prose(page.text).directives
        if d.name.startswith("solution-")
    ]
    for start, end in pairwise(marks):
        if (start.name, end.name) == ("solution-start", "solution-end"):
            yield Solution(start.argument, start.line, end.line)


@dataclass(frozen=True)
class Release:
    """The solutions that a folder has. Its manifest keeps this."""

    shown: list[str] | None = None  # their tasks' labels; None for all
    setting: str = ""  # what the settings asked for then, if any are held

    def held(self, pages: list[Page]) -> set[str]:
        if self.shown is None:
            return set()
        return _numbers(pages).keys() - {*self.shown}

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
        shown = [t for t in before.shown if shown is None or t in shown]
    return Release() if shown is None else Release(shown, setting)


def _shown(choice: str, pages: list[Page]) -> list[str] | None:
    """The labels of those that `choice`, such as "1,2,5-8", names."""
    choice = choice.strip().lower()
    if choice == "all":
        return None
    numbers = _numbers(pages)
    shown = set() if choice == "none" else _parse(choice)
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


def _parse(choice: str) -> set[int]:
    numbers: set[int] = set()
    for part in choice.split(","):
        found = CHOICE.fullmatch(part.strip())
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise BookError(
                f"The solutions to publish are given as {choice!r}. Give all, "
                "none, or the numbers of tasks, such as 1,2,5-8."
            )
        numbers.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return numbers


def _number(page: Page, label: str) -> int | None:
    """The first one in the task's heading."""
    heading = rf"^\({re.escape(label)}\)=\s*(?:\(.*\)=\s*)*#+[^\d\n]*(\d+)"
    found = re.search(heading, page.text, re.MULTILINE)
    return int(found[1]) if found else None


def hold_back(result: Result, tasks: set[str]) -> Result:
    pages = {name: _without(p, tasks) for name, p in result.pages.items()}
    return replace(result, pages=pages)


def _without(page: ExecutedPage, tasks: set[str]) -> ExecutedPage:
    """Every line and every cell keeps its number."""
    source = page.source
    held = (
        [s for s in find_solutions(source) if s.task in tasks] if tasks else []
    )
    if not held:
        return page
    lines, outputs = source.text.split("\n"), list(page.run.outputs)
    for _, start, end in held:
        lines[start - 1] = lines[start - 1].replace("-start}", "-held}")
        first, stop = _after_fence(lines, start), _after_fence(lines, end)
        lines[first:stop] = [""] * (stop - first)
        for number, cell in enumerate(source.cells):
            if start < cell.line < end:
                lines[cell.line - 1 : cell.line + 2] = EMPTY_CELL
                outputs[number] = list(filter(_is_glue, outputs[number]))
    bare = parse_page(source.name, "\n".join(lines))
    return replace(
        page,
        source=replace(
            source, text=bare.text, notebook=bare.notebook, cells=bare.cells
        ),
        run=replace(page.run, outputs=outputs),
        values=replace(page.values, films=find_films(outputs)),
    )


def _after_fence(lines: list[str], opening: int) -> int:
    closing = re.compile(r"[\s>]*(`{3,}|:{3,}|~{3,})\s*")
    rows = range(opening, len(lines))
    return next(
        (r + 1 for r in rows if closing.fullmatch(lines[r])), len(lines)
    )


def _is_glue(output: dict[str, Any]) -> bool:
    """It is seen only where a sentence outside the solution asks for it."""
    return "scrapbook" in output.get("metadata", {})
