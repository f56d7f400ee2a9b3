"""A claim's mark, and the card that it opens: the sentence and its check."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.writers.html5 import HTML5Translator

from cvbook.outputs.site.claims.code import code_of, comment_on
from cvbook.outputs.site.claims.values import count_said, with_values
from cvbook.source.pages import Check
from cvbook.source.sentences import MARK, STAND_IN, sentence_cuts
from cvbook.sphinxext.internals import result_of, words_of
from cvbook.sphinxext.markup.roles import claim
from cvbook.sphinxext.myst import code_cells, number_of_cell

LEFT_OUT = claim | nodes.footnote_reference


def _quote(mark: claim, checks: list[Check]) -> nodes.paragraph:
    """Its sentence, and unmarked ones before it that the checks are about.

    Those give their numbers; and several checks seldom fit one sentence.
    """
    before = _before(mark)
    text = "".join(map(_outline, before))
    starts = [0, *sentence_cuts(text)]
    marked = text.rfind(MARK, 0, starts[-1])
    quotes = [_copy(before, at) for at in reversed(starts) if at > marked]
    if len(checks) > 1 and not count_said(checks, quotes[0].astext()):
        quotes = quotes[1:] or quotes
    return max(quotes, key=lambda quote: count_said(checks, quote.astext()))


def _before(node: nodes.Element) -> list[nodes.Node]:
    """In its paragraph, or in its table's row."""
    parent = node.parent
    words = parent.children[: parent.index(node)]
    if isinstance(parent, nodes.emphasis | nodes.strong | nodes.inline):
        return _before(parent) + words
    if isinstance(entry := parent.parent, nodes.entry):
        row = entry.parent.children[: entry.parent.index(entry)]
        return [*(nodes.Text(f"{c.astext()} — ") for c in row), *words]
    return words


def _outline(node: nodes.Node) -> str:
    """A link's first letter tells whether it begins a sentence."""
    if isinstance(node, nodes.reference):
        return node.astext()[:1]
    if isinstance(node, nodes.Text):
        return node.astext()
    return MARK if isinstance(node, claim) else STAND_IN


def _copy(words: list[nodes.Node], start: int) -> nodes.paragraph:
    """From that place of their outline on, and with nothing to press."""
    copy = nodes.paragraph()
    for node in words:
        if isinstance(node, nodes.Text):
            copy += nodes.Text(node.astext()[max(start, 0) :])
        elif start <= 0:
            copy += node.deepcopy()
        start -= len(_outline(node))
    for element in list(copy.findall(nodes.Element)):
        element["ids"] = []
        if isinstance(element, LEFT_OUT):
            element.parent.remove(element)
        elif isinstance(element, nodes.reference):
            element.replace_self(nodes.inline("", "", *element.children))
    return copy


def _prepare(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if not (marks := list(doctree.findall(claim))):
        return
    page = result_of(app).pages[docname]
    checks = [] if page.has_failed else list(page.checks())
    cells = {page.cells[number_of_cell(n)]: n for n in code_cells(doctree)}
    cards = []
    for mark in marks:
        own = [c for c in checks if c.assertion.claim in mark["claims"]]
        code, elsewhere = code_of(page, own)
        links = {
            n: _anchor(cells[c]) for n, c in elsewhere.items() if c in cells
        }
        cards.append((_quote(mark, own), own, code, links))
    # Only now: a quote copies the marks before it, with all that they hold.
    for number, (mark, card) in enumerate(zip(marks, cards, strict=True), 1):
        mark["card"], mark["about"] = f"claim-card-{number}", card
        _hold_to_last_word(mark)


def _anchor(cell: nodes.container) -> str:
    cell["ids"] = cell["ids"] or [f"code-cell-{number_of_cell(cell)}"]
    return cell["ids"][0]


def _hold_to_last_word(mark: claim) -> None:
    """A browser would start a line with the mark."""
    parent, index = mark.parent, mark.parent.index(mark)
    if isinstance(before := mark.previous_sibling(), nodes.Text):
        *words, last = re.split(r"(?<= )|(?<=\n)", before.rstrip())
        group = nodes.inline("", last, mark, classes=["claimed"])
        parent[index - 1 : index + 1] = [nodes.Text("".join(words)), group]


def _write_mark(writer: HTML5Translator, node: claim) -> None:
    label = words_of(writer.builder.env).claim
    writer.body.append(
        '<button type="button" class="claim site-only" '
        f'popovertarget="{node["card"]}" '
        f'aria-label="{label}" title="{label}"></button>'
    )
    raise nodes.SkipNode


def _card(app: Sphinx, pagename: str, mark: claim) -> dict[str, Any]:
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    sentence, checks, code, links = mark["about"]
    page = result_of(app).pages[pagename]
    language, said = result_of(app).edition.language, sentence.astext()
    return {
        "id": mark["card"],
        "sentence": app.builder.render_partial(sentence)["fragment"],
        "conditions": [
            {
                "words": comment_on(page, check, language),
                "test": check.assertion.test,
                "rows": with_values(check, said, language),
            }
            for check in checks
        ],
        "code": app.builder.highlighter.highlight_block(code, "python"),
        "links": links,
    }


def _add_cards(app: Sphinx, pagename: str, *rest: Any) -> None:
    _, context, doctree = rest
    marks = doctree.findall(claim) if doctree is not None else []
    context["claims"] = [_card(app, pagename, mark) for mark in marks]


def setup(app: Sphinx) -> None:
    app.add_node(claim, override=True, html=(_write_mark, None))
    app.add_css_file("claims.css")
    app.add_js_file("claims.js", loading_method="defer")
    # Before formulas are tied to the text beside them.
    app.connect("doctree-resolved", _prepare, priority=400)
    app.connect("html-page-context", _add_cards)
