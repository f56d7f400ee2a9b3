"""Reads the pages, and refuses what would let an old value through."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cvbook.book import Book
from cvbook.config import SUBSTITUTIONS, Config
from cvbook.languages import Language
from cvbook.memory import remembered
from cvbook.problems import NOWHERE, BookError, Place, Problem, Problems
from cvbook.source.dollars import dollar_problems
from cvbook.source.lint_cells import (
    cell_problems,
    claim_problems,
    header_problems,
    is_python,
)
from cvbook.source.pages import Block, Cell, Page
from cvbook.source.parsing import (
    page_text,
    parse_blocks,
    parse_page,
    read_source,
)
from cvbook.source.passages import Passage
from cvbook.source.typed import TypedResults

# Each brings in text that the check for typed results does not read, or
# keeps text from one of the outputs.
UNCHECKED = {"include", "eval-rst", "only", "raw", "raw-cell"}
WOULD_NOT_RUN = (
    "this code cell would not run. Put it at the top level, between backtick "
    "fences."
)
# A fence that Markdown did not take for one.
STRAY_FENCES = {
    r"\s*`{3,}\{[\w:-]+\}.*`": "a title with a backtick needs a ::: fence.",
    r"\s*[`:~]{2,}\s*\{code-cell\}": WOULD_NOT_RUN,
}


def read_checked_pages(
    book: Book,
    language: Language,
    problems: Problems,
    only: Sequence[Path] = (),
) -> list[Page]:
    """The pages in reading order. One that cannot be read has a stand-in."""
    contents, config = book.contents(), book.config()
    names = list(contents.files.values())
    if only:
        names = _chosen(book, names, only)
    else:
        problems += contents.unlisted()
        problems += _substitution_problems(config, language)
        for name in config.names("bibtex_bibfiles"):
            with problems.collected():  # BibTeX passes over a conflict
                read_source(book, name)
    pages, is_strict = [], config.is_strict()
    for name in names:
        page = Page(
            name, {}, parse_blocks("# ...", Place(name)), can_run=False
        )
        with problems.collected():
            text = page_text(book, name)
            page, found = check_page(name, text, language, is_strict)
            problems += found
        pages.append(page)
    return pages


def _chosen(book: Book, names: list[str], only: Sequence[Path]) -> list[str]:
    known = {(book.root / name).resolve(): name for name in names}
    for path in only:
        if path.resolve() not in known:
            raise BookError(f"{path} is not a page of the book.")
    return list(dict.fromkeys(known[path.resolve()] for path in only))


def _substitution_problems(
    config: Config, language: Language
) -> Iterator[Problem]:
    """Their text joins the prose."""
    for key in SUBSTITUTIONS:
        for text in _texts(config.values.get(key, {})):
            blocks = parse_blocks(text, NOWHERE)
            for found in check_prose(blocks, language, config.is_strict()):
                yield Problem(config.place(key), f"{key}: {found.text}")


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif isinstance(value, str | int | float):
        yield str(value)


@remembered
def check_page(
    name: str, text: str, language: Language, is_strict: bool
) -> tuple[Page, list[Problem]]:
    """The page, and its problems from the top down."""
    page = parse_page(name, text)
    problems = [*header_problems(page)]
    problems += check_prose(page.blocks, language, is_strict)
    typed = TypedResults(language)
    problems += (p for cell in page.cells for p in cell_problems(cell, typed))
    if all(map(is_python, page.cells)):
        problems += claim_problems(page, is_strict)
    else:  # which is reported with its cell
        page = replace(page, can_run=False)
    problems.sort(key=lambda each: (each.place.cell, each.place.line))
    return page, problems


def check_prose(
    blocks: list[Block], language: Language, is_strict: bool
) -> Iterator[Problem]:
    typed = TypedResults(language)
    for block in blocks:
        yield from block.reading.losses
        yield from _directive_problems(block, is_strict)
        for passage in block.reading.passages:
            yield from _passage_problems(passage)
            yield from dollar_problems(passage)
            yield from typed.in_passage(passage)
            if is_strict and not passage.is_heading:
                yield from typed.whole_numbers(passage)


def _directive_problems(block: Block, is_strict: bool) -> Iterator[Problem]:
    for place, _, name, _, options in block.reading.directives:
        if name in UNCHECKED:
            yield Problem(
                place, f"{{{name}}} is refused: it cannot be checked."
            )
        elif name == "code-cell" and not isinstance(block, Cell):
            yield Problem(place, WOULD_NOT_RUN)
        elif options.keys() & {"file", "url"}:
            text = "a table from a file is refused: print it instead."
            yield Problem(place.down(1), text)
        elif is_strict and name == "guess" and "key" not in options:
            yield Problem(
                place, "give this guess a list of options and a :key:."
            )


def _passage_problems(passage: Passage) -> Iterator[Problem]:
    place = passage.place
    for row, text in enumerate(passage.source.split("\n")):
        for pattern, problem in STRAY_FENCES.items():
            if re.match(pattern, text):
                yield Problem(place.down(row), problem)
    for _, content, role in passage.spans:
        if role == "eval":
            yield Problem(place, "{eval} would be blank. Use {glue:text}.")
        elif passage.is_heading and role == "claim":
            yield Problem(place, "move the {claim} out of the heading.")
        # Sphinx copies headings before it has read other pages.
        elif passage.is_heading and "glue" in role and "::" in content:
            yield Problem(
                place, "a heading cannot show a value of another page."
            )
