"""Refuses the mistakes that MyST would publish without a warning."""

import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from cvbook.files import find_conflicts
from cvbook.source.typed import TypedResults
from cvbook.sphinxext.formulas import find_formulas
from cvbook.sphinxext.internals import PendingGlueReference, result_of, warn
from cvbook.sphinxext.markup import around, is_inside
from cvbook.sphinxext.myst import TABLE_CLASS

ROLE = re.compile(r"\{[\w:-]+\}`")
# What is left in the text of a role, a substitution or a fence that MyST
# did not recognise.
MARKUP = re.compile(
    r"\{\{ *\w+ *\}\}|\{[a-z][a-z:-]+\}|\{?\bglue: ?\w*\}?|^:::", re.MULTILINE
)
FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]")
VERBATIM = nodes.literal | nodes.math | nodes.FixedTextElement
GLUED = {"pasted-text", "text_plain"}
TEXT_FILES = {"", ".log", ".md", ".out", ".text", ".txt"}
REPR = re.compile(r"\bnp\.\w+\(|^array\(")


def _refuse_raw_roles(app: Sphinx, doctree: nodes.document) -> None:
    """In a formula or an alt text a role is published as it was typed."""
    texts = [(node, node.astext()) for node in find_formulas(doctree)]
    texts += [(n, n.get("alt", "")) for n in doctree.findall(nodes.image)]
    for node, text in texts:
        if role := ROLE.search(text):
            problem = "does not work in a formula or an alt text. Move it out."
            warn(node, f"{role[0].rstrip('`')} {problem}")


def _refuse_raw_markup(app: Sphinx, doctree: nodes.document) -> None:
    for text in doctree.findall(nodes.Text):
        if (markup := MARKUP.search(text)) and not _is_verbatim(text):
            warn(
                text.parent,
                f"{markup[0]} would be published as it was typed. A role is "
                "written {name}`text`, with no spaces.",
            )
        if (mark := FOOTNOTE.search(text)) and not _is_verbatim(text):
            problem = f"the footnote {mark[0]} is not defined on this page."
            warn(text.parent, problem)


def _is_verbatim(text: nodes.Node) -> bool:
    groups = around(text, nodes.tgroup)
    is_data = any(TABLE_CLASS in group.parent["classes"] for group in groups)
    return is_data or is_inside(text, VERBATIM)


def _refuse_reprs(app: Sphinx, doctree: nodes.document, _: str) -> None:
    for node in doctree.findall(nodes.inline):
        if GLUED.isdisjoint(node["classes"]):
            continue
        text = node.astext()
        # {glue} and {glue:any} show a string with its quotes.
        is_quoted = (
            "text_plain" in node["classes"] and node.rawsource[:1] == "'"
        )
        if is_quoted or not text.strip() or REPR.search(text):
            warn(
                node,
                f"the glued value reads {text!r}. Glue a formatted string, "
                "and show it with {glue:text}.",
            )


def _refuse_included_results(app: Sphinx, doctree: nodes.document) -> None:
    """A listing of a text file is typed, as prose is. Code and data pass."""
    typed = TypedResults(result_of(app).edition.language)
    for listing in doctree.findall(nodes.literal_block):
        path, text = Path(listing.get("source", "")), listing.astext()
        if not path.name:
            continue
        for conflict in find_conflicts(text, path.name):
            warn(listing, str(conflict))
        if path.suffix in TEXT_FILES and (results := typed.in_text(text)):
            problem = f'"{results[0]}" in {path.name} is a typed result.'
            warn(listing, f"{problem} Print it from a code cell.")


def _clear_headings(app: Sphinx, doctree: nodes.document) -> None:
    """The lint has refused these, and they would stop Sphinx's contents."""
    for node in list(doctree.findall(PendingGlueReference)):
        title = node.parent
        if isinstance(title, nodes.title) and isinstance(
            title.parent, nodes.section
        ):
            title.remove(node)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _clear_headings, priority=100)
    app.connect("doctree-read", _refuse_raw_roles)
    app.connect("doctree-read", _refuse_raw_markup)
    app.connect("doctree-read", _refuse_included_results)
    app.connect("doctree-resolved", _refuse_reprs)
