"""Turns a page's nodes into Typst. Other modules register the node types."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import singledispatch
from pathlib import Path

from docutils import nodes
from sphinx.environment import BuildEnvironment

from cvbook.edition import Edition
from cvbook.outputs.pdf.syntax import NOTHING, call, join, string, with_origin
from cvbook.sphinxext.internals import number_of, page_of, refuse, row_of


@dataclass
class Shared:
    """What all pages have in common."""

    env: BuildEnvironment
    edition: Edition
    folder: Path  # where the Typst project is put together
    trees: dict[str, nodes.document]
    targets: dict[str, nodes.Element]  # by label
    for_paper: dict[str, str]  # a figure's SVG, by the site's SVG of it
    inserts: dict[str, str] = field(default_factory=dict)


@dataclass
class Page:
    book: Shared
    docname: str
    level: int  # of its title among the bookmarks
    answers: list[str] = field(default_factory=list)
    solutions: list[str] = field(default_factory=list)
    scaffolds: list[str] = field(default_factory=list)
    footnotes: set[str] = field(default_factory=set)
    slots: Iterator[int] = field(default_factory=itertools.count)
    first_links: dict[tuple[str, int], nodes.Node] = field(
        default_factory=dict
    )  # by their target and the id of their section

    def slot(self, kind: str | None = None) -> str:
        """A place between blocks, where the make-up may put something."""
        return slot(f"spot-{self.docname}:{next(self.slots)}", kind)

    def insert(self, kind: str, node: nodes.Node, code: str) -> str:
        """A slot that calls for a figure or a listing, which may move."""
        name = f"{kind}-{self.docname}:{next(self.slots)}"
        body = with_origin(code, self.origin(node))
        insert = f"(kind: {string(kind)}, body: {body})"
        self.book.inserts[string(name)] = insert
        return slot(name)

    def render(self, node: nodes.Node) -> str:
        if not isinstance(node, nodes.Element):
            return typeset(node, self)
        if "site-only" in node["classes"]:
            return self.anchors(node)
        code = typeset(node, self)
        if not isinstance(node, PLACE_THEIR_ANCHORS):
            code = join([self.anchors(node), code])
        if isinstance(node, nodes.Inline) or not node.line:
            return code
        return with_origin(code, self.origin(node))

    def render_all(self, children: Iterable[nodes.Node]) -> str:
        return join([self.render(child) for child in children])

    def render_blocks(self, blocks: Iterable[nodes.Node]) -> str:
        """Running text, with a slot before each block."""
        return join(
            join([self.slot(), code])
            for block in blocks
            if (code := self.render(block)) != NOTHING
        )

    def anchors(self, node: nodes.Element) -> str:
        labels = [label(self.docname, name) for name in node["ids"]]
        return join(call("anchor", string(name)) for name in labels)

    def number(self, node: nodes.Element, form: str = "{}") -> str | None:
        """As a Typst string, if the node has one."""
        number = number_of(self.book.env, self.docname, node)
        return number and string(form.format(number))

    def origin(self, node: nodes.Node) -> str:
        page = page_of(self.book.env, self.docname)
        return str(page.place_of(row_of(node, page)))

    def refuse(self, node: nodes.Node, problem: str) -> str:
        refuse(page_of(self.book.env, self.docname), node, problem)
        return NOTHING


# These may land far from where they stand in the text.
PLACE_THEIR_ANCHORS = (nodes.section, nodes.figure, nodes.footnote)


def slot(name: str, kind: str | None = None) -> str:
    return call("slot", string(name), kind=kind and string(kind))


def label(docname: str, name: str = "") -> str:
    return f"{docname}#{name}"


@singledispatch
def typeset(node: nodes.Node, page: Page) -> str:
    """One Typst expression for `node`."""
    return page.refuse(
        node,
        f"the PDF cannot show a <{type(node).__name__}> element. Write it "
        "another way, or give it the class site-only.",
    )
