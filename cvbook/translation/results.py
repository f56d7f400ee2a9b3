"""Turns the original's result into one for each edition that is built."""

from dataclasses import replace

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.errors import Problems
from cvbook.result import Result, Twin
from cvbook.run.versions import Version
from cvbook.source.pages import Page
from cvbook.translation.pages import translate_page
from cvbook.translation.runs import join_run


class TranslatedBook:
    def __init__(
        self,
        book: Book,
        edition: Edition,
        pages: list[Page],
        problems: Problems,
    ) -> None:
        self.book, self.edition = book, edition
        self.pages = {
            page.docname: translate_page(book, edition, page, problems)
            for page in pages
        }

    def result(self, original: Result, problems: Problems) -> Result:
        pages = {
            name: join_run(self.edition, page, self.pages[name], problems)
            for name, page in original.pages.items()
        }
        lags = any(page.shows_original for page in self.pages.values())
        notices = [n for page in self.pages.values() for n in page.notices]
        return Result(
            self.book,
            replace(self.edition, lags=lags),
            pages,
            [*self.edition.notices, *notices, *self._strays()],
            anchors={name: page.anchors for name, page in self.pages.items()},
        )

    def _strays(self) -> list[str]:
        folder = self.book.root / self.edition.file_of("", "")
        names = sorted(p.relative_to(folder) for p in folder.rglob("[!.]*.md"))
        return [
            f"{self.edition.file_of(name.as_posix(), '')}: the book has no "
            "such page, so it is left out. Move or delete it."
            for name in names
            if not any(
                (self.book.root / name).with_suffix(suffix).is_file()
                for suffix in (".md", ".ipynb")
            )
        ]


def translate_book(
    book: Book, editions: list[Edition], pages: list[Page], problems: Problems
) -> list[TranslatedBook]:
    wanted = (edition for edition in editions if edition.folder)
    return [TranslatedBook(book, each, pages, problems) for each in wanted]


def versions_of(books: list[TranslatedBook]) -> list[Version]:
    return [
        Version(edition.language, edition.original, edition.package, each.page)
        for book in books
        for edition in [book.edition]
        for each in book.pages.values()
    ]


def link_twins(results: list[Result]) -> list[Result]:
    return [
        replace(own, twins=[_twin(own, o) for o in results if o is not own])
        for own in results
    ]


def _twin(own: Result, other: Result) -> Twin:
    """Each knows its sections' addresses by those of the original."""
    anchors = {}
    for name in own.pages:
        ours, theirs = own.anchors.get(name, {}), other.anchors.get(name, {})
        pairs = [(ours.get(a, a), theirs.get(a, a)) for a in ours | theirs]
        anchors[name] = {a: b for a, b in pairs if a != b}
    return Twin(other.edition.language, other.edition.folder, anchors)
