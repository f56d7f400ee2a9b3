"""`search.yml`: synonyms, and the worries that each section answers."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from cvbook.book import Book
from cvbook.config import read_yaml
from cvbook.edition import Edition
from cvbook.problems import BookError, Place

NAME = "search.yml"
KEYS = "`synonyms:` or `worries:`"
ADDRESSES = "lines such as `chapters/one.html#section:`, each over its list"
LINES = "a list of lines that start with `- `"
TEXT = "a line of text. Quote one that holds a colon or starts with a sign"


class Entry(NamedTuple):
    address: str  # of a section, as the site has it
    worries: list[str]
    place: Place


class SearchFile(NamedTuple):
    synonyms: list[str]  # each is a group, with commas between its names
    entries: list[Entry]


def read_search_file(book: Book, edition: Edition) -> SearchFile:
    """Read from YAML's nodes, where `no` and `0.99` are still text."""
    name = edition.file_of(NAME, "") if edition.folder else NAME
    found = SearchFile([], [])

    def place(node: yaml.Node) -> Place:
        return Place(name, node.start_mark.line + 1)

    def value(node: yaml.Node, kind: type, wanted: str) -> Any:
        if node.value and not isinstance(node, kind):  # any may be empty
            raise BookError(f"expected {wanted}.", place(node))
        return node.value

    def text(node: yaml.Node) -> str:
        return " ".join((value(node, yaml.ScalarNode, TEXT) or "").split())

    def lines(node: yaml.Node) -> list[str]:
        return list(map(text, value(node, yaml.SequenceNode, LINES)))

    for key, node in _pairs(book.root / name, name):
        if key.value == "synonyms":
            found.synonyms.extend(lines(node))
        elif key.value == "worries":
            for address, own in value(node, yaml.MappingNode, ADDRESSES):
                entry = Entry(text(address), lines(own), place(address))
                found.entries.append(entry)
        else:
            raise BookError(f"expected {KEYS}, not {text(key)}.", place(key))
    return found


def _pairs(path: Path, name: str) -> list[tuple[yaml.Node, yaml.Node]]:
    # Opened even if it is absent: that is how a build knows to watch for it.
    with suppress(OSError):
        path.open("rb").close()
    return read_yaml(path, name)[1].value if path.exists() else []
