"""Finds code that runs in the book but would fail in the notebook."""

import re
from collections.abc import Iterator

from cvbook.problems import Problem
from cvbook.source.names import bound, imports, reads
from cvbook.source.pages import Cell, Page


def find_unavailable(page: Page, kept: set[int]) -> list[Problem]:
    """What the cells numbered in `kept` need from the dropped ones."""
    found = [
        (page.cells[number], "imports cvbook, which a student does not have")
        for number in sorted(kept)
        for name in imports(page.cells[number].source)
        if name.split(".")[0] == "cvbook"
    ]
    for cell, name, origin in _borrowed_names(page.cells, kept):
        owner = f"a removed cell or a solution ({origin.place})"
        found.append((cell, f"uses `{name}`, which only {owner} defines"))
    problems = {
        Problem(cell.place, f"in the notebook, this cell {text}.")
        for cell, text in found
    }
    return sorted(problems)


def _borrowed_names(
    cells: list[Cell], kept: set[int]
) -> Iterator[tuple[Cell, str, Cell]]:
    """(the cell that uses a name, the name, the cell that defines it)"""
    dropped: dict[str, int] = {}
    for number in sorted({*range(len(cells))} - kept):
        dropped = dict.fromkeys(bound(cells[number].tree), number) | dropped
    defined: set[str] = set()
    in_functions = []
    for number in sorted(kept):
        cell = cells[number]
        if not ({*re.findall(r"\w+", cell.source)} - defined) & dropped.keys():
            continue
        for statement in cell.tree.body:
            _, at_once, later = reads(statement)
            for name in (at_once - defined) & dropped.keys():
                if dropped[name] < number:
                    yield cell, name, cells[dropped[name]]
            defined |= bound(statement)
            in_functions += [(cell, name) for name in later]
    for cell, name in in_functions:
        if name in dropped and name not in defined:
            yield cell, name, cells[dropped[name]]
