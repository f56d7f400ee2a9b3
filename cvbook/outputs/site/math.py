"""The site's formulas, drawn while the book is built.

The eye gets an SVG, which needs no script and no font; a screen reader gets
MathML. The outline of each glyph is stored once in a page.
"""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from cvbook.sphinxext.formulas import find_formulas
from cvbook.sphinxext.formulas.svg import Drawing
from cvbook.sphinxext.internals import words_of
from cvbook.sphinxext.markup.formulas import drawing_of

SMALLEST_SCALE = 0.75  # below it, a formula scrolls and shrinks no more
ALWAYS_FITS = 14  # ems that the narrowest box has on a phone


def _prepare_page(app: Sphinx, doctree: nodes.document, _: str) -> None:
    if app.builder.format != "html":
        return
    doctree["glyphs"] = {}
    for node in find_formulas(doctree):
        if drawing := drawing_of(node):
            doctree["glyphs"] |= drawing.glyphs
        if isinstance(node, nodes.math):
            _hold_punctuation(node)


def _hold_punctuation(node: nodes.math) -> None:
    """A browser would break the line between a picture and its comma."""
    parent, index = node.parent, node.parent.index(node)
    group = nodes.inline(classes=["formula-word"])
    parent[index] = group
    group += node
    before = group.previous_sibling()
    after = parent[index + 1] if index + 1 < len(parent) else None
    if isinstance(before, nodes.Text) and (m := re.search(r"\S+\Z", before)):
        parent[index - 1] = nodes.Text(before[: m.start()])
        group.insert(0, nodes.Text(m[0]))
    if isinstance(after, nodes.Text) and (m := re.match(r"\S+", after)):
        parent[index + 1] = nodes.Text(after[m.end() :])
        group += nodes.Text(m[0])


def _add_glyphs(app: Sphinx, *page: Any) -> None:
    *_, context, doctree = page
    if doctree is not None and doctree.get("glyphs"):
        paths = "".join(
            f'<path id="{name}" d="{outline}"/>'
            for name, outline in doctree["glyphs"].items()
        )
        context["body"] += (
            '<svg class="formula-glyphs" aria-hidden="true">'
            f"<defs>{paths}</defs></svg>"
        )


def _html(drawing: Drawing, node: nodes.Element, style: str) -> str:
    shapes = drawing.shapes if "drawing" in node else drawing.whole()
    return (
        f'<svg viewBox="{drawing.view_box}" aria-hidden="true" '
        f'style="width:{drawing.width:.3f}em;{style}">{shapes}</svg>'
        f'<span class="formula-spoken">{drawing.formula.mathml}</span>'
    )


def _visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    if (drawing := drawing_of(node)) is None:
        raise nodes.SkipNode
    html = _html(drawing, node, f"vertical-align:{-drawing.depth:.3f}em")
    writer.body.append(f'<span class="formula">{html}</span>')
    raise nodes.SkipNode


def _visit_display(writer: HTML5Translator, node: nodes.math_block) -> None:
    if (drawing := drawing_of(node)) is None:
        raise nodes.SkipNode
    least = drawing.width * SMALLEST_SCALE
    html = _html(drawing, node, f"min-width:{least:.3f}em")
    label = words_of(writer.builder.env).formula
    # What may scroll must be reachable by keyboard.
    focus = f' tabindex="0" role="group" aria-label="{label}"'
    writer.body += [
        writer.starttag(node, "div", CLASS="formula-row"),
        f'<div class="formula"{focus if least > ALWAYS_FITS else ""}>',
        f"{html}</div>",
    ]
    if node.get("number"):
        number = get_node_equation_number(writer, node)
        writer.body.append(f'<span class="formula-number">({number})</span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    # Sphinx prefers any other renderer to MathJax.
    app.add_html_math_renderer(
        "cvbook", (_visit_inline, None), (_visit_display, None)
    )
    app.add_css_file("math.css")
    app.connect("doctree-resolved", _prepare_page)
    app.connect("html-page-context", _add_glyphs)
