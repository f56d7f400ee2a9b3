"""The new book's settings, contents and `search.yml`, and its other files."""

from pathlib import Path
from typing import Any

from sphinx_external_toc.api import FileItem
from sphinx_external_toc.parsing import create_toc_dict

from cvbook.adapt.choice import Choice
from cvbook.adapt.myst import as_yaml
from cvbook.book import Book
from cvbook.choices import parse_numbers
from cvbook.config import read_yaml
from cvbook.contents import SUFFIXES
from cvbook.edition import Edition
from cvbook.search_file import read_search_file
from cvbook.source.pages import Page
from cvbook.translation.sections import split_sections
from cvbook.walk import book_files

# Under the last group of the file, so that a line works once its # is gone.
HINTS = {
    "cvbook_strict": """\
    # Whether every assertion must be cited, and whole numbers glued too.
    #cvbook_strict: true
""",
    "cvbook_solutions": """\
    # The solutions to publish: all, none, or the tasks' numbers, as [1, 2].
    #cvbook_solutions: none
""",
    "cvbook_assignments": """\
    # Homework: each name gets a notebook with only these tasks.
    #cvbook_assignments:
    #  week-1: 1-2
""",
}


def config_text(book: Book, edition: Edition, choice: Choice) -> str:
    data = _worded(read_yaml(book.root / book.config_file)[0], edition.words)
    data.pop("repository", None)
    data["html"] = (data.get("html") or {}) | {"baseurl": None}
    sphinx = data["sphinx"] = data.pop("sphinx", None) or {}
    own = sphinx["config"] = sphinx.pop("config", None) or {}
    own["language"] = edition.language.code
    own.pop("cvbook_strict", None)  # the house rule of the book's own authors
    if choice.lacks_chapters:
        own.pop("cvbook_summary", None)
    if (shown := book.solutions().lower()) not in ("", "all", "none"):
        numbers = parse_numbers(shown, "cvbook_solutions is no list of tasks.")
        own["cvbook_solutions"] = sorted(numbers & choice.tasks) or "none"
    own.pop("cvbook_assignments", None)
    if assignments := {
        edition.words.get(name, name): sorted(tasks & choice.tasks)
        for name, tasks in book.assignments().items()
        if tasks & choice.tasks
    }:
        own["cvbook_assignments"] = assignments
    return as_yaml(data) + "".join(HINTS[k] for k in HINTS if k not in own)


def toc_text(book: Book, edition: Edition, omitted: set[str]) -> str:
    site_map = book.contents().site_map

    def kept(name: str) -> list[FileItem]:
        """A page that is left out gives its place to those under it."""
        if name not in omitted:
            return [FileItem(name)]
        return [n for own in site_map[name].child_files() for n in kept(own)]

    for tree in (tree for page in site_map.values() for tree in page.subtrees):
        tree.items = [each for name in tree.files() for each in kept(name)]
        tree.titlesonly = False  # the format's default would be spelt out
    for page in site_map.values():
        page.subtrees = [tree for tree in page.subtrees if tree.items]
    return as_yaml(_worded(create_toc_dict(site_map), edition.words))


def search_text(book: Book, edition: Edition, pages: list[Page]) -> str:
    """Less the worries of what is left out."""
    synonyms, entries = read_search_file(book, edition)
    kept = {f"{page.docname}.html" for page in pages} | {
        f"{page.docname}.html#{section.anchor}"
        for page in pages
        for section in split_sections(page, edition.language)
    }
    worries: dict[str, list[str]] = {}
    for address, own, _ in entries:
        if address in kept:
            worries.setdefault(address, []).extend(own)
    return as_yaml({"synonyms": synonyms, "worries": worries})


def _worded(data: Any, words: dict[str, str]) -> Any:
    if isinstance(data, dict):
        return {key: _worded(value, words) for key, value in data.items()}
    if isinstance(data, list):
        return [_worded(value, words) for value in data]
    return words.get(data.strip(), data) if isinstance(data, str) else data


def other_files(book: Book, package: str) -> set[Path]:
    """Not all that lies in the book's folder: marks may lie there too."""
    config, root = book.config(), book.root
    names = [*config.names("bibtex_bibfiles"), package, "_static"]
    names += map(config.text, ("logo", "html.favicon"))
    for name, folder in config.values.get(
        "sphinx.local_extensions", {}
    ).items():
        names += [f"{folder}/{name}", f"{folder}/{name}.py"]
    named = [root / name for name in names if name]
    found = {path for path in named if path.is_file()}
    found |= {path for folder in named for path in book_files(folder)}
    for folder in book.contents().folders():
        found |= {p for p in book_files(folder) if p.suffix not in SUFFIXES}
    return found
