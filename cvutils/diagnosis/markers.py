"""Columns that look like the mark of a group, such as a patient's age.

Such a column stays the same over a block of adjacent rows. In a shuffled
dataset, an ID shows by another column that stays the same for each of its
values.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from cvutils.diagnosis.table import Column, find_missing, rank

LEAST_ROWS = 50
LEAST_BLOCKS = 4  # fewer are more likely a dataset sorted by a category
LEAST_SIZE = 2.5
MANY_VALUES = 10
MOST_MARKERS = 5
SAMPLE = 2000
N_PAIRS = 50


class Marker(NamedTuple):
    """The columns that mark the groups, and each row's group number."""

    names: tuple[Any, ...]
    codes: np.ndarray


def find_markers(columns: list[Column]) -> list[Marker]:
    """Return a few ways to group the rows, the finest first."""
    if len(columns[0].keys) < LEAST_ROWS:
        return []
    found = [*_find_blocks(columns), *_find_ids(columns)]
    return sorted(found, key=lambda way: -way.codes.max())[:MOST_MARKERS]


def _find_blocks(columns: list[Column]) -> Iterator[Marker]:
    steady = [
        (column, changes)
        for column in columns
        if _is_steady(column, changes := _find_changes(column))
    ]
    for column, changes in steady:
        if _has_own_blocks(column, changes):
            names = [
                other.name
                for other, steps in steady
                if changes[steps].mean() >= 0.9
            ]
            yield Marker(tuple(names), np.append(0, changes.cumsum()))


def _find_changes(column: Column) -> np.ndarray:
    bits = column.keys.view(f"u{column.keys.itemsize}")  # NaN equals NaN
    return bits[1:] != bits[:-1]


def _is_steady(column: Column, changes: np.ndarray) -> bool:
    """The value changes far less often than it would in a random order."""
    if not 0 < changes.mean() <= 1 / LEAST_SIZE:
        return False
    shares = np.bincount(rank(column.keys)) / len(column.keys)
    return bool(LEAST_SIZE * changes.mean() <= 1 - (shares**2).sum())


def _has_own_blocks(column: Column, changes: np.ndarray) -> bool:
    """Each value has one block; out of many values, some may come again."""
    starts = np.append(True, changes)
    n_values = len(np.unique(column.keys[starts]))
    n_allowed = n_values * (3 if n_values >= MANY_VALUES else 1)
    if not LEAST_BLOCKS <= starts.sum() <= n_allowed:
        return False
    sizes = np.diff(np.flatnonzero(starts), append=len(starts))
    numbers = column.numbers
    return numbers is None or not _is_order(numbers[starts], sizes)


def _is_order(values: np.ndarray, sizes: np.ndarray) -> bool:
    """Recognize years, or a measurement that the data are sorted by."""
    values = values[np.isfinite(values)].astype(float)
    if ((values >= 1800) & (values < 2100)).all():
        return True
    if len(values) < 2 or abs(np.sign(np.diff(values)).mean()) < 0.6:
        return False
    # The sizes of its blocks draw a histogram; those of groups are unrelated.
    is_histogram = len(sizes) >= MANY_VALUES and _is_smooth(rank(sizes))
    return bool(is_histogram or (values % 1).any())


def _is_smooth(ranks: np.ndarray) -> bool:
    """Adjacent values have a correlation of over 0.4."""
    return bool(np.mean(np.diff(ranks) ** 2) < 1.2 * ranks.var())


def _find_ids(columns: list[Column]) -> Iterator[Marker]:
    n_objects = len(columns[0].keys)
    rows = np.random.default_rng(0).permutation(n_objects)[:SAMPLE]
    numeric = [column for column in columns if column.numbers is not None]
    if not numeric:
        return
    table = np.column_stack([np.asarray(c.numbers)[rows] for c in numeric])
    for column in filter(_may_be_id, columns):
        codes = rank(column.keys[rows])
        if not MANY_VALUES <= codes.max() + 1 <= n_objects / LEAST_SIZE:
            continue
        names = [
            numeric[at].name
            for at in _find_traits(codes, table)
            if numeric[at] is not column
        ]
        if names:
            yield Marker((column.name, *names), rank(column.keys))


def _may_be_id(column: Column) -> bool:
    is_fractional = column.numbers is not None and any(
        value % 1 for value in column.numbers[:LEAST_ROWS].tolist()
    )
    return not is_fractional and not find_missing(column).any()


def _find_traits(codes: np.ndarray, table: np.ndarray) -> Iterator[int]:
    """Find the columns that have one value for each code."""
    order = np.argsort(codes)
    is_same = np.diff(codes[order]) == 0
    first, second = order[1:][is_same], order[:-1][is_same]
    if len(first) < len(codes) / 4:
        return
    # A few pairs of rows rule out nearly all the columns.
    step = len(first) // N_PAIRS + 1
    agree = (table[first[::step]] == table[second[::step]]).all(axis=0)
    for at in np.flatnonzero(agree).tolist():
        values = table[:, at]
        is_fixed = (values[first] == values[second]).all()
        if is_fixed and _is_irregular(
            values[order[np.append(True, ~is_same)]]
        ):
            yield at


def _is_irregular(values: np.ndarray) -> bool:
    """A formula, such as the sine of the hour, changes smoothly."""
    ranks = rank(values)
    return ranks.max() + 1 >= MANY_VALUES and not _is_smooth(ranks)
