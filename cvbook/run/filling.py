"""From a page and a run to the page whose cells have their outputs."""

from collections.abc import Iterator
from dataclasses import replace

from cvbook.edition import Edition
from cvbook.problems import Problem, Problems, notice
from cvbook.run.outputs import all_lines, glued
from cvbook.run.store import Run
from cvbook.source.pages import Cell, Page

ADVICE = (
    "No number may depend on a cell's words, and its strings must be as "
    "different from each other in translation."
)


def fill(page: Page, runs: dict[str, Run]) -> Page:
    """`runs` are by the pages' names. A page that has none has failed."""
    if page.name not in runs:
        return replace(page, has_failed=True)
    run = runs[page.name]
    parts = zip(page.cells, run.outputs, run.reads, run.compared, strict=True)
    cells = (
        replace(cell, outputs=outputs, reads=reads, compared=compared)
        for cell, outputs, reads, compared in parts
    )
    return replace(
        page,
        blocks=[
            next(cells) if isinstance(b, Cell) else b for b in page.blocks
        ],
        glued=dict(pair for own in run.outputs for pair in glued(own)),
        inputs=run.inputs,
        seal=run.seal,
    )


def fill_translated(
    page: Page, runs: dict[str, Run], edition: Edition, problems: Problems
) -> Page:
    """A cell that did not run in that language has the original's outputs."""
    if not (page.cells and (run := runs.get(page.name))):
        return fill(page, runs)
    outputs = list(run.outputs)
    for number, own, fault in run.translated[edition.language.code]["cells"]:
        if fault:
            text = f"in translation, this cell {fault}\n    {ADVICE}"
            # The original's author cannot help half-translated code.
            place, is_notice = page.cells[number].code_place, page.is_stale
            problems.append(Problem(place, text, is_notice))
        else:
            outputs[number] = own
    page = fill(page, {page.name: replace(run, outputs=outputs)})
    if not page.is_stale:
        problems += _untranslated(page, edition)
    return page


def _untranslated(page: Page, edition: Edition) -> Iterator[Problem]:
    """Such as a word from a data file, or from a module of the author's."""
    foreign = edition.original.letters_beyond(edition.language)
    for cell in page.cells:
        for line in all_lines(cell.outputs):
            if not foreign.isdisjoint(line.lower()):
                text = f"this cell still shows {line.strip()[:60]!r}."
                yield notice(cell.code_place, f"in {edition.folder}, {text}")
                break
