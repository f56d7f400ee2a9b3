"""Remembers from build to build what follows from a function's arguments.

So an edit of one page does not have every other page parsed again.
"""

import functools
import pickle
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from cvbook.files import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

KEPT_FOR = 24 * 3600  # seconds since an entry was last used
folder: Path | None = None  # without one, nothing outlasts the process


def keep_in(place: Path, fresh: bool = False) -> None:
    """`place` is named for the code that fills it, and its siblings go."""
    global folder
    for other in place.parent.glob("*"):
        if other != place or fresh:
            shutil.rmtree(other, ignore_errors=True)
    place.mkdir(parents=True, exist_ok=True)
    for entry in (folder := place).iterdir():
        if entry.stat().st_mtime < time.time() - KEPT_FOR:
            entry.unlink()


def remembered(function: Function) -> Function:
    """The result is shared, so leave it as it is. An error is not kept."""
    known: dict[str, Any] = {}

    @functools.wraps(function)
    def recall(*arguments: Any) -> Any:
        key = fingerprint(function.__module__, function.__name__, arguments)
        if key not in known and folder:
            with suppress(Exception):  # not there, or cut short by a kill
                known[key] = pickle.loads((folder / key).read_bytes())
                (folder / key).touch()
        if key not in known:
            known[key] = function(*arguments)
            if folder and folder.is_dir():
                (folder / key).write_bytes(pickle.dumps(known[key]))
        return known[key]

    return cast(Function, recall)
