"""A page: a list of prose and cells, each of which knows its place.

`parsing.py` makes one from a file. Running it, translating it and holding its
solutions back each give another.
"""

import ast
import re
import warnings
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from cvbook.problems import Place
from cvbook.source.assertions import Assertion, find_assertions
from cvbook.source.passages import Reading
from cvbook.source.sentences import Use

Output = dict[str, Any]  # as in a Jupyter notebook
Operands = dict[str, list[str]]  # by their code; a value for each pass
# Of one of an assertion's `quantities`: whether it "is_list", the "count" of
# its values in all passes, and those "items"; of many, the two extremes.
Measure = dict[str, Any]
Compared = tuple[Operands, list[Measure]]

# The build sets both, so they may stand in a cell and do nothing.
IDLE_MAGIC = re.compile(r"^%(matplotlib inline|config InlineBackend)", re.M)
# Each of a cell's words for the reader, and its group under `mystnb`.
TEXTS = [("image", "alt"), ("figure", "caption"), ("table", "caption")]


class Role(Enum):
    """What a cell is for. docs/writing.md says how each output shows it."""

    EXPERIMENT = auto()
    STARTER = auto()  # of a task
    SCAFFOLD = auto()
    DISPLAY = auto()  # a table or a figure
    CLAIMS = auto()
    GLUE = auto()


# Of several tags, the first one here decides.
ROLES = {
    "remove-cell": Role.GLUE,
    "starter": Role.STARTER,
    "claims": Role.CLAIMS,
    "scaffold": Role.SCAFFOLD,
    **dict.fromkeys(["hide-input", "remove-input", "hide-cell"], Role.DISPLAY),
}


@dataclass(frozen=True, eq=False)
class Prose:
    """A heading, a paragraph, a list, a directive or the like."""

    place: Place
    text: str  # as its file has it, up to the next block
    # The rest follows from the text.
    reading: Reading
    uses: list[Use]
    kind: str  # such as "heading", "label" or "{note}"; "text" if only that
    name: str  # the title, the label, the argument


@dataclass(frozen=True, eq=False)
class Cell:
    place: Place  # of the opening fence
    text: str  # as it was typed; a translation's words are only in `code`
    reading: Reading  # of its caption and its alt text
    uses: list[Use]
    options: dict[str, Any]
    code: str
    code_place: Place
    # Once it has run: what it showed, the files that it read, and what each
    # of its assertions compared, if that was reached.
    outputs: list[Output] = field(default_factory=list)
    reads: list[str] = field(default_factory=list)
    compared: list[Compared | None] = field(default_factory=list)

    @property
    def role(self) -> Role:
        roles = (role for tag, role in ROLES.items() if tag in self.tags)
        return next(roles, Role.EXPERIMENT)

    @property
    def shows(self) -> bool:
        """It only formats or draws what other cells have computed."""
        return self.role in (Role.DISPLAY, Role.GLUE)

    @property
    def tags(self) -> list[str]:
        return self.options.get("tags", [])

    @property
    def source(self) -> str:
        """What a kernel gets."""
        return IDLE_MAGIC.sub(r"# \g<0>", self.code)

    @property
    def tree(self) -> ast.Module:
        """Raises SyntaxError. It is shared, so leave it as it is."""
        return _parse(self.source)

    @property
    def assertions(self) -> list[Assertion]:
        return _assertions(self.source, str(self.options.get("claim", "")))

    @property
    def label(self) -> str:
        """Of its figure or its table."""
        names = (self.option(group, "name") for group in ("figure", "table"))
        return str(next(filter(None, names), ""))

    @property
    def texts(self) -> dict[str, str]:
        found = ((key, self.option(group, key)) for group, key in TEXTS)
        return {key: str(text) for key, text in found if text}

    def option(self, group: str, name: str) -> Any:
        found: Any = self.options
        for key in ("mystnb", group, name):
            found = found.get(key) if isinstance(found, dict) else None
        return found

    def place_of(self, line: int) -> Place:
        """`line` is one of its code, as Python counts them."""
        return self.code_place.down(line - 1)


Block = Prose | Cell


class Check(NamedTuple):
    cell: Cell
    assertion: Assertion
    operands: Operands | None = None  # if it never ran
    measures: Sequence[Measure] = ()


@dataclass(frozen=True)
class Page:
    name: str  # of the original's file, from the book's folder
    header: dict[str, Any]
    blocks: list[Block] = field(repr=False)
    digest: str = ""  # of its text: `@remembered` tells pages apart by it
    can_run: bool = True  # not if it is unreadable, or its code is no Python
    # Once it has run:
    seal: str = ""  # of that run
    has_failed: bool = False  # and so has no outputs
    glued: dict[str, str] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)  # files' digests
    # Once it is translated:
    anchors: dict[str, str] = field(default_factory=dict)  # by the original's
    is_stale: bool = False  # the translator has something left to do

    @property
    def docname(self) -> str:
        return self.name.rpartition(".")[0]

    @cached_property
    def cells(self) -> list[Cell]:
        return [block for block in self.blocks if isinstance(block, Cell)]

    def uses(self, kind: str) -> list[Use]:
        return [use for b in self.blocks for use in b.uses if use.kind == kind]

    def checks(self) -> Iterator[Check]:
        for cell in self.cells:
            for one, seen in zip(cell.assertions, cell.compared, strict=False):
                yield Check(cell, one, *seen) if seen else Check(cell, one)

    @cached_property
    def rows(self) -> list[tuple[int, Block]]:
        """Each block's line, if the page were one file. Sphinx counts so."""
        first = max(self.blocks[0].place.line, 1) if self.blocks else 1
        heights = (block.text.count("\n") for block in self.blocks)
        tops = accumulate(heights, initial=first)
        return list(zip(tops, self.blocks, strict=False))

    def place_of(self, row: int) -> Place:
        if not (above := bisect(self.rows, row, key=lambda pair: pair[0])):
            return Place(self.name, row)
        top, block = self.rows[above - 1]
        return block.place.down(row - top)


def of_kind(blocks: Iterable[Block], kind: str) -> list[Prose]:
    return [b for b in blocks if isinstance(b, Prose) and b.kind == kind]


def split_at_headings(blocks: list[Block]) -> list[list[Block]]:
    """A heading takes its labels along, and the first all that precedes it."""
    parts: list[list[Block]] = [[]]
    for block in blocks:
        if of_kind([block], "heading") and of_kind(parts[-1], "heading"):
            labels: list[Block] = []
            while of_kind(parts[-1][-1:], "label"):
                labels.insert(0, parts[-1].pop())
            parts.append(labels)
        parts[-1].append(block)
    return parts if blocks else []


@lru_cache(maxsize=2048)
def _parse(code: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # the run shows them
        return ast.parse(code)


@lru_cache(maxsize=2048)
def _assertions(code: str, claim: str) -> list[Assertion]:
    return find_assertions(_parse(code), claim) if "assert" in code else []
