"""A page's cells in another language's words: which of them must run."""

import ast
import hashlib
import json
from dataclasses import dataclass
from typing import Any

from cvbook.languages import Language
from cvbook.memory import remembered
from cvbook.source.pages import Cell, Page

SHOWING_TAGS = {"hide-input", "remove-input", "remove-cell", "hide-cell"}


@dataclass(frozen=True)
class Version:
    language: Language
    original: Language
    package: str  # that may speak both
    page: Page  # with as many cells as its original

    @property
    def code(self) -> str:
        return self.language.code

    @property
    def digest(self) -> str:
        """A comment, or a change of prose, makes nothing run again."""
        cells = tuple((c.source, *c.tags) for c in self.page.cells)
        return _digest(self.package, cells)

    def has_words(self, number: int, cell: Cell, outputs: list[Any]) -> bool:
        """In the original's `cell`, or in what it has shown."""
        own = self.page.cells[number]
        return _meaning(own.source) != _meaning(
            cell.source
        ) or self.original.has_letters(json.dumps(outputs, ensure_ascii=False))


def shows(cell: Cell) -> bool:
    return not SHOWING_TAGS.isdisjoint(cell.tags)


@remembered
def _digest(package: str, cells: tuple[tuple[str, ...], ...]) -> str:
    meanings = [(_meaning(source), tags) for source, *tags in cells]
    return hashlib.sha256(json.dumps([package, meanings]).encode()).hexdigest()


def _meaning(source: str) -> str:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
    return ast.dump(tree)
