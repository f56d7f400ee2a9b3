"""What a confined submission may read, and whether it can be confined."""

import os
import site
import sys
from collections.abc import Iterator
from pathlib import Path

from cvbook.book import PACKAGED_BOOK
from cvbook.problems import BookError

OLDEST_LANDLOCK = 3  # before it, any file could be truncated
# Not a whole prefix, which may be somebody's home or a project's folder.
OF_A_PREFIX = ["bin", "lib", "lib64", "share/zoneinfo", "pyvenv.cfg"]
# Not all of /etc or /proc, which hold passwords and other programs' arguments.
OF_THE_SYSTEM = """
    /usr/share /etc/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types
    /dev/random /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /proc/stat
    /sys/devices/system/cpu
"""


def require_confinement() -> None:
    try:
        import landlockpy
        import pyseccomp  # noqa: F401 (it fails without libseccomp)

        if (version := landlockpy.abi_version()) < OLDEST_LANDLOCK:
            raise RuntimeError(f"Landlock's version is {version}")
    except (ImportError, OSError, RuntimeError) as error:
        raise BookError(
            f"This system cannot confine the submissions ({error}), so none "
            "was run. It needs Linux 6.2 or newer with Landlock on, and "
            "libseccomp. With --trust they run with all your rights: use it "
            "for a class that you trust, or in a virtual machine."
        ) from None


def find_readable(package: Path | None, private: list[Path]) -> list[Path]:
    """Python, the system's programs and the book's package, less `private`.

    One of those that lies inside a private folder, as .venv does in the book,
    stays readable.
    """
    prefixes = {"/", "/usr", "/usr/local", sys.prefix, sys.base_prefix}
    wanted = [Path(each, part) for each in prefixes for part in OF_A_PREFIX]
    wanted += map(Path, [site.getusersitepackages(), *OF_THE_SYSTEM.split()])
    wanted += [package] if package else []
    roots = {path.resolve() for path in wanted if os.access(path, os.F_OK)}
    # An installed copy of the book has every solution.
    books = [
        book
        for root in roots
        for folder in ("", "python*/*-packages/")
        for book in root.glob(folder + PACKAGED_BOOK.name)
    ]
    hidden = {path.resolve() for path in (*private, *books)}
    return sorted(path for root in roots for path in _around(root, hidden))


def _around(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a hidden path's neighbours are listed."""
    if not any(each.is_relative_to(path) for each in hidden):
        yield path
    elif path not in hidden:
        for child in path.iterdir():
            if not child.is_symlink():  # it would allow what it leads to
                yield from _around(child, hidden)
