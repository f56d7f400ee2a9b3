"""Puts a translation's prose and the original's cells together as a page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.errors import Problems
from cvbook.languages import Language
from cvbook.memory import remembered
from cvbook.source.lint import check_prose
from cvbook.source.pages import Page, parse_page
from cvbook.translation.catalogue import read_words
from cvbook.translation.cells import Group, cell_phrases, write_cell
from cvbook.translation.code import FIELD
from cvbook.translation.definitions import Line, lacking_definitions
from cvbook.translation.facts import differences, find_numbers
from cvbook.translation.records import RECORD, Original, read_originals
from cvbook.translation.translated import (
    Translated,
    pair_sections,
    read_file,
    read_translated,
)


@dataclass(frozen=True)
class Translation:
    page: Page  # with the original's name, and its cells in the same order
    anchors: dict[str, str]  # of each section, by its original's
    notices: list[str]  # none if all of it is up to date
    shows_original: bool = True  # in place of some section


class Sources(NamedTuple):
    """All that a translated page is made from."""

    name: str
    original_text: str
    original: Language
    file: str
    text: str
    catalogue: str
    words: tuple[tuple[str, str], ...]
    language: Language
    is_strict: bool


def translate_page(
    book: Book, edition: Edition, page: Page, problems: Problems
) -> Translation:
    """If the translation cannot be read, the original stands in for it."""
    file, catalogue = (
        edition.file_of(page.docname, s) for s in (".md", ".po")
    )
    if page.can_run:
        with problems.collected():
            words = read_words(book.root / catalogue, catalogue)
            translation, found = _merge(
                Sources(
                    *(page.name, page.text, edition.original),
                    *(file, read_file(book, file)),
                    *(catalogue, tuple(words.items())),
                    *(edition.language, book.is_strict()),
                )
            )
            problems += found
            return replace(translation, notices=list(translation.notices))
    return Translation(page, {}, [])


@remembered
def _merge(sources: Sources) -> tuple[Translation, list[str]]:
    merger = Merger(sources)
    return merger.merge(), merger.problems


class Merger:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.file, self.catalogue = sources.file, sources.catalogue
        self.page = parse_page(sources.name, sources.original_text)
        self.problems: list[str] = []
        self.notices: list[str] = []
        self.anchors: dict[str, str] = {}
        self.borrows = False  # a caption of the original
        self.words = self._read_words()
        self.command = (
            f"`cvbook translate {sources.language.code} {sources.name}`"
        )

    def merge(self) -> Translation:
        language, text = self.sources.language, self.sources.text
        originals = read_originals(self.page, self.sources.original)
        translated = read_translated(self.file, text, language)
        paired = pair_sections(originals, translated)
        self._lint(text, zip(originals, paired, strict=True))
        lines = self._own_lines(range(originals[0].section.rows.start))
        for original, section in zip(originals, paired, strict=True):
            lines += self._section(original, section)
        self.notices += [
            f"{each.place}: the original has no such section any more, so it "
            "is left out. Delete it."
            for each in translated
            if each not in paired
        ]
        if not translated:
            self.notices = [
                f"{self.file}: {self.page.name} is not translated, and is "
                f"shown as it is. {self.command} writes a draft."
            ]
        sources = {self.file: text, self.page.name: self.page.text}
        lines += lacking_definitions(lines, sources)
        texts, origins = zip(*lines, strict=True)
        page = parse_page(self.page.name, "\n".join(texts))
        page = replace(page, origins=origins)
        return Translation(
            page,
            self.anchors,
            self.notices,
            self.borrows or len(self.anchors) < len(originals),
        )

    def _lint(
        self, text: str, pairs: Iterable[tuple[Original, Translated | None]]
    ) -> None:
        """Less the drafts, whose words the rules do not know."""
        lines = text.split("\n")
        for original, section in pairs:
            if section and self._is_draft(original, section):
                for row in section.section.rows:
                    lines[row] = ""
        language, is_strict = self.sources.language, self.sources.is_strict
        text = "\n".join(lines)
        self.problems += check_prose(self.file, text, language, is_strict)

    def _read_words(self) -> dict[str, str]:
        """Those that the page's code has today."""
        known = dict(self.sources.words)
        words = {
            text: known[text]
            for cell in self.page.cells
            for text in cell_phrases(cell, self.sources.original)
            if text in known
        }
        faults = {text: _phrase_fault(text, words[text]) for text in words}
        self.problems += [
            f"{self.catalogue}: the translation of {text!r} {fault}."
            for text, fault in faults.items()
            if fault
        ]
        return {text: words[text] for text in words if not faults[text]}

    def _section(
        self, original: Original, section: Translated | None
    ) -> list[Line]:
        words = self.sources.language.words
        if section is None or self._is_draft(original, section):
            self.notices.append(
                f"{self.page.name}:{original.section.body}: this section is "
                f"not translated in {self.file}, and is shown as it is. "
                f"{self.command} adds a draft of it."
            )
            return self._untranslated(original, words.not_translated)
        if section.digest == original.digest:
            if fault := section.disagreement(original):
                self.problems.append(
                    f"{section.place}: this section differs from "
                    f"{self.page.name}:{original.section.body}. It {fault}."
                )
                return self._untranslated(original, words.not_translated)
            is_whole = self._has_all_words(original)
            return self._translated(
                original, section, "" if is_whole else words.words_missing
            )
        fits = section.still_fits(original)
        self.notices.append(
            f"{section.place}: its original, {self.page.name}:"
            f"{original.section.body}, has changed"
            f"{'' if fits else ' too much, and is shown in its place'}. Bring "
            f"it up to date, and then make its record `{original.record}`."
        )
        self._has_all_words(original)
        if fits:
            return self._translated(original, section, words.stale)
        return self._untranslated(original, words.not_translated)

    def _is_draft(self, original: Original, section: Translated) -> bool:
        """Of today's original, or of an earlier one."""
        foreign = self.sources.original.letters_beyond(self.sources.language)
        ours, theirs = (
            sum(letter in foreign for letter in each.text.lower())
            for each in (section, original)
        )
        has_words = self.sources.original.has_letters(original.text)
        return ours > theirs / 2 or (has_words and section.is_draft(original))

    def _has_all_words(self, original: Original) -> bool:
        missing = [
            f"{self.page.name}:{cell.line}: {text!r} is not translated in "
            f"{self.catalogue}. {self.command} adds an entry for it."
            for group in original.groups
            for cell in group.cells
            for text in cell_phrases(cell, self.sources.original)
            if text not in self.words
        ]
        self.notices += missing
        return not missing

    def _untranslated(self, original: Original, note: str) -> list[Line]:
        section = original.section
        lines = self._own_lines(range(section.rows.start, section.body))
        lines += _note(note, f"{self.page.name}:{section.body}")
        row = section.body
        for group in original.groups:
            lines += self._own_lines(range(row, group.rows.start))
            lines += self._cells(group, {})
            row = max(row, group.rows.stop)
        return lines + self._own_lines(range(row, section.rows.stop))

    def _translated(
        self, original: Original, section: Translated, note: str
    ) -> list[Line]:
        self.anchors[original.section.anchor] = section.section.anchor
        rows, marks = section.section.rows, section.marks_of(original)
        by_row: dict[int, list[Line]] = {
            row: [
                (RECORD.sub("", section.lines[row]), f"{self.file}:{row + 1}")
            ]
            for row in rows
        }
        for row in (row for mark in section.marks for row in mark.rows):
            by_row[row] = []
        # A new cell follows the one before it, or else leads the first.
        row = min((m.rows.start for m in marks.values()), default=rows[-1])
        for place, group in enumerate(original.groups):
            mark = marks.get(place)
            self.borrows |= bool(group.texts) and not (mark and mark.texts)
            row = mark.rows.start if mark else row
            origin = f"{self.file}:{row + 1}" if mark and mark.texts else ""
            by_row[row] += self._cells(
                group, mark.texts if mark else {}, origin
            )
        if note:
            heading = max(section.section.body - 1, rows.start)
            by_row[heading] += _note(note, section.place)
        return [
            *(line for row in rows for line in by_row[row]),
            ("", section.place),
        ]

    def _cells(
        self, group: Group, texts: dict[str, str], origin: str = ""
    ) -> Iterator[Line]:
        name = self.page.name
        for cell in group.cells:
            own = texts if cell is group.lead else {}
            head, code = write_cell(cell, self.words, own)
            place = origin if own else f"{name}:{cell.line}"
            yield from ((line, place) for line in f"\n{head}".split("\n"))
            for row, line in enumerate(f"{code}\n".split("\n")):
                yield line, f"{name}:{cell.code_line + row}"

    def _own_lines(self, rows: range) -> list[Line]:
        lines = self.page.text.split("\n")
        return [(lines[row], f"{self.page.name}:{row + 1}") for row in rows]


def _phrase_fault(text: str, translation: str) -> str:
    fields = [sorted(FIELD.findall(each)) for each in (text, translation)]
    braces = [
        re.findall("[{}]", FIELD.sub("", each)) for each in (text, translation)
    ]
    if fields[0] != fields[1] or (fields[0] and braces[0] != braces[1]):
        return "must have the same fields in braces"
    return differences(find_numbers(text), find_numbers(translation))


def _note(text: str, origin: str) -> list[Line]:
    lines = ["", ":::{note}", text, ":::", ""]
    return [(line, origin) for line in lines]
