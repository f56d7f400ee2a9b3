"""Remembers from build to build what follows from a text alone.

So an edit of one page does not have every other page parsed again.
"""

import functools
import hashlib
import pickle
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

KEPT_FOR = 24 * 3600  # seconds since an entry was last used
_folders: list[Path] = []  # the one in use, if any


@contextmanager
def remembering(folder: Path, fresh: bool = False) -> Iterator[None]:
    """`folder` is named for the code that fills it, and its siblings go."""
    for other in folder.parent.glob("*"):
        if other != folder or fresh:
            shutil.rmtree(other, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    for entry in folder.iterdir():
        if entry.stat().st_mtime < time.time() - KEPT_FOR:
            entry.unlink()
    with using(folder):
        yield


def in_use() -> Path:
    return _folders[-1]


@contextmanager
def using(folder: Path) -> Iterator[None]:
    _folders.append(folder)
    try:
        yield
    finally:
        _folders.pop()


def remembered(function: Function) -> Function:
    """The result is shared, so leave it as it is. An error is not kept."""

    @functools.lru_cache(maxsize=4096)
    @functools.wraps(function)
    def recall(*arguments: Any) -> Any:
        if not _folders:
            return function(*arguments)
        key = repr([function.__qualname__, *arguments]).encode(
            errors="replace"
        )
        path = _folders[-1] / hashlib.sha256(key).hexdigest()
        with suppress(Exception):  # not there, or cut short by a kill
            result = pickle.loads(path.read_bytes())
            path.touch()
            return result
        path.write_bytes(pickle.dumps(result := function(*arguments)))
        return result

    return cast(Function, recall)
