"""Puts the pages in order, adds the title, the parts and the back matter."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.builders.dummy import DummyBuilder

from cvbook.kernel.formats import ON_PAPER
from cvbook.outputs.pdf import boxes, code, figures, links, lists, text  # noqa: F401
from cvbook.outputs.pdf.compiler import write_project
from cvbook.outputs.pdf.imprint import title_pages
from cvbook.outputs.pdf.index import Index
from cvbook.outputs.pdf.page import Page, Shared, label, slot
from cvbook.outputs.pdf.syntax import NOTHING, call, join, string, with_origin
from cvbook.source.names import imports
from cvbook.sphinxext.internals import book_parts, result_of


class TypstBuilder(DummyBuilder):
    name = "typst"
    format = "typst"
    epilog = "The Typst project is in %(outdir)s."

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return links.INTERNAL + docname

    def get_relative_uri(
        self, from_: str, to: str, typ: str | None = None
    ) -> str:
        return self.get_target_uri(to)

    def write(self, *_: Any, **__: Any) -> None:
        folder = Path(self.outdir)
        parts = [
            (caption, self._with_subpages(docnames))
            for caption, docnames in book_parts(self.env)
        ]
        order = [self.config.root_doc]
        order += [name for _, names in parts for name in names]
        book = self._read(list(filter(self._is_printed, order)), folder)
        source = "\n".join(self._source(book, parts))
        write_project(folder, source, book.edition.language)

    def _is_printed(self, docname: str) -> bool:
        said = self.env.metadata[docname].get("site_only")
        return str(said).lower() != "true"

    def _with_subpages(self, docnames: list[str]) -> list[str]:
        below = self.env.toctree_includes
        return [
            name
            for docname in docnames
            for name in (docname, *self._with_subpages(below.get(docname, [])))
        ]

    def _read(self, docnames: list[str], folder: Path) -> Shared:
        trees = {}
        targets: dict[str, nodes.Element] = {}
        for docname in docnames:
            tree = trees[docname] = self.env.get_doctree(docname)
            self.env.apply_post_transforms(tree, docname)
            if tree.next_node(nodes.section):
                targets[label(docname)] = tree
            for node in tree.findall(nodes.Element):
                targets |= {label(docname, name): node for name in node["ids"]}
        return Shared(
            self.env,
            result_of(self.app).edition,
            folder,
            trees,
            targets,
            self._drawings_for_paper(),
        )

    def _drawings_for_paper(self) -> dict[str, str]:
        return {
            svg.strip(): output["metadata"][ON_PAPER]
            for page in result_of(self.app).pages.values()
            for cell in page.cells
            for output in cell.outputs
            if ON_PAPER in output.get("metadata", {})
            for mime, svg in output["data"].items()
            if mime.endswith("image/svg+xml")  # glue has a prefix
        }

    def _imported(self) -> set[str]:
        """Dotted names, of modules and of what is taken from them."""
        pages = result_of(self.app).pages.values()
        cells = (cell for page in pages for cell in page.cells)
        return {name for cell in cells for name in imports(cell.source)}

    def _source(
        self, book: Shared, parts: list[tuple[str, list[str]]]
    ) -> Iterator[str]:
        pages = []
        imported = self._imported()
        names = {
            name.rpartition(".")[2]
            for name in imported
            if "." in name and not _is_package_of(name, imported)
        }
        index = list(Index(book, names).typeset())

        def typeset(docname: str, level: int) -> str:
            pages.append(page := Page(book, docname, level))
            tree = book.trees[docname]
            whole = with_origin(page.render(tree), page.origin(tree))
            return join([whole, _link_scaffolds(page), page.slot("end")])

        body = [title_pages(book.edition, imported)]
        if self.config.root_doc in book.trees:
            body.append(call("front-page", typeset(self.config.root_doc, 1)))
        body.append("contents()")
        numbers = itertools.count(1)
        for caption, docnames in parts:
            if caption:
                body.append(call("part", str(next(numbers)), string(caption)))
            printed = filter(self._is_printed, docnames)
            body += [typeset(name, 2 if caption else 1) for name in printed]

        yield 'import "book.typ": *'
        yield "show: " + call(
            "book.with",
            title=string(book.edition.title),
            subtitle=string(book.edition.subtitle),
            author=string(book.edition.author),
            lang=string(self.config.language),
        )
        inserts = ", ".join(f"{k}: {v}" for k, v in book.inserts.items())
        yield f"let slot = slot.with(inserts: ({inserts or ':'}))"
        yield from body
        yield from self._back_matter(book, pages)
        if index:
            yield call("book-index", *index)

    def _back_matter(self, book: Shared, pages: list[Page]) -> Iterator[str]:
        words = book.edition.language.words
        if any(page.answers for page in pages):
            yield call("chapter", string(words.answers))
            for page in pages:
                yield from self._under_title(page, page.answers)
            yield slot("answers", "end")
        if solutions := [one for page in pages for one in page.solutions]:
            yield call("chapter", string(words.solutions))
            yield from solutions
            yield slot("solutions", "end")
        if any(page.scaffolds for page in pages):
            yield call("chapter", string(words.scaffold))
            yield call("par", string(words.about_scaffold))
            for page in pages:
                yield from self._under_title(page, page.scaffolds)
            yield slot("scaffolds", "end")

    def _under_title(self, page: Page, parts: list[str]) -> list[str]:
        title = self.env.titles[page.docname].astext()
        return [call("answers-to", string(title)), *parts] if parts else []


def _link_scaffolds(page: Page) -> str:
    """One line at the page's end, where it interrupts no reading."""
    if not page.scaffolds:
        return NOTHING
    here = string(label(page.docname, ":uses"))
    there = string(label(page.docname, ":scaffolds"))
    page.scaffolds[0] = join([call("anchor", there), page.scaffolds[0]])
    title = string(page.book.edition.language.words.scaffold)
    return call("pointer", title, here, there)


def _is_package_of(name: str, imported: set[str]) -> bool:
    """`from sklearn import pipeline` does not make "pipeline" a name."""
    return any(other.startswith(f"{name}.") for other in imported)
