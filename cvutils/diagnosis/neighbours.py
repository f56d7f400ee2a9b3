"""Rows too close to be different observations: near copies and groups.

We find neighbors once, and only for a sample of rows, so the time is
proportional to the size of the dataset. For each split, it remains only to see
which side the neighbors are on.
"""

from typing import NamedTuple

import numpy as np
from sklearn.neighbors import NearestNeighbors

from cvutils.diagnosis.spaces import LEAST_COLUMNS, Space

N_PROBES = 1000
N_NEIGHBORS = 40
MANY_COLUMNS = 6
LEAST_GROUPS = 8
MAX_DIMENSION = 6
# How many times farther the other rows must be than copies or group mates.
COPY_GAP = 6
GRID_GAP = 2  # on a grid, noise cannot be smaller than one step
GROUP_GAP = 1.5
RISK = 0.002
GRID_RISK = 0.015


class Neighbors(NamedTuple):
    """The sampled rows' nearest neighbors, and which are relatives."""

    probes: np.ndarray
    nearest: np.ndarray  # one row for each position in `probes`
    points: np.ndarray  # each observation's point number, as in `nearest`
    is_copy: np.ndarray
    is_close: np.ndarray


def find_neighbors(space: Space, n_probes: int = N_PROBES) -> Neighbors:
    """Search around this many random rows."""
    table, points = space.coordinates, space.points
    rng = np.random.default_rng(0)
    probes = rng.choice(len(points), min(n_probes, len(points)), replace=False)
    at = points[probes]
    distances, nearest = _search(table, at)
    if space.is_grid:
        is_copy = _find_before_gap(distances, GRID_GAP, GRID_RISK)
        is_copy &= _is_noise(table, at, nearest, is_copy)
        return Neighbors(probes, nearest, points, is_copy, is_copy)
    is_copy = _find_before_gap(distances, COPY_GAP)
    if table.shape[1] < MANY_COLUMNS:
        # A few rounded features match by chance, while noise moves them all.
        rows, places = np.nonzero(is_copy)
        moved = table[nearest[rows, places]] != table[at[rows]]
        is_copy[rows, places] = moved.sum(axis=1) >= LEAST_COLUMNS
    is_copy |= _find_in_line(table, at, nearest)
    is_close = _find_before_gap(distances, GROUP_GAP)
    # A few large clusters are more likely classes than groups.
    is_close[is_close.sum(axis=1) > len(table) / LEAST_GROUPS] = False
    return Neighbors(probes, nearest, points, is_copy, is_close | is_copy)


def _search(
    space: np.ndarray, at: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    search = NearestNeighbors(n_neighbors=N_NEIGHBORS + 1, algorithm="brute")
    distances, nearest = search.fit(space).kneighbors(space[at])
    # The point itself may not come first: rounding loses small distances.
    order = np.argsort(nearest == at[:, np.newaxis], axis=1, kind="stable")
    return (
        np.take_along_axis(distances, order[:, :-1], axis=1).clip(1e-6),
        np.take_along_axis(nearest, order[:, :-1], axis=1),
    )


def _find_before_gap(
    distances: np.ndarray, gap: float, risk: float = RISK
) -> np.ndarray:
    """Mark the neighbors after which distance jumps at least `gap` times.

    For independent points in m dimensions, an r-fold jump after the kth
    neighbor has probability r ** (-m * k). The growth of the distances reveals
    the dimension m.
    """
    growth = np.median(np.log(distances[:, 29] / distances[:, 9]))
    dimension = np.log(3) / max(growth, np.log(3) / MAX_DIMENSION)
    jumps = np.log(distances[:, 1:] / distances[:, :-1])
    surprise = jumps * dimension * np.arange(1, N_NEIGHBORS)
    is_gap = (jumps > np.log(gap)) & (surprise > -np.log(risk))
    size = np.where(is_gap.any(axis=1), (jumps * is_gap).argmax(axis=1) + 1, 0)
    return np.arange(N_NEIGHBORS) < size[:, np.newaxis]


def _is_noise(
    space: np.ndarray, at: np.ndarray, nearest: np.ndarray, is_copy: np.ndarray
) -> bool:
    """Noise touches all columns, while kindred rows share a set of them."""
    copied = is_copy[:, 0]
    if not copied.any():
        return False
    own = space[at[copied]]
    near = (own != space[nearest[copied, 0]]).sum(axis=0)
    far = (own != space[nearest[copied, -1]]).sum(axis=0)
    is_spared = near < 0.2 * far * near.sum() / far.sum()
    return bool(far[is_spared].sum() < 0.2 * far.sum())


def _find_in_line(
    space: np.ndarray, at: np.ndarray, nearest: np.ndarray
) -> np.ndarray:
    """Mark neighbors in a straight line with the row: a trace of SMOTE."""
    # Rounded values line up by chance too, but they repeat.
    suspects = np.flatnonzero(_may_be_in_line(space, at, nearest))
    is_rare = np.zeros((len(at), space.shape[1]), bool)
    is_rare[suspects] = np.column_stack(
        [_is_single(c, c[at[suspects]]) for c in space.T]
    )
    in_line = np.zeros(nearest.shape, bool)
    for probe in np.flatnonzero(is_rare.sum(axis=1) >= LEAST_COLUMNS):
        steps = space[nearest[probe]] - space[at[probe]]
        lengths = np.linalg.norm(steps, axis=1, keepdims=True).clip(1e-12)
        cosines = (steps / lengths) @ (steps / lengths).T
        cosines = np.abs(cosines)
        if cosines.min() > 0.7:  # all features depend on one quantity
            continue
        np.fill_diagonal(cosines, 0)
        moves = ((steps != 0) & is_rare[probe]).sum(axis=1) >= LEAST_COLUMNS
        in_line[probe] = moves & (cosines.max(axis=1) > 1 - 1e-10)
    return in_line


def _may_be_in_line(
    space: np.ndarray, at: np.ndarray, nearest: np.ndarray
) -> np.ndarray:
    """Points in a line stay in a line on a plane, where checking is cheap."""
    plane = space @ np.random.default_rng(0).normal(size=(space.shape[1], 2))
    steps = plane[nearest] - plane[at, np.newaxis]
    angles = np.sort(np.arctan2(steps[..., 0], steps[..., 1]) % np.pi)
    return np.diff(angles).min(axis=1) < 1e-4


def _is_single(column: np.ndarray, values: np.ndarray) -> np.ndarray:
    ordered = np.sort(column)
    start = np.searchsorted(ordered, values)
    return np.searchsorted(ordered, values, "right") - start == 1
