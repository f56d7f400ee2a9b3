"""Puts a term's definition on each link to it, to be read without leaving."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from cvbook.sphinxext.markup.definitions import (
    Lesson,
    glossary_entries,
    lessons,
)


class Definitions:
    def __init__(self) -> None:
        self.by_anchor: dict[str, str] = {}
        self.anchors: dict[str, str] = {}  # by the term, in lower case

    def note(self, app: Sphinx, doctree: nodes.document) -> None:
        noted = app.env.metadata[app.env.docname]["cvbook_terms"] = []
        for term in glossary_entries(doctree):
            definition = term.parent.children[-1]
            formulas = definition.findall(nodes.math)
            # A tooltip is plain text: it can show $K$, but no fraction.
            if all(formula.astext().isalnum() for formula in formulas):
                text = " ".join(definition.astext().split())
                noted.append((term["ids"][0], term.astext(), text))

    def gather(self, app: Sphinx, env: BuildEnvironment) -> None:
        """From every page, for some were read by an earlier build."""
        pages = (env.metadata[docname] for docname in sorted(env.metadata))
        noted = [each for p in pages for each in p.get("cvbook_terms", [])]
        self.by_anchor = {at: f"{term}: {text}" for at, term, text in noted}
        self.anchors = {term.lower(): at for at, term, _ in noted}

    def attach(self, app: Sphinx, doctree: nodes.document, _: str) -> None:
        if app.builder.format == "html":
            for link, anchor in self._links(doctree):
                link["reftitle"] = self.by_anchor[anchor]

    def add_lessons(self, app: Sphinx, pagename: str, *rest: Any) -> None:
        """For the card: where the page's terms are taught, seen from it."""
        _, context, doctree = rest
        links = self._links(doctree) if doctree is not None else []
        used = {anchor for _, anchor in links}
        context["lessons"] = [
            {
                "term": self.anchors[lesson.term],
                "address": _address(app, pagename, lesson),
                "place": lesson.place(app.env),
            }
            for lesson in lessons(app.env)
            if self.anchors.get(lesson.term) in used
        ]

    def _links(
        self, doctree: nodes.document
    ) -> Iterator[tuple[nodes.reference, str]]:
        for link in doctree.findall(nodes.reference):
            anchor = link.get("refuri", "").partition("#")[2]
            if link.get("internal") and anchor in self.by_anchor:
                yield link, anchor


def _address(app: Sphinx, pagename: str, lesson: Lesson) -> str:
    page = app.builder.get_relative_uri(pagename, lesson.docname)
    return f"{page}#{lesson.anchor}"


def setup(app: Sphinx) -> None:
    definitions = Definitions()
    app.connect("doctree-read", definitions.note)
    app.connect("env-updated", definitions.gather)
    app.connect("doctree-resolved", definitions.attach)
    app.connect("html-page-context", definitions.add_lessons)
