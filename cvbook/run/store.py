"""Keeps each page's last good run, and knows when it no longer holds."""

import dataclasses
import hashlib
import json
import platform
import re
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cvbook.book import Book
from cvbook.files import visible_files, write_whole
from cvbook.run.probe import digest
from cvbook.run.versions import Version
from cvbook.source.pages import Page

if TYPE_CHECKING:
    from cvbook.run.asserts import Evaluation

# Lines of a RECORD that follow the book, or where the environment lies.
LOCAL_FILE = re.compile(
    r"^(\.\./|_editable|cvbook_book/|[^/\n]*\.dist-info/).*\n", re.M
)


@dataclasses.dataclass(frozen=True)
class Run:
    outputs: list[list[Any]]  # of each code cell
    inputs: dict[str, str]  # the digest of each file that the code read
    seconds: float
    # The files that each code cell read, and what its assertions compared.
    reads: list[list[str]] = dataclasses.field(default_factory=list)
    evaluations: list["Evaluation"] = dataclasses.field(default_factory=list)
    # By language: the "digest" of its code, and the "outputs" of each cell
    # that ran in it too, as pairs of the cell's number and its outputs.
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
        self.environment = _hash(_describe_environment())

    def current(
        self, page: Page, versions: Sequence[Version] = ()
    ) -> Run | None:
        """The stored run, if executing the page now would repeat it."""
        record = self._record(page)
        if record.get("seal") != self._seal(page, record.get("run")):
            return None
        run = Run(**record["run"])
        for version in versions:
            stored = run.versions.get(version.code, {})
            if stored.get("digest") != version.digest:
                return None
        return None if run.changed_inputs(self.book) else run

    def last_seconds(self, page: Page) -> float | None:
        try:
            return float(self._record(page)["run"]["seconds"])
        except (KeyError, TypeError, ValueError):
            return None

    def save(self, page: Page, run: Run) -> None:
        stored = vars(run)
        record = {"seal": self._seal(page, stored), "run": stored}
        write_whole(self._path(page), json.dumps(record))

    def forget(self, page: Page) -> None:
        self._path(page).unlink(missing_ok=True)

    def _seal(self, page: Page, stored: object) -> str:
        """Breaks if the code, the libraries or the record itself change."""
        code = [cell.source for cell in page.cells]
        return _hash([self.environment, code, stored])

    def _record(self, page: Page) -> dict[str, Any]:
        try:
            record = json.loads(self._path(page).read_bytes())
        except (OSError, ValueError):
            return {}
        return record if isinstance(record, dict) else {}

    def _path(self, page: Page) -> Path:
        return self.book.work / "runs" / f"{page.docname}.json"


def describe_builder() -> str:
    """Changes with any file of cvbook, and with any library."""
    files = visible_files(Path(__file__).parents[1])
    code = [digest(path) for path in files if path.suffix != ".pyc"]
    return _hash([_describe_environment(), code])


def _describe_environment() -> list[object]:
    # RECORD lists a package's files with their hashes, so it also tells two
    # installs of one version apart.
    packages = {
        (package.read_text("METADATA") or "")[:300]
        + LOCAL_FILE.sub("", package.read_text("RECORD") or "")
        for package in metadata.distributions()
    }
    runner = [
        digest(Path(__file__).with_name(name))
        for name in ("kernel.py", "probe.py", "streams.py", "versions.py")
    ]
    return [sys.version, platform.machine(), sorted(packages), runner]


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode("ascii")).hexdigest()
