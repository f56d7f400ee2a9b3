"""Admonitions, and what the site folds away."""

from docutils import nodes
from sphinx.locale import admonitionlabels

from cvbook.outputs.pdf.page import Page, label, typeset
from cvbook.outputs.pdf.syntax import call, join, string
from cvbook.sphinxext.markup.blocks import folded

LOOKS = ("guess", "rule", "question", "checklist")
ALARMS = {"attention", "caution", "danger", "error", "important", "warning"}
LONGEST_WHOLE_BOX = 800  # characters: about a quarter of a page


@typeset.register(nodes.Admonition | nodes.topic | nodes.sidebar)
def _admonition(node: nodes.Element, page: Page) -> str:
    kind = type(node).__name__
    body = list(node.children)
    if body and isinstance(body[0], nodes.title):
        title = page.render_all(body.pop(0).children)
    else:
        title = string(str(admonitionlabels.get(kind, "")))
    look = next((name for name in LOOKS if name in node["classes"]), None)
    is_alarm = ALARMS & {kind, *node["classes"]}
    return call(
        look or ("alarm" if is_alarm else "aside"),
        title,
        page.render_all(body),
        breakable=_is_long(node),
        origin=string(page.origin(node)) if look == "checklist" else None,
    )


def _is_long(box: nodes.Element) -> bool:
    shown = [
        part
        for part in box.children
        if not (isinstance(part, folded) and part["kind"] == "answer")
    ]
    text = "\n".join(part.astext() for part in shown)
    return len(text) > LONGEST_WHOLE_BOX or text.count("\n") > 15


@typeset.register
def _folded(node: folded, page: Page) -> str:
    rubric, *blocks = node.children
    if node["kind"] == "solution":
        return _send_solution(node, page.render_blocks(blocks), page)
    title, body = page.render_all(rubric.children), page.render_all(blocks)
    if node["kind"] == "answer":
        return _send_answer(node, title, body, page)
    return call("hint", title, body, breakable=_is_long(node))


def _send_answer(node: folded, title: str, body: str, page: Page) -> str:
    here = string(label(page.docname, f":question-{len(page.answers)}"))
    there = string(label(page.docname, f":answer-{len(page.answers)}"))
    words = page.book.edition.language.words
    if number := node.parent.get("number"):
        name = string(f"{words.question} {number}")
    elif "guess" in node.parent["classes"]:
        name = string(words.guess)
    else:
        name = title
    answer = call("answer", name, there, here, body)
    page.answers.append(join([page.slot(), answer]))
    return call("pointer", title, here, there)


def _send_solution(node: folded, body: str, page: Page) -> str:
    task = label(page.docname, nodes.make_id(node["task"]))
    section = page.book.targets.get(task)
    if not isinstance(section, nodes.section):
        problem = f"{node['task']} must be the label of a heading."
        return page.refuse(node, problem)
    here = string(label(page.docname, f":task-{len(page.solutions)}"))
    there = string(label(page.docname, f":solution-{len(page.solutions)}"))
    title = string(section[0].astext())
    heading = call("solution", title, there, string(task))
    page.solutions.append(join([heading, body]))
    return call("pointer", string(node[0].astext()), here, there)
