"""Validation windows for a study that predicts the future."""

import numpy as np

from cvutils.date_folds import split_before
from cvutils.guards import Split
from cvutils.language import _
from cvutils.study.inputs import Rows

FEWEST_WINDOWS = 3
MANY_WINDOWS = 12
UNUSED = -1


def find_windows(rows: Rows, most: int, depth: int) -> tuple[np.ndarray, int]:
    """Divide the later half of the dates; return each row's window.

    Errors less than one delay apart rest on the same events, so a window is at
    least that long if it can be. The second result is how many such fit.
    """
    assert rows.dates is not None and rows.ready is not None
    distinct, dates = np.unique(rows.dates, return_inverse=True)
    waits = np.searchsorted(distinct, rows.ready) - dates
    # The last rows wait past the end, for longer than we can see.
    is_seen = dates + waits < len(distinct)
    wait = int(np.median(waits[is_seen])) if is_seen.any() else len(distinct)
    lost = wait * (1 + depth)  # each inner split waits for its labels too
    first = max(len(distinct) // 2, lost + (len(distinct) - lost) // 4)
    if first >= len(distinct):
        raise ValueError(
            _(
                "Too few distinct times ({n_dates}) for this delay: no label "
                "is known in time to train on. Check the units of delay, or "
                "add earlier data. A search or another inner split needs the "
                "delay twice."
            ).format(n_dates=len(distinct))
        )
    n_dates = len(distinct) - first
    wait = max(wait, int(np.median(waits[dates >= first])))
    n_long = n_dates // wait
    n_windows = n_dates // (2 * wait - 1)  # windows that hardly overlap
    if n_windows < MANY_WINDOWS:
        n_windows = min(max(n_long, FEWEST_WINDOWS), n_dates, 8)
    n_windows = min(most, n_windows)
    windows = (dates - first) * n_windows // n_dates
    return np.maximum(windows, UNUSED), n_long


def split_forward(
    rows: Rows, windows: np.ndarray, folds: np.ndarray | None
) -> list[Split]:
    """Validate on each window; with `folds`, on groups not trained on."""
    assert rows.dates is not None and rows.ready is not None
    splits = [
        split_before(np.flatnonzero(windows == n), rows.dates, rows.ready)
        for n in range(windows.max() + 1)
    ]
    if folds is None:
        return splits
    parts = [
        (past[folds[past] != fold], future[folds[future] == fold])
        for past, future in splits
        for fold in np.unique(folds[future])
    ]
    return [split for split in parts if split[0].size]
