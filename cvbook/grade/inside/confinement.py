"""Confines this process and all that it starts, for good. Needs Linux.

Landlock guards files and signals, and a seccomp filter all else.
"""

import _multiprocessing
import ctypes
import importlib
import mmap
import multiprocessing.heap
import multiprocessing.pool
import os
import site
import sysconfig
from pathlib import Path
from typing import Any

import threadpoolctl
from landlockpy import AccessFS, Ruleset, Scope

from cvbook.grade.inside.syscalls import filter_calls

LIBC = ctypes.CDLL(None, use_errno=True)
READ = AccessFS.READ_FILE | AccessFS.EXECUTE
OWN = ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK | AccessFS.IOCTL_DEV)
LIBRARIES = [sysconfig.get_path("stdlib"), site.getusersitepackages()]
LIBRARIES += site.getsitepackages()
CAPABILITIES_VERSION, CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2


def confine(home: Path, readable: list[Path]) -> None:
    """Call it while the process has one thread, as after a fork."""
    with Ruleset(scoped=Scope.SIGNAL) as rules:
        rules.allow_path(home, OWN)
        rules.allow_path(os.devnull, READ | AccessFS.WRITE_FILE)
        for path in readable:
            listing = AccessFS.READ_DIR if path.is_dir() else AccessFS.NONE
            rules.allow_path(path, READ | listing)
        # An import lists these, though only parts of them may be readable.
        for folder in filter(os.path.isdir, LIBRARIES):
            rules.allow_path(folder, AccessFS.READ_DIR)
        rules.restrict()
    may_signal = Scope.SIGNAL in rules.scoped  # since Linux 6.12
    _drop_capabilities()
    filter_calls(may_signal=may_signal)
    _adapt_libraries(may_signal=may_signal)


def _drop_capabilities() -> None:
    """Root keeps only its way to a Python in another user's home."""
    header = (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION, 0)
    held = (ctypes.c_uint32 * 6)()
    LIBC.capget(header, held)
    kept = held[0] & CAP_DAC_READ_SEARCH
    if LIBC.capset(header, (ctypes.c_uint32 * 6)(kept, kept)):
        raise OSError(ctypes.get_errno(), "capset")


def _adapt_libraries(*, may_signal: bool) -> None:
    """They must do without /proc and /dev/shm, which all programs share."""
    importlib.invalidate_caches()  # of the book's folders
    threadpoolctl._HAS_PROCFS = False
    multiprocessing.set_start_method("fork", force=True)
    vars(_multiprocessing)["SemLock"] = NamelessSemaphore
    multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
    if not may_signal:  # a pool ends its processes by a signal
        vars(multiprocessing)["Pool"] = multiprocessing.pool.ThreadPool


class NamelessSemaphore(_multiprocessing.SemLock):
    """In memory that only forks share, where a named one would be a file."""

    mapped: list[mmap.mmap] = []

    def __new__(cls, kind: int, value: int, most: int, *name: Any) -> Any:
        cls.mapped.append(memory := mmap.mmap(-1, mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        LIBC.sem_init(ctypes.c_void_p(address), True, value)
        return cls._rebuild(address, kind, most, None)
