"""Keeps each page's last good run, and knows when it no longer holds."""

import ast
import functools
import hashlib
import json
import math
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.files import fingerprint, read_record, write_whole
from cvbook.kernel.probe import digest
from cvbook.memory import remembered
from cvbook.run.software import describe_libraries, describe_runner
from cvbook.source.pages import Compared, Output, Page
from cvbook.walk import describe_data, stamp_of


@dataclass(frozen=True)
class Run:
    # Of each code cell, as its `Cell` will hold them.
    outputs: list[list[Output]] = field(default_factory=list)
    compared: list[list[Compared | None]] = field(default_factory=list)
    # By language: the "digest" of its code; the "cells" that ran in it too,
    # each as its number, its outputs and what is wrong with those; and
    # whether it "is_whole": run from the top, in a kernel of its own.
    translated: dict[str, dict[str, Any]] = field(default_factory=dict)
    seconds: float = 0
    cell_seconds: list[float] = field(default_factory=list)
    # The digest of each file that the code read, and the files of each cell.
    inputs: dict[str, str] = field(default_factory=dict)
    reads: list[list[str]] = field(default_factory=list)
    # The book's files that it wrote, and what it asked its surroundings for.
    written: list[str] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    seal: str = ""  # once it is stored


class RunStore:
    """A file has a run's seal on its first line, and the run on its second."""

    def __init__(self, book: Book) -> None:
        self.book, self.edition = book, Edition.of(book)
        self.runner, self.libraries = describe_runner(), describe_libraries()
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

    def load(self, page: Page) -> tuple[Run, bool]:
        """The stored run or an empty one, and whether its seal is whole."""
        try:
            run, record = _read(path := self._path(page), stamp_of(path))
            return run, run.seal == self._seal(page, run, record)
        except (OSError, ValueError, TypeError):
            return Run(seconds=math.inf), False

    def current(self, page: Page, translated: dict[str, Page]) -> Run | None:
        """The stored run, if executing the page now would repeat it."""
        run, is_sealed = self.load(page)
        if not is_sealed or changed(self.book, run.inputs.items()):
            return None
        for code, own in translated.items():
            if run.translated.get(code, {}).get("digest") != code_digest(own):
                return None
        return run

    def save(self, page: Page, run: Run) -> Run:
        record = json.dumps(vars(run))
        seal = self._seal(page, run, hashlib.sha256(record.encode()).digest())
        write_whole(self._path(page), f"{seal}\n{record}")
        return replace(run, seal=seal)

    def forget(self, page: Page) -> None:
        self._path(page).unlink(missing_ok=True)

    def _seal(self, page: Page, run: Run, record: bytes) -> str:
        """Breaks with the code, its surroundings or the record itself."""
        # As in a kernel.
        variables = os.environ | {"LANGUAGE": self.edition.language.code}
        return fingerprint(
            [self.runner, self.edition.package],
            [self.libraries.get(name) for name in ("", *run.modules)],
            [pair for pair in self.data if pair[0] not in run.written],
            [variables.get(name) for name in ("LANGUAGE", *run.variables)],
            [cell.source for cell in page.cells],
            record,
        )

    def _path(self, page: Page) -> Path:
        return self.book.work / "runs" / f"{page.docname}.jsonl"


@functools.lru_cache(maxsize=64)  # for the preview
def _read(path: Path, _stamp: object) -> tuple[Run, bytes]:
    """And the digest of its record."""
    seal, record = path.read_bytes().split(b"\n")
    run = Run(**json.loads(record) | {"seal": seal.decode()})
    return run, hashlib.sha256(record).digest()


def changed(book: Book, inputs: Iterable[tuple[str, str]]) -> list[str]:
    return [n for n, seen in inputs if digest(book.root / n) != seen]


def code_digest(page: Page) -> str:
    """A translated comment, or a change of prose, makes nothing run again."""
    return _code_digest([(cell.source, cell.shows) for cell in page.cells])


@remembered
def _code_digest(cells: list[tuple[str, bool]]) -> str:
    return fingerprint([(meaning(code), shows) for code, shows in cells])


def meaning(code: str) -> str:
    """The code without its comments and docstrings."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
    return ast.dump(tree)
