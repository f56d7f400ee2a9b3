"""Has each edition's outputs made again, as far as an edit reaches.

Sphinx goes by the times of files, and never repeats a warning. So here a
folder is judged by contents, and a page counts as read only if all was clean.
"""

import pickle
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cvbook.files import fingerprint, visible_files
from cvbook.outputs.processes import in_own_process, side_by_side
from cvbook.problems import Problem
from cvbook.result import Result
from cvbook.run.software import describe_builder
from cvbook.run.store import changed
from cvbook.source.pages import Cell, Page
from cvbook.walk import stamp_of

WRITER = "cvbook.outputs.writing:write_watched"  # we need not import Sphinx


@dataclass(frozen=True)
class Order:
    """What an edition's own process is asked to write into `folder/out`."""

    result: Result
    folder: Path
    due: list[str]  # the pages that Sphinx reads again
    is_new: bool  # nothing in the folder is of use
    is_local: bool  # other pages' files stay as they are
    is_preview: bool  # only the site, and of that only the due pages


@dataclass
class Record:
    """What the outputs in a folder were made from, as digests."""

    setup: str = ""  # all that is no page and no file of the book
    outline: str = ""  # all that one page can show of another
    pages: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    made: str = ""
    problems: list[Problem] = field(default_factory=list)

    @property
    def is_clean(self) -> bool:
        return all(problem.is_notice for problem in self.problems)


def render_outputs(
    results: list[Result], site: Path, fresh: bool = False
) -> list[Problem]:
    """Puts all the outputs of all editions together in `site`."""

    def render(result: Result) -> list[Problem]:
        folder = result.book.work / "outputs" / result.edition.language.code
        path, before = folder.with_suffix(".record"), Record()
        if not fresh:
            with suppress(Exception):  # not there, or cut short by a kill
                before = pickle.loads(path.read_bytes())
        path.unlink(missing_ok=True)
        if (record := update(result, folder, before)).is_clean:
            path.write_bytes(pickle.dumps(record))
            target = site / result.edition.folder
            shutil.copytree(folder / "out", target, dirs_exist_ok=True)
        return record.problems

    return side_by_side(render, results)


def update(
    result: Result, folder: Path, before: Record, *, is_preview: bool = False
) -> Record:
    """Brings `folder/out` up to date. Gives `before` if it already is."""
    now, book = _describe(result), result.book
    is_same = (now.setup, _made(folder)) == (before.setup, before.made)
    if not is_same or changed(book, before.files.items()):
        before = Record()
    due = [n for n in now.pages if now.pages[n] != before.pages.get(n)]
    if not due:
        return before
    # There is no telling what an author's extension shows of other pages.
    is_local = now.outline == before.outline and not book.config().extensions()
    order = Order(result, folder, due, not before.setup, is_local, is_preview)
    now.problems, files = in_own_process(WRITER, order)
    now.files, now.made = before.files | files, _made(folder)
    if not now.is_clean:
        for name in due:
            del now.pages[name]
    return now


def _describe(result: Result) -> Record:
    codes = [edition.language.code for edition, _ in result.others]
    settings = describe_builder(), result.book, result.edition, codes
    styles = visible_files(result.book.root / "_static")  # each is a setting
    return Record(
        fingerprint(settings, list(result.pages), styles),
        fingerprint([_content(page, True) for page in result.pages.values()]),
        {
            name: fingerprint(
                _content(page, False),
                [page.anchors, *(own[name] for _, own in result.others)],
            )
            for name, page in result.pages.items()
        },
    )


def _content(page: Page, is_outline: bool) -> list[object]:
    """Without the places, which an edit of the original moves."""
    parts: list[object] = [page.header, page.seal]
    for block in page.blocks:
        if isinstance(block, Cell):
            parts.append((block.options, block.code))
        elif block.kind != "text" or not is_outline:
            parts.append(block.text)
        elif parts[-1] is not None:  # it parts a label from a heading
            parts.append(None)
    return parts


def _made(folder: Path) -> str:
    paths = sorted((folder / "out").rglob("*"))
    return fingerprint([(str(path), stamp_of(path)) for path in paths])
