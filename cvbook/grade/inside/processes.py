"""Forks, measures and ends processes. All but forking needs Linux."""

import ctypes
import os
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

MB = 2**20
# The options of prctl(2).
DIE_WITH_PARENT, ADOPT_ORPHANS = 1, 36
# The fields of /proc/PID/stat, counted after the program's name.
STATE, PARENT, USER_TIME, SYSTEM_TIME, SIZE = 0, 1, 11, 12, 20


def fork(work: Callable[[], int]) -> int:
    """Start `work` in a copy of this process, which exits with its result."""
    if pid := os.fork():
        return pid
    code = 1
    try:
        _set_option(DIE_WITH_PARENT, signal.SIGKILL)
        code = work()
    finally:
        os._exit(code)


def adopt_orphans() -> None:
    """So that `end_descendants` finds even a process that has detached."""
    _set_option(ADOPT_ORPHANS, 1)


def end_descendants() -> None:
    while children := _children():
        for pid in children:
            kill(pid)
            with suppress(ChildProcessError):
                os.waitpid(pid, 0)


def kill(pid: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def size() -> int:
    """This process's address space, in bytes."""
    fields = _status(os.getpid())
    return int(fields[SIZE]) if fields else 0


def limit(which: int, most: int) -> None:
    """Only the soft limit, which can be raised again for the next step."""
    with suppress(ValueError, OSError):  # the system's own one is lower
        resource.setrlimit(which, (most, resource.getrlimit(which)[1]))


class Stopwatch:
    """A process's time at work or asleep, but not in the queue for a core."""

    def __init__(self, pid: int) -> None:
        self.pid, self.seconds = pid, 0.0
        self._worked = _worked(_status(pid))

    def tick(self, interval: float) -> None:
        fields = _status(self.pid)
        before, self._worked = self._worked, _worked(fields)
        wants_to_run = bool(fields) and fields[STATE] in "RD"
        self.seconds += max(
            self._worked - before, 0 if wants_to_run else interval
        )


def _worked(fields: list[str]) -> float:
    ticks = sum(map(int, fields[USER_TIME : SYSTEM_TIME + 1]))
    return ticks / os.sysconf("SC_CLK_TCK")


def _children() -> list[int]:
    pids = [int(path.name) for path in Path("/proc").glob("[0-9]*")]
    own = [str(os.getpid())]
    return [pid for pid in pids if _status(pid)[PARENT : PARENT + 1] == own]


def _status(pid: int) -> list[str]:
    try:
        line = Path(f"/proc/{pid}/stat").read_bytes()
    except OSError:
        return []
    return line.rpartition(b")")[2].decode().split()


def _set_option(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)
