"""Keeps the time limits, and starts again without a step that kills."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cvbook.grade.inside import processes, surroundings
from cvbook.grade.inside.checkers import Checkers
from cvbook.grade.inside.messages import Inbox
from cvbook.grade.inside.runner import Runner
from cvbook.grade.records import Job, Kind, Outcome, Statement

INTERVAL = 0.25  # seconds
NO_START = (
    "A submission's process did not start, and none of its code ran. If this "
    "system refuses to confine it, see --trust in docs/grading.md."
)


def main() -> None:
    """Takes a job from the command, and answers on the last line it prints."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    processes.set_option(processes.SIGNAL_ON_PARENTS_END, signal.SIGTERM)
    processes.set_option(processes.ADOPT_ORPHANS, 1)  # even detached ones
    job: Job = pickle.load(sys.stdin.buffer)
    try:
        checkers = Checkers(job)
    except Exception as error:
        text = f"The book's checkers: {type(error).__name__}: {error}"
        print("\n" + json.dumps({"error": text}))
        return
    home = Path(tempfile.mkdtemp(prefix="cvbook-grade-"))
    try:
        answer = Watcher(job, checkers, home).mark()
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        remove(home)
    print("\n" + json.dumps(answer))


def remove(folder: Path) -> None:
    """Python's own clean-up can follow a link, and stops at a deep tree."""
    for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
        subprocess.run([*command, folder], capture_output=True, check=False)


class Watcher:
    def __init__(self, job: Job, checkers: Checkers, home: Path) -> None:
        self.job, self.checkers, self.home = job, checkers, home
        self.steps, self.limits = job.plan.steps, job.limits
        self.outcomes: dict[int, Outcome] = {}
        self.stopwatch = processes.Stopwatch()
        self.step: int | None = None  # that is running
        self.statement: int | None = None  # the last that began
        self.began = 0.0  # by the stopwatch
        self.is_cut_short = False

    def mark(self) -> dict[str, object]:
        while not self._run():
            if self.step is None and not self.outcomes:
                return {"error": NO_START}
            self.is_cut_short = self.stopwatch.seconds > self.limits.cells
            if self.stopwatch.seconds > self.limits.notebook:
                break
        outcomes = [(i, o.kind, o.text) for i, o in self.outcomes.items()]
        return {"outcomes": outcomes, "is_cut_short": self.is_cut_short}

    def _run(self) -> bool:
        """Whether it got to the end."""
        self.step, self.statement = None, None
        self.began = self.stopwatch.seconds
        reader, writer = os.pipe()
        pid = processes.fork(lambda: self._be_runner(reader, writer))
        try:
            return self._follow(pid, Inbox(reader, len(self.steps)))
        finally:
            processes.end_descendants(pid)
            os.close(reader)
            os.close(writer)
            self.stopwatch.tick(INTERVAL)  # so that restarts cannot be endless

    def _be_runner(self, reader: int, writer: int) -> int:
        os.close(reader)
        surroundings.move_into(self.home)
        runner = Runner(self.job, self.checkers, self.outcomes, writer)
        if self.job.readable is not None:
            from cvbook.grade.inside.confinement import confine  # needs Linux

            confine(self.home, self.job.readable)
        return runner.run(only_needed=self.is_cut_short)

    def _follow(self, pid: int, inbox: Inbox) -> bool:
        while not self._listen(inbox):
            if os.waitpid(pid, os.WNOHANG)[0]:
                has_finished = self._listen(inbox)  # to its last words
                if not has_finished:
                    self._blame(Kind.CRASH)
                return has_finished
            if self._is_out_of_time():
                return False
        return True

    def _listen(self, inbox: Inbox) -> bool:
        """For one interval, or until the runner says that it has finished."""
        due = time.monotonic() + INTERVAL
        while True:
            for step, outcome in inbox.receive(INTERVAL / 5):
                if step == len(self.steps):
                    return True
                self._note(step, outcome)
            if time.monotonic() >= due:
                return False

    def _note(self, step: int, outcome: Outcome | None) -> None:
        if outcome is None:
            self.step, self.began = step, self.stopwatch.seconds
            if isinstance(self.steps[step], Statement):
                self.statement = step
        elif step == self.step:
            self.outcomes[step] = outcome
            self.step, self.began = None, self.stopwatch.seconds

    def _is_out_of_time(self) -> bool:
        self.stopwatch.tick(INTERVAL)
        spent = self.stopwatch.seconds
        if spent - self.began > self.limits.seconds:
            self._blame(Kind.TIME)
            return True
        if self.step is None or self.steps[self.step].is_needed:
            return spent > self.limits.notebook
        return spent > self.limits.cells

    def _blame(self, kind: Kind) -> None:
        step = self.statement if self.step is None else self.step
        if step is None:
            return
        if step not in self.outcomes or not self.outcomes[step].is_fatal:
            self.outcomes[step] = Outcome(kind)
