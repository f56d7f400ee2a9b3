"""Links, citations and footnotes. On paper, a link needs a page number."""

import re
from pathlib import PurePosixPath

from docutils import nodes
from sphinx import addnodes

from cvbook.outputs.pdf.page import Page, label, typeset
from cvbook.outputs.pdf.syntax import array, call, join, string
from cvbook.sphinxext.markup import around, is_inside
from cvbook.sphinxext.markup.blocks import folded
from cvbook.sphinxext.markup.numbering import split_title

INTERNAL = "%"  # starts the address of one of the book's pages


@typeset.register
def _reference(node: nodes.reference, page: Page) -> str:
    body = page.render_all(node.children)
    address = node.get("refuri", "")
    if is_inside(node, nodes.title):  # the contents make it a link
        return body
    if address and not address.startswith(INTERNAL):
        return _external(node, address, body)
    docname, _, name = address.removeprefix(INTERNAL).partition("#")
    docname = docname or page.docname
    target = label(docname, node.get("refid") or name)
    if target not in page.book.targets:  # the site's index or search
        return body
    link = call("go", string(target), body)
    if not _needs_page(node, page.book.targets[target], docname, page):
        return link
    if _is_repeat(node, target, page):
        return link
    bracketed = _is_in_brackets(node)
    return join([link, call("see-page", string(target), bare=bracketed)])


@typeset.register
def _download(node: addnodes.download_reference, page: Page) -> str:
    """The file is on the site, so the reader is told its name."""
    body = page.render_all(node.children)
    if "refuri" in node:
        return _external(node, node["refuri"], body)
    name = PurePosixPath(node["reftarget"]).name
    if name in node.astext():
        return body
    return join([body, string(" ("), call("raw", string(name)), string(")")])


def _external(node: nodes.reference, address: str, body: str) -> str:
    if ":" not in address:  # a file of the site, which the reader may lack
        return body
    link = call("web", string(address), body)
    shown = node.astext().removeprefix("doi:")
    spells_it = address.rstrip("/").endswith(shown) and "." in shown
    is_picture = isinstance(node[0], nodes.image)
    if (
        spells_it
        or is_picture
        or is_inside(node, nodes.citation | nodes.footnote)
    ):
        return link
    spelled = call("web", string(address), string(address))
    return join([link, call("footnote", spelled)])


def _needs_page(
    node: nodes.reference, target: nodes.Element, docname: str, page: Page
) -> bool:
    """Not for what is found by alphabet or by a number in the page's head."""
    if isinstance(target, nodes.term | nodes.citation):
        return False
    if isinstance(target, nodes.section | nodes.document):
        is_name = isinstance(node[0], nodes.literal)
        return not is_name and not _gives_number(node, target)
    return docname != page.docname or _answer(node) is not _answer(target)


def _answer(node: nodes.Node) -> nodes.Node | None:
    """The answer or solution with which the node goes to the back."""
    if isinstance(node, folded) and node["kind"] != "dropdown":
        return node
    return _answer(node.parent) if node.parent else None


def _gives_number(node: nodes.reference, target: nodes.Element) -> bool:
    """Of the section, or of the numbered one in which it stands."""
    if isinstance(target, nodes.document):
        target = target.next_node(nodes.section) or target
    while isinstance(target, nodes.section):
        if number := split_title(target[0])[0]:
            return number in re.findall(r"\d+(?:\.\d+)*", node.astext())
        target = target.parent
    return False


def _is_repeat(node: nodes.reference, target: str, page: Page) -> bool:
    """Within what is read as one: a section, an answer, a definition."""
    unit = nodes.section | folded | nodes.definition
    place = next(around(node, unit), None)
    first = page.first_links.setdefault((target, id(place)), node)
    return first is not node


def _is_in_brackets(node: nodes.reference) -> bool:
    """Whether it ends a clause in brackets: (chapter 2, p. 31; …)."""
    parent = node.parent
    index = parent.index(node)
    before = "".join(part.astext() for part in parent.children[:index])
    after = "".join(part.astext() for part in parent.children[index + 1 :])
    is_open = before.count("(") > before.count(")")
    return is_open and after.startswith((")", ",", ";"))


@typeset.register
def _footnote(node: nodes.footnote_reference, page: Page) -> str:
    if isinstance(node.parent.parent, nodes.section) and is_inside(
        node, nodes.title
    ):
        return page.refuse(node, "move the footnote out of the heading.")
    name = label(page.docname, node["refid"])
    if name in page.footnotes:
        return call("footnote", call("label", string(name)))
    page.footnotes.add(name)
    _, *blocks = page.book.targets[name].children
    paragraphs = [
        page.render_all(block.children)
        if isinstance(block, nodes.paragraph)
        else page.render(block)
        for block in blocks
    ]
    return call("named-footnote", string(name), array(paragraphs))


@typeset.register
def _citation(node: nodes.citation, page: Page) -> str:
    number, *paragraphs = node.children
    body = join(page.render_all(part.children) for part in paragraphs)
    return call("source", string(f"[{number.astext()}]"), body)
