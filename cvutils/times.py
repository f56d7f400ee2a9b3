"""Observation times: numbers, dates, and text, made comparable."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Any

import numpy as np

from cvutils.guards import as_column, is_missing
from cvutils.language import _

YEAR_LAST = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)\b,?(.*)")
MONTH = re.compile(r"(\d\d?)[./-](\d{4})")
MICROSECOND = timedelta(microseconds=1)
EPOCHS = {False: datetime(1970, 1, 1), True: datetime(1970, 1, 1, tzinfo=UTC)}


def read_times(times: Any) -> np.ndarray:
    """Return an array in which a later moment has a larger value."""
    dtype: Any = getattr(times, "dtype", None)
    if getattr(dtype, "tz", None):  # pandas converts such times to UTC itself
        times = np.asarray(times, dtype=f"datetime64[{dtype.unit}]")
    elif getattr(dtype, "kind", "O") in "OUST":
        times = _as_dates(times)
    column = as_column("times", times)
    if column.dtype.kind in "iuf":
        _check_not_dates(column)
    return column


def _check_not_dates(numbers: np.ndarray) -> None:
    """Recognize year-last dates that were read in as numbers."""
    if not 1 < numbers.min() <= numbers.max() < 32_000_000:
        return
    values = np.unique(numbers).astype(float)
    digits = values * 10_000 if values[-1] < 13 else values
    if np.abs(digits - digits.round()).max() > 0.01:
        return
    start, year = np.divmod(digits.round(), 10_000)
    day, month = np.divmod(start, 100)
    valid = (year >= 1900) & (year < 2100) & (month >= 1) & (month <= 12)
    is_reordered = (np.diff(year * 10_000 + month * 100 + day) < 0).any()
    if valid.all() and is_reordered:
        raise ValueError(
            _(
                "The values in times, such as {value!s}, look like dates that "
                "were read as numbers: “01.2011” then becomes 1.2011 and "
                "comes before “12.2010”. Read this column as text: "
                'pd.read_csv(file, dtype={{"column name": str}}).'
            ).format(value=numbers[0])
        )


def _as_dates(times: Any) -> Any:
    """Turn dates and text into NumPy's dates; return the rest unchanged."""
    cells = np.asarray(times, dtype=object)
    if cells.size != len(cells):
        return times
    moments = _parse_texts([_as_moment(value) for value in cells.ravel()])
    zones = {
        moment.utcoffset() is not None
        if isinstance(moment, datetime)
        else None
        for moment in moments
        if moment is not None
    }
    if not zones - {None}:
        return times
    if len(zones) > 1:
        raise TypeError(
            _(
                "times mixes different forms of time: dates with numbers, or "
                "times with and without a time zone. Convert them to one form."
            )
        )
    epoch = EPOCHS[bool(zones.pop())]
    counts = [moment and (moment - epoch) // MICROSECOND for moment in moments]
    return np.array(counts, dtype="datetime64[us]")


def _as_moment(value: Any) -> Any:
    if is_missing(value):
        return None
    if isinstance(value, bytes):
        value = value.decode("ascii", "replace")
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, date) and not isinstance(value, datetime):
        return datetime(value.year, value.month, value.day)
    return value


def _parse_texts(values: list[Any]) -> list[Any]:
    # Text cannot be compared as it is: “02.01” sorts after “01.12”.
    texts = list(dict.fromkeys(v for v in values if isinstance(v, str)))
    day_first = _is_day_first(texts)
    parsed = {text: _parse_moment(text, day_first) for text in texts}
    return [parsed[v] if isinstance(v, str) else v for v in values]


def _is_day_first(texts: list[str]) -> bool:
    """Choose one order of day and month for the whole column.

    pandas would choose for each date separately and silently mix them up.
    """
    dates = [match for text in texts if (match := YEAR_LAST.match(text))]
    if any(int(match[1]) > 12 for match in dates):
        return True
    if any(int(match[3]) > 12 for match in dates):
        return False
    for match in dates:
        if match[2] != "." and int(match[1]) != int(match[3]):
            raise ValueError(
                _(
                    "The date “{text:.40}” in times does not show which part "
                    "is the day and which is the month. Write the dates in "
                    "ISO format (“2024-03-25”), or parse them yourself: "
                    'pd.to_datetime(dates, format="%d/%m/%Y").'
                ).format(text=match[0])
            )
    return True


def _parse_moment(text: str, day_first: bool) -> datetime:
    iso = _as_iso(text, day_first)
    with suppress(ValueError):
        return datetime.fromisoformat(iso)
    # pandas would guess at an incomplete year, and would swap a day and month
    # that are invalid.
    if re.search(r"\d{4}", iso) and not re.match(
        r"\d{4}-(1[3-9]|[2-9]\d)", iso
    ):
        with suppress(ImportError, ValueError, OverflowError):
            import pandas as pd  # the rest of cvutils works without it

            return pd.Timestamp(iso).to_pydatetime(warn=False)
    raise ValueError(
        _(
            "times holds the text “{text:.40}”, which could not be read as a "
            "date. Pass numbers, dates, or text in ISO format (“2024-03-25 "
            "14:30”) or like “25.03.2024”. The day and month must be in the "
            "same order throughout."
        ).format(text=text)
    )


def _as_iso(text: str, day_first: bool) -> str:
    if re.fullmatch(r"\d{4}(-\d\d)?", text):
        return f"{text}-01-01"[:10]
    if match := MONTH.fullmatch(text):
        return f"{match[2]}-{match[1]:0>2}-01"
    if match := YEAR_LAST.match(text):
        first, mark, second, year, clock = match.groups()
        if len(year) == 2 and mark != ".":  # the year might come first
            return ""
        if len(year) == 2:
            year = datetime.strptime(year, "%y").year
        day, month = (first, second) if day_first else (second, first)
        clock = re.sub(r" (\d:)", r" 0\1", clock)
        return f"{year}-{month:0>2}-{day:0>2}{clock}"
    return text
