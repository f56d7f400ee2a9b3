"""A page's source, split into prose and code cells."""

import ast
import re
import unicodedata
import warnings
from bisect import bisect
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from nbformat import NotebookNode

from cvbook.book import Book
from cvbook.errors import BookError, raise_if_any
from cvbook.files import find_conflicts, read_text
from cvbook.memory import remembered
from cvbook.source.assertions import Assertion, find_assertions
from cvbook.source.ipynb import as_myst
from cvbook.source.sentences import Use, find_uses
from cvbook.sphinxext import myst

# The build sets both, so they may stand in a cell and do nothing.
IDLE_MAGIC = re.compile(r"^%(matplotlib inline|config InlineBackend)", re.M)


@dataclass(frozen=True)
class Cell:
    node: NotebookNode
    index: int  # among all the cells of its page
    line: int  # of the opening fence
    code_line: int  # of the first line of code

    @property
    def source(self) -> str:
        return IDLE_MAGIC.sub(r"# \g<0>", self.node.source)

    @property
    def tags(self) -> list[str]:
        return list(self.node.metadata.get("tags", []))

    @property
    def tree(self) -> ast.Module:
        """Raises SyntaxError. It is shared, so leave it as it is."""
        return _parse(self.source)

    @property
    def assertions(self) -> list[Assertion]:
        claim = self.node.metadata.get("claim", "")
        return _assertions(self.source, str(claim))

    def option(self, group: str, name: str) -> Any:
        """Such as the name of its figure, from under `mystnb`."""
        found = self.node.metadata
        for key in ("mystnb", group, name):
            found = found.get(key) if isinstance(found, dict) else None
        return found


@dataclass(frozen=True)
class Page:
    name: str  # of its file, from the book's folder
    text: str  # MyST, whatever the file is
    notebook: NotebookNode  # without outputs
    cells: list[Cell]  # the code cells
    can_run: bool = True  # not if it is unreadable, or its code is refused
    cell_starts: tuple[int, ...] = ()  # in `text`, if the file is a notebook
    origins: tuple[str, ...] = ()  # "file:line" of each line, if translated

    @property
    def docname(self) -> str:
        return self.name.rpartition(".")[0]

    def name_cells(self, message: str) -> str:
        """Reword "lab.ipynb:31" as "lab.ipynb, cell 3, line 2"."""

        def place(found: re.Match[str]) -> str:
            line, starts = int(found[1]), self.cell_starts
            opens = self.text.split("\n")[line - 1 : line] or [""]
            index = bisect(starts, line) + ("-cell}" in opens[0]) or 1
            line = max(line - starts[index - 1], 0) + 1
            return f"{self.name}, cell {index}, line {line}"

        pattern = rf"(?<![\w/]){re.escape(self.name)}:(\d+)"
        return re.sub(pattern, place, message) if self.cell_starts else message

    def name_origins(self, message: str) -> str:
        """Reword a line of a translated page as the one that it came from."""

        def origin(found: re.Match[str]) -> str:
            return self.origins[min(int(found[1]), len(self.origins)) - 1]

        pattern = rf"(?<![\w/]){re.escape(self.name)}:(\d+)"
        return re.sub(pattern, origin, message) if self.origins else message

    def uses(self, kind: str) -> list[Use]:
        return [use for use in find_uses(self.text) if use.kind == kind]


@lru_cache(maxsize=2048)
def _parse(code: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # the run shows them
        return ast.parse(code)


@lru_cache(maxsize=2048)
def _assertions(code: str, claim: str) -> list[Assertion]:
    return find_assertions(_parse(code), claim) if "assert" in code else []


def read_page(book: Book, name: str) -> Page:
    if not (book.root / name).is_file():
        raise BookError(
            f"{book.toc_file.name} lists {name}, and there is no such file. "
            "A page is a .md or an .ipynb file."
        )
    text, starts = read_text(book.root / name, name), list[int]()
    raise_if_any(find_conflicts(text, name))
    if name.endswith(".ipynb"):
        text, starts = as_myst(text, name)
    # Pasted text may hold an accent apart, which no search would find.
    page = parse_page(name, unicodedata.normalize("NFC", text))
    return replace(page, cell_starts=tuple(starts))


@remembered
def parse_page(name: str, text: str) -> Page:
    """The page is shared, so leave it as it is."""
    if not text.strip():
        raise BookError(f"{name}: the page is empty.")
    notebook = myst.read_notebook(text, name)
    lines = text.split("\n")
    starts = notebook.metadata["source_map"]
    cells = []
    for index, node in enumerate(notebook.cells):
        first = _find_source(lines, starts[index], node.source)
        if node.cell_type == "code":
            cells.append(Cell(node, index, starts[index], first))
        else:  # myst-nb counts as if one blank line stood before all prose
            starts[index] = first - 2
    return Page(name, text, notebook, cells)


def _find_source(lines: list[str], after: int, source: str) -> int:
    """Step over the options and blank lines that myst-nb cut from a cell."""
    first = source.split("\n")[0].strip()
    for index in range(after, len(lines)):
        if lines[index].strip() == first:
            return index + 1
    return after + 1
