"""Rows too close to be different observations: near copies and groups.

We find neighbors once, and only for a sample of rows, so the time is
proportional to the size of the table. For each split, it remains only to see
which side the neighbors are on.
"""

from typing import NamedTuple

import numpy as np
from sklearn.neighbors import NearestNeighbors

from cvutils.diagnosis.table import Column, encode_rows

N_PROBES = 1000
N_NEIGHBOURS = 40
LEAST_ROWS = 50
LEAST_COLUMNS = 3
MANY_COLUMNS = 6
LEAST_VALUES = 11  # a column with few values clusters the rows by itself
LEAST_GROUPS = 8
MAX_DIMENSION = 6
# How many times farther the other rows must be than copies or group mates.
COPY_GAP = 6
GROUP_GAP = 1.5
RISK = 0.002


class Neighbours(NamedTuple):
    """The sampled rows' nearest neighbors, and which are relatives."""

    probes: np.ndarray
    nearest: np.ndarray  # one row for each position in `probes`
    points: np.ndarray  # each observation's point number, as in `nearest`
    is_copy: np.ndarray
    is_close: np.ndarray


def find_neighbours(columns: list[Column]) -> Neighbours | None:
    """Return None if there are too few rows or measurements to search."""
    measured = [column for column in columns if is_measured(column)]
    if len(measured) < LEAST_COLUMNS:
        return None
    points = encode_rows(measured)  # exact copies become one point
    first = np.empty(points.max() + 1, np.intp)
    first[points] = np.arange(len(points))
    if len(first) < LEAST_ROWS:
        return None
    space = np.column_stack([_standardise(c, first) for c in measured])
    rng = np.random.default_rng(0)
    probes = rng.choice(len(points), min(N_PROBES, len(points)), replace=False)
    distances, nearest = _search(space, points[probes])
    is_copy = _find_before_gap(distances, COPY_GAP)
    if len(measured) < MANY_COLUMNS:
        # A few rounded features match by chance, while noise moves them all.
        moved = space[nearest] != space[points[probes], np.newaxis]
        is_copy &= moved.sum(axis=2) >= LEAST_COLUMNS
    is_copy |= _find_in_line(space, points[probes], nearest)
    is_close = _find_before_gap(distances, GROUP_GAP)
    # A few large clusters are more likely classes than groups.
    is_close[is_close.sum(axis=1) > len(first) / LEAST_GROUPS] = False
    return Neighbours(probes, nearest, points, is_copy, is_close | is_copy)


def is_measured(column: Column) -> bool:
    """Recognize a numeric feature with many values."""
    numbers = column.numbers
    if numbers is None or np.isfinite(numbers).mean() < 0.5:
        return False
    return len(np.unique(numbers)) >= LEAST_VALUES


def _standardise(column: Column, rows: np.ndarray) -> np.ndarray:
    values = np.asarray(column.numbers)[rows].astype(float)
    known = np.isfinite(values)
    values = np.where(known, values, 0)
    values /= np.abs(values).max() or 1  # so the squares do not overflow
    values[known] -= values[known].mean()
    return values / (values.std() or 1)


def _search(
    space: np.ndarray, at: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    search = NearestNeighbors(n_neighbors=N_NEIGHBOURS + 1, algorithm="brute")
    distances, nearest = search.fit(space).kneighbors(space[at])
    # The point itself may not come first: rounding loses small distances.
    order = np.argsort(nearest == at[:, np.newaxis], axis=1, kind="stable")
    return (
        np.take_along_axis(distances, order[:, :-1], axis=1).clip(1e-6),
        np.take_along_axis(nearest, order[:, :-1], axis=1),
    )


def _find_before_gap(distances: np.ndarray, gap: float) -> np.ndarray:
    """Mark the neighbors after which distance jumps at least `gap` times.

    For independent points in m dimensions, an r-fold jump after the kth
    neighbor has probability r ** (-m * k). The growth of the distances reveals
    the dimension m.
    """
    growth = np.median(np.log(distances[:, 29] / distances[:, 9]))
    dimension = np.log(3) / max(growth, np.log(3) / MAX_DIMENSION)
    jumps = np.log(distances[:, 1:] / distances[:, :-1])
    surprise = jumps * dimension * np.arange(1, N_NEIGHBOURS)
    is_gap = (jumps > np.log(gap)) & (surprise > -np.log(RISK))
    size = np.where(is_gap.any(axis=1), (jumps * is_gap).argmax(axis=1) + 1, 0)
    return np.arange(N_NEIGHBOURS) < size[:, np.newaxis]


def _find_in_line(
    space: np.ndarray, at: np.ndarray, nearest: np.ndarray
) -> np.ndarray:
    """Mark neighbors in a straight line with the row: a trace of SMOTE."""
    # Rounded values line up by chance too, but they repeat.
    is_rare = np.column_stack([_is_single(c, c[at]) for c in space.T])
    in_line = np.zeros(nearest.shape, bool)
    for probe, point in enumerate(at):
        steps = space[nearest[probe]] - space[point]
        lengths = np.linalg.norm(steps, axis=1, keepdims=True).clip(1e-12)
        cosines = (steps / lengths) @ (steps / lengths).T
        cosines = np.abs(cosines)
        if cosines.min() > 0.7:  # all features depend on one quantity
            continue
        np.fill_diagonal(cosines, 0)
        moves = ((steps != 0) & is_rare[probe]).sum(axis=1) >= LEAST_COLUMNS
        in_line[probe] = moves & (cosines.max(axis=1) > 1 - 1e-10)
    return in_line


def _is_single(column: np.ndarray, values: np.ndarray) -> np.ndarray:
    ordered = np.sort(column)
    start = np.searchsorted(ordered, values)
    return np.searchsorted(ordered, values, "right") - start == 1
