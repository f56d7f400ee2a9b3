"""An edition's folder: reads what a translator wrote, drafts what is new."""

from collections.abc import Iterator
from dataclasses import replace

from cvbook.book import Book
from cvbook.contents import SETTINGS, SUFFIXES
from cvbook.edition import Edition, setting_phrases
from cvbook.files import write_whole
from cvbook.memory import remembered
from cvbook.problems import BookError, Place, Problem, Problems, notice
from cvbook.source.catalogue import read_words, update_words
from cvbook.source.pages import Page
from cvbook.source.parsing import parse_page, read_source
from cvbook.translation.cells import cell_phrases
from cvbook.translation.pages import translate_page
from cvbook.translation.pairs import pair_sections
from cvbook.translation.sections import split_sections


def translate_book(
    book: Book, edition: Edition, pages: list[Page], problems: Problems
) -> list[Page]:
    """Where a translation cannot be read, the original stands in for it."""
    problems += [*edition.notices, *_strays(book, edition)]
    translated = []
    for page in pages:
        catalogue = edition.file_of(page.docname, ".po")
        own = replace(page, is_stale=True)
        with problems.collected():
            words = read_words(book.root / catalogue, catalogue)
            text = _text(book, edition, page)
            if page.can_run:
                own, found = _translate(page, text, words, edition)
                problems += found
        translated.append(own)
    return translated


def _text(book: Book, edition: Edition, page: Page) -> str:
    name = edition.file_of(page.docname, ".md")
    return read_source(book, name) if (book.root / name).exists() else ""


def _parse(text: str, edition: Edition, page: Page) -> Page:
    prose = parse_page(edition.file_of(page.docname, ".md"), text)
    if prose.cells:
        text = "code stands only in the original. Mark its place with {cell}."
        raise BookError(text, prose.cells[0].place)
    return prose


@remembered
def _translate(
    page: Page, text: str, words: dict[str, str], edition: Edition
) -> tuple[Page, list[Problem]]:
    """`page` is as it was parsed, and so is known by its digest."""
    prose = _parse(text, edition, page)
    own, found = translate_page(page, prose, words, edition)
    absent = (
        f"{page.name} is not translated, and is shown as it is. "
        f"`cvbook translate {edition.folder} {page.name}` writes a draft."
    )
    return own, found if prose.blocks else [notice(Place(prose.name), absent)]


def _strays(book: Book, edition: Edition) -> Iterator[Problem]:
    folder = book.root / edition.file_of("", "")
    for path in sorted(folder.rglob("[!.]*.md")):
        original = book.root / path.relative_to(folder)
        if not any(original.with_suffix(end).is_file() for end in SUFFIXES):
            place = Place(path.relative_to(book.root).as_posix())
            text = "the book has no such page, so it is left out."
            yield notice(place, f"{text} Move or delete it.")


def draft_settings(book: Book, edition: Edition) -> None:
    name = edition.file_of(SETTINGS, ".po")
    phrases = setting_phrases(book, edition.original)
    update_words(book.root / name, name, phrases, even_if_empty=True)


def draft_page(book: Book, edition: Edition, page: Page) -> None:
    prose = _parse(_text(book, edition, page), edition, page)
    originals = split_sections(page, edition.original)
    sections = split_sections(prose, edition.language)
    if None in (paired := pair_sections(originals, sections)):
        texts = [
            own.text.strip() if own else original.draft()
            for original, own in zip(originals, paired, strict=True)
        ]
        texts += [own.text.strip() for own in sections if own not in paired]
        write_whole(book.root / prose.name, "\n\n".join(texts) + "\n")
    name = edition.file_of(page.docname, ".po")
    phrases = [
        (text, group.name)
        for original in originals
        for group in original.groups
        for cell in group.cells
        for text in cell_phrases(cell, edition.original)
    ]
    update_words(book.root / name, name, phrases)
