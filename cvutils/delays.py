"""Lengths of time: a label's delay, a window's length."""

import re
from datetime import timedelta
from typing import Any

import numpy as np

from cvutils.language import _

CALENDAR = re.compile(r"(\d+) *(week|month|year)s?")
DAY = np.timedelta64(1, "D")


def add_delay(moments: np.ndarray, delay: Any, times: Any) -> np.ndarray:
    """Return the moment from which each row's label is known."""
    return moments if delay is None else shift(moments, delay, times, "delay")


def shift(
    moments: np.ndarray, span: Any, times: Any, name: str, steps: int = 1
) -> np.ndarray:
    """Move moments, as `read_times` read them from `times`, by some spans."""
    _check_not_digits(moments, name)
    zone = getattr(next(iter(times)), "tzinfo", None)
    try:
        moved = _add(moments, _read_span(span), steps, zone)
        is_forward = (moved >= moments if steps > 0 else moved < moments).all()
    except (TypeError, ValueError, OverflowError):
        raise TypeError(
            _(
                "{name}={span!r:.60} is not a length of time that fits times. "
                'With dates, pass a text such as "91 days", a timedelta, or '
                "pd.DateOffset(months=3). With numbers or periods, pass a "
                "number in the same units."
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
    if isinstance(span, str):
        import pandas as pd  # the rest of the package works without it

        if match := CALENDAR.fullmatch(span.strip()):
            return pd.DateOffset(**{f"{match[2]}s": int(match[1])})
        # pandas takes "3" for nanoseconds, and "3m" for minutes.
        if re.fullmatch(r"[\d. ]*m?", span):
            raise ValueError
        span = pd.Timedelta(span)
    if isinstance(span, timedelta):
        return np.timedelta64(span)
    return span if hasattr(span, "rollforward") else np.asarray(span)


def _add_by_calendar(
    moments: np.ndarray, offset: Any, steps: int, zone: Any
) -> np.ndarray:
    """Months differ in length, and so do days when the clocks change."""
    import pandas as pd

    local = pd.DatetimeIndex(moments, tz="UTC").tz_convert(zone or "UTC")
    # Counting back from the next day keeps the end of a month at an end.
    day = pd.Timedelta(days=int(steps < 0))
    moved = local.tz_localize(None) + day + steps * offset - day
    later = np.zeros(len(moved), bool)  # of an hour that occurs twice
    moved = moved.tz_localize(local.tz, later, "shift_forward")
    return moved.tz_convert(None).to_numpy()


def _add(moments: np.ndarray, span: Any, steps: int, zone: Any) -> np.ndarray:
    are_dates = moments.dtype.kind in "Mm"
    is_days = isinstance(span, np.timedelta64) and not span % DAY
    if are_dates and (hasattr(span, "rollforward") or (zone and is_days)):
        return _add_by_calendar(moments, span, steps, zone)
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
