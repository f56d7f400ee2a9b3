"""An original section as a translator gets it, and the record of that text.

A translated section holds a line `% original: ANCHOR DIGEST`.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from cvbook.languages import Language
from cvbook.source.pages import Page
from cvbook.translation.cells import Group, find_groups
from cvbook.translation.sections import Section, split_sections

RECORD = re.compile(r"^% *original: *(\S+) +(\S+) *$")
OPTIONS = re.compile(r"^:::+\{guess\}.*?\n([-*] .*?)\n\n", re.M | re.S)


@dataclass(frozen=True)
class Original:
    page: Page
    section: Section
    groups: list[Group]

    @cached_property
    def text(self) -> str:
        """Less the code, so that a change of code alone outdates nothing."""
        return self._with_marks([group.label for group in self.groups])

    @cached_property
    def digest(self) -> str:
        """A guess's options have their own: the run picks one by its place."""
        options = OPTIONS.findall(self.text)
        parts = [self.text, *(["".join(options)] if options else [])]
        return "-".join(map(_digest, parts))

    @property
    def record(self) -> str:
        return f"% original: {self.section.anchor} {self.digest}"

    def draft(self) -> str:
        names = [group.name for group in self.groups]
        lines = self._with_marks(names).split("\n")
        lines.insert(self.section.body - self.section.rows.start, self.record)
        return "\n".join(lines).strip()

    def _with_marks(self, names: list[str]) -> str:
        start, stop = self.section.rows.start, self.section.rows.stop
        lines = self.page.text.split("\n")[start:stop]
        for group, name in reversed([*zip(self.groups, names, strict=True)]):
            place = slice(group.rows.start - start, group.rows.stop - start)
            lines[place] = [group.mark(name)]
        return "\n".join(lines)


def read_originals(page: Page, language: Language) -> list[Original]:
    return [
        Original(page, section, find_groups(page, section))
        for section in split_sections(page.text, language)
    ]


def pair_up(first: Sequence[str], second: Sequence[str]) -> dict[int, int]:
    """Places of equal names, and of as many renamed between the same ones."""
    pairs: dict[int, int] = {}
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    for _, start, stop, other, other_stop in matcher.get_opcodes():
        if stop - start == other_stop - other:
            places = range(start, stop), range(other, other_stop)
            pairs.update(zip(*places, strict=True))
    return pairs


def _digest(text: str) -> str:
    """Wrapping a paragraph anew changes nothing."""
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]
