"""Whether a translation can be shown, and what its translator is told."""

import re
from collections.abc import Mapping

from cvbook.edition import Edition
from cvbook.problems import Place, Problem, notice
from cvbook.source.facts import differences, find_numbers
from cvbook.source.lint import check_prose
from cvbook.source.pages import Page
from cvbook.translation.cells import cell_phrases
from cvbook.translation.code import FIELD
from cvbook.translation.pairs import Pair
from cvbook.translation.sections import Section


def review(
    original: Section, own: Section | None, edition: Edition
) -> tuple[Pair | None, list[Problem]]:
    """The pair, if its translation can be shown, and what is left to do."""
    # A draft is not linted: the rules would not know its words.
    if own is None or (pair := Pair(original, own)).is_draft(edition):
        text = _lacking("this section", original.place, edition, ".md")
        return None, [notice(original.place, text)]
    found = list(check_prose(own.blocks, edition.language, edition.is_strict))
    if pair.is_current:
        if fault := pair.disagreement():
            text = f"this section differs from {original.place}. It {fault}."
            return None, [*found, Problem(own.place, text)]
        return pair, found
    fits = pair.still_fits()
    text = (
        f"its original, {original.place}, has changed"
        f"{'' if fits else ' too much, and is shown in its place'}. Bring it "
        f"up to date, and then make its record `{original.record}`."
    )
    return pair if fits else None, [*found, notice(own.place, text)]


def missing_words(
    section: Section, words: Mapping[str, str], edition: Edition
) -> list[Problem]:
    return [
        notice(cell.place, _lacking(repr(text), cell.place, edition, ".po"))
        for group in section.groups
        for cell in group.cells
        for text in cell_phrases(cell, edition.original)
        if text not in words
    ]


def _lacking(what: str, place: Place, edition: Edition, suffix: str) -> str:
    file = edition.file_of(place.file.rpartition(".")[0], suffix)
    return (
        f"{what} is not translated in {file}, and is shown as it is. "
        f"`cvbook translate {edition.folder} {place.file}` adds a draft of it."
    )


def sound_words(
    page: Page, words: Mapping[str, str], edition: Edition
) -> tuple[dict[str, str], list[Problem]]:
    """Those that the page's code has today, less any that cannot stand."""
    sound, problems = {}, []
    place = Place(edition.file_of(page.docname, ".po"))
    phrases = (
        t for c in page.cells for t in cell_phrases(c, edition.original)
    )
    for text in filter(words.__contains__, phrases):
        if fault := _phrase_fault(text, words[text]):
            said = f"the translation of {text!r} {fault}."
            problems.append(Problem(place, said))
        else:
            sound[text] = words[text]
    return sound, problems


def _phrase_fault(text: str, translation: str) -> str:
    fields = [sorted(FIELD.findall(each)) for each in (text, translation)]
    braces = [
        re.findall("[{}]", FIELD.sub("", each)) for each in (text, translation)
    ]
    if fields[0] != fields[1] or (fields[0] and braces[0] != braces[1]):
        return "must have the same fields in braces"
    return differences(find_numbers(text), find_numbers(translation))
