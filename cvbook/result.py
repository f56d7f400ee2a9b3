"""What lint, run and compare have established. Every output reads this."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.languages import Language
from cvbook.run.execution import ExecutedPage

Anchors = dict[str, dict[str, str]]  # by docname: one address for another


class Twin(NamedTuple):
    """Another edition of the same build."""

    language: Language
    folder: str
    anchors: Anchors  # its sections' by ours, where they differ


@dataclass(frozen=True)
class Result:
    book: Book
    edition: Edition
    pages: dict[str, ExecutedPage]  # by docname, in reading order
    notices: list[str] = field(default_factory=list)  # outputs add theirs
    anchors: Anchors = field(default_factory=dict)  # ours by the original's
    twins: list[Twin] = field(default_factory=list)

    def edits_since_run(self) -> list[str]:
        runs = [page.run for page in self.pages.values()]
        names = {n for run in runs for n in run.changed_inputs(self.book)}
        return [f"{name} changed during the build." for name in sorted(names)]

    def name_origins(self, message: str) -> str:
        for page in self.pages.values():
            message = page.source.name_origins(message)
        return message


def summary(
    original: Result, results: list[Result], out: Path, seconds: float
) -> str:
    pages = [page for page in original.pages.values() if page.source.cells]
    reused = sum(page.is_reused for page in pages)
    lines = [
        f"\nPages: {len(pages) - reused} run, {reused} reused. "
        f"Values checked: {sum(len(page.values) for page in pages)}. "
        f"Time: {seconds:.1f} s."
    ]
    for folder in (out / result.edition.folder for result in results):
        lines += [
            f"Site:      {folder / 'index.html'}",
            f"PDF:       {folder / 'book.pdf'}",
            f"Notebooks: {folder / 'notebooks'}",
        ]
    return "\n".join(lines)
