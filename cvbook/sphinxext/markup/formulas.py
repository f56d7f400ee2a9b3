"""Typesets each page's formulas, for the site and the PDF alike."""

from docutils import nodes
from sphinx.application import Sphinx

from cvbook.sphinxext.formulas import find_formulas, source_of
from cvbook.sphinxext.formulas.svg import Drawing, draw
from cvbook.sphinxext.internals import warn


def drawing_of(node: nodes.Element) -> Drawing | None:
    """None if it cannot be typeset, which is reported with its page."""
    # A title's copy in a menu belongs to no page.
    drawn = node.get("drawing") or draw([source_of(node)])[source_of(node)]
    return drawn if isinstance(drawn, Drawing) else None


def _draw_page(app: Sphinx, doctree: nodes.document, _: str) -> None:
    if app.builder.format not in ("html", "typst"):
        return
    formulas = find_formulas(doctree)
    drawn = draw(list(map(source_of, formulas)))
    for node in formulas:
        node["drawing"] = drawn[source_of(node)]
        if not drawing_of(node):
            warn(node, str(node["drawing"]))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _draw_page, priority=300)
