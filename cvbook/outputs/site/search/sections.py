"""Cuts a page into the pieces that a search result can point to."""

from typing import TypedDict

from docutils import nodes
from sphinx import addnodes

from cvbook.sphinxext.internals import HideCodeCellNode
from cvbook.sphinxext.markup import around, is_inside
from cvbook.sphinxext.markup.blocks import folded
from cvbook.sphinxext.markup.definitions import TAUGHT_IN, foreign_names
from cvbook.sphinxext.markup.repeats import repeated

# Navigation, markup for the browser, copies, and labels on every page.
UNSEARCHED = (
    repeated,
    nodes.Invisible,
    nodes.raw,
    nodes.math_block,
    nodes.system_message,
    nodes.label,
    addnodes.compact_paragraph,
)


class Section(TypedDict):
    url: str
    title: str
    kind: str  # "page", "section", "term" or "api"
    text: list[str]  # paragraphs
    code: list[str]  # listings and what they print
    folded_code: list[str]  # quoted only if no other code matches
    hidden: list[str]  # hints, answers, solutions: searched, never quoted
    names: list[list[str]]  # of each term taught here, the book's own first
    worries: list[str]  # from `search.yml`


def split_page(doctree: nodes.document, url: str) -> list[Section]:
    sections: list[Section] = []

    def start(title: nodes.Node, anchor: str, kind: str) -> Section:
        section = Section(
            url=f"{url}#{anchor}" if anchor else url,
            title=_plain(title),
            kind=kind,
            text=[],
            code=[],
            folded_code=[],
            hidden=[],
            names=[],
            worries=[],
        )
        sections.append(section)
        return section

    def read(node: nodes.Node, section: Section) -> None:
        if isinstance(node, UNSEARCHED) or not isinstance(node, nodes.Element):
            return
        if isinstance(node, nodes.TextElement):
            if text := _plain(node):
                _field(section, node).append(text)
            return
        children = node.children
        if isinstance(node, nodes.section):
            section = start(node[0], node["ids"][0], _kind(node))
            children = children[1:]
        elif term := _glossary_term(node):
            section = start(term, term["ids"][0], "term")
            section["names"] = [[section["title"], *foreign_names(term)]]
            children = children[1:]
        elif isinstance(node, folded) and "guess" in node.parent["classes"]:
            return  # even a result with no snippet would give the answer away
        for child in children:
            read(child, section)

    if top := doctree.next_node(nodes.section):
        page = start(top[0], "", "page")
        for node in doctree.children:
            for child in top.children[1:] if node is top else [node]:
                read(child, page)
    return sections


def _glossary_term(node: nodes.Element) -> nodes.term | None:
    first = node.children[0] if node.children else None
    return first if isinstance(first, nodes.term) and first["ids"] else None


def _kind(section: nodes.section) -> str:
    """`{api}` titles an entry with its name alone, set as code."""
    title = section[0].children
    is_name = len(title) == 1 and isinstance(title[0], nodes.literal)
    return "api" if is_name else "section"


def _field(section: Section, node: nodes.Element) -> list[str]:
    if _is_hidden(node):
        return section["hidden"]
    if not isinstance(node, nodes.literal_block):
        return section["text"]
    is_folded = is_inside(node, HideCodeCellNode)
    return section["folded_code"] if is_folded else section["code"]


def _is_hidden(node: nodes.Element) -> bool:
    """Any closed fold hides its text, but for a title of the author's."""
    return any(
        not fold.get("open")
        and (node is not fold[0] or fold["kind"] != "dropdown")
        for fold in around(node, folded)
    )


def _plain(node: nodes.Node) -> str:
    return " ".join(_text(node).split())


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.math):
        # `K = 5` reads well in a snippet, and TeX's commands do not.
        return "…" if set(node.astext()) & set("\\{^") else node.astext()
    if isinstance(node, nodes.raw):
        return " "
    if isinstance(node, nodes.inline) and TAUGHT_IN in node["classes"]:
        return ""
    return "".join(map(_text, node.children))
