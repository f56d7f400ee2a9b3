"""Forward splits by date, for rows that share dates and get labels late."""

from typing import Any

import numpy as np

from cvutils.delays import add_delay, shift
from cvutils.guards import Split, check_fold_count
from cvutils.language import _
from cvutils.scoring import count_rows
from cvutils.splitters import make_time_folds
from cvutils.times import read_times


def make_date_folds(
    times: Any, n_folds: int, *, delay: Any = None, window: Any = None
) -> list[Split]:
    """Validate on whole dates, and train on the labels known by then.

    Parameters
    ----------
    times : array-like
        Each row's time, in any order: numbers, dates, or text.
    n_folds : int
        The number of validation windows, at least 2.
    delay : number, str, or timedelta, default=None
        A row dated `t` has its label from `t + delay` on. For dates, write
        `"91 days"` or `pd.DateOffset(months=3)`.
    window : number, str, or timedelta, default=None
        The length of a validation window; the last one ends at the last date.
        By default, the distinct dates are divided into `n_folds + 1` parts.

    Returns
    -------
    splits : list of (training, validation)
        The positions of the rows, earliest window first.

    Examples
    --------
    >>> weeks = [1, 1, 2, 2, 3, 3, 4, 4]
    >>> make_date_folds(weeks, 2, delay=2)[-1]
    (array([0, 1, 2, 3]), array([6, 7]))
    """
    check_fold_count(count_rows("times", times), n_folds)
    moments = read_times(times)
    if window is None:
        windows = _divide_dates(moments, n_folds)
    else:
        windows = _count_back(moments, times, n_folds, window)
    known = add_delay(moments, delay, times)
    return [split_before(rows, moments, known) for rows in windows]


def split_before(
    validation: np.ndarray, moments: np.ndarray, known: np.ndarray
) -> Split:
    """Train on the rows whose labels are known when the window starts."""
    start = moments[validation].min()
    training = np.flatnonzero((moments < start) & (known <= start))
    if not training.size:
        raise ValueError(
            _(
                "No label is known before the first validation window. Use "
                "fewer or shorter windows, check the units of delay, or add "
                "earlier data."
            )
        )
    return training, validation


def _divide_dates(moments: np.ndarray, n_folds: int) -> list[np.ndarray]:
    dates, date_of_row = np.unique(moments, return_inverse=True)
    if n_folds >= len(dates):
        raise ValueError(
            _(
                "There must be more distinct times ({n_dates}) than windows "
                "(n_folds={n_folds}). Reduce n_folds."
            ).format(n_dates=len(dates), n_folds=n_folds)
        )
    return [
        np.flatnonzero(np.isin(date_of_row, split[1]))
        for split in make_time_folds(len(dates), n_folds)
    ]


def _count_back(
    moments: np.ndarray, times: Any, n_folds: int, window: Any
) -> list[np.ndarray]:
    last = np.sort(moments)[-1:]
    end, windows = last, []
    for steps in range(1, n_folds + 1):
        start = shift(last, window, times, "window", -steps)
        windows.append(np.flatnonzero((start < moments) & (moments <= end)))
        end = start
    if not all(rows.size for rows in windows):
        raise ValueError(
            _(
                "With window={window!r:.60}, a validation window has no rows. "
                "Use longer windows, or fewer."
            ).format(window=window)
        )
    return windows[::-1]
