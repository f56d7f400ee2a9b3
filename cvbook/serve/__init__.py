"""`cvbook serve`: a local preview that follows the sources.

A save is checked in this process, which has the pages in memory, and the
changed ones are shown. The whole build follows in a process of its own, which
finds every run stored, so the next save loses nothing by stopping it.
"""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from cvbook import pipeline
from cvbook.book import Book, Report
from cvbook.edition import Edition
from cvbook.outputs.processes import side_by_side, start_server
from cvbook.outputs.render import Record, update
from cvbook.problems import BookError, Problem, raise_if_any
from cvbook.result import Result
from cvbook.serve.server import Shown, serving
from cvbook.serve.watcher import Watcher, is_written_by_hand

FAILED = "The build failed."


def serve(book: Book, port: int, report: Report) -> None:
    shown = Shown(book.default_out)
    start_server()
    with (
        serving(shown, port) as address,
        tempfile.TemporaryDirectory() as name,
    ):
        greeting = f"Starting the preview as process {os.getpid()}."
        report(greeting)
        watcher = Watcher(book.root, log_mark=greeting)
        watcher.include([str(book.config_file), str(book.toc_file)])
        Session(book, watcher, Path(name), shown, address, report).run()


@dataclass
class Session:
    book: Book
    watcher: Watcher
    folder: Path  # in which the pages are rendered
    shown: Shown
    address: str
    report: Report
    records: dict[str, Record] = field(default_factory=dict)  # by language

    def run(self) -> None:
        while True:
            if self.catch_up() and not self._build_unless_edited():
                continue
            self.report(f"Serving {self.address} and watching. Ctrl+C stops.")
            while not self.watcher.poll():
                pass

    def catch_up(self) -> bool:
        """Show the sources as they are now; whether they pass the check."""
        retried: set[Path] = set()
        while True:
            is_checked = self._check_and_show()
            changed = self.watcher.poll()
            # Any other file may be one that a page has just written, and a
            # failing page would write it again each time. Data that a page
            # reads may be that too, so it gets only one more try.
            data = changed & self.watcher.included - retried
            if not data and not any(map(is_written_by_hand, changed)):
                return is_checked
            retried |= data

    def _check_and_show(self) -> bool:
        book, is_checked = self.book, False
        try:
            with book.locked(self.report):
                editions = Edition.chosen(book)
                results = pipeline.check(book, editions, self._progress)
            for page in results[0].pages.values():
                self.watcher.include(page.inputs)
            pipeline.refuse_edits_since_run(results[0])
            is_checked = True
            raise_if_any(side_by_side(self._show, results))
            self.shown.problem = ""
            self.report("The pages are shown. Building the rest...")
        except (BookError, OSError) as error:
            self._fail(str(error))
        except Exception as error:  # half-typed settings can have any shape
            self._fail(f"{type(error).__name__}: {error}")
        # If only the preview has failed, the whole build has the last word.
        return is_checked

    def _show(self, result: Result) -> list[Problem]:
        """What an edit changes on other pages is left to the whole build."""
        code, prefix = result.edition.language.code, result.edition.folder
        folder, before = self.folder / code, self.records.get(code, Record())
        now = update(result, folder, before, is_preview=True)
        self.records[code] = now
        if now is not before and now.is_clean:
            self.shown.lay_over(folder / "out", prefix)
        return now.problems

    def _progress(self, line: str) -> None:
        if not line.startswith(("reused", "notice")):  # as the build will
            self.report(line)

    def _build_unless_edited(self) -> bool:
        """Whether the whole build came to its end, good or bad."""
        command = [sys.executable, "-P", "-m", "cvbook", "build"]
        # The installed copy has other folders when it is found than named.
        if self.book.work.is_relative_to(self.book.root):
            command.append(f"--book={self.book.root}")
        for name in ("config", "toc"):
            if (path := getattr(self.book, f"{name}_file")).is_absolute():
                command.append(f"--{name}={path}")
        with (
            tempfile.TemporaryFile() as errors,
            subprocess.Popen(command, stderr=errors) as build,
        ):
            try:
                while build.poll() is None:
                    if self.watcher.poll():
                        return False
            finally:
                build.terminate()  # it clears its stage and frees the lock
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip()
        problem = said.removesuffix(FAILED).strip()
        if build.returncode:
            self._fail(problem or "The build's process was killed.")
        else:
            self.shown.drop_preview()
        return True

    def _fail(self, problem: str) -> None:
        self.shown.problem = f"{problem}\n\n{FAILED} The last good site stays."
        self.report(f"\n{self.shown.problem}")
