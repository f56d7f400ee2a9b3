"""The result of checking splits, and the report on it."""

import heapq
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cvutils.diagnosis import wording
from cvutils.diagnosis.wording import KINDS
from cvutils.language import _, get_language, speaking

WIDTH = 42  # this many characters fit on a phone screen
SHOWN_SPLITS = 3
N_EXAMPLES = 3


@dataclass(frozen=True)
class Finding:
    """One fault in one split.

    `kind` is a key of `KINDS`; `split` is the split's position in the list,
    from zero (the report counts from one); `count` is how many observations,
    groups, or classes are affected; `examples` holds up to three of their
    positions or names; `columns` names the ID columns in which copies differ.
    For a repeated split, the example is the position where it first occurred.
    """

    kind: str
    split: int
    count: int
    examples: tuple[Any, ...]
    columns: tuple[Any, ...] = ()


def summarise(
    kind: str,
    split: int,
    items: np.ndarray,
    names: list[Any] | None = None,
    columns: tuple[Any, ...] = (),
) -> Iterator[Finding]:
    """Yield a finding about these positions or name codes, if any."""
    if items.size:
        distinct = set(items.tolist())
        first = heapq.nsmallest(N_EXAMPLES, distinct)
        examples = first if names is None else [names[code] for code in first]
        yield Finding(kind, split, len(distinct), tuple(examples), columns)


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """A list of findings that prints as a report; empty if no faults."""

    findings: tuple[Finding, ...]
    n_splits: int
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]
    notes: tuple[str, ...]
    n_validated: int | None = None
    n_objects: int | None = None
    # The notes are already translated, and the rest of the report must match.
    language: str = field(default_factory=get_language, compare=False)

    @property
    def kinds(self) -> list[str]:
        """The kinds of faults found, without repeats."""
        found = {finding.kind for finding in self.findings}
        return [kind for kind in KINDS if kind in found]

    def __len__(self) -> int:
        return len(self.findings)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __getitem__(self, position: int) -> Finding:
        return self.findings[position]

    def __repr__(self) -> str:
        with speaking(self.language):
            return self._write()

    def _write(self) -> str:
        blocks = [self._sum_up(), *map(self._describe, self.kinds)]
        blocks += [_wrap(note, "● ") for note in self.notes]
        scope = [_(wording.SCOPE).format(checked=", ".join(self.checked))]
        lines = [*map(_wrap, [*scope, *self.unchecked, _(wording.UNSEEN)])]
        lines += [_wrap(_(spot), "  - ") for spot in wording.BLIND_SPOTS]
        return "\n\n".join([*blocks, "\n".join(lines)])

    def _sum_up(self) -> str:
        n_faulty = len({finding.split for finding in self})
        lines = [wording.count_splits(self.n_splits, n_faulty)]
        if self.n_validated is not None:
            known = self.n_objects is not None
            line = wording.VALIDATED_OF if known else wording.VALIDATED
            lines.append(_(line).format_map(vars(self)))
        return "\n".join(map(_wrap, lines))

    def _describe(self, kind: str) -> str:
        found = [finding for finding in self if finding.kind == kind]
        lines = [_locate(finding) for finding in found[:SHOWN_SPLITS]]
        if len(found) > SHOWN_SPLITS:
            lines.append(wording.count_alike(len(found)))
        if ignored := max((finding.columns for finding in found), key=len):
            names = wording.quote(ignored)
            lines.append(_(wording.IGNORED).format(columns=names))
        body = [_wrap(line, "  ") for line in [*lines, KINDS[kind].advice]]
        return "\n".join([_wrap(KINDS[kind].title, "✗ "), *body])


def _locate(finding: Finding) -> str:
    kind, split, examples = finding.kind, finding.split + 1, finding.examples
    if kind == "repeated_split":
        return _(wording.REPEAT).format(split=split, earlier=examples[0] + 1)
    if kind in wording.NAMED:
        shown = wording.quote(examples)
    else:
        shown = ", ".join(map(str, examples))
    if finding.count > len(examples):
        shown += ", …"
    return wording.locate(kind, split, finding.count, shown)


def _wrap(text: str, lead: str = "") -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead)
    )
