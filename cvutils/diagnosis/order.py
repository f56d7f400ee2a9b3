"""Whether adjacent rows of the dataset are alike.

One country's records for different years form a chain rather than a tight
cluster. Their order gives them away: they usually follow one another.
"""

import numpy as np

from cvutils.diagnosis.spaces import is_measured
from cvutils.diagnosis.table import Column

LEAST_ROWS = 100
MOST_ROWS = 5000
FAR = 20  # the next row is compared with one this far away
CONTRAST = 3


def are_chained(columns: list[Column]) -> bool:
    """True if at least half the features change little from row to row."""
    heads = [
        column.numbers[:MOST_ROWS].astype(float)
        for column in columns
        if column.numbers is not None and is_measured(column)
    ]
    known = [values[np.isfinite(values)] for values in heads]
    smooth = [_is_smooth(values) for values in known if _is_telling(values)]
    return sum(smooth) >= max(2, len(smooth) / 2)


def is_series(values: np.ndarray) -> bool:
    """Whether one column changes little from row to row."""
    known = values[np.isfinite(values)]
    return _is_telling(known) and _is_smooth(known)


def _is_telling(values: np.ndarray) -> bool:
    """The column that the data are sorted by is always smooth."""
    steps = np.diff(values)
    return len(values) >= LEAST_ROWS and steps.min() < 0 < steps.max()


def _is_smooth(values: np.ndarray) -> bool:
    near = np.median(np.abs(values[1:] - values[:-1]))
    far = np.median(np.abs(values[FAR:] - values[:-FAR]))
    return bool(CONTRAST * near < far)
