"""A claim's mark, and the card that it opens: the check and its values."""

import re
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.writers.html5 import HTML5Translator

from cvbook.source.assertions import find_assertions, reword
from cvbook.source.pages import Cell, Check, Role
from cvbook.sphinxext.internals import result_of, words_of
from cvbook.sphinxext.markup.roles import claim


def _card_id(names: list[str]) -> str:
    return "claim-" + "--".join(names)


def _hold_to_last_word(app: Sphinx, doctree: nodes.document, _: str) -> None:
    """A browser would start a line with the mark."""
    for mark in list(doctree.findall(claim)):
        parent, index = mark.parent, mark.parent.index(mark)
        if isinstance(before := mark.previous_sibling(), nodes.Text):
            *words, last = re.split(r"(?<= )|(?<=\n)", before.rstrip())
            group = nodes.inline("", last, mark, classes=["claimed"])
            parent[index - 1 : index + 1] = [nodes.Text("".join(words)), group]


def _write_mark(writer: HTML5Translator, node: claim) -> None:
    label = words_of(writer.builder.env).claim
    writer.body.append(
        '<button type="button" class="claim site-only" '
        f'popovertarget="{_card_id(node["claims"])}" '
        f'aria-label="{label}" title="{label}"></button>'
    )
    raise nodes.SkipNode


def _add_cards(app: Sphinx, pagename: str, *rest: Any) -> None:
    _, context, doctree = rest
    marks = list(doctree.findall(claim)) if doctree is not None else []
    if not marks or (page := result_of(app).pages[pagename]).has_failed:
        return
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    highlight = app.builder.highlighter.highlight_block
    checks = list(page.checks())
    context["claims"] = {}
    for names in (mark["claims"] for mark in marks):
        own = [check for check in checks if check.assertion.claim in names]
        context["claims"][_card_id(names)] = {
            "code": highlight(_code(own), "python"),
            "operands": {
                code: values if len(set(values)) > 1 else values[:1]
                for check in own
                for code, values in (check.operands or {}).items()
            },
        }


def _code(checks: list[Check]) -> str:
    by_cell = groupby(checks, lambda check: check.cell)
    return "\n".join(_cell_code(cell, list(own)) for cell, own in by_cell)


def _cell_code(cell: Cell, checks: list[Check]) -> str:
    """The assertions; from an unseen cell, also the lines before them."""
    if cell.role is not Role.CLAIMS:
        return "\n".join(f"assert {check.assertion.test}" for check in checks)
    wanted = {check.assertion.node for check in checks}
    lines = cell.source.split("\n")
    kept: list[str] = []
    leading: list[str] = []
    start = 0
    for statement in cell.tree.body:
        own = lines[start : statement.end_lineno]
        start += len(own)
        asserted = {each.node for each in find_assertions(statement)}
        if asserted & wanted:
            kept, leading = [*kept, *leading, *own], []
        elif not asserted:
            leading += own
    return reword("\n".join(filter(str.strip, kept)), lambda _: "")


def setup(app: Sphinx) -> None:
    app.add_node(claim, override=True, html=(_write_mark, None))
    app.add_css_file("claims.css")
    app.connect("doctree-resolved", _hold_to_last_word)
    app.connect("html-page-context", _add_cards)
