"""The error of a score, from how it moves when blocks of rows are left out."""

from typing import Any, NamedTuple

import numpy as np

from cvutils.guards import as_ids


class Estimate(NamedTuple):
    """A value and its 95% interval; NaN limits if none can be trusted."""

    value: float
    low: float
    high: float


def jackknife_variance(left_out: np.ndarray) -> float:
    """Return a score's variance, given its values without each block."""
    # Any two of the values share nearly all their rows, so they vary much less
    # than two fresh samples would.
    return float((len(left_out) - 1) * left_out.var())


def number_units(name: str, values: Any) -> np.ndarray:
    """Number groups or series from zero; “P07 ” is the same as “P07”."""
    distinct, codes = np.unique(as_ids(values, name), return_inverse=True)
    if isinstance(distinct[0], str):
        stripped = [text.strip() for text in distinct]
        return np.unique(stripped, return_inverse=True)[1][codes]
    return codes


def count_effective(units: np.ndarray) -> float:
    """Return how many units of equal size would tell as much as these."""
    sizes = np.bincount(units).astype(float)
    return float(sizes.sum() ** 2 / (sizes**2).sum())
