"""The site's search, in place of Sphinx's, which knows no Ukrainian.

The build only cuts the pages into sections. All that concerns words is in
scripts, so a page and a query cannot be read differently.
"""

import json
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from cvbook.files import write_whole
from cvbook.outputs.site.search.sections import Section, split_page
from cvbook.problems import Problem, notice
from cvbook.search_file import Entry, read_search_file
from cvbook.sphinxext.internals import result_of, switch_off_search, words_of
from cvbook.sphinxext.markup.definitions import lessons

STRAY = (
    "the book has no {}. If its heading was reworded, give the new address "
    "here (the nearest is {}). If it was removed, delete this entry."
)


def _kept(app: Sphinx, docname: str) -> Path:
    """A page's sections, for the builds that do not write it again."""
    return Path(app.doctreedir, f"{docname}.search")


def _add_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    sections = split_page(doctree, app.builder.get_target_uri(docname))
    write_whole(_kept(app, docname), json.dumps(sections))


def _name_lessons(app: Sphinx, pages: dict[str, list[Section]]) -> None:
    """A section that teaches a term is found by all the term's names."""
    terms = (s for page in pages.values() for s in page if s["kind"] == "term")
    names = {term["title"].lower(): term["names"] for term in terms}
    for lesson in lessons(app.env):
        if page := pages.get(lesson.docname):
            by_anchor = {s["url"].partition("#")[2]: s for s in page}
            section = by_anchor.get(lesson.anchor, page[0])
            section["names"] += names.get(lesson.term, [])


def _add_worries(
    sections: list[Section], entries: list[Entry]
) -> Iterator[Problem]:
    """Also tells of each entry that leads nowhere, which fails no build."""
    by_address = {section["url"]: section for section in sections}
    for address, worries, place in entries:
        if address in by_address:
            by_address[address]["worries"] += worries
        else:
            near = get_close_matches(address, by_address, n=1, cutoff=0)
            yield notice(place, STRAY.format(address, *near))


def _write_script(app: Sphinx, file: str, name: str, value: object) -> None:
    """A page opened from file:// may not fetch JSON."""
    data = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    path = Path(app.outdir, "_static/search", file)
    write_whole(path, f"const {name} = {data};\n")


def _publish(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    result = result_of(app)
    pages = {n: json.loads(_kept(app, n).read_bytes()) for n in result.pages}
    _name_lessons(app, pages)
    sections = [section for page in pages.values() for section in page]
    synonyms, entries = read_search_file(result.book, result.edition)
    strays = list(_add_worries(sections, entries))
    if not any(page.has_failed for page in result.pages.values()):
        result.notices.extend(strays)
    _write_script(app, "index.js", "SECTIONS", sections)
    _write_script(app, "synonyms.js", "SYNONYMS", synonyms)
    yield "search", {"title": words_of(app.env).search}, "search.html"


def _replace_sphinx_search(app: Sphinx) -> None:
    if switch_off_search(app):
        # All that an ordinary page loads of the search.
        app.add_js_file("found.js", loading_method="defer")
        app.add_css_file("found.css")
        app.connect("doctree-resolved", _add_page)
        app.connect("html-collect-pages", _publish)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _replace_sphinx_search)
