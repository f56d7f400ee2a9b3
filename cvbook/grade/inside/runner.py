"""Runs a submission's steps in a copy of the kernel, and reports on each."""

import marshal
import os
import resource
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import NamedTuple

from cvbook.grade.inside import processes, surroundings
from cvbook.grade.inside.checkers import LONGEST_TEXT, Checkers
from cvbook.grade.records import Check, Job, Kind, Outcome, Statement, Task

TRY_AGAIN = 75  # how a check exits if later cells may yet mend the answer


class Began(NamedTuple):
    step: int
    pid: int


class Ended(NamedTuple):
    step: int
    outcome: Outcome


class Finished:
    """A student's own `os._exit(0)` must not pass for the end."""


class Runner:
    def __init__(
        self,
        job: Job,
        checkers: Checkers,
        known: dict[int, Outcome],  # from the runs that were cut short
        pipe: Connection,
    ) -> None:
        self.steps, self.checkers = job.plan.steps, checkers
        self.known, self.pipe = known, pipe
        self.room = job.limits.megabytes * processes.MB
        self.ceiling = processes.size() + 2 * self.room
        self.settled: set[Task] = set()
        self.waiting: dict[int, Statement] = {}  # for a name defined later
        surroundings.leave_kernel()
        surroundings.refuse_input()
        self.names = surroundings.make_namespace(
            checkers.imported, job.plan.sources
        )
        processes.limit(resource.RLIMIT_CORE, 0)
        processes.limit(resource.RLIMIT_FSIZE, self.room)

    def run(self) -> int:
        final = []
        for index, step in enumerate(self.steps):
            if isinstance(step, Statement):
                self._execute(index, step)
            elif step.is_final:
                final.append((index, step))
            else:
                self._check(index, step)
        self._execute_waiting()
        for index, check in final:
            self._check(index, check)
        self.pipe.send(Finished())
        return 0

    def _execute(self, index: int, statement: Statement) -> None:
        if index in self.known and self.known[index].is_fatal:
            return

        def work() -> Outcome:
            exec(marshal.loads(statement.code), self.names)
            return Outcome(Kind.PASSED)

        most = min(processes.size() + self.room, self.ceiling)
        outcome = self._attempt(index, work, most)
        if outcome.is_fatal:  # what it took is freed only by a new start
            os._exit(1)
        if outcome.lacks_a_name:
            self.waiting[index] = statement
        elif outcome.kind is Kind.PASSED:
            self.waiting = {  # but for those that it has replaced
                i: each
                for i, each in self.waiting.items()
                if i > index
                or (i < index and not each.binds & statement.binds)
            }
        else:
            self.waiting.pop(index, None)

    def _execute_waiting(self) -> None:
        """Cells may have been moved above the imports that they need."""
        before = None
        while before != list(self.waiting):
            before = list(self.waiting)
            for index in before:
                self._execute(index, self.waiting[index])

    def _check(self, index: int, check: Check) -> None:
        if check.task in self.settled:
            return
        if index in self.known:
            code = _exit_code(self.known[index])
        else:
            pid = processes.fork(lambda: self._judge(index, check.task))
            code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            # It counts only if the check has reported nothing itself.
            self.pipe.send(Ended(index, Outcome(Kind.CRASH)))
        if code != TRY_AGAIN:
            self.settled.add(check.task)

    def _judge(self, index: int, task: Task) -> int:
        outcome = self._attempt(
            index,
            lambda: self.checkers.judge(task, self.names),
            processes.size() + self.room,
        )
        return _exit_code(outcome)

    def _attempt(
        self, index: int, work: Callable[[], Outcome], most: int
    ) -> Outcome:
        pid = os.getpid()
        self.pipe.send(Began(index, pid))
        try:
            try:
                processes.limit(resource.RLIMIT_AS, most)
                outcome = work()
            finally:  # room to report in
                processes.limit(resource.RLIMIT_AS, most + self.room)
        except MemoryError:
            outcome = Outcome(Kind.MEMORY)
        except BaseException as error:
            text = f"{type(error).__name__}: {error}".removesuffix(": ")
            outcome = Outcome(Kind.FAILED, text[:LONGEST_TEXT])
        if os.getpid() != pid:  # the student's own fork
            os._exit(0)
        self.pipe.send(Ended(index, outcome))
        return outcome


def _exit_code(outcome: Outcome) -> int:
    return 0 if outcome.kind is Kind.PASSED or outcome.is_fatal else TRY_AGAIN
