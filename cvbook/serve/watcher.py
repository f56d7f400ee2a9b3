"""Tells which of a book's files have a new content, by looking at them."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cvbook.walk import LARGEST_READ, SOURCES, book_files, content_of, stamp_of

PAUSE = 0.2  # seconds between two looks
SETTLE = 0.1  # seconds for an editor to finish its writes and renames


def is_written_by_hand(path: Path) -> bool:
    return path.suffix in SOURCES


class Watcher:
    """A file that holds `log_mark` is the server's log, whatever its name."""

    def __init__(self, root: Path, log_mark: str) -> None:
        self._root = root
        self._log_mark = log_mark.encode()
        self._logs: set[Path] = set()
        self.included: set[Path] = set()
        self._digests: dict[Path, tuple[object, str]] = {}
        self.seen = self._look(book_files(root))  # the digest of each file

    def include(self, names: Iterable[str]) -> None:
        """Watch these files too, wherever they lie."""
        paths = {self._root / name for name in names} - self.included
        self.included |= paths
        self.seen = self._look(paths) | self.seen

    def poll(self) -> set[Path]:
        """What has changed, appeared or gone since the last answer."""
        for pause in (PAUSE, SETTLE):
            time.sleep(pause)
            now = self._look({*book_files(self._root), *self.included})
            changed = {path for path, _ in now.items() ^ self.seen.items()}
            if not changed:
                break
        self.seen = now
        return changed - self._logs

    def _look(self, paths: Iterable[Path]) -> dict[Path, str]:
        found = {}
        for path in paths:
            with suppress(OSError):  # gone, or unreadable
                if path.is_file():
                    found[path] = self._digest(path)
        return {p: found[p] for p in found.keys() - self._logs}

    def _digest(self, path: Path) -> str:
        """Reads a file again only if it was touched."""
        stamp = stamp_of(path)
        if path not in self._digests or self._digests[path][0] != stamp:
            with path.open("rb") as file:
                if self._log_mark in file.read(LARGEST_READ):
                    self._logs.add(path)
            self._digests[path] = stamp, content_of(path)
        return self._digests[path][1]
