"""Keeps each page's last good run, and knows when it no longer holds."""

import dataclasses
import hashlib
import json
import os
import platform
import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.files import read_record, visible_files, write_whole
from cvbook.run.probe import digest
from cvbook.run.versions import Version
from cvbook.source.pages import Page
from cvbook.walk import describe_data

if TYPE_CHECKING:
    from cvbook.run.asserts import Evaluation

# Lines of a RECORD that follow the book, or where the environment lies.
LOCAL_FILE = re.compile(
    r"^(\.\./|_editable|cvbook_book/|[^/\n]*\.dist-info/).*\n", re.M
)
TOP_NAME = re.compile(r"^[\w-]+", re.M)


@dataclasses.dataclass(frozen=True)
class Run:
    outputs: list[list[Any]]  # of each code cell
    inputs: dict[str, str]  # the digest of each file that the code read
    seconds: float
    # The files that each code cell read, and what its assertions compared.
    reads: list[list[str]] = dataclasses.field(default_factory=list)
    evaluations: list["Evaluation"] = dataclasses.field(default_factory=list)
    # The book's files that it wrote, and what it asked its surroundings for.
    written: list[str] = dataclasses.field(default_factory=list)
    modules: list[str] = dataclasses.field(default_factory=list)
    variables: list[str] = dataclasses.field(default_factory=list)
    # By language: the "digest" of its code; the "outputs" of each cell that
    # ran in it too, as pairs of the cell's number and its outputs; and
    # whether it "is_whole": run from the top, in a kernel of its own.
    versions: dict[str, dict[str, Any]] = dataclasses.field(
        default_factory=dict
    )

    def changed_inputs(self, book: Book) -> list[str]:
        return [
            name
            for name, content in self.inputs.items()
            if digest(book.root / name) != content
        ]


class RunStore:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.python = _describe_python()
        self.libraries = _describe_libraries()
        self.language = Edition.of(book).language.code
        self._found = self._describe_data()
        self._products = book.work / "products.json"
        self._made = read_record(self._products)
        self.data = sorted(self._found.items() - self._made.items())

    def _describe_data(self) -> dict[str, str]:
        return describe_data(self.book.root, self.book.contents().folders())

    def note_products(self) -> None:
        """What the runs have made is no data, or pages that write files
        would set each other off for ever."""
        if new := self._describe_data().items() - self._found.items():
            write_whole(self._products, json.dumps(self._made | dict(new)))

    def current(
        self, page: Page, versions: Sequence[Version] = ()
    ) -> Run | None:
        """The stored run, if executing the page now would repeat it."""
        record = read_record(self._path(page))
        try:
            run = Run(**record["run"])
            if record["seal"] != self._seal(page, run):
                return None
        except (KeyError, TypeError):  # none is stored, or it is damaged
            return None
        for version in versions:
            stored = run.versions.get(version.code, {})
            if stored.get("digest") != version.digest:
                return None
        return None if run.changed_inputs(self.book) else run

    def last_seconds(self, page: Page) -> float | None:
        try:
            return float(read_record(self._path(page))["run"]["seconds"])
        except (KeyError, TypeError, ValueError):
            return None

    def save(self, page: Page, run: Run) -> None:
        record = {"seal": self._seal(page, run), "run": vars(run)}
        write_whole(self._path(page), json.dumps(record))

    def forget(self, page: Page) -> None:
        self._path(page).unlink(missing_ok=True)

    def _seal(self, page: Page, run: Run) -> str:
        """Breaks with the code, its surroundings or the record itself."""
        variables = os.environ | {"LANGUAGE": self.language}  # as in a kernel
        return _hash(
            [
                self.python,
                [self.libraries.get(name) for name in ("", *run.modules)],
                [pair for pair in self.data if pair[0] not in run.written],
                [variables.get(name) for name in ("LANGUAGE", *run.variables)],
                [cell.source for cell in page.cells],
                vars(run),
            ]
        )

    def _path(self, page: Page) -> Path:
        return self.book.work / "runs" / f"{page.docname}.json"


def describe_builder() -> str:
    """Changes with any file of cvbook, and with any library."""
    files = visible_files(Path(__file__).parents[1])
    code = [digest(path) for path in files if path.suffix != ".pyc"]
    return _hash([_describe_python(), _describe_libraries(), code])


def _describe_python() -> list[object]:
    """With the part of cvbook that no kernel is seen to read."""
    names = ("agreement", "kernel", "page", "probe", "streams", "versions")
    runner = [digest(Path(__file__).with_name(f"{n}.py")) for n in names]
    return [sys.version, platform.machine(), runner]


def _describe_libraries() -> dict[str, list[str]]:
    """By the name that imports them; under "", those that state none."""
    found = defaultdict(set)
    for package in metadata.distributions():
        # RECORD lists a package's files with their hashes, so it also tells
        # two installs of one version apart.
        record = LOCAL_FILE.sub("", package.read_text("RECORD") or "")
        state = _hash([(package.read_text("METADATA") or "")[:300], record])
        for name in {*TOP_NAME.findall(record)} or {""}:
            found[name].add(state)
    return {name: sorted(found[name]) for name in sorted(found)}


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode("ascii")).hexdigest()
