"""Words a cell's failure: where, which values, and which sentence is false."""

import re
from collections import Counter
from typing import Any

from cvbook.files import without_colours
from cvbook.problems import Problem
from cvbook.run.outputs import all_lines, refusals
from cvbook.source.facts import Fact, differences, find_numbers
from cvbook.source.pages import Cell, Output, Page

LONGEST_MESSAGE = 1500


def find_failure(cell: Cell, outputs: list[Output]) -> Problem | None:
    """Not by the reply's status: a figure that fails to draw leaves it ok."""
    for output in outputs:
        if output["output_type"] == "error":
            return _describe_error(cell, output)
    said = [each["text"] for each in outputs if each.get("name") == "stderr"]
    text = "".join(said).strip()[:LONGEST_MESSAGE]
    return (
        Problem(cell.place, f"the cell warned:\n    {text}") if said else None
    )


def _describe_error(cell: Cell, error: Output) -> Problem:
    traceback = without_colours("\n".join(error["traceback"]))
    found = re.search(r"Cell In\[\d+\], line (\d+)", traceback)
    text = f"{error['ename']}: {error['evalue'][:LONGEST_MESSAGE]}".rstrip(
        ": "
    )
    lines = cell.source.split("\n")
    if not found or (line := int(found[1])) > len(lines):
        return Problem(cell.place, text)
    return Problem(
        cell.place_of(line), f"{text}\n    {lines[line - 1].strip()}"
    )


def with_claim(failure: Problem, page: Page, failed: list[Any]) -> Problem:
    """`failed` is an assertion's cell, its line, and what it compared."""
    if not (failed and failure.text.startswith("AssertionError")):
        return failure
    number, line, operands = failed
    asserted = page.cells[number].assertions
    claims = {each.claim for each in asserted if each.node.lineno == line}
    lines = [f"{code} = {value}" for code, value in operands.items()]
    lines += [
        f"{use.place} says: {use.sentence}"
        for use in page.uses("claim")
        if use.key in claims
    ]
    return Problem(failure.place, "\n    ".join([failure.text, *lines]))


def translation_fault(
    cell: Cell, own: list[Output], original: list[Output]
) -> str:
    """What is wrong with the outputs `own` of a translated cell, if any."""
    if failure := find_failure(cell, own):
        return f"fails. {failure.text}"
    for refusal in refusals(own, set()):
        return f"fails: {refusal}"
    found = differences(_numbers(original), _numbers(own))
    return found and f"shows other numbers. It {found[:300]}."


def _numbers(outputs: list[Output]) -> Counter[Fact]:
    # With a sign between lines, or two numbers could read as thousands.
    lines = (" ; ".join(line.split()) for line in all_lines(outputs))
    return find_numbers(" ; ".join(lines).replace(r"\n", " ; "))
