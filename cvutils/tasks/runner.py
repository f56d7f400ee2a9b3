"""What all checkers share: running the reader's code, and one verdict."""

import copy
import functools
import linecache
import re
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pickle import PicklingError
from time import process_time
from types import CodeType
from typing import Any

import numpy as np
from joblib import parallel_config
from sklearn.base import BaseEstimator

from cvutils.language import N_, _

Function = Callable[..., Any]
# A check may return a remark to show along with the praise.
Check = Callable[[Any], str | None]

# No right answer has this many elements.
ENDLESS = 1000
# The seconds that the grader gives a task unless told otherwise.
TIME_LIMIT = 60
UNFINISHED = N_("Replace “...” with your code and run both cells again.")


class Unfinished(Exception):
    """There is no solution yet."""


class Mistake(Exception):
    """The solution is wrong; the exception's text explains how."""


@dataclass(frozen=True)
class Verdict:
    """A checker's result: true if the task is solved."""

    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        """The verdict is already printed, so Jupyter has nothing to add."""


def checker(check: Check) -> Callable[[Any], Verdict]:
    """Turn a function that raises `Mistake` into a checker for readers."""

    @functools.wraps(check)
    def run(answer: Any) -> Verdict:
        verdict = _judge(check, answer)
        for line in verdict.message.splitlines():
            print(textwrap.fill(line, 70, subsequent_indent="  "))
        return verdict

    return run


def _judge(check: Check, answer: Any) -> Verdict:
    start = process_time()
    with warnings.catch_warnings(action="ignore"):
        try:
            require_finished(answer)
            remark = check(answer)
        except Unfinished as reason:
            heading = _("The task is not solved yet.")
            return Verdict(False, f"● {heading}\n  {reason}")
        except Mistake as mistake:
            lines = [str(mistake), *getattr(mistake, "__notes__", [])]
            return Verdict(False, "✗ " + "\n  ".join(lines))
    praise = "✓ " + _("Correct: all checks passed.")
    lines = [praise, remark or "", _warn_if_slow(process_time() - start)]
    return Verdict(True, "\n  ".join(filter(None, lines)))


def _warn_if_slow(seconds: float) -> str:
    """Warn early, since the lecturer's computer may be the slower one."""
    if seconds < TIME_LIMIT / 2:
        return ""
    return _(
        "But the check took {seconds:.0f} s, and grading usually stops a task "
        "after {limit} s and does not count it. Speed up your solution before "
        "you hand it in."
    ).format(seconds=seconds, limit=TIME_LIMIT)


def require(condition: Any, message: str) -> None:
    """Stop the checker with this explanation if the condition fails."""
    if not condition:
        raise Mistake(message)


def require_finished(value: Any) -> None:
    """Recognize unfinished work: None or three dots for an answer."""
    if value is None or _has_dots(value):
        raise Unfinished(_(UNFINISHED))


def _has_dots(value: Any, depth: int = 3) -> bool:
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = list(value.flat)
    if depth and isinstance(value, list | tuple):
        return any(_has_dots(item, depth - 1) for item in value)
    return value is ...


@contextmanager
def trying(case: str) -> Iterator[None]:
    """Add to a mistake the input on which it occurred."""
    try:
        yield
    except Mistake as mistake:
        mistake.add_note(_("Input: {case}.").format(case=case))
        raise


def call(function: Function, **arguments: Any) -> Any:
    """Call the reader's function on copies of the arguments.

    Arguments are passed by position, so the reader may name them freely.
    """
    require(
        callable(function),
        _(
            "The checker expects a function. Got: {found}. Pass just the "
            "function's name, without parentheses."
        ).format(found=describe(function)),
    )
    copies = copy.deepcopy(arguments)
    try:
        # A spy keeps its journal only in its own process, so n_jobs is off.
        with parallel_config(backend="sequential"):
            result = _unroll(function(*copies.values()))
    except (Exception, SystemExit) as error:
        raise _explain(error, list(arguments)) from error
    if result is None:
        raise Unfinished(
            _(
                "The function returns nothing: finish it, or add a return "
                "statement."
            )
        )
    require_finished(result)
    for name, original in arguments.items():
        if not _is_same(original, copies[name]):
            raise Mistake(_explain_change(name, original))
    return result


def _explain_change(name: str, original: Any) -> str:
    if isinstance(original, BaseEstimator):
        return _(
            "The function changed its argument {name}, which the caller still "
            "needs. Work on a copy (clone)."
        ).format(name=name)
    return _(
        "The function changed its argument {name}, which the caller still "
        "needs. Work on a copy."
    ).format(name=name)


def _unroll(value: Any, depth: int = 3) -> Any:
    """Run generators: their errors surface only during iteration."""
    if isinstance(value, Iterator):
        value = list(islice(value, ENDLESS))
    if depth and isinstance(value, list | tuple):
        items = [_unroll(item, depth - 1) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    return value


def _explain(error: BaseException, names: list[str]) -> Exception:
    """Reduce a traceback to the exception and the reader's last line."""
    if isinstance(error, PicklingError):
        return Mistake(
            _(
                "The checker cannot see what happens in other processes. "
                "Train the model in the same process; an ordinary n_jobs is "
                "fine."
            )
        )
    text = _gist(error)
    frames = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is not globals()
    ]
    if not frames and isinstance(error, TypeError):
        return Mistake(
            _(
                "The function must take the arguments ({names}). {error}"
            ).format(names=", ".join(names), error=text)
        )
    # A lazy answer can fail in the checker's model, with no line of theirs.
    if frames and frames[0][0].f_globals.get("__package__") == __package__:
        frames = []
    own = [
        (frame, number)
        for frame, number in frames
        if frame.f_globals is frames[0][0].f_globals
    ]
    if (
        isinstance(error, NotImplementedError)
        or re.search("'ellipsis'|ellipsis object", text)
        or any(
            _has_dots(list(frame.f_locals.values())) for frame, _line in own
        )
    ):
        return Unfinished(_(UNFINISHED))
    mistake = Mistake(
        _("The code stopped with an error: {error}").format(error=text)
    )
    for frame, number in own[-1:]:
        mistake.add_note(_locate(frame.f_code, number))
    return mistake


def _locate(code: CodeType, number: int) -> str:
    if line := linecache.getline(code.co_filename, number).strip():
        return _("Line {number} in {function}: {line}").format(
            number=number, function=code.co_name, line=line
        )
    return _("Line {number} in {function}.").format(
        number=number, function=code.co_name
    )


def _gist(error: BaseException) -> str:
    """The exception's name and the first line of its message."""
    report = f"{type(error).__name__}: {str(error).strip()}".rstrip(": ")
    if "Traceback" in report:  # scikit-learn retells the errors of every fit
        report = re.findall(r"^\w[\w.]*: .*", report, re.MULTILINE)[-1]
    return textwrap.shorten(report.splitlines()[0], 240, placeholder="…")


def _is_same(before: Any, after: Any) -> bool:
    if before is after:
        return True
    if type(before) is not type(after):
        return False
    if isinstance(before, BaseEstimator):
        return _is_same(vars(before), vars(after))
    if isinstance(before, dict):
        return _is_same(list(before.items()), list(after.items()))
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_is_same, before, after))
    if isinstance(before, np.ndarray):
        has_nan = before.dtype.kind == "f"
        return np.array_equal(before, after, equal_nan=has_nan)
    if hasattr(before, "equals"):  # a pandas table: missing equals missing
        return bool(before.equals(after))
    return bool(np.array_equal(before, after))


def describe(value: Any) -> str:
    """Name a value briefly, so that it fits in a message."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray):
        return _("{dtype} array of shape {shape}").format(
            dtype=value.dtype, shape=value.shape
        )
    if isinstance(value, list | tuple):
        return _("{kind} of length {length}").format(
            kind=type(value).__name__, length=len(value)
        )
    if isinstance(value, type):
        return _("the class {name} itself").format(name=value.__name__)
    text = " ".join(repr(value).split())
    ending = "…" if len(text) > 40 else ""
    return f"{type(value).__name__} {text:.40}{ending}"
