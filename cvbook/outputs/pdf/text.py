"""Headings, paragraphs and what stands inside them."""

import re
from functools import partial

from docutils import nodes
from sphinx import addnodes

from cvbook.outputs.pdf.figures import is_in_a_line
from cvbook.outputs.pdf.page import Page, label, typeset
from cvbook.outputs.pdf.syntax import NOTHING, call, join, string
from cvbook.outputs.spacing import is_short_phrase, pieces
from cvbook.sphinxext.formulas import source_of
from cvbook.sphinxext.markup import around, is_inside
from cvbook.sphinxext.markup.blocks import folded
from cvbook.sphinxext.markup.design import panel
from cvbook.sphinxext.markup.formulas import drawing_of
from cvbook.sphinxext.markup.numbering import split_title
from cvbook.sphinxext.myst import folded_parts

LINE = 75  # characters, roughly
LONGEST_WHOLE_PANEL = 10  # lines
LONGEST_WHOLE_FORMULA = 12  # signs, in a line of text
STYLES = {
    nodes.emphasis: "emph",
    nodes.title_reference: "emph",
    nodes.strong: "strong",
    nodes.subscript: "sub",
    nodes.superscript: "super",
}


@typeset.register
def _text(node: nodes.Text, page: Page) -> str:
    parts = []
    for text, is_whole in pieces(node, page.book.edition.language):
        part = string(re.sub(r"[ \t\n]+", " ", text))
        parts.append(call("box", part) if is_whole else part)
    return join(parts)


def _styled(style: str, node: nodes.Element, page: Page) -> str:
    return call(style, page.render_all(node.children))


for kind, style in STYLES.items():
    typeset.register(kind, partial(_styled, style))


@typeset.register(nodes.document | nodes.inline | nodes.compound)
@typeset.register(nodes.target | addnodes.glossary)
@typeset.register(nodes.list_item | nodes.term | nodes.definition)
@typeset.register(nodes.field_name | nodes.field_body)
def _contents(node: nodes.Element, page: Page) -> str:
    return page.render_all(node.children)


@typeset.register(nodes.comment | nodes.substitution_definition | nodes.meta)
@typeset.register(addnodes.index | addnodes.tabular_col_spec)
@typeset.register(nodes.footnote | addnodes.toctree)  # these stand elsewhere
@typeset.register(nodes.system_message)  # Sphinx has reported it
def _nothing(node: nodes.Element, page: Page) -> str:
    return NOTHING


@typeset.register
def _abbreviation(node: nodes.abbreviation, page: Page) -> str:
    meaning = node.get("explanation")
    return string(node.astext() + (f" ({meaning})" if meaning else ""))


@typeset.register
def _literal(node: nodes.literal, page: Page) -> str:
    code = call("raw", string(node.astext().replace("\n", " ")))
    if "kbd" in node["classes"]:
        return call("key", code)
    return call("box", code) if is_short_phrase(node) else code


@typeset.register
def _raw(node: nodes.raw, page: Page) -> str:
    text = node.astext().strip()
    # MyST writes a line break once for HTML and once for LaTeX.
    if "html" not in node["format"].split():
        return NOTHING
    if re.fullmatch(r"<br ?/?>", text):
        return "linebreak()"
    if re.fullmatch(r"<!--.*-->", text, re.DOTALL):
        return NOTHING
    return page.refuse(
        node,
        f"the PDF cannot show raw HTML ({text[:30]}). Write it in Markdown, "
        "or put it in a container of the class site-only.",
    )


@typeset.register
def _section(node: nodes.section, page: Page) -> str:
    title, *body = node.children
    depth = len(list(around(node, nodes.section)))
    anchors = page.anchors(node)
    if node is page.book.trees[page.docname].next_node(nodes.section):
        anchors = join([call("anchor", string(label(page.docname))), anchors])
    number, words = split_title(title)
    heading = call(
        "chapter" if depth == 0 else "section",
        page.render_all(words),
        level=page.level + depth,
        depth=depth or None,
        number=string(number) if number else None,
        anchors=anchors,
    )
    text = page.render_blocks(body)
    return join([heading, call("api-entry", text) if "api" in node else text])


@typeset.register
def _paragraph(node: nodes.paragraph, page: Page) -> str:
    body = page.render_all(node.children)
    if len(node.astext()) > LINE and not is_inside(node, nodes.table):
        # So that a figure waits for its end, and parts no sentence.
        body = join(['mark("opens")', body, 'mark("closes")'])
    # Alone in a list's item or a table's cell, it takes that place's style.
    if len(node.parent) == 1 and isinstance(
        node.parent, nodes.list_item | nodes.entry | nodes.definition
    ):
        return body
    if _holds_blocks(node):
        return body
    before = neighbour(node, -1)
    follows_text = isinstance(before, nodes.paragraph)
    return call(
        "paragraph",
        body,
        indent=(follows_text and not _is_subtitle(before)) or None,
        sticky=_leads_in(node) or None,
    )


def _leads_in(node: nodes.paragraph) -> bool:
    """Whether it would be stranded without what comes next."""
    after = neighbour(node, 1)
    if after is None:
        return False
    if isinstance(after, folded) and after["kind"] != "dropdown":
        return True  # a line that points to the back
    text = node.astext()
    is_under_heading = isinstance(neighbour(node, -1), nodes.title)
    return (
        isinstance(after, nodes.math_block)
        or text.endswith(":")
        or _is_subtitle(node)
        or (is_under_heading and len(text) < 2 * LINE)
    )


def _is_subtitle(node: nodes.Node | None) -> bool:
    """A short paragraph that is all bold or all italic."""
    if node is None or len(node.astext()) >= LINE:
        return False
    parts = [part for part in node.children if part.astext()]
    return all(isinstance(p, nodes.strong | nodes.emphasis) for p in parts)


def _holds_blocks(node: nodes.paragraph) -> bool:
    """Typst would drop them from a paragraph."""
    pictures = node.findall(nodes.image)
    has_formula = node.next_node(nodes.math_block) is not None
    return has_formula or not all(map(is_in_a_line, pictures))


def neighbour(node: nodes.Element, step: int) -> nodes.Node | None:
    """The nearest sibling that takes room in the running text."""
    index = node.parent.index(node) + step
    while 0 <= index < len(node.parent):
        sibling = node.parent[index]
        if not (isinstance(sibling, nodes.Invisible) or _floats(sibling)):
            return sibling
        index += step
    return None


def _floats(node: nodes.Node) -> bool:
    if isinstance(node, nodes.container):
        return "input" in folded_parts(node) and all(
            map(_floats, node[-1].children)
        )
    return isinstance(node, nodes.figure)


@typeset.register(nodes.rubric | nodes.subtitle)
def _rubric(node: nodes.Element, page: Page) -> str:
    return call("rubric", page.render_all(node.children))


@typeset.register
def _centered(node: addnodes.centered, page: Page) -> str:
    words = call("strong", page.render_all(node.children))
    return call("align", "center", call("par", words))


@typeset.register
def _panel(node: panel, page: Page) -> str:
    lines = sum(len(line) // LINE + 1 for line in node.astext().splitlines())
    pictures = len(list(node.findall(nodes.image)))
    is_long = lines > LONGEST_WHOLE_PANEL or pictures > 1
    return call("tile", page.render_all(node.children), breakable=is_long)


@typeset.register
def _transition(node: nodes.transition, page: Page) -> str:
    return NOTHING if "footnotes" in node["classes"] else "asterism()"


@typeset.register
def _quote(node: nodes.block_quote, page: Page) -> str:
    body = page.render_all(node.children)
    if {"epigraph", "pull-quote"} & {*node["classes"]}:
        body = call("text", body, style=string("italic"))
    if "epigraph" in node["classes"]:
        return call("epigraph", body)
    return call("quote", body, block=True)


@typeset.register
def _attribution(node: nodes.attribution, page: Page) -> str:
    words = join([string("— "), page.render_all(node.children)])
    return call("attribution", words)


@typeset.register
def _lines(node: nodes.line_block, page: Page) -> str:
    is_inner = isinstance(node.parent, nodes.line_block)
    return call("verse", page.render_all(node.children), inner=is_inner)


@typeset.register
def _line(node: nodes.line, page: Page) -> str:
    return join([page.render_all(node.children), "linebreak()"])


@typeset.register(nodes.math | nodes.math_block)
def _formula(node: nodes.Element, page: Page) -> str:
    source = source_of(node)
    if (drawing := drawing_of(node)) is None:
        return NOTHING
    arguments = (
        string(drawing.formula.typst),
        string(" ".join(source.tex.split())),
    )
    if not source.display:
        inline = call("formula", *arguments)
        signs = re.sub(r"\\[a-zA-Z]+|[\s{}]", "", source.tex)
        is_short = len(signs) <= LONGEST_WHOLE_FORMULA
        return call("box", inline) if is_short else inline
    return call(
        "display-formula",
        *arguments,
        number=page.number(node, "({})") if node.get("number") else None,
        origin=string(page.origin(node)),
    )
