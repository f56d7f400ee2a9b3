"""Lengths of time: a label's delay, a window's length."""

from datetime import timedelta
from typing import Any

import numpy as np

from cvutils.language import _


def add_delay(moments: np.ndarray, delay: Any) -> np.ndarray:
    """Return the moment from which each row's label is known."""
    return moments if delay is None else shift(moments, delay, "delay")


def shift(
    moments: np.ndarray, span: Any, name: str, steps: int = 1
) -> np.ndarray:
    """Move the result of `read_times` by `steps` times `span`."""
    _check_not_digits(moments, name)
    try:
        moved = _add(moments, _read_span(span), steps)
        is_forward = (moved >= moments if steps > 0 else moved < moments).all()
    except (TypeError, ValueError, OverflowError):
        raise TypeError(
            _(
                "{name}={span!r:.60} is not a length of time that fits times. "
                'With dates, pass a text such as "91 days", a timedelta, or '
                "pd.DateOffset(months=3). With numbers, pass a number in the "
                "same units."
            ).format(name=name, span=span)
        ) from None
    if not is_forward:
        raise ValueError(
            _("{name}={span!r:.60} must be a positive length of time.").format(
                name=name, span=span
            )
        )
    return moved


def _read_span(span: Any) -> Any:
    if isinstance(span, str) and any(map(str.isalpha, span)):
        import pandas as pd  # the rest of the package works without it

        span = pd.Timedelta(span)
    if isinstance(span, timedelta):
        return np.timedelta64(span)
    return span if hasattr(span, "rollforward") else np.asarray(span)


def _add(moments: np.ndarray, span: Any, steps: int) -> np.ndarray:
    are_dates = moments.dtype.kind in "Mm"
    # A DateOffset knows that months differ in length.
    if hasattr(span, "rollforward") and are_dates:
        import pandas as pd

        return (pd.DatetimeIndex(moments) + steps * span).to_numpy()
    # NumPy would take a bare number for nanoseconds, or for days.
    fits = np.asarray(span).dtype.kind in ("m" if are_dates else "iuf")
    if not fits or np.shape(span) not in [(), moments.shape]:
        raise TypeError
    if moments.dtype.kind in "iu":  # a short integer would overflow
        moments = moments.astype(np.int64)
    return moments + steps * span


def _check_not_digits(moments: np.ndarray, name: str) -> None:
    """202412 + 1 is not the month after December."""
    if moments.dtype.kind not in "iuf" or (moments % 1).any():
        return
    numbers = moments.astype(np.int64)
    for size, last in [(100, 53), (10_000, 1231)]:
        year, rest = np.divmod(numbers, size)
        if ((year >= 1900) & (year < 2100) & (rest <= last)).all():
            raise ValueError(
                _(
                    "The values in times, such as {value}, look like dates "
                    "written as numbers, so {name} cannot be added to them. "
                    "Convert them with pd.to_datetime, or count from zero."
                ).format(value=numbers[0], name=name)
            )
