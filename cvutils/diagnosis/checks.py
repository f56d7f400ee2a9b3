"""Faults that show in a single split."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cvutils.diagnosis.columns import Categories
from cvutils.diagnosis.data import Data
from cvutils.diagnosis.findings import Finding, summarise


def inspect_split(
    data: Data, number: int, training: np.ndarray, validation: np.ndarray
) -> Iterator[Finding]:
    """Yield the findings for the split at position `number`."""
    shared = np.isin(validation, training)
    yield from summarise("overlap", number, validation[shared])
    yield from summarise("repeated_rows", number, find_repeats(validation))
    if data.twins:
        yield from _find_copies(data, number, training, validation, shared)
    if data.groups is not None:
        taught, asked = _find_present(data.groups, training, validation)
        torn = np.flatnonzero(taught & asked)
        yield from summarise("groups", number, torn, data.groups.names)
    if data.classes is not None:
        yield from _find_classes(data.classes, number, training, validation)
    if data.times is not None:
        start = data.times[validation].min()
        yield from _find_late(data, number, training, start)


def find_repeats(rows: np.ndarray) -> np.ndarray:
    """Return the positions that are listed more than once."""
    if (rows[1:] > rows[:-1]).all():
        return rows[:0]
    ordered = np.sort(rows)
    return ordered[1:][ordered[1:] == ordered[:-1]]


def is_interleaved(training: np.ndarray, validation: np.ndarray) -> bool:
    """Whether a training row directly follows many validation rows."""
    return bool(np.isin(validation + 1, training).mean() > 0.4)


def cannot_stratify(
    data: Data, training: np.ndarray, validation: np.ndarray
) -> bool:
    """Recognize leave-one-out, one held-out group, or a time window."""
    if data.classes and len(validation) <= len(data.classes.names):
        return True
    if data.groups and np.ptp(data.groups.codes[validation]) == 0:
        return True
    times = data.times
    return times is not None and bool(
        times[training].max() <= times[validation].min()
    )


def _find_copies(
    data: Data,
    number: int,
    training: np.ndarray,
    validation: np.ndarray,
    shared: np.ndarray,
) -> Iterator[Finding]:
    found = {}
    known = np.zeros(len(validation), bool)
    seen = np.zeros(data.n_objects or 0, bool)
    seen[training] = True
    for way in data.twins:
        if not way.is_sure:
            continue
        counts = np.bincount(way.rows[seen], minlength=len(seen))
        # An observation that is in both sets is not a copy of itself.
        copied = counts[way.rows[validation]] > shared
        if (copied & ~known).any():
            rows = copied if way.kind == "duplicates" else copied & ~known
            found[way.kind] = validation[rows], way.ignored
        known |= copied
    for kind, (rows, ignored) in found.items():
        yield from summarise(kind, number, rows, columns=ignored)


def _find_late(
    data: Data, number: int, training: np.ndarray, start: Any
) -> Iterator[Finding]:
    taught = np.asarray(data.times)[training]
    if (later := training[taught > start]).size:
        yield from summarise("future", number, later)
    else:
        yield from summarise("same_time", number, training[taught == start])
    if data.label_times is not None:
        is_late = (taught <= start) & (data.label_times[training] > start)
        yield from summarise("late_labels", number, training[is_late])


def _find_classes(
    classes: Categories,
    number: int,
    training: np.ndarray,
    validation: np.ndarray,
) -> Iterator[Finding]:
    taught, asked = _find_present(classes, training, validation)
    # A class that is in neither set does the split no harm, unless the model
    # has nothing to tell apart without it.
    unknown = ~taught & (asked | (taught.sum() == 1))
    for kind, lacking in [
        ("class_not_in_training", unknown),
        ("class_not_in_validation", taught & ~asked),
    ]:
        codes = np.flatnonzero(lacking)
        yield from summarise(kind, number, codes, classes.names)


def _find_present(categories: Categories, *parts: np.ndarray) -> np.ndarray:
    present = np.zeros((len(parts), len(categories.names)), bool)
    for side, rows in zip(present, parts, strict=True):
        side[categories.codes[rows]] = True
    return present
