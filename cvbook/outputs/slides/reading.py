"""Reads a page's nodes as blocks.

What has no rule of its own gives its text, so no markup is refused here.
"""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from docutils import nodes
from sphinx import addnodes

from cvbook.outputs.listings import colour, language_of, lines_of
from cvbook.outputs.notebooks.references import References
from cvbook.outputs.slides.blocks import (
    Block,
    Listing,
    Picture,
    Table,
    Text,
    spoken,
)
from cvbook.outputs.slides.formulas import as_line, as_svg
from cvbook.outputs.slides.words import Style, Words, joined
from cvbook.outputs.tables import grid_of
from cvbook.source.sentences import MARK
from cvbook.sphinxext.formulas import find_formulas, source_of
from cvbook.sphinxext.formulas.mathml import whole_tex
from cvbook.sphinxext.formulas.svg import Drawing, draw
from cvbook.sphinxext.internals import result_of
from cvbook.sphinxext.markup.blocks import HELD, folded

CLAIMED = "claimed-here"  # the class of what stands in for a claim's mark
WIDEST = 100  # columns; a longer line of code is wrapped
UNSEEN = nodes.Invisible | nodes.raw | nodes.system_message | nodes.footnote
UNSEEN |= nodes.footnote_reference | nodes.citation | addnodes.toctree
UNSEEN_CLASSES = {"site-only", "toctree-wrapper", HELD}


def is_seen(node: nodes.Node) -> bool:
    """A solution is not, whether it is held or published."""
    if not isinstance(node, nodes.Element):
        return True
    is_unseen = isinstance(node, UNSEEN) or node.get("kind") == "solution"
    return not is_unseen and UNSEEN_CLASSES.isdisjoint(node["classes"])


class Reader:
    def __init__(self, references: References, tree: nodes.document) -> None:
        self.references = references
        self.language = result_of(references.env.app).edition.language
        self.drawn = draw(list(map(source_of, find_formulas(tree))))

    def words(self, *parts: nodes.Node) -> Words:
        words = joined(self._inline(part, Style()) for part in parts)
        text = self.language.tie(words.text.replace("\n", " "))
        return replace(words, text=text)

    def _inline(self, node: nodes.Node, style: Style) -> Words:
        if not isinstance(node, nodes.Element):
            return Words.of(node.astext(), style)
        if CLAIMED in node["classes"]:
            return Words.of(MARK, style)
        if isinstance(node, nodes.math | nodes.math_block):
            return self._formula(node, style)
        style = _styled(node, style)
        gap = "" if isinstance(node, nodes.TextElement) else " "
        parts = filter(is_seen, node.children)
        return joined((self._inline(part, style) for part in parts), gap)

    def _formula(self, node: nodes.Element, style: Style) -> Words:
        source = source_of(node)
        style = style._replace(tex=whole_tex(source))
        if not isinstance(drawing := self.drawn[source], Drawing):
            return Words.of(source.tex, style)  # the site reports it
        return as_line(ElementTree.fromstring(drawing.formula.mathml), style)

    def blocks(self, parts: Iterable[nodes.Node]) -> list[Block]:
        return [b for node in filter(is_seen, parts) for b in self._read(node)]

    def _read(self, node: nodes.Node) -> Iterator[Block]:
        match node:
            case nodes.literal_block() | nodes.doctest_block():
                yield from _listing(node)
            case nodes.math_block():
                if isinstance(drawn := self.drawn[source_of(node)], Drawing):
                    tex = whole_tex(source_of(node))
                    number = self.references.number(node)
                    yield Picture(as_svg(drawn), tex, tex, number)
            case nodes.image():
                path = Path(self.references.env.srcdir, node["uri"])
                yield Picture(path, " ".join(node.get("alt", "").split()))
            case nodes.table():
                yield from self.blocks(node.children[:-1])  # its title
                yield self._table(node)
            case folded():
                yield from spoken(self.blocks(node.children))
            case nodes.definition_list_item() | nodes.field():
                yield Text(
                    joined(map(self.words, node.children), ": "), "item"
                )
            case nodes.list_item():
                yield from self._item(node)
            case nodes.TextElement():
                if (words := self.words(node)).text.strip(f" {MARK}"):
                    yield self._text(node, words)
                yield from self.blocks(node.findall(nodes.image))
            case _:
                yield from self.blocks(node.children)

    def _text(self, node: nodes.Element, words: Words) -> Text:
        owner = node.parent
        if isinstance(owner, nodes.table) or isinstance(node, nodes.caption):
            label = self.references.label(owner)
            start = Words.of(label and f"{label}. ", Style(bold=True))
            return Text(start + words, "caption")
        return Text(words, "lead" if words.is_bold else "plain")

    def _item(self, item: nodes.list_item) -> Iterator[Block]:
        blocks, owner = self.blocks(item.children), item.parent
        if blocks and isinstance(blocks[0], Text):
            number = owner.get("start", 1) + owner.index(item)
            is_numbered = isinstance(owner, nodes.enumerated_list)
            goes_on = item is not owner[-1]
            words = blocks[0].words
            blocks[0] = Text(words, "item", number * is_numbered, goes_on)
        yield from blocks

    def _table(self, node: nodes.table) -> Table:
        """A cell stands in the first that it spans; a head, over them all."""
        grid = grid_of(node)
        rows = [[Words()] * grid.width for _ in range(grid.height)]
        sides = ["left"] * grid.width
        for cell in grid.cells:
            is_head = cell.rows.start < grid.head
            for column in cell.columns if is_head else cell.columns[:1]:
                rows[cell.rows.start][column] = self.words(cell.entry)
            sides[cell.columns.start] = cell.side
        return Table(rows[: grid.head], rows[grid.head :], sides)


def _styled(node: nodes.Element, style: Style) -> Style:
    match node:
        case nodes.emphasis() if "defines" in node:
            return style._replace(role="term", bold=True)
        case nodes.emphasis() | nodes.title_reference():
            return style._replace(italic=True)
        case (
            nodes.strong() | nodes.rubric() | nodes.term() | nodes.field_name()
        ):
            return style._replace(bold=True)
        case nodes.literal():
            return style._replace(code=True)
        case nodes.subscript():
            return style._replace(shift=-1)
        case nodes.superscript():
            return style._replace(shift=1)
        case nodes.reference() if any(map(str.isdigit, node.astext())):
            return style._replace(role=style.role or "pointer")
    return style


def _listing(node: nodes.Element) -> Iterator[Listing]:
    lines = [
        row
        for line in lines_of([node])
        for row in textwrap.wrap(line, WIDEST, subsequent_indent="  ") or [""]
    ]
    language = language_of(node)
    coloured = [
        joined(
            Words.of(text.rstrip("\n"), Style(code=True, role=token or ""))
            for token, text in line
        )
        for line in colour(lines, language)[: len(lines)]
    ]
    if coloured:
        yield Listing(coloured, language, "output" in node["classes"])
