"""When no interval can be trusted, and how much the data can tell."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cvutils.diagnosis import diagnose_splits
from cvutils.diagnosis.findings import Diagnosis
from cvutils.diagnosis.grouping import group_copies
from cvutils.diagnosis.wording import NOTES
from cvutils.jackknife import count_effective
from cvutils.language import N_
from cvutils.study.inputs import Rows
from cvutils.study.metric import Metric
from cvutils.study.scheme import Scheme
from cvutils.study.windows import MANY_WINDOWS

FEWEST_UNITS = 15
FEWEST_EFFECTIVE = 5  # of equal size, or in the rare class
MOST_COPIES = 0.05
BY_CLASS = re.compile("macro|balanced|roc_auc|average_precision")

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
    "Copies of the validation rows are in the training set, so the scores may "
    "be too high. Pass groups=group_copies(X), or remove the copies."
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
    scheme: Scheme, metric: Metric, X: Any, rows: Rows, diagnosis: Diagnosis
) -> Evidence:
    validated = rows.take(scheme.repetitions[0].validated)
    units = validated.units
    n_units, n_rows = _count_deciding(metric, validated)
    n_effective = min(count_effective(units), n_units)
    doubts = {
        COPIES: _has_copies(diagnosis, X, rows),
        SHORT: scheme.has_short_windows,
        FEW_UNITS: len(np.unique(units)) < FEWEST_UNITS,
        RARE: n_units < FEWEST_EFFECTIVE,
        UNEQUAL: n_effective < FEWEST_EFFECTIVE,
    }
    doubt = next(filter(doubts.get, doubts), None)
    return Evidence(n_units, n_effective, n_rows, doubt)


def _has_copies(diagnosis: Diagnosis, X: Any, rows: Rows) -> bool:
    n_copies = sum(f.count for f in diagnosis if "duplicates" in f.kind)
    # In related rows, equal features may well come again in use.
    if rows.are_related or n_copies <= MOST_COPIES * len(rows.y):
        return False
    try:
        groups = group_copies(X, rows.y)
    except ValueError:  # too many rows to tell
        return True
    # Rows that match by chance often differ in their labels.
    first, codes = np.unique(groups, return_index=True, return_inverse=True)[
        1:
    ]
    is_later = first[codes] != np.arange(len(groups))
    agree = (rows.y == rows.y[first[codes]])[is_later]
    return not agree.size or bool(agree.mean() > 0.95)


def _count_deciding(metric: Metric, rows: Rows) -> tuple[int, int]:
    """Count units and rows; most metrics rest on those of the rare classes."""
    if metric.classes is None or metric.function == "accuracy_score":
        return len(np.unique(rows.units)), len(rows.y)
    members = [rows.units[rows.y == label] for label in metric.classes]
    members.sort(key=len)
    if len(members) > 2 and BY_CLASS.search(repr(metric.scorer)):
        # Among many classes, each has little say in the mean.
        sizes = [(len(np.unique(m)), len(m)) for m in members if m.size]
        n_pairs = len(sizes) * (len(sizes) - 1) / 2
        counts = n_pairs / np.reciprocal(sizes, dtype=float).sum(axis=0)
        n_units = min(counts[0], len(np.unique(rows.units)))
        return int(n_units), int(min(counts[1], len(rows.y)))
    rare = np.concatenate(members[:-1])
    return min(len(np.unique(m)) for m in [rare, members[-1]]), len(rare)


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
    spread = np.sum((by_window - by_window.mean()) ** 2)
    return float(1 - steps / spread / 2) if spread > 1e-24 else 0.0


def is_drifting(by_window: np.ndarray) -> bool:
    """Four windows fall in order by chance; with many, the interval widens."""
    limit = 0.65 if len(by_window) < MANY_WINDOWS else 0.75
    return len(by_window) > 4 and correlate_neighbors(by_window) > limit
