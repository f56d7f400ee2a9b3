"""`cvbook translate`: gives a translator what is new, and keeps the rest."""

from cvbook.book import Book
from cvbook.contents import SETTINGS
from cvbook.edition import Edition, setting_phrases
from cvbook.files import write_whole
from cvbook.source.pages import Page
from cvbook.translation.catalogue import update_words
from cvbook.translation.cells import cell_phrases
from cvbook.translation.records import read_originals
from cvbook.translation.translated import (
    pair_sections,
    read_file,
    read_translated,
)


def draft_settings(book: Book, edition: Edition) -> None:
    name = edition.file_of(SETTINGS, ".po")
    phrases = setting_phrases(book, edition.original)
    update_words(book.root / name, name, phrases, even_if_empty=True)


def draft_page(book: Book, edition: Edition, page: Page) -> None:
    file = edition.file_of(page.docname, ".md")
    originals = read_originals(page, edition.original)
    translated = read_translated(file, read_file(book, file), edition.language)
    paired = pair_sections(originals, translated)
    if None in paired:
        texts = [
            section.text if section else original.draft()
            for original, section in zip(originals, paired, strict=True)
        ]
        texts += [each.text for each in translated if each not in paired]
        write_whole(book.root / file, "\n\n".join(texts) + "\n")
    name = edition.file_of(page.docname, ".po")
    phrases = [
        (text, group.name)
        for original in originals
        for group in original.groups
        for cell in group.cells
        for text in cell_phrases(cell, edition.original)
    ]
    update_words(book.root / name, name, phrases)
