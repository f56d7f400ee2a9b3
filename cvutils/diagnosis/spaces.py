"""Rows as points, between which distances can be measured."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cvutils.diagnosis.table import Column, encode_rows

LEAST_ROWS = 50
LEAST_COLUMNS = 3
LEAST_VALUES = 11  # a column with few values clusters the rows by itself
GRID_COLUMNS = 12
EVEN_COLUMNS = 10
SAMPLE = 500


class Space(NamedTuple):
    """The distinct rows of some columns; exact copies become one point."""

    coordinates: np.ndarray
    points: np.ndarray  # each observation's point number
    rows: np.ndarray  # one observation for each point
    is_grid: bool


def find_spaces(columns: list[Column]) -> Iterator[Space]:
    """Yield the standardized measurements, then a grid such as pixels."""
    for chosen, least, is_grid in [
        (list(filter(is_measured, columns)), LEAST_COLUMNS, False),
        (_choose_grid(columns), GRID_COLUMNS, True),
    ]:
        if len(chosen) < least:
            continue
        points = encode_rows(chosen)
        rows = np.empty(points.max() + 1, np.intp)
        rows[points] = np.arange(len(points))
        if len(rows) < LEAST_ROWS:
            continue
        coordinates = _place(chosen, rows, is_grid)
        if not is_grid or _is_even(coordinates.var(axis=0)):
            yield Space(coordinates, points, rows, is_grid)


def is_measured(column: Column) -> bool:
    """Recognize a numeric feature with many values."""
    numbers = column.numbers
    if numbers is None or np.isfinite(numbers).mean() < 0.5:
        return False
    parts = numbers[:LEAST_ROWS], numbers  # the first rows usually settle it
    return any(len(np.unique(part)) >= LEAST_VALUES for part in parts)


def _choose_grid(columns: list[Column]) -> list[Column]:
    """Take the columns whose values repeat and have a common scale."""
    if len(columns) < GRID_COLUMNS:
        return []
    spans = []
    for column in columns:
        if column.numbers is None:
            continue
        sample = column.numbers[:: len(column.keys) // SAMPLE + 1]
        values = np.unique(sample[np.isfinite(sample)]).astype(float)
        if 1 < len(values) <= 0.9 * np.isfinite(sample).sum():
            spans.append((column, values[-1] / 2 - values[0] / 2))
    usual = np.median([span for _, span in spans] or [0])
    return [column for column, span in spans if span / 3 <= usual]


def _is_even(variances: np.ndarray) -> bool:
    """Whether many columns make up a distance, not just a few wide ones."""
    return bool(variances.sum() ** 2 > EVEN_COLUMNS * (variances**2).sum())


def _place(
    columns: list[Column], rows: np.ndarray, is_grid: bool
) -> np.ndarray:
    values = np.array([np.asarray(c.numbers)[rows] for c in columns], float)
    known = np.isfinite(values)
    values[~known] = 0
    # Scaled by itself, a pixel that is nearly always blank would turn a little
    # noise into a great distance.
    axis = None if is_grid else 1
    largest = np.abs(values).max(axis, keepdims=True)
    values /= _or_one(largest)  # so the squares do not overflow
    n_known = _or_one(known.sum(axis=1, keepdims=True))
    values -= known * (values.sum(axis=1, keepdims=True) / n_known)
    values /= _or_one(values.std(axis, keepdims=True))
    return np.ascontiguousarray(values.T)


def _or_one(divisors: np.ndarray) -> np.ndarray:
    return np.where(divisors == 0, 1, divisors)
