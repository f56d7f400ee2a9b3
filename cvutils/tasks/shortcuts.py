"""Notices a ready-made tool in a task that must be done by hand.

It watches the calls, not the text, so an alias or a helper hides nothing,
and the reader's own function may have the same name as a library's.
"""

import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NamedTuple

from cvutils.language import _
from cvutils.tasks.runner import Mistake, Unfinished

# Creating counts too: the reader may leave it to a library to run the object.
METHODS = {"__init__", "split", "fit"}
# Decorators, `clone`, and `Parallel` only pass on someone else's call.
GO_BETWEENS = ("sklearn.base", "sklearn.utils.", "joblib.")

Hook = Callable[[FrameType, str, Any], None]


class Ban(NamedTuple):
    """The library functions and classes that would do the whole task.

    `advice` is untranslated; `applies` gets the arguments of the call.
    """

    names: Collection[str]
    advice: str
    applies: Callable[[dict[str, Any]], bool] = lambda arguments: True


@contextmanager
def forbidding(ban: Ban) -> Iterator[None]:
    """Raise `Mistake` if the reader's code in the block breaks the ban."""
    found: list[str] = []
    watched = {*ban.names, *METHODS}

    def notice(frame: FrameType, event: str, _value: Any) -> None:
        if event == "call" and frame.f_code.co_name in watched:
            found.extend(_find_breaches(frame, ban))

    try:
        with _profiling(notice):
            yield
    except (Mistake, Unfinished):
        # There is no point in mending code that has to go anyway.
        _require_none(found, ban)
        raise
    _require_none(found, ban)


def _require_none(found: list[str], ban: Ban) -> None:
    if found:
        fault = _(
            "The solution calls {name}, but this task must be done without it."
        ).format(name=found[0])
        advice = _(ban.advice)
        raise Mistake(f"{fault} {advice}")


@contextmanager
def _profiling(hook: Hook) -> Iterator[None]:
    before: Any = sys.getprofile()
    before_in_threads = threading.getprofile()
    threading.setprofile(hook)
    sys.setprofile(hook)
    try:
        yield
    finally:
        sys.setprofile(before if callable(before) else None)
        threading.setprofile(before_in_threads)
        if hasattr(before, "enable"):  # cProfile can only install itself
            before.enable()


def _find_breaches(frame: FrameType, ban: Ban) -> list[str]:
    """Return the banned names that this call uses on the reader's behalf."""
    if not _is_library(_module(frame)) or _is_library(_find_caller(frame)):
        return []
    names = [frame.f_code.co_name]
    if names[0] in METHODS:
        kinds = type(frame.f_locals.get("self")).__mro__
        names = [k.__name__ for k in kinds if _is_library(k.__module__)]
    return [n for n in names if n in ban.names and ban.applies(frame.f_locals)]


def _find_caller(frame: FrameType) -> str:
    """Name the module that really asked for this call."""
    caller = frame.f_back
    while caller and _module(caller).startswith(GO_BETWEENS):
        caller = caller.f_back
    return _module(caller) if caller else ""


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_library(module: str) -> bool:
    # A checker runs the generators that the reader returns, in their stead.
    is_checker = module.startswith("cvutils.tasks.")
    return module.startswith(("sklearn.", "cvutils.")) and not is_checker
