"""Keeps the time limit, and starts again without a statement that kills."""

import os
import pickle
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path

from cvbook.grade.inside import processes
from cvbook.grade.inside.checkers import Checkers
from cvbook.grade.inside.runner import Began, Ended, Runner
from cvbook.grade.records import Job, Kind, Outcome, Statement

INTERVAL = 0.05  # seconds


class Watcher:
    def __init__(self, job_file: str) -> None:
        self.job: Job = pickle.loads(Path(job_file).read_bytes())
        self.outcomes: dict[int, Outcome] = {}
        self.checkers = Checkers(self.job)
        processes.adopt_orphans()

    def mark(self, outcomes_file: str) -> None:
        while not self._run():
            pass
        Path(outcomes_file).write_bytes(pickle.dumps(self.outcomes))

    def _run(self) -> bool:
        """Whether it got to the end. If not, one more step is ruled out."""
        reader, writer = Pipe(duplex=False)
        with reader, writer:
            pid = processes.fork(
                lambda: Runner(
                    self.job, self.checkers, self.outcomes, writer
                ).run()
            )
            try:
                return Watch(self.job, self.outcomes, pid).follow(reader)
            finally:
                processes.end_descendants()


class Watch:
    """Over one runner, and over the checks that it forks."""

    def __init__(
        self, job: Job, outcomes: dict[int, Outcome], pid: int
    ) -> None:
        self.job, self.outcomes, self.pid = job, outcomes, pid
        self.step: int | None = None  # that is running
        self.statement: int | None = None  # the last that began
        self.stopwatch = processes.Stopwatch(pid)

    def follow(self, pipe: Connection) -> bool:
        is_alive = True
        while is_alive or pipe.poll():
            if not pipe.poll(INTERVAL):
                is_alive = not os.waitpid(self.pid, os.WNOHANG)[0]
                if is_alive:
                    self._keep_time()
            elif isinstance(message := pipe.recv(), Began):
                self._begin(message)
            elif isinstance(message, Ended):
                if message.step == self.step:
                    self._end(message.outcome)
            else:
                return True
        self._blame()
        return False

    def _begin(self, began: Began) -> None:
        self.step = began.step
        if isinstance(self.job.plan.steps[began.step], Statement):
            self.statement = began.step
        self.stopwatch = processes.Stopwatch(began.pid)

    def _end(self, outcome: Outcome) -> None:
        if self.step is not None:
            self.outcomes[self.step] = outcome
        self.step = None
        self.stopwatch = processes.Stopwatch(self.pid)

    def _keep_time(self) -> None:
        self.stopwatch.tick(INTERVAL)
        if self.stopwatch.seconds > self.job.limits.seconds:
            processes.kill(self.stopwatch.pid)
            self._end(Outcome(Kind.TIME))

    def _blame(self) -> None:
        step = self.statement if self.step is None else self.step
        if step is None:
            raise RuntimeError("The runner did not start.")
        if step not in self.outcomes or not self.outcomes[step].is_fatal:
            self.outcomes[step] = Outcome(Kind.CRASH)
