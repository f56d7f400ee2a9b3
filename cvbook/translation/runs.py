"""Gives a translated page its run, and holds its numbers to the original's."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cvbook.edition import Edition
from cvbook.errors import Problems
from cvbook.run.agreement import find_fault
from cvbook.run.execution import ExecutedPage
from cvbook.run.store import Run
from cvbook.run.values import Values, cell_lines, collect_values
from cvbook.source.pages import Page
from cvbook.translation.pages import Translation

ADVICE = (
    "No number may depend on a cell's words, and its strings must be as "
    "different from each other in translation."
)


def join_run(
    edition: Edition,
    original: ExecutedPage,
    translation: Translation,
    problems: Problems,
) -> ExecutedPage:
    page = translation.page
    if original.has_failed:
        return replace(original, source=page)
    outputs = list(original.run.outputs)
    repeated = original.run.versions.get(edition.language.code, {})
    found = []
    for number, own in repeated.get("outputs", []):
        if fault := find_fault(page, number, outputs[number], own):
            found.append(f"{page.name_origins(fault)}\n    {ADVICE}")
        else:
            outputs[number] = own
    # Half-translated code may fail, and the original's author cannot help it.
    (translation.notices if translation.notices else problems).extend(found)
    run = replace(original.run, outputs=outputs, versions={})
    run = _move_assertions(run, original.source, page)
    values = Values()
    with problems.collected():
        values = collect_values(page, run)
    if not translation.notices:
        translation.notices.extend(_untranslated(edition, page, outputs))
    return replace(original, source=page, run=run, values=values)


def _untranslated(
    edition: Edition, page: Page, outputs: list[list[Any]]
) -> Iterator[str]:
    """Such as a word from a data file, or from a module of the author's."""
    foreign = edition.original.letters_beyond(edition.language)
    for cell, own in zip(page.cells, outputs, strict=True):
        for line in cell_lines(cell, own):
            if not foreign.isdisjoint(line.lower()):
                yield page.name_origins(
                    f"{page.name}:{cell.code_line}: in {edition.folder}, this "
                    f"cell still shows {line.strip()[:60]!r}."
                )
                break


def _move_assertions(run: Run, original: Page, page: Page) -> Run:
    """A translated comment may take more lines, or fewer."""
    lines = {
        (number, old.node.lineno): new.node.lineno
        for number, cells in enumerate(
            zip(original.cells, page.cells, strict=True)
        )
        for old, new in zip(*(c.assertions for c in cells), strict=True)
    }
    moved: list[Any] = [
        each | {"line": lines.get((each["cell"], each["line"]), 0)}
        for each in run.evaluations
    ]
    return replace(run, evaluations=moved)
