"""What the machine lets run side by side, and how each such process starts."""

import os
import resource
import tempfile

REPEATABLE = {
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    # Sums must not depend on the count of cores.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
LONGEST_TEMP_FOLDER = 60  # a socket's path may have only about 100 bytes


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def most_jobs(asked: int | None, files_each: int, own_files: int = 0) -> int:
    """macOS lets a process open only 256 files."""
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0] - own_files
    return min(asked or usable_cores(), max(files // files_each, 1))


def make_room_for_sockets() -> None:
    if len(os.fsencode(tempfile.gettempdir())) > LONGEST_TEMP_FOLDER:
        tempfile.tempdir = "/tmp"
