"""Forks, measures and ends processes."""

import ctypes
import os
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

import psutil

MB = 2**20
IS_LINUX = sys.platform == "linux"
# The options of prctl(2).
SIGNAL_ON_PARENTS_END, ADOPT_ORPHANS = 1, 36
WANTS_TO_RUN = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


def fork(work: Callable[[], int]) -> int:
    """Start `work` in a copy of this process, which exits with its result."""
    if pid := os.fork():
        return pid
    code = 1
    try:
        set_option(SIGNAL_ON_PARENTS_END, signal.SIGKILL)
        code = work()
    finally:
        os._exit(code)


def set_option(option: int, value: int) -> None:
    if IS_LINUX:
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)


def end_descendants(group: int) -> None:
    """The group goes at one stroke, however fast it multiplies."""
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    while children := psutil.Process().children():
        for child in children:
            child.kill()
            os.waitpid(child.pid, 0)


def limit(which: int, most: int) -> None:
    """Only the soft limit, which can be raised again for the next step."""
    with suppress(ValueError, OSError):  # the system's own one is lower
        resource.setrlimit(which, (most, resource.getrlimit(which)[1]))


def open_gauge() -> Callable[[], int]:
    """Of this process's address space in bytes, even once /proc is shut."""
    if not IS_LINUX:
        return lambda: 0
    file = os.open("/proc/self/statm", os.O_RDONLY)
    page = resource.getpagesize()
    return lambda: int(os.pread(file, 100, 0).split()[0]) * page


class Stopwatch:
    """The descendants' time at work or asleep, but not queueing for a core."""

    def __init__(self) -> None:
        self.seconds, self._worked = 0.0, _survey()[0]

    def tick(self, interval: float) -> None:
        worked, wants_to_run = _survey()
        self.seconds += max(
            worked - self._worked, 0 if wants_to_run else interval
        )
        self._worked = worked


def _survey() -> tuple[float, bool]:
    """The time of a process that has ended is counted with its parent's."""
    own = psutil.Process()
    worked, wants_to_run = sum(own.cpu_times()[2:4]), False
    for process in own.children(recursive=True):
        with suppress(psutil.Error):
            worked += sum(process.cpu_times()[:4])
            wants_to_run |= process.status() in WANTS_TO_RUN
    return worked, wants_to_run and IS_LINUX  # macOS calls them all running
