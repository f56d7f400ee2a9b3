"""Whether a cell shows the same numbers in translation."""

from collections import Counter
from typing import Any

from nbformat import NotebookNode

from cvbook.errors import BookError
from cvbook.run.failures import describe_failure, has_failed
from cvbook.run.values import cell_lines
from cvbook.source.pages import Cell, Page
from cvbook.translation.facts import Fact, differences, find_numbers


def find_fault(
    page: Page, number: int, original: list[Any], own: list[Any]
) -> str:
    """In the outputs `own` of a cell of the translated `page`."""
    cell = page.cells[number]
    lead = f"{page.name}:{cell.code_line}: in translation, this cell"
    if has_failed(nodes := [NotebookNode(output) for output in own]):
        return f"{lead} fails. {describe_failure(page, cell, nodes, None)}"
    try:
        found = differences(_numbers(cell, original), _numbers(cell, own))
    except BookError as error:
        return f"{lead} fails: {error}"
    return found and f"{lead} shows other numbers. It {found[:300]}."


def _numbers(cell: Cell, outputs: list[Any]) -> Counter[Fact]:
    # With a sign between lines, or two numbers could read as thousands.
    lines = (" ; ".join(line.split()) for line in cell_lines(cell, outputs))
    return find_numbers(" ; ".join(lines).replace(r"\n", " ; "))
