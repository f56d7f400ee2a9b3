"""The original's code cells, and the `{cell}` marks that stand for them."""

import ast
import copy
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import yaml

from cvbook.languages import Language
from cvbook.problems import BookError
from cvbook.source.names import DEFINITIONS, IMPORTS
from cvbook.source.pages import TEXTS, Block, Cell, Prose, Role
from cvbook.translation.code import WIDTH, find_phrases, translate

KINDS = {"comment", "docstring", "string"}


@dataclass
class Group:
    """A cell that the reader sees, and the unseen ones that adjoin it."""

    cells: list[Cell]

    @property
    def lead(self) -> Cell:
        return next(filter(_is_seen, self.cells), self.cells[0])

    @property
    def name(self) -> str:
        """Only a label must match; any other name just helps the eye."""
        return self.lead.label or _first_name(self.lead.tree)

    def mark(self, name: str) -> str:
        wrap = textwrap.TextWrapper(WIDTH, "  ", "  ", break_on_hyphens=False)
        texts = [
            f"{k}: >-\n{wrap.fill(t)}" for k, t in self.lead.texts.items()
        ]
        last = self.cells[-1].text
        closing = "```" + last[len(last.rstrip()) :]
        return "\n".join([f"```{{cell}} {name}".strip(), *texts, closing])


def group_cells(blocks: list[Block]) -> list[Prose | Group]:
    parts: list[Prose | Group] = []
    for block in blocks:
        last = parts[-1] if parts else None
        if isinstance(block, Prose):
            parts.append(block)
        elif isinstance(last, Group) and not _is_seen(block, last.lead):
            last.cells.append(block)
        else:
            parts.append(Group([block]))
    return parts


def read_mark(mark: Prose) -> dict[str, str]:
    """Its caption and its alt text."""
    content = "\n".join(mark.text.rstrip().split("\n")[1:-1])
    try:
        texts = yaml.load(content, yaml.BaseLoader) or {}
    except yaml.YAMLError:
        texts = None
    if not (
        isinstance(texts, dict)
        and texts.keys() <= {key for _, key in TEXTS}
        and all(isinstance(text, str) for text in texts.values())
    ):
        raise BookError(
            "a {cell} holds only `alt: >-` and `caption: >-`, each with its "
            "text indented under it.",
            mark.place,
        )
    return texts


def translate_cells(
    group: Group, mark: Prose | None, words: Mapping[str, str]
) -> Iterator[Cell]:
    for cell in group.cells:
        own = _with_texts(cell, mark) if mark and cell is group.lead else cell
        yield replace(own, code=translate(cell.source, words, KINDS))


def _with_texts(cell: Cell, mark: Prose) -> Cell:
    """It then stands at the mark's place, though its code does not."""
    if not (texts := read_mark(mark)):
        return cell
    options = copy.deepcopy(cell.options)
    for group, key in TEXTS:
        if key in texts and cell.option(group, key):
            options["mystnb"][group][key] = texts[key]
    place, text, reading, uses = mark.place, mark.text, mark.reading, mark.uses
    return Cell(
        place, text, reading, uses, options, cell.code, cell.code_place
    )


def cell_phrases(cell: Cell, language: Language) -> list[str]:
    """Those that hold the language's letters; the rest is code."""
    texts = (phrase.text for phrase in find_phrases(cell.source))
    return list(filter(language.has_letters, texts))


def _is_seen(*cells: Cell) -> bool:
    return all(cell.role not in (Role.GLUE, Role.CLAIMS) for cell in cells)


def _first_name(tree: ast.Module) -> str:
    for statement in tree.body:
        if isinstance(statement, IMPORTS):
            return "imports"
        if isinstance(statement, DEFINITIONS):
            return statement.name
        for node in ast.walk(statement):
            if isinstance(node, ast.Name):
                return node.id
    return ""
