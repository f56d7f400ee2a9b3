"""When no interval can be trusted, and how much the data can tell."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cvutils.diagnosis import diagnose_splits
from cvutils.diagnosis.findings import Diagnosis
from cvutils.diagnosis.wording import NOTES
from cvutils.jackknife import count_effective
from cvutils.language import N_
from cvutils.study.inputs import Rows
from cvutils.study.metric import Metric
from cvutils.study.scheme import Scheme

FEWEST_UNITS = 15
FEWEST_EFFECTIVE = 5  # of equal size, or in the rare class
MOST_COPIES = 0.05

FEW_UNITS = N_(
    "Too few independent rows or groups were validated: an interval needs 15."
)
UNEQUAL = N_(
    "A few large groups hold most of the rows. Keep a similar number of rows "
    "from each group, or add groups."
)
RARE = N_(
    "A class occurs in fewer than 5 of the validated rows or groups. Collect "
    "more of it, or merge classes."
)
FEW_FLAGGED = N_(
    "Precision rests on the rows assigned to a class, and a model assigns "
    "fewer than 5 to one. Use F1 or average precision."
)
SHORT = N_(
    "The history is too short: an interval needs 3 validation windows, each "
    "at least as long as the delay."
)
COPIES = N_(
    "Copies of the validation rows are in the training set, so the scores are "
    "too high. Pass groups=group_copies(X), or remove the copies."
)
HUGE_ERRORS = N_(
    "A few huge errors decide this metric, and the next sample may hold "
    "larger ones. Use MAE, or predict the logarithm of the label."
)
DRIFT = N_(
    "The score moves steadily from window to window, so its mean says little "
    "about the next one."
)
UNDEFINED = N_(
    "The metric cannot be computed without some of the rows or windows: a "
    "class is too rare."
)


@dataclass(frozen=True)
class Evidence:
    """The independent units that a score rests on, and the rows in them."""

    n_units: int
    n_effective: float
    n_rows: int
    doubt: str | None


def check_splits(scheme: Scheme, X: Any, groups: Any, rows: Rows) -> Diagnosis:
    """Diagnose the first repetition: the others are made in the same way."""
    splits = scheme.repetitions[0].splits
    delay = None if rows.ready is None else rows.ready - rows.dates
    report = diagnose_splits(splits, X, rows.y, groups, rows.dates, delay)
    # We score all the answers together, so a fold may well lack a class.
    harmless = ["class_not_in_validation", NOTES["sparse_folds"]]
    if rows.classes is None:
        harmless.append("class_not_in_training")
    return replace(
        report,
        findings=tuple(each for each in report if each.kind not in harmless),
        notes=tuple(note for note in report.notes if note not in harmless),
    )


def count_evidence(
    scheme: Scheme, metric: Metric, rows: Rows, diagnosis: Diagnosis
) -> Evidence:
    validated = rows.take(scheme.repetitions[0].validated)
    units = validated.units
    deciding = units[_find_deciding(metric, validated)]
    n_units = len(np.unique(deciding))
    n_effective = min(count_effective(units), n_units)
    n_copies = sum(f.count for f in diagnosis if "duplicates" in f.kind)
    doubts = {
        # In related rows, equal features may well come again in use.
        COPIES: not rows.are_related and n_copies > MOST_COPIES * len(units),
        SHORT: scheme.has_short_windows,
        FEW_UNITS: len(np.unique(units)) < FEWEST_UNITS,
        RARE: n_units < FEWEST_EFFECTIVE,
        UNEQUAL: n_effective < FEWEST_EFFECTIVE,
    }
    doubt = next(filter(doubts.get, doubts), None)
    return Evidence(n_units, n_effective, len(deciding), doubt)


def _find_deciding(metric: Metric, rows: Rows) -> np.ndarray:
    """Most metrics of classes rest on the rows of the rare ones."""
    if metric.classes is None or metric.function == "accuracy_score":
        return np.ones(len(rows.y), bool)
    counts = [np.sum(rows.y == label) for label in metric.classes]
    if re.search("macro|balanced|roc_auc", repr(metric.scorer)):
        return rows.y == metric.classes[np.argmin(counts)]
    return rows.y != metric.classes[np.argmax(counts)]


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


def is_drifting(by_window: np.ndarray) -> bool:
    """Independent windows would differ from their neighbors much more."""
    steps = np.sum(np.diff(by_window) ** 2)
    return bool(steps < 0.7 * np.sum((by_window - by_window.mean()) ** 2))
