"""What the templates know of the book: its contents and its downloads."""

import json
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from cvbook.outputs.notebooks import assignment_address, notebook_address
from cvbook.outputs.slides import lectures, quizzed, slides_address
from cvbook.result import Result
from cvbook.sphinxext.internals import book_parts, result_of
from cvbook.sphinxext.markup.numbering import split_title


@dataclass(frozen=True)
class Entry:
    """A line of a list of contents."""

    target: str  # a page's docname, or a section's id
    number: str
    title: str
    children: list["Entry"]


def _entry(target: str, title: nodes.Node, children: list[Entry]) -> Entry:
    number, words = split_title(title)
    return Entry(target, number, "".join(w.astext() for w in words), children)


def _pages(env: BuildEnvironment, docnames: list[str]) -> list[Entry]:
    below = env.toctree_includes
    return [
        _entry(name, env.titles[name], _pages(env, below.get(name, [])))
        for name in docnames
    ]


def _sections(parent: nodes.Element) -> list[Entry]:
    return [
        _entry(node["ids"][0], node[0], _sections(node))
        for node in parent.children
        if isinstance(node, nodes.section)
    ]


def _other_editions(result: Result, pagename: str) -> Iterator[dict[str, Any]]:
    here = f"/{result.edition.folder}/{posixpath.dirname(pagename)}"
    ours = result.pages[pagename].anchors if pagename in result.pages else {}
    for edition, anchors in result.others:
        # Each knows its sections' addresses by those of the original.
        theirs = anchors.get(pagename, {})
        pairs = [(ours.get(a, a), theirs.get(a, a)) for a in ours | theirs]
        address = posixpath.relpath(f"/{edition.folder}/{pagename}.html", here)
        yield {
            "language": edition.language,
            "folder": edition.folder,
            "address": quote(address),
            "anchors": json.dumps({a: b for a, b in pairs if a != b}),
        }


def saved_name(result: Result, address: str) -> str:
    """Editions have the same file names, but are saved to one folder.

    Empty if it needs no other name. pip reads the wheel's.
    """
    file = PurePosixPath(address)
    if file.suffix == ".whl" or not (result.others or result.edition.folder):
        return ""
    return f"{file.stem}-{result.edition.language.code}{file.suffix}"


def _add_context(app: Sphinx, pagename: str, *rest: Any) -> None:
    _, context, doctree = rest
    context["parts"] = [
        {"caption": caption, "pages": _pages(app.env, docnames)}
        for caption, docnames in book_parts(app.env)
    ]
    context["has_figures"] = bool(app.env.images)
    context["has_slides"] = bool(lectures(app.env))
    context["has_quiz"] = bool(quizzed(app.env))
    context["others"] = list(_other_editions(result_of(app), pagename))
    context["saved_name"] = partial(saved_name, result_of(app))
    if doctree is not None:  # the search page has none
        page = _sections(doctree)
        context["sections"] = page[0].children if page else []
        context["notebook"] = notebook_address(result_of(app).pages[pagename])
        context["slides"] = slides_address(app.env, pagename)
        context["assignments"] = {
            each.title: assignment_address(each)
            for each in context["homework"]
            if pagename in each.docnames
        }


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_context)
