"""What in a model's answers makes an interval untrustworthy."""

import re

import numpy as np

from cvutils.language import N_
from cvutils.study.evidence import FEWEST_EFFECTIVE
from cvutils.study.inputs import Rows
from cvutils.study.metric import Metric
from cvutils.study.windows import MANY_WINDOWS

FEW_FLAGGED = N_(
    "Precision rests on the rows assigned to a class, and a model assigns "
    "fewer than 5 to one. Use F1 or average precision."
)
HUGE_ERRORS = N_(
    "A few huge errors decide this metric, and the next sample may hold "
    "larger ones. Predict the logarithm of the label, or use MAE in place of "
    "a squared error."
)
DRIFT = N_(
    "The score moves steadily from window to window, so its mean says little "
    "about the next window."
)
UNDEFINED = N_(
    "The metric cannot be computed when some of the rows or windows are left "
    "out: a class is too rare."
)


def doubt_answers(metric: Metric, given: np.ndarray, rows: Rows) -> str | None:
    """Look for a handful of rows that decide one model's score."""
    function = str(metric.function)
    if function == "precision_score":
        names = np.unique(rows.y)
        fewest = min(len(np.unique(rows.units[given == n])) for n in names)
        return FEW_FLAGGED if fewest < FEWEST_EFFECTIVE else None
    if function == "max_error":
        return HUGE_ERRORS
    if re.search("mean_squared_error|r2_|explained_variance", function):
        losses = (given - rows.y) ** 2
    elif function == "mean_absolute_percentage_error":
        losses = abs(given - rows.y) / np.maximum(abs(rows.y), 1e-16)
    elif function == "mean_absolute_error":
        losses = abs(given - rows.y)
    else:
        return None
    return HUGE_ERRORS if _has_heavy_tail(losses, rows.units) else None


def _has_heavy_tail(losses: np.ndarray, units: np.ndarray) -> bool:
    codes = np.unique(units, return_inverse=True)[1]
    means = np.bincount(codes, losses) / np.bincount(codes)
    # For the squares of normal errors the ratio is 3. A larger sample can
    # bear a larger one.
    limit = max(5, np.sqrt(len(means)) / 2)
    return bool(np.mean(means**2) > limit * np.mean(means) ** 2)


def allow_for_zeros(metric: Metric, given: np.ndarray) -> float:
    """Return what one wrong “impossible” would add to the log loss."""
    if metric.function != "log_loss" or (given == 0).any(axis=1).mean() < 0.1:
        return 0.0
    return -np.log(np.finfo(float).eps) / len(given)


def correlate_neighbors(by_window: np.ndarray) -> float:
    """Near 0 for independent windows, and near 1 for a steady drift."""
    steps = np.sum(np.diff(by_window) ** 2)
    squares = np.sum((by_window - by_window.mean()) ** 2)
    return float(1 - steps / squares / 2) if squares > 1e-24 else 0.0


def is_drifting(by_window: np.ndarray) -> bool:
    """Four windows fall in order by chance; with many, the interval widens."""
    limit = 0.65 if len(by_window) < MANY_WINDOWS else 0.75
    return len(by_window) > 4 and correlate_neighbors(by_window) > limit
