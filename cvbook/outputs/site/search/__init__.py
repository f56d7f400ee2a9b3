"""The site's search, in place of Sphinx's, which knows no Ukrainian.

The build only cuts the pages into sections. All that concerns words is in
scripts, so a page and a query cannot be read differently.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from cvbook.files import write_whole
from cvbook.outputs.site.search.sections import Section, split_page
from cvbook.sphinxext.internals import switch_off_search, words_of
from cvbook.sphinxext.markup.definitions import lessons

INDEX = "_static/search/index.js"


class Index:
    def __init__(self) -> None:
        self.pages: dict[str, list[Section]] = {}

    def add(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        url = app.builder.get_target_uri(docname)
        self.pages[docname] = split_page(doctree, url)

    def _name_lessons(self, app: Sphinx, sections: list[Section]) -> None:
        """A section that teaches a term is found by all the term's names."""
        names = {
            section["title"].lower(): section["names"]
            for section in sections
            if section["kind"] == "term"
        }
        for lesson in lessons(app.env):
            if page := self.pages.get(lesson.docname):
                by_anchor = {s["url"].partition("#")[2]: s for s in page}
                section = by_anchor.get(lesson.anchor, page[0])
                section["names"] += names.get(lesson.term, [])

    def publish(
        self, app: Sphinx
    ) -> Iterator[tuple[str, dict[str, Any], str]]:
        sections = [s for name in sorted(self.pages) for s in self.pages[name]]
        self._name_lessons(app, sections)
        data = json.dumps(sections, ensure_ascii=False, separators=(",", ":"))
        # A script, because a page opened from file:// may not fetch JSON.
        write_whole(Path(app.outdir, INDEX), f"const SECTIONS = {data};\n")
        yield "search", {"title": words_of(app.env).search}, "search.html"


def _replace_sphinx_search(app: Sphinx) -> None:
    if switch_off_search(app):
        # All that an ordinary page loads of the search.
        app.add_js_file("found.js", loading_method="defer")
        app.add_css_file("found.css")
        index = Index()
        app.connect("doctree-resolved", index.add)
        app.connect("html-collect-pages", index.publish)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _replace_sphinx_search)
