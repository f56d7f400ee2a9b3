"""The roles that tie a sentence to the run: `claim`, `count` and `given`."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

from cvbook.source.pages import Role
from cvbook.sphinxext.formulas import find_formulas
from cvbook.sphinxext.internals import page_of, result_of, warn
from cvbook.sphinxext.myst import code_cells, role_of

GIVEN_IN_MATH = re.compile(r"\\given\{((?:[^{}]|\{,\})+)\}")

Made = tuple[list[nodes.Node], list[nodes.system_message]]


class claim(nodes.Inline, nodes.Element):
    """`claims` are the names of assertions. Only the site shows it."""


class Claim(SphinxRole):
    def run(self) -> Made:
        return [claim(claims=self.text.replace(",", " ").split())], []


class Given(SphinxRole):
    """A number that is not computed. A reader sees no mark."""

    def run(self) -> Made:
        return [nodes.inline(self.rawtext, self.text, classes=["given"])], []


class Count(SphinxRole):
    """``{count}`key: noun, its other forms` ``: a number and its noun."""

    def run(self) -> Made:
        try:
            return [nodes.inline(self.rawtext, self._words())], []
        except ValueError as error:
            warn(self.get_location(), str(error))
            return [], []

    def _words(self) -> str:
        key, _, nouns = self.text.partition(":")
        if (page := page_of(self.env)).has_failed:
            return self.text  # the failure is the thing to report
        if (value := page.glued.get(key.strip())) is None:
            raise ValueError(f"this page glues no `{key}`.")
        edition = result_of(self.env.app).edition
        if page.place_of(self.lineno).file == page.name:  # not translated
            return edition.original.count(value, nouns)
        return edition.language.count(value, nouns)


def _unmark_formulas(app: Sphinx, doctree: nodes.document) -> None:
    for formula in find_formulas(doctree):
        if "\\given" in (text := formula.astext()):
            formula[:] = [nodes.Text(GIVEN_IN_MATH.sub(r"\1", text))]


def _drop_unseen(app: Sphinx, doctree: nodes.document, _: str) -> None:
    """Notebooks keep the cells that check, and the site keeps the marks."""
    unseen: list[nodes.Element] = []
    if app.builder.name != "html":
        unseen += doctree.findall(claim)
    if app.builder.name != "notebooks":
        empty = (cell for cell in code_cells(doctree) if not cell.children)
        unseen += (cell for cell in empty if role_of(cell) is Role.CLAIMS)
    for node in unseen:
        node.parent.remove(node)


def setup(app: Sphinx) -> None:
    app.add_node(claim)
    for role in (Claim, Count, Given):
        app.add_role(role.__name__.lower(), role())
    app.connect("doctree-read", _unmark_formulas, priority=300)
    app.connect("doctree-resolved", _drop_unseen, priority=100)
