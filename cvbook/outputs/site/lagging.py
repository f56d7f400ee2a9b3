"""Tells the site's reader that a section's translation is not up to date."""

from docutils import nodes
from sphinx.application import Sphinx

from cvbook.sphinxext.internals import result_of


def _add_notes(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    sections = list(doctree.findall(nodes.section))
    for anchor, text in result_of(app).notes.get(docname, {}).items():
        own = [section for section in sections if anchor in section["ids"]]
        note = nodes.note(
            "", nodes.paragraph(text=text), classes=["site-only"]
        )
        for section in [*own, *sections][:1]:
            section.insert(1, note)


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _add_notes, priority=900)
