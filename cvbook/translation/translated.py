"""A translator's file: its sections, each beside the one that it renders."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from cvbook.book import Book
from cvbook.errors import BookError, raise_if_any
from cvbook.files import find_conflicts, read_text
from cvbook.languages import Language
from cvbook.translation.cells import Mark, read_mark
from cvbook.translation.facts import Fact, differences, find_facts
from cvbook.translation.records import RECORD, Original, pair_up
from cvbook.translation.sections import Section, split_sections


@dataclass(frozen=True)
class Translated:
    file: str
    lines: list[str]  # of the whole file
    section: Section
    anchor: str  # of the original, as recorded
    digest: str
    marks: list[Mark]

    @property
    def place(self) -> str:
        return f"{self.file}:{self.section.body}"

    @cached_property
    def text(self) -> str:
        rows = self.section.rows
        return "\n".join(self.lines[rows.start : rows.stop]).strip()

    def is_draft(self, original: Original) -> bool:
        return self.text.split() == original.draft().split()

    def disagreement(self, original: Original) -> str:
        """With the very text that it records."""
        ours, theirs = find_facts(self.text), find_facts(original.text)
        if found := differences(theirs, ours):
            return found
        wanted = [(g.label, sorted(g.texts)) for g in original.groups]
        labels = {label for label, _ in wanted}
        own = [
            (m.name * (m.name in labels), sorted(m.texts)) for m in self.marks
        ]
        listed = ", ".join(
            g.name + (f" ({', '.join(g.texts)})" if g.texts else "")
            for g in original.groups
        )
        return "" if own == wanted else f"must have the cells: {listed or '-'}"

    def still_fits(self, original: Original) -> bool:
        """Whether, though stale, it states nothing that the original lacks."""
        ours, theirs = find_facts(self.text), find_facts(original.text)
        gone = ours - theirs
        for mark in self.marks:  # a caption goes with its cell
            if mark not in self.marks_of(original).values():
                gone -= find_facts("\n".join(mark.texts.values()))
        return (
            not gone
            and _of_kind(ours, "label") == _of_kind(theirs, "label")
            and self.digest.split("-")[1:] == original.digest.split("-")[1:]
            # Its bounds may have moved, and a held part would be published.
            and "{solution-" not in original.text
        )

    def marks_of(self, original: Original) -> dict[int, Mark]:
        """By the place of its group."""
        groups, marks = original.groups, self.marks
        pairs = pair_up([g.name for g in groups], [m.name for m in marks])
        if self.digest == original.digest and len(groups) == len(marks):
            pairs = {place: place for place in range(len(marks))}
        return {
            place: marks[own]
            for place, own in pairs.items()
            if groups[place].label in ("", marks[own].name)
        }


def read_file(book: Book, file: str) -> str:
    """Empty if it is not there."""
    if not (book.root / file).exists():
        return ""
    text = unicodedata.normalize("NFC", read_text(book.root / file, file))
    raise_if_any(find_conflicts(text, file))
    return text


def read_translated(
    file: str, text: str, language: Language
) -> list[Translated]:
    lines = text.split("\n")
    sections = split_sections(text, language) if text.strip() else []
    return [_translated(file, lines, section) for section in sections]


def _translated(file: str, lines: list[str], section: Section) -> Translated:
    records = [m for row in section.rows if (m := RECORD.match(lines[row]))]
    place = f"{file}:{section.body or 1}"
    if len(records) != 1:
        raise BookError(
            f"{place}: under its heading a section needs one line `% original:"
            " ANCHOR DIGEST`, as `cvbook translate` writes it. Add a new "
            "section to the original first."
        )
    if section.fences("code-cell"):
        raise BookError(
            f"{place}: code stands only in the original. Mark its place here "
            "with {cell}."
        )
    marks = [read_mark(fence, file) for fence in section.fences("cell")]
    anchor, digest = records[0].groups()
    return Translated(file, lines, section, anchor, digest, marks)


def pair_sections(
    originals: list[Original], translated: list[Translated]
) -> list[Translated | None]:
    """For each original. A moved or retitled section keeps its translation."""
    anchors = [original.section.anchor for original in originals]
    recorded = [each.anchor for each in translated]
    near = pair_up(anchors, recorded)
    found = [
        recorded.index(anchor) if anchor in recorded else near.get(place)
        for place, anchor in enumerate(anchors)
    ]
    return [
        None
        if own is None or recorded[own] in {*anchors} - {anchor}
        else translated[own]
        for anchor, own in zip(anchors, found, strict=True)
    ]


def _of_kind(facts: Counter[Fact], kind: str) -> set[Fact]:
    return {fact for fact in facts if fact[0] == kind}
