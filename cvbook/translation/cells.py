"""The original's code cells, and the `{cell}` marks that stand for them."""

import ast
import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import yaml
from markdown_it.token import Token

from cvbook.errors import BookError
from cvbook.languages import Language
from cvbook.source.pages import Cell, Page
from cvbook.translation.code import WIDTH, find_phrases, translate
from cvbook.translation.sections import Section, rows_of

KINDS = {"comment", "docstring", "string"}
UNSEEN_TAGS = {"remove-cell", "claims"}
TEXTS = [("image", "alt"), ("figure", "caption"), ("table", "caption")]


@dataclass
class Group:
    """A cell that the reader sees, and the unseen ones that adjoin it."""

    cells: list[Cell]
    rows: range

    @property
    def lead(self) -> Cell:
        return next(filter(_is_seen, self.cells), self.cells[0])

    @property
    def label(self) -> str:
        names = (self.lead.option(k, "name") for k in ("figure", "table"))
        return str(next(filter(None, names), ""))

    @property
    def name(self) -> str:
        """Only a label must match; any other name just helps the eye."""
        return self.label or _first_name(self.lead.tree)

    @property
    def texts(self) -> dict[str, str]:
        found = {key: self.lead.option(group, key) for group, key in TEXTS[:2]}
        found["caption"] = found["caption"] or self.lead.option(*TEXTS[2])
        return {key: str(text) for key, text in found.items() if text}

    def mark(self, name: str) -> str:
        wrap = textwrap.TextWrapper(WIDTH, "  ", "  ", break_on_hyphens=False)
        texts = [
            f"{key}: >-\n{wrap.fill(text)}" for key, text in self.texts.items()
        ]
        return "\n".join([f"```{{cell}} {name}".strip(), *texts, "```"])


@dataclass(frozen=True)
class Mark:
    name: str
    texts: dict[str, str]
    rows: range


def find_groups(page: Page, section: Section) -> list[Group]:
    by_row = {cell.line - 1: cell for cell in page.cells}
    groups: list[Group] = []
    adjoins = False
    for rows in map(rows_of, section.blocks):
        if cell := by_row.get(rows.start):
            if adjoins and not (_is_seen(cell) and _is_seen(groups[-1].lead)):
                groups[-1].cells.append(cell)
                groups[-1].rows = range(groups[-1].rows.start, rows.stop)
            else:
                groups.append(Group([cell], rows))
        adjoins = cell is not None
    return groups


def read_mark(fence: Token, file: str) -> Mark:
    rows = rows_of(fence)
    try:
        texts = yaml.load(fence.content, yaml.BaseLoader) or {}
    except yaml.YAMLError:
        texts = None
    if not (
        isinstance(texts, dict)
        and texts.keys() <= {key for _, key in TEXTS}
        and all(isinstance(text, str) for text in texts.values())
    ):
        raise BookError(
            f"{file}:{rows.start + 1}: a {{cell}} holds only `alt: >-` and "
            "`caption: >-`, each with its text indented under it."
        )
    return Mark(fence.info.partition("}")[2].strip(), texts, rows)


def write_cell(
    cell: Cell, words: Mapping[str, str], texts: Mapping[str, str]
) -> tuple[str, str]:
    """Its opening with the options, and the rest."""
    options: Any = json.loads(json.dumps(cell.node.metadata, default=str))
    for group, key in TEXTS:
        if key in texts and cell.option(group, key):
            options["mystnb"][group][key] = texts[key]
    head = yaml.safe_dump(options, allow_unicode=True, width=10**6)
    code = translate(cell.source, words, KINDS)
    fence = "`" + max(["``", *re.findall("`+", code + head)], key=len)
    return f"{fence}{{code-cell}} ipython3\n---\n{head}---", f"{code}\n{fence}"


def cell_phrases(cell: Cell, language: Language) -> Iterator[str]:
    """Those that hold the language's letters; the rest is code."""
    for phrase in find_phrases(cell.source):
        if language.has_letters(phrase.text):
            yield phrase.text


def _is_seen(cell: Cell) -> bool:
    return UNSEEN_TAGS.isdisjoint(cell.tags)


def _first_name(tree: ast.Module) -> str:
    for statement in tree.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            return "imports"
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return statement.name
        for node in ast.walk(statement):
            if isinstance(node, ast.Name):
                return node.id
    return ""
