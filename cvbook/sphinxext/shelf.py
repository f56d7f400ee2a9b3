"""Keeps what Sphinx has read and made, for as long as it holds.

Sphinx's own test is a file's time, and it never repeats a warning. So here a
workshop is kept only after a clean build, and is judged by contents.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cvbook.files import write_whole
from cvbook.result import Result
from cvbook.run.probe import MISSING, Probe, digest
from cvbook.run.store import describe_builder
from cvbook.sphinxext.settings import sphinx_settings

CVBOOK = Path(__file__).parents[1]


@dataclass
class State:
    setup: str = ""  # all that is no page and no file of the book
    pages: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)  # read or made
    notices: list[str] = field(default_factory=list)


class Shelf:
    def __init__(
        self, folder: Path, result: Result, fresh: bool, is_site: bool
    ) -> None:
        self.folder, self.result = folder, result
        self.path = folder / "state.json"
        self.now = State(_setup_digest(result), _page_digests(result, is_site))
        self.before = State() if fresh else self._load()

    def _load(self) -> State:
        try:
            state = State(**json.loads(self.path.read_bytes()))
        except (OSError, ValueError, TypeError):
            return State()
        holds = state.setup == self.now.setup and all(
            digest(Path(name)) == seen for name, seen in state.files.items()
        )
        return state if holds else State()

    def changed_pages(self) -> list[str]:
        before = self.before.pages
        return [n for n, d in self.now.pages.items() if before.get(n) != d]

    @contextmanager
    def in_use(self, made: Path) -> Iterator[None]:
        """For a process of its own: an audit hook cannot be taken off."""
        self.path.unlink(missing_ok=True)
        old = made if self.before.setup else self.folder
        shutil.rmtree(old, ignore_errors=True)
        probe = Probe(self.result.book.root)
        probe.is_watched |= {self.result.book.work: False, CVBOOK: False}
        sys.addaudithook(probe)
        yield
        kept = self.before.files.items()
        files = {
            n: d for n, d in kept if not Path(n).is_relative_to(self.folder)
        }
        files |= self._sources(dict(probe.read))
        files |= {str(path): digest(path) for path in made.rglob("*")}
        self.now.files, self.now.notices = files, self.result.notices
        write_whole(self.path, json.dumps(vars(self.now)))

    def _sources(self, read: dict[Path, str]) -> dict[str, str]:
        """Less the pages, scratch files, and folders only looked through."""
        root, pages = self.result.book.root, self.result.pages.values()
        own = {root / page.source.name for page in pages}
        used = {path.parent for path in read if path.is_file()}
        used -= {path.parent for path in own}
        return {
            str(path): seen
            for path, seen in read.items()
            if path not in own
            and (path in used or path.is_file() or seen == MISSING)
        }


def _setup_digest(result: Result) -> str:
    return _digest(
        describe_builder(),
        sphinx_settings(result),
        [result.book, result.edition, list(result.pages)],
        [twin.language.code for twin in result.twins],
    )


def _page_digests(result: Result, is_site: bool) -> dict[str, str]:
    return {
        name: _digest(
            page.source.text,
            [page.run.outputs, page.run.inputs, page.run.evaluations],
            is_site and [twin.anchors.get(name) for twin in result.twins],
            page.has_failed,
        )
        for name, page in result.pages.items()
    }


def _digest(*parts: Any) -> str:
    text = json.dumps(parts, default=repr, sort_keys=True)
    return hashlib.sha256(text.encode("ascii")).hexdigest()
