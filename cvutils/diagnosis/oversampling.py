"""A class whose rows were all copied, in a dataset where rows match anyway.

Chance repeats some rows of a class and leaves others single. Oversampling
leaves none single, and gives all the copies of a row one label.
"""

import numpy as np

from cvutils.diagnosis.table import Column, encode_rows

LEAST_PATTERNS = 8
SINGLE_SHARE = 0.15
EXCESS = 1.5


def find_oversampled(
    columns: list[Column], rows: np.ndarray, classes: np.ndarray
) -> np.ndarray:
    """Mark the rows of such classes; `rows` comes from `encode_rows`."""
    totals = np.bincount(rows)
    is_copied = np.zeros(len(rows), bool)
    ends = np.bincount(classes).cumsum()
    for members in np.split(np.argsort(classes), ends[:-1]):
        is_copied[members] = _is_piled(rows[members], totals) and (
            _is_scattered(columns, members)
        )
    return is_copied


def _is_piled(rows: np.ndarray, totals: np.ndarray) -> bool:
    """The class has few distinct rows, all repeated more than the others."""
    patterns, counts = np.unique(rows, return_counts=True)
    if not LEAST_PATTERNS <= len(patterns) <= len(totals) / EXCESS:
        return False
    if (counts == 1).mean() > SINGLE_SHARE:
        return False
    usual = np.median(np.delete(totals, patterns))
    return bool(np.median(totals[patterns]) >= EXCESS * usual)


def _is_scattered(columns: list[Column], members: np.ndarray) -> bool:
    """A real class with few distinct rows fills one region without holes."""
    rng = np.random.default_rng(0)
    own = [Column(c.name, c.keys[members]) for c in columns]
    mixed = [Column(c.name, rng.permutation(c.keys)) for c in own]
    return bool(encode_rows(mixed).max() >= EXCESS * encode_rows(own).max())
