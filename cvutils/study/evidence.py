"""How much the data can tell, whatever the models answer."""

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

FEWEST_UNITS = 15
FEWEST_EFFECTIVE = 5  # of equal size, or in the rare class
MOST_COPIES = 0.05
BY_CLASS = re.compile("macro|balanced|roc_auc|average_precision")

FEW_UNITS = N_(
    "Too few independent rows or groups were validated: an interval needs 15. "
    "For a proportion, wilson_interval with their number gives a rough one."
)
UNEQUAL = N_(
    "A few large groups hold most of the rows. Keep a similar number of rows "
    "from each group, or add groups."
)
RARE = N_(
    "A class occurs in fewer than 5 of the validated rows or groups. Collect "
    "more of it, or merge classes."
)
SHORT = N_(
    "The history is too short: an interval needs 3 validation windows, each "
    "at least as long as the delay."
)
COPIES = N_(
    "Copies of the validation rows are in the training set, so the scores may "
    "be too high. Pass groups=group_copies(X), or remove the copies."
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
    order = groups.argsort()
    is_same_group, y = np.diff(groups[order]) == 0, rows.y[order]
    agree = (y[1:] == y[:-1])[is_same_group]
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
