"""The HTML of the nodes that the site shows in its own way."""

import posixpath
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from cvbook.languages import Language
from cvbook.outputs.spacing import is_short_phrase, pieces
from cvbook.outputs.tables import grid_of
from cvbook.source.pages import Role
from cvbook.sphinxext.internals import HideCodeCellNode, result_of
from cvbook.sphinxext.markup.blocks import folded
from cvbook.sphinxext.myst import folded_parts, role_of

VIEW_BOX = re.compile(r"""viewBox=["'][^\s,]+[\s,]+[^\s,]+[\s,]+([^"']+)""")
# matplotlib's unit is the point. At this scale the labels of a figure are as
# large as the text round it.
PIXELS_PER_UNIT = 1.5


class SiteTranslator(HTML5Translator):
    @property
    def tongue(self) -> Language:  # docutils has taken `language`
        return result_of(self.builder.app).edition.language

    def starttag(self, node: Any, *tag: Any, **attributes: Any) -> str:
        """A node's `data` is for the scripts."""
        attributes |= {f"data-{k}": v for k, v in node.get("data", {}).items()}
        return super().starttag(node, *tag, **attributes)

    def visit_heading_number(self, node: nodes.inline) -> None:
        if not node["classes"]:  # the author's own, and no different to see
            raise nodes.SkipDeparture
        self.visit_inline(node)

    def visit_Text(self, node: nodes.Text) -> None:
        for text, is_whole in pieces(node, self.tongue):
            if is_whole:
                self.body.append(
                    f'<span class="whole">{self.encode(text)}</span>'
                )
            else:
                super().visit_Text(nodes.Text(text))

    def visit_literal(self, node: nodes.Element) -> None:
        if is_short_phrase(node):
            node["classes"].append("whole")
        super().visit_literal(node)

    def add_permalink_ref(self, node: nodes.Element, title: str) -> None:
        """The style sheet draws the sign, so no copied heading has it."""
        if node["ids"] and not isinstance(node.parent, nodes.document):
            self.body.append(
                f'<a class="headerlink site-only" href="#{node["ids"][0]}" '
                f'aria-label="{self.tongue.words.permalink}"></a>'
            )

    def visit_literal_block(self, node: nodes.Element) -> None:
        words = self.tongue.words
        is_output = "output" in node["classes"]
        kind = "printed" if is_output else "listing"
        label = words.output if is_output else words.code
        self.body.append(
            f'<div class="{kind}" role="group" aria-label="{label}">'
        )
        try:
            super().visit_literal_block(node)
        except nodes.SkipNode:  # highlighted, and so written whole
            self.body.append("</div>\n")
            raise

    def depart_literal_block(self, node: nodes.literal_block) -> None:
        super().depart_literal_block(node)
        self.body.append("</div>\n")

    def visit_table(self, node: nodes.Element) -> None:
        grid = grid_of(node)
        for cell in grid.cells:
            cell.entry["opens_row"] = cell.columns.start == 0
            if cell.rows.start < grid.head:
                cell.entry["scope"] = "col"
            elif cell.columns.start < grid.stubs:
                cell.entry["scope"] = "row"
        self.body.append(
            '<div class="tabular"><div class="scroller" tabindex="0" '
            f'role="group" aria-label="{self.tongue.words.table}">'
        )
        super().visit_table(node)

    def depart_table(self, node: nodes.Element) -> None:
        super().depart_table(node)
        self.body.append("</div></div>\n")

    def visit_entry(self, node: nodes.Element) -> None:
        """docutils loses count of the columns beside a cell of many rows."""
        spans = {"morerows": "rowspan", "morecols": "colspan"}
        attributes = {
            span: node[more] + 1
            for more, span in spans.items()
            if node.get(more)
        }
        tag = "th" if "scope" in node and node.astext().strip() else "td"
        if tag == "th":
            attributes["scope"] = node["scope"]
        if node["opens_row"]:
            attributes["class"] = "opens-row"
        self.body.append(self.starttag(node, tag, "", **attributes))
        self.context.append(f"</{tag}>\n")  # for depart_entry

    def visit_column(self, node: nodes.container) -> None:
        style = f"--share:{node['share']:.4f}"
        self.body.append(self.starttag(node, "div", style=style))

    def visit_task_mark(self, node: nodes.inline) -> None:
        words = self.tongue.words
        state = words.done if node["done"] else words.not_done
        kind = "task-mark done" if node["done"] else "task-mark"
        self.body.append(
            f'<span class="{kind}" role="img" aria-label="{state}"></span>'
        )
        raise nodes.SkipNode

    def visit_footnote_reference(self, node: nodes.Element) -> None:
        """Raised and bare, as in the PDF: brackets mean a source."""
        link: dict[str, Any] = {
            "href": f"#{node['refid']}",
            "role": "doc-noteref",
        }
        self.body += [
            self.starttag(node, "a", "", CLASS="footnote-reference", **link),
            f"<sup>{self.encode(node.astext())}</sup></a>",
        ]
        raise nodes.SkipNode

    def visit_topic(self, node: nodes.Element) -> None:
        """Not an <aside>, which would be a landmark with no name."""
        self.body.append(
            self.starttag(node, "div", CLASS="aside", role="note")
        )

    def depart_topic(self, node: nodes.Element) -> None:
        self.body.append("</div>\n")

    visit_sidebar, depart_sidebar = visit_topic, depart_topic

    def visit_citation(self, node: nodes.citation) -> None:
        """docutils gives an entry a role that ARIA has since withdrawn."""
        super().visit_citation(node)
        self.body[-1] = self.body[-1].replace("doc-biblioentry", "listitem")

    def visit_image(self, node: nodes.Element) -> None:
        """State a drawing's size, so the text stays put while it loads."""
        name = self.builder.images.get(node["uri"], "")
        if not name.endswith(".svg") or "width" in node:
            return super().visit_image(node)
        path = Path(self.builder.srcdir, node["uri"])
        size = shown_size(path.read_text(encoding="utf-8", errors="replace"))
        if size is None:
            return super().visit_image(node)
        width, height = size
        attributes = {
            "class": "drawing",
            "src": posixpath.join(self.builder.imgpath, name),
            "alt": node.get("alt", ""),
            "width": width,
            "height": height,
        }
        self.body.append(self.emptytag(node, "img", "", **attributes))
        raise nodes.SkipNode


def shown_size(svg: str) -> tuple[int, int] | None:
    """A drawing's width and height in CSS pixels, on a wide enough screen."""
    box = VIEW_BOX.search(svg)
    if box is None:
        return None  # such a drawing cannot be scaled
    width, height = map(float, box[1].replace(",", " ").split())
    return round(width * PIXELS_PER_UNIT), round(height * PIXELS_PER_UNIT)


def _open_fold(writer: SiteTranslator, node: folded) -> None:
    rubric, *body = node.children
    # The title of a dropdown is the author's text; the others are ours.
    mark = "" if node["kind"] == "dropdown" else ' class="site-only"'
    state: dict[str, Any] = {"open": ""} if node.get("open") else {}
    writer.body += [
        writer.starttag(
            node, "details", CLASS=f"folded {node['kind']}", **state
        ),
        f"<summary{mark}>",
    ]
    for words in rubric.children:
        words.walkabout(writer)
    writer.body.append("</summary>\n")
    for block in body:
        block.walkabout(writer)
    raise nodes.SkipChildren


def _open_hidden_cell(writer: SiteTranslator, node: HideCodeCellNode) -> None:
    words = writer.tongue.words
    if "above-input" not in node["classes"]:
        summary = words.output
    elif role_of(node.parent) is Role.SCAFFOLD:
        summary = words.scaffold
    elif node.parent.next_node(nodes.image):
        summary = words.figure_code
    else:
        has_table = node.parent.next_node(nodes.table)
        summary = words.table_code if has_table else words.code
    writer.body.append(
        f'<details class="hidden-code site-only"><summary>{summary}</summary>'
    )


def _close_details(writer: SiteTranslator, node: nodes.Element) -> None:
    writer.body.append("</details>\n")


def _put_results_before_their_code(
    app: Sphinx, doctree: nodes.document, docname: str
) -> None:
    """A figure or a table then follows the sentence that introduces it."""
    for code in list(doctree.findall(HideCodeCellNode)):
        cell = code.parent
        shown = cell.next_node(nodes.image) or cell.next_node(nodes.table)
        if folded_parts(cell) == ["input"] and shown is not None:
            cell.remove(code)
            cell.append(code)


def setup(app: Sphinx) -> None:
    app.set_translator("html", SiteTranslator)
    app.add_node(folded, override=True, html=(_open_fold, _close_details))
    app.add_node(
        HideCodeCellNode,
        override=True,
        html=(_open_hidden_cell, _close_details),
    )
    app.connect("doctree-resolved", _put_results_before_their_code)
