"""The book's checkers, loaded before any of a submission's code."""

import importlib
import io
import os
import sys
from contextlib import chdir, redirect_stdout
from typing import Any

from cvbook.grade.inside.snapshot import Snapshot
from cvbook.grade.records import LONGEST_TEXT, Job, Kind, Outcome, Task


class Tail(io.StringIO):
    """Keeps only the end of what is printed, where a verdict would be."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text[-LONGEST_TEXT:])[-LONGEST_TEXT:]
        return len(text)


class Checkers:
    def __init__(self, job: Job) -> None:
        sys.path.insert(0, str(job.root))
        os.environ["LANGUAGE"] = job.language  # as for a page
        if job.package:
            package = importlib.import_module(job.package)
            if hasattr(package, "set_language"):
                package.set_language(job.language)
        # Given to the student too, so that no limit is spent on importing.
        self.imported: dict[str, Any] = {}
        self._names: dict[Task, dict[str, Any]] = {}
        for task in job.tasks:
            self._load(task, job)
        self._snapshot = Snapshot(job.package, job.root)

    def _load(self, task: Task, job: Job) -> None:
        folder = (job.root / task.page).parent
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        names = self._names[task] = {"__name__": "__main__"}
        with chdir(folder):
            exec(task.imports, self.imported)
            exec(task.setup, names)
        eval(task.call.partition("(")[0], names)  # fails if there is none

    def judge(self, task: Task, defined: dict[str, Any]) -> Outcome:
        """It changes the process, so call it in a copy."""
        self._snapshot.restore()
        if missing := [name for name in task.answers if name not in defined]:
            return Outcome(Kind.MISSING, ", ".join(missing))
        answers = {name: defined[name] for name in task.answers}
        with redirect_stdout(Tail()) as printed:
            verdict = eval(task.call, self._names[task] | answers)
        if verdict is None:
            return Outcome(Kind.NO_VERDICT, printed.text)
        text = str(getattr(verdict, "message", printed.text))
        if verdict:
            return Outcome(Kind.PASSED, text)
        # A checker words the errors of a solution itself.
        is_hog = "MemoryError" in text
        return Outcome(Kind.MEMORY if is_hog else Kind.FAILED, text)
