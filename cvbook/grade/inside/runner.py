"""Runs a submission's steps in a copy of the watcher, and reports on each."""

import asyncio
import marshal
import os
import resource
from collections.abc import Callable

from cvbook.grade.inside import processes, surroundings
from cvbook.grade.inside.checkers import Checkers
from cvbook.grade.inside.messages import send
from cvbook.grade.records import Check, Job, Kind, Outcome, Statement, Task

TRY_AGAIN = 75  # how a check exits if later cells may yet mend the answer


class Runner:
    def __init__(
        self,
        job: Job,
        checkers: Checkers,
        known: dict[int, Outcome],  # from the runs that were cut short
        pipe: int,
    ) -> None:
        self.steps, self.checkers = job.plan.steps, checkers
        self.known, self.pipe = known, pipe
        self.room = job.limits.megabytes * processes.MB
        self.size = processes.open_gauge()
        self.ceiling = self.size() + 2 * self.room
        self.settled: set[Task] = set()
        self.waiting: dict[int, Statement] = {}  # for a name defined later
        self.names = surroundings.make_namespace(
            checkers.imported, job.plan.sources
        )
        processes.limit(resource.RLIMIT_CORE, 0)
        processes.limit(resource.RLIMIT_FSIZE, self.room)

    def run(self, *, only_needed: bool) -> int:
        final = []
        for index, step in enumerate(self.steps):
            if only_needed and not step.is_needed:
                continue
            if isinstance(step, Statement):
                self._execute(index, step)
            elif step.is_final:
                final.append((index, step))
            else:
                self._check(index, step)
        self._execute_waiting()
        for index, check in final:
            self._check(index, check)
        send(self.pipe, len(self.steps))
        return 0

    def _execute(self, index: int, statement: Statement) -> None:
        if index in self.known and self.known[index].is_fatal:
            return

        def work() -> Outcome:
            if awaited := eval(marshal.loads(statement.code), self.names):
                asyncio.run(awaited)
            return Outcome(Kind.PASSED)

        most = min(self.size() + self.room, self.ceiling)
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
            send(self.pipe, index, Outcome(Kind.CRASH))
        if code != TRY_AGAIN:
            self.settled.add(check.task)

    def _judge(self, index: int, task: Task) -> int:
        outcome = self._attempt(
            index,
            lambda: self.checkers.judge(task, self.names),
            self.size() + self.room,
        )
        return _exit_code(outcome)

    def _attempt(
        self, index: int, work: Callable[[], Outcome], most: int
    ) -> Outcome:
        pid = os.getpid()
        send(self.pipe, index)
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
            outcome = Outcome(Kind.FAILED, text)
        if os.getpid() != pid:  # the student's own fork
            os._exit(0)
        send(self.pipe, index, outcome)
        return outcome


def _exit_code(outcome: Outcome) -> int:
    return 0 if outcome.kind is Kind.PASSED or outcome.is_fatal else TRY_AGAIN
