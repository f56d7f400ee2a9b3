"""Sets each original section beside its translation, and compares the two."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from cvbook.edition import Edition
from cvbook.problems import BookError
from cvbook.source.facts import Fact, differences, find_facts
from cvbook.source.pages import Prose
from cvbook.translation.cells import read_mark
from cvbook.translation.sections import RECORD, Section


@dataclass(frozen=True)
class Pair:
    original: Section
    own: Section  # the translator's

    @property
    def is_current(self) -> bool:
        return _record(self.own)[1] == self.original.digest

    @cached_property
    def marks(self) -> dict[int, Prose]:
        """By the number of the original's group of cells."""
        groups, marks = self.original.groups, self.own.marks
        pairs = _pair_up([g.name for g in groups], [m.name for m in marks])
        if self.is_current and len(groups) == len(marks):
            pairs = {number: number for number in range(len(marks))}
        return {
            number: marks[own]
            for number, own in pairs.items()
            if groups[number].lead.label in ("", marks[own].name)
        }

    def is_draft(self, edition: Edition) -> bool:
        """Of today's original, or of an earlier one."""
        own, original = self.own.text, self.original.text
        foreign = edition.original.letters_beyond(edition.language)
        ours, theirs = (
            sum(map(text.lower().count, foreign)) for text in (own, original)
        )
        is_copy = own.split() == self.original.draft().split()
        has_words = edition.original.has_letters(original)
        return ours > theirs / 2 or (has_words and is_copy)

    def disagreement(self) -> str:
        """With the very text that it records."""
        facts = map(find_facts, (self.original.text, self.own.text))
        if found := differences(*facts):
            return found
        groups = self.original.groups
        wanted = [(g.lead.label, sorted(g.lead.texts)) for g in groups]
        labels = {label for label, _ in wanted}
        own = [
            (mark.name if mark.name in labels else "", sorted(read_mark(mark)))
            for mark in self.own.marks
        ]
        listed = ", ".join(
            g.name + (f" ({', '.join(g.lead.texts)})" if g.lead.texts else "")
            for g in groups
        )
        return "" if own == wanted else f"must have the cells: {listed or '-'}"

    def still_fits(self) -> bool:
        """Whether, though stale, it states nothing that the original lacks."""
        ours, theirs = map(find_facts, (self.own.text, self.original.text))
        gone = ours - theirs
        for mark in self.own.marks:
            if mark not in self.marks.values():  # a caption goes with its cell
                gone -= find_facts("\n".join(read_mark(mark).values()))
        digests = _record(self.own)[1], self.original.digest
        return (
            not gone
            and _labels(ours) == _labels(theirs)
            and len({each.partition("-")[2] for each in digests}) == 1
            # Its bounds may have moved, and a held part would be published.
            and "{solution-" not in self.original.text
        )


def pair_sections(
    originals: list[Section], translated: list[Section]
) -> list[Section | None]:
    """For each original. A moved or retitled section keeps its translation."""
    anchors = [original.anchor for original in originals]
    recorded = [_record(each)[0] for each in translated]
    near = _pair_up(anchors, recorded)
    paired: list[Section | None] = []
    for number, anchor in enumerate(anchors):
        if anchor in recorded:
            paired.append(translated[recorded.index(anchor)])
        elif number in near and recorded[near[number]] not in anchors:
            paired.append(translated[near[number]])
        else:
            paired.append(None)
    return paired


def _record(section: Section) -> tuple[str, str]:
    """The anchor and the digest of the original that it renders."""
    if len(records := RECORD.findall(section.text)) != 1:
        raise BookError(
            "under its heading a section needs one line `% original: ANCHOR "
            "DIGEST`, as `cvbook translate` writes it. Add a new section to "
            "the original first.",
            section.place,
        )
    return records[0]


def _pair_up(first: Sequence[str], second: Sequence[str]) -> dict[int, int]:
    """Places of equal names, and of as many renamed between the same ones."""
    pairs: dict[int, int] = {}
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    for _, start, stop, other, other_stop in matcher.get_opcodes():
        if stop - start == other_stop - other:
            places = range(start, stop), range(other, other_stop)
            pairs.update(zip(*places, strict=True))
    return pairs


def _labels(facts: Counter[Fact]) -> set[Fact]:
    return {fact for fact in facts if fact[0] == "label"}
