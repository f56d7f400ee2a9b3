"""Puts a term's definition on each link to it, and indexes the glossary."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from cvbook.sphinxext.internals import gathered, result_of
from cvbook.sphinxext.markup.definitions import (
    foreign_names,
    glossary_entries,
    lessons,
)

FEWEST_LETTERS = 5  # a shorter glossary is seen at a glance


def _note_terms(app: Sphinx, doctree: nodes.document) -> None:
    noted = app.env.metadata[app.env.docname]["cvbook_terms"] = []
    for term in glossary_entries(doctree):
        definition = term.parent.children[-1]
        names = ", ".join(foreign_names(term))
        term["data"] = {"names": names}
        # A tooltip is plain text: it can show $K$, but no fraction.
        if all(f.astext().isalnum() for f in definition.findall(nodes.math)):
            text = " ".join(definition.astext().split())
            text = text.removeprefix(names).lstrip(".,:;—– ")
            noted.append((term["ids"][0], term.astext(), names, text))


def _links(app: Sphinx, doctree: nodes.document) -> Iterator[tuple[Any, ...]]:
    """Each link with its term's anchor, name, other names and definition."""
    terms = {each[0]: each for each in gathered(app.env, "cvbook_terms")}
    for link in doctree.findall(nodes.reference):
        anchor = link.get("refuri", "").partition("#")[2]
        if link.get("internal") and anchor in terms:
            yield link, *terms[anchor]


def _attach(app: Sphinx, doctree: nodes.document, _: str) -> None:
    if app.builder.format == "html":
        for link, _, term, names, definition in _links(app, doctree):
            link["reftitle"] = f"{term}: {definition}"
            link["data"] = {"names": names}
        for glossary in doctree.findall(addnodes.glossary):
            _add_letters(app, glossary)


def _add_letters(app: Sphinx, glossary: addnodes.glossary) -> None:
    language = result_of(app).edition.language
    firsts: dict[str, str] = {}
    for term in glossary_entries(glossary):
        firsts.setdefault(term.astext()[0].upper(), term["ids"][0])
    if len(firsts) >= FEWEST_LETTERS:
        letters = {k: firsts[k] for k in sorted(firsts, key=language.sort_key)}
        context = {"letters": letters, "language": language}
        html = app.builder.templates.render("letters.html", context)
        glossary.insert(0, nodes.raw("", html, format="html"))


def _add_lessons(app: Sphinx, pagename: str, *rest: Any) -> None:
    """For the card: where the page's terms are taught, seen from it."""
    _, context, doctree = rest
    links = _links(app, doctree) if doctree is not None else []
    anchors = {term.lower(): anchor for _, anchor, term, *_ in links}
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
