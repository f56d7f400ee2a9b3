"""Gives sections, figures, formulas and questions their chapter's number.

A chapter's number is the one in its title. Sphinx's own count starts at 1
and cannot step over an unnumbered page between two chapters.
"""

import re

from docutils import nodes
from sphinx.application import Sphinx

from cvbook.sphinxext.internals import (
    NUMBERED,
    replace_numbers,
    skip_numbering,
)


class heading_number(nodes.inline):
    """The first child of a numbered title; `number` is such as "3.1"."""


def split_title(title: nodes.Node) -> tuple[str, list[nodes.Node]]:
    """A title's number, if it has one, and its words."""
    first = title.children[0] if title.children else None
    if isinstance(first, heading_number):
        return first["number"], list(title.children[1:])
    return "", list(title.children)


def _number_page(app: Sphinx, doctree: nodes.document) -> None:
    page = doctree.next_node(nodes.section)
    if page is None:
        return
    for section in doctree.findall(nodes.section):
        _mark_typed_number(next(section.findall(nodes.title)))
    number, _ = split_title(page[0])
    chapter = (int(number),) if number.isdecimal() else ()
    if chapter:
        _number_sections(page, chapter)
    _number_questions(page, chapter)
    app.env.metadata[app.env.docname]["cvbook_numbers"] = {
        kind: _count(page, node_class, chapter)
        for node_class, kind in NUMBERED.items()
    }


def _mark_typed_number(title: nodes.title) -> None:
    text = title[0] if len(title) and isinstance(title[0], nodes.Text) else ""
    if typed := re.match(r"(\d+(?:\.\d+)*)\.\s+", text):
        number = heading_number(text=typed[0], number=typed[1])
        title[:1] = [number, nodes.Text(text[typed.end() :])]


def _number_sections(page: nodes.section, chapter: tuple[int, ...]) -> None:
    sections = [node for node in page if isinstance(node, nodes.section)]
    for index, section in enumerate(sections, start=1):
        number = _join(*chapter, index)
        mark = heading_number(
            "", f"{number}. ", number=number, classes=["sectnum"]
        )
        next(section.findall(nodes.title)).insert(0, mark)


def _number_questions(page: nodes.section, chapter: tuple[int, ...]) -> None:
    boxes = page.findall(nodes.admonition)
    questions = [box for box in boxes if "question" in box["classes"]]
    for index, question in enumerate(questions, start=1):
        question["number"] = _join(*chapter, index)
        title = next(question.findall(nodes.title))
        title += nodes.Text(f" {question['number']}")


def _count(
    page: nodes.section,
    node_class: type[nodes.Element],
    chapter: tuple[int, ...],
) -> dict[str, tuple[int, ...]]:
    ids = [
        node["ids"][0]
        for node in page.findall(node_class)
        if node["ids"] and _takes_a_number(node)
    ]
    return {name: (*chapter, index) for index, name in enumerate(ids, start=1)}


def _takes_a_number(node: nodes.Element) -> bool:
    if isinstance(node, nodes.math_block):
        return node.get("number") is not None
    return any(isinstance(part, nodes.caption | nodes.title) for part in node)


def _join(*numbers: int) -> str:
    return ".".join(map(str, numbers))


def setup(app: Sphinx) -> None:
    app.add_node(heading_number)
    # Before Sphinx copies the titles into the contents; after it has counted.
    app.connect("doctree-read", _number_page, priority=400)
    app.connect("env-get-updated", skip_numbering, priority=100)
    app.connect("env-get-updated", replace_numbers, priority=900)
