"""Puts a term's definition on each link to it, to be read without leaving."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from cvbook.sphinxext.internals import gathered
from cvbook.sphinxext.markup.definitions import glossary_entries, lessons


def _note_terms(app: Sphinx, doctree: nodes.document) -> None:
    noted = app.env.metadata[app.env.docname]["cvbook_terms"] = []
    for term in glossary_entries(doctree):
        definition = term.parent.children[-1]
        # A tooltip is plain text: it can show $K$, but no fraction.
        if all(f.astext().isalnum() for f in definition.findall(nodes.math)):
            text = " ".join(definition.astext().split())
            noted.append((term["ids"][0], term.astext(), text))


def _links(app: Sphinx, doctree: nodes.document) -> Iterator[tuple[Any, ...]]:
    """Each link with its term's anchor, the term and its definition."""
    terms = {each[0]: each for each in gathered(app.env, "cvbook_terms")}
    for link in doctree.findall(nodes.reference):
        anchor = link.get("refuri", "").partition("#")[2]
        if link.get("internal") and anchor in terms:
            yield link, *terms[anchor]


def _attach(app: Sphinx, doctree: nodes.document, _: str) -> None:
    if app.builder.format == "html":
        for link, _, term, definition in _links(app, doctree):
            link["reftitle"] = f"{term}: {definition}"


def _add_lessons(app: Sphinx, pagename: str, *rest: Any) -> None:
    """For the card: where the page's terms are taught, seen from it."""
    _, context, doctree = rest
    links = _links(app, doctree) if doctree is not None else []
    anchors = {term.lower(): anchor for _, anchor, term, _ in links}
    context["lessons"] = [
        {
            "term": anchors[lesson.term],
            "address": f"{page}#{lesson.anchor}",
            "place": lesson.place(app.env),
        }
        for lesson in lessons(app.env)
        if lesson.term in anchors
        for page in [app.builder.get_relative_uri(pagename, lesson.docname)]
    ]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _note_terms)
    app.connect("doctree-resolved", _attach)
    app.connect("html-page-context", _add_lessons)
