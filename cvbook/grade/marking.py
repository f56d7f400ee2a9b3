"""Marks one file, in a kernel and a temporary folder of its own."""

import asyncio
import pickle
import tempfile
from dataclasses import dataclass
from pathlib import Path

from cvbook.errors import BookError
from cvbook.grade.plan import make_plan
from cvbook.grade.records import (
    Check,
    Job,
    Kind,
    Limits,
    Marks,
    Outcome,
    Plan,
    Task,
)
from cvbook.grade.submissions import Unmarked, read_notebook
from cvbook.languages import Language
from cvbook.run.kernel import START_TIMEOUT, open_kernel, run_hidden

# The kernel must import this very cvbook, whichever one is installed.
START = """\
import sys
sys.path.insert(0, {home!a})
from cvbook.grade.inside.watcher import Watcher
del sys.path[0]
watcher = Watcher({job!a})
"""
HOME = Path(__file__).parents[2]
# The kernel keeps the limits. The clock is for a kernel that hangs itself.
PATIENCE = 10


@dataclass(frozen=True)
class Marker:
    root: Path
    package: str
    languages: list[Language]
    tasks: list[Task]
    limits: Limits

    async def mark(self, path: Path, name: str) -> Marks:
        code = None
        try:
            notebook = read_notebook(path)
            language = notebook.language(self.languages, self.package)
            code = language.code
            skipped = notebook.package_cells(language, self.package)
            plan = make_plan(notebook.code, skipped, self.tasks)
            outcomes = await _run(
                Job(
                    self.root,
                    self.package,
                    code,
                    self.tasks,
                    self.limits,
                    plan,
                )
            )
        except Unmarked as reason:
            return Marks(name, code, {}, [], str(reason))
        return _collect(name, code, plan, outcomes)


async def _run(job: Job) -> dict[int, Outcome]:
    """A checker that does not load is the book's fault, and stops it all."""
    place = "The book's checkers"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        async with open_kernel(place, Path(folder)) as (client, scratch):
            given, saved = scratch / "job", scratch / "outcomes"
            given.write_bytes(pickle.dumps(job))
            try:
                start = START.format(home=str(HOME), job=str(given))
                await run_hidden(client, place, start)
            finally:
                _pass_on_cancellation()
            longest = len(job.plan.steps) * job.limits.seconds
            client.timeout = START_TIMEOUT + PATIENCE * longest
            try:
                await run_hidden(client, "", f"watcher.mark({str(saved)!a})")
            except BookError:
                _pass_on_cancellation()
                raise Unmarked("grade_stopped") from None
            return dict(pickle.loads(saved.read_bytes()))


def _pass_on_cancellation() -> None:
    """nbclient answers Ctrl+C as if the kernel had died."""
    task = asyncio.current_task()
    if task and task.cancelling():
        raise asyncio.CancelledError


def _collect(
    name: str, language: str, plan: Plan, outcomes: dict[int, Outcome]
) -> Marks:
    verdicts: dict[str, Outcome] = {}
    failures = list(plan.failures)
    for index, outcome in sorted(outcomes.items()):
        step = plan.steps[index]
        if isinstance(step, Check):
            first = verdicts.setdefault(step.task.number, outcome)
            if outcome.kind is Kind.PASSED or first.lacks_a_name:
                verdicts[step.task.number] = outcome
        elif outcome.kind is not Kind.PASSED:
            failures.append((step.cell, step.line, outcome))
    failures.sort(key=lambda failure: failure[:2])
    return Marks(name, language, verdicts, failures)
