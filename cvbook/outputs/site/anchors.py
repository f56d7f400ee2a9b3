"""Gives headings and glossary terms addresses that last.

docutils drops Cyrillic from an id and counts instead (id1, id2…), so one new
heading would change the address of every later one. Here an id is the
author's label or, failing that, the words themselves in Latin letters.
"""

import itertools

from docutils import nodes
from sphinx.application import Sphinx

from cvbook.languages import Language
from cvbook.sphinxext.internals import move_glossary_terms, result_of
from cvbook.sphinxext.markup.definitions import glossary_entries


def _name_anchors(app: Sphinx, doctree: nodes.document) -> None:
    language = result_of(app).edition.language
    renamed = _name_sections(doctree, language)
    renamed |= _name_terms(doctree, language)
    for link in doctree.findall(nodes.reference):
        if link.get("refid") in renamed:
            link["refid"] = renamed[link["refid"]]
    move_glossary_terms(app.env, renamed)


def _name_sections(
    doctree: nodes.document, language: Language
) -> dict[str, str]:
    labels = {
        doctree.nameids[name]
        for name, is_explicit in doctree.nametypes.items()
        if is_explicit
    }
    renamed: dict[str, str] = {}
    for section in doctree.findall(nodes.section):
        own = [name for name in section["ids"] if name in labels]
        automatic = [name for name in section["ids"] if name not in labels]
        section["ids"] = own or [
            _claim(language.slug(section[0].astext()), section, doctree)
        ]
        renamed |= dict.fromkeys(automatic, section["ids"][0])
    return renamed


def _name_terms(doctree: nodes.document, language: Language) -> dict[str, str]:
    renamed: dict[str, str] = {}
    for term in glossary_entries(doctree):
        name = _claim(f"term-{language.slug(term.astext())}", term, doctree)
        renamed |= dict.fromkeys(term["ids"], name)
        term["ids"] = [name]
    return renamed


def _claim(wanted: str, node: nodes.Element, doctree: nodes.document) -> str:
    """`wanted`, or `wanted-2` and so on if another node has it."""
    numbered = (f"{wanted}-{count}" for count in itertools.count(2))
    return next(
        name
        for name in itertools.chain([wanted], numbered)
        if doctree.ids.setdefault(name, node) is node
    )


def setup(app: Sphinx) -> None:
    # Before headings get their numbers, which change as a chapter grows.
    app.connect("doctree-read", _name_anchors, priority=350)
