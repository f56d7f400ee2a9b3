"""All that a page showed and asserted, and when two such values agree."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from cvbook.problems import Problem, raise_if_any
from cvbook.run.outputs import plotted, printed
from cvbook.source.pages import Page

# Four or more decimals, unless the digits are part of a version or a date.
LONG_DECIMAL = re.compile(r"((?<![\d.])-?\d+\.\d{4,}(?!\.?\d))")

Listing = dict[str, list[str]]  # lines, by the name of what they describe


@dataclass
class Values:
    printed: list[str] = field(default_factory=list)  # line by line
    glued: dict[str, str] = field(default_factory=dict)
    assertions: Listing = field(default_factory=dict)
    figures: Listing = field(default_factory=dict)
    # The cell behind each printed line. A baseline does not keep these: an
    # edit to the prose would move them all.
    cells: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        parts = (self.printed, self.glued, self.assertions, self.figures)
        return sum(map(len, parts))


def collect_values(page: Page) -> Values:
    values = Values(glued=page.glued, assertions=_list_assertions(page))
    for cell in page.cells:
        lines = list(printed(cell.outputs))
        where = cell.place.cell or f"at line {cell.place.line}"
        values.printed += lines
        values.cells += [f"cell {where}"] * len(lines)
        for name, lines in plotted(cell.outputs):
            name = name or str(cell.option("figure", "name") or "unnamed")
            key, count = name, 1
            while key in values.figures:
                count += 1
                key = f"{name} {count}"
            values.figures[key] = lines
    return values


def _list_assertions(page: Page) -> Listing:
    """With the values, too, where a reader is shown them.

    So a bound is held even if it stands in a variable, while an assertion
    that no sentence cites is free to compare a time or a temporary path.
    """
    cited = {use.key for use in page.uses("claim")}
    listing: Listing = {}
    problems = []
    for cell, assertion, operands, _ in page.checks():
        lines = listing.setdefault(assertion.claim or "unnamed", [])
        lines.append(assertion.test + " (never ran)" * (operands is None))
        if assertion.claim in cited and operands is None:
            text = "this assertion never ran, so it does not check the claim"
            place = cell.place_of(assertion.node.lineno)
            problems.append(Problem(place, f"{text} {assertion.claim}."))
        elif assertion.claim in cited and operands:
            lines += [f"  {k} = {'; '.join(v)}" for k, v in operands.items()]
    raise_if_any(problems)
    return listing


def agree(accepted: str, new: str) -> bool:
    """Equal, except for one in the last place of a long decimal."""
    old_parts, new_parts = map(LONG_DECIMAL.split, (accepted, new))
    if old_parts[::2] != new_parts[::2]:
        return False
    return all(map(_within_last_place, old_parts[1::2], new_parts[1::2]))


def _within_last_place(accepted: str, new: str) -> bool:
    if len(accepted.split(".")[1]) != len(new.split(".")[1]):
        return False
    old_units, new_units = (
        Decimal(number.replace(".", "")) for number in (accepted, new)
    )
    return abs(old_units - new_units) <= 1
