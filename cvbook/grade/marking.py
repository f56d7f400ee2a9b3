"""Marks one file, in a process of its own."""

import asyncio
import json
import os
import pickle
import sys
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from cvbook.grade.plan import make_plan
from cvbook.grade.records import Check, Job, Kind, Marks, Outcome, Task
from cvbook.grade.submissions import File, Unmarked, read_notebook
from cvbook.languages import Language
from cvbook.machine import REPEATABLE
from cvbook.problems import BookError

# The watcher must import this very cvbook, whichever one is installed.
START = f"""\
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!a})
from cvbook.grade.inside.watcher import main
del sys.path[0]
main()
"""
# Any other variable may be a secret, and a fork would have it in its memory.
INHERITED = "HOME LD_LIBRARY_PATH PATH PYTHONHOME PYTHONUSERBASE TMPDIR"
VARIABLES = {
    **REPEATABLE,
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "agg",  # nobody will look at a figure
    "USER": "student",
    "JOBLIB_MULTIPROCESSING": "0",  # notebooks run side by side
}
# The watcher keeps the limits. The clock is for a watcher that hangs itself.
PATIENCE = 10


@dataclass(frozen=True)
class Marker:
    job: Job  # each file gives it a language and a plan
    languages: list[Language]  # the book's first
    language: str | None  # of all feedback, if one was asked for
    tasks: list[Task]  # all of the book's

    async def mark(self, path: File, name: str) -> Marks:
        code, package, chosen = self.language, self.job.package, self.job.tasks
        try:
            notebook = read_notebook(path)
            language = notebook.language(self.languages, package)
            code = code or language.code
            skipped = notebook.package_cells(language, package)
            with warnings.catch_warnings(action="ignore"):  # of its syntax
                plan = make_plan(notebook.code, skipped, self.tasks, chosen)
            job = replace(self.job, language=code, plan=plan)
            return _collect(name, job, await _run(job))
        except Unmarked as reason:
            return Marks(name, code, problem=str(reason))


async def _run(job: Job) -> dict[str, Any]:
    """A checker that does not load is the book's fault, and stops it all."""
    inherited = {n: v for n, v in os.environ.items() if n in INHERITED.split()}
    # Not asyncio's own process, which hangs if it is cancelled as it starts.
    watcher = Popen(
        # Without -P, a random.py that was handed in could be imported.
        [sys.executable, "-P", "-c", START],
        env=inherited | VARIABLES,
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        start_new_session=True,
    )
    try:
        async with asyncio.timeout(PATIENCE * job.limits.notebook):
            printed, _ = await asyncio.to_thread(
                watcher.communicate, pickle.dumps(job)
            )
        answer: dict[str, Any] = json.loads(printed.splitlines()[-1])
    except (TimeoutError, IndexError, ValueError):
        raise Unmarked("grade_stopped") from None
    finally:
        watcher.terminate()
        watcher.wait()
    if "error" in answer:
        raise BookError(answer["error"])
    return answer


def _collect(name: str, job: Job, answer: dict[str, Any]) -> Marks:
    found: dict[str, Outcome] = {}
    failures = list(job.plan.failures)
    for index, kind, text in sorted(answer["outcomes"]):
        step, outcome = job.plan.steps[index], Outcome(Kind(kind), text)
        if isinstance(step, Check):
            first = found.setdefault(step.task.number, outcome)
            if outcome.kind is Kind.PASSED or first.lacks_a_name:
                found[step.task.number] = outcome
        elif outcome.kind is not Kind.PASSED:
            failures.append((step.cell, step.line, outcome))
    failures.sort(key=lambda failure: failure[:2])
    verdicts = {
        task.number: found.get(task.number, Outcome(Kind.UNREACHED))
        for task in job.tasks
    }
    attempts, is_cut_short = job.plan.attempts, answer["is_cut_short"]
    return Marks(
        name, job.language, verdicts, failures, attempts, is_cut_short
    )
