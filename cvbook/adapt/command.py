"""The order of `cvbook adapt`: choose, run and check, cut, mend, write."""

import re
import shlex
import shutil
import textwrap
from dataclasses import replace
from functools import partial
from pathlib import Path

from cvbook import pipeline
from cvbook.adapt.choice import Choice
from cvbook.adapt.loose_ends import LooseEnds, lenders
from cvbook.adapt.myst import as_myst
from cvbook.adapt.settings import (
    config_text,
    other_files,
    search_text,
    toc_text,
)
from cvbook.book import Book, Report
from cvbook.edition import Edition
from cvbook.files import write_whole
from cvbook.problems import BookError
from cvbook.run import baseline
from cvbook.run.outputs import glued
from cvbook.run.values import collect_values
from cvbook.source.links import find_targets
from cvbook.source.pages import Page, of_kind, split_at_headings
from cvbook.source.parsing import parse_blocks


def adapt(
    book: Book,
    folder: Path,
    report: Report,
    *,
    language: str | None,
    chapters: str | None,
    tasks: str | None,
    full_book: str | None,
) -> None:
    edition = Edition.chosen(book, language)[0]
    address = _address(edition, full_book)
    _check_folder(folder.resolve(), book, edition)
    with book.locked(report):
        pages = pipeline.read_edition(book, edition, report)
        choice = Choice(pages, book.contents().trees(), chapters, tasks)
        names = [p.docname for p in pages if p.docname not in choice.omitted]
        wanted = [page for page in pages if page.docname in names]
        _refuse_stale(wanted, edition)
        needed = {*names}.union(*map(lenders, wanted))
        only = [book.root / p.name for p in pages if p.docname in needed]
        checked = pipeline.check_pages(book, edition, only, report)
    kept = _introduce(
        [choice.cut(checked[name]) for name in names], choice, edition, address
    )
    targets = {k: t for p in pages for k, t in find_targets(p).items()}
    for key in (key for page in kept for key in find_targets(page)):
        targets.pop(key, None)
    values = {n: page.glued for n, page in checked.items() if n not in names}

    _check_folder(folder.resolve(), book, edition)  # minutes may have passed
    # First, as it alone can still be refused.
    write_whole(folder / "search.yml", search_text(book, edition, kept))
    write_whole(folder / "_config.yml", config_text(book, edition, choice))
    write_whole(folder / "_toc.yml", toc_text(book, edition, choice.omitted))
    write_whole(folder / ".gitignore", "_build/\n__pycache__/\n")
    _write_pages(Book.at(folder), kept, LooseEnds(targets, values, address))
    for path in other_files(book, edition.package):
        copy = folder / path.relative_to(book.root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)  # not its mode: it may be read-only
    numbers = [choice.numbers[n] for n in names if n in choice.numbers]
    report(f"\nChapters: {', '.join(map(str, numbers)) or 'none'}")
    report(f"Tasks: {', '.join(map(str, sorted(choice.tasks))) or 'none'}")
    report(f"To build it: cd {shlex.quote(str(folder))} && cvbook build")


def _address(edition: Edition, given: str | None) -> str:
    """Of the full book's edition, if known. `given` may be either's."""
    address = edition.address if given is None else given
    if not address:
        return ""
    if not re.fullmatch(r"https?://[^\s<>()#?]+", address):
        raise BookError(
            f"The full book's address is {address!r}. Give that of its front "
            "page, which starts with https://."
        )
    ending = f"/{edition.folder}".rstrip("/")
    root = address.removesuffix("index.html").rstrip("/").removesuffix(ending)
    return f"{root}{ending}/"


def _check_folder(folder: Path, book: Book, edition: Edition) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BookError(
            f"{folder} is not an empty folder. Name a new or an empty one."
        )
    own = [book.root / n for n in ("_build", "editions", edition.package) if n]
    for taken in (*own, *book.contents().folders()):
        if folder.is_relative_to(taken):
            raise BookError(f"{taken} is the book's. Name a folder elsewhere.")


def _refuse_stale(pages: list[Page], edition: Edition) -> None:
    """The new book would have no original to fall back on."""
    if stale := [page.name for page in pages if page.is_stale]:
        raise BookError(
            f"The translation of {', '.join(stale)} has fallen behind. "
            f"`cvbook translate {edition.folder}` lists what to do first."
        )


def _introduce(
    pages: list[Page], choice: Choice, edition: Edition, address: str
) -> list[Page]:
    """The pages before the chapters speak of the full book, so they say so."""
    if choice.is_whole:
        return pages
    words = edition.language.words.adapted.format(edition.title)
    lines = [*textwrap.wrap(words, 79), *([f"<{address}>"] if address else [])]
    text = "\n".join([":::{note}", *lines, ":::", ""])
    first = next((n for n, p in enumerate(pages) if p.cells), 1)
    opening = []
    for page in pages[: max(first, 1)]:
        parts = split_at_headings(page.blocks)
        if page is pages[0] and choice.lacks_chapters and not page.cells:
            parts = parts[:1]  # the rest promises what is left out
        is_said = any(lines[0] in block.text for block in parts[0])
        if of_kind(parts[0], "heading") and not is_said:
            parts[0] += parse_blocks(text, parts[0][-1].place)
        opening.append(replace(page, blocks=[b for p in parts for b in p]))
    return opening + pages[len(opening) :]


def _write_pages(book: Book, pages: list[Page], ends: LooseEnds) -> None:
    for page in pages:
        text = as_myst(page, partial(ends.mend, page=page))
        write_whole(book.root / f"{page.docname}.md", text)
        own = dict(pair for c in page.cells for pair in glued(c.outputs))
        values = collect_values(replace(page, glued=own))
        baseline.save(book, page.docname, values)
