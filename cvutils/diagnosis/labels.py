"""Columns that give the label away, each by itself."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import special

from cvutils.diagnosis.columns import Categories
from cvutils.diagnosis.order import is_series
from cvutils.diagnosis.table import Column, find_missing, rank

SAMPLE = 1000
LEAST_ROWS = 20
FEW_VALUES = 20
ERRORS = 0.02  # as a share of the errors of the best constant guess
EVIDENCE = 10  # minus the log of the chance of so good a guess
CORRELATION = 0.999


def find_class_leaks(
    columns: list[Column], classes: Categories, groups: Categories | None
) -> Iterator[tuple[str, Any]]:
    """Yield the key of a note and the name of a column."""
    rows = _sample_classes(classes.codes)
    labels = classes.codes[rows]
    if 2 * len(classes.names) > len(rows):
        return
    # The records of one patient with one diagnosis are one piece of evidence.
    units = rows if groups is None else groups.codes[rows]
    weight = len(np.unique(units * len(classes.names) + labels)) / len(rows)
    bar = EVIDENCE + np.log(len(columns))
    for column in columns:
        known = ~find_missing(column)[rows]
        if not known.all() and _predicts(labels, known * 1, weight, bar):
            yield "missing_label", column.name
        elif known.mean() >= 0.5:
            ranks = _rank_in_order(column, rows[known])
            if _predicts(ranks, labels[known], weight, bar):
                yield "label_column", column.name


def find_target_leaks(
    columns: list[Column], target: np.ndarray, has_times: bool
) -> Iterator[tuple[str, Any]]:
    """Do the same for a numeric label."""
    # In a series, yesterday's value rightly comes very close to today's.
    must_equal = has_times or is_series(target)
    rows = np.random.default_rng(0).permutation(len(target))[:SAMPLE]
    rows = rows[np.isfinite(target[rows])]
    for column in columns:
        known = rows[~find_missing(column)[rows]]
        if len(known) < max(LEAST_ROWS, len(rows) / 2):
            continue
        if must_equal:
            is_leak = _is_linear(column, target, known)
        else:
            ranks = _rank_in_order(column, known)
            is_leak = _correlate(ranks, rank(target[known])) >= CORRELATION
        if is_leak:
            yield "label_column", column.name


def _sample_classes(codes: np.ndarray) -> np.ndarray:
    """Take rows in random order, and keep all those of a rare class."""
    rows = np.random.default_rng(0).permutation(len(codes))
    sizes = np.bincount(codes)
    by_class = np.argsort(codes[rows], kind="stable")
    places = np.arange(len(codes)) - np.repeat(sizes.cumsum() - sizes, sizes)
    kept = by_class[places < max(SAMPLE / len(sizes), LEAST_ROWS)]
    return rows[np.sort(kept)]


def _rank_in_order(column: Column, rows: np.ndarray) -> np.ndarray:
    """Rank numbers and dates by value, and texts so that P9 precedes P10."""
    if column.values is None:
        values = column.keys if column.numbers is None else column.numbers
        return rank(values[rows])
    used, positions = np.unique(column.keys[rows], return_inverse=True)
    texts = [str(column.values[key]) for key in used.tolist()]
    order = sorted(range(len(texts)), key=lambda i: (len(texts[i]), texts[i]))
    return np.argsort(order)[positions]


def _predicts(
    ranks: np.ndarray, labels: np.ndarray, weight: float, bar: float
) -> bool:
    """Whether a simple rule is nearly always right, and not by luck."""
    sizes = np.bincount(labels)
    evidence = weight * len(labels) * special.entr(sizes / len(labels)).sum()
    if evidence <= bar:
        return False
    allowed = ERRORS * (len(labels) - sizes.max())
    if _count_order_errors(ranks, labels) <= allowed:
        return True
    # A rule for each of many values would fit any labels.
    n_values = ranks.max() + 1
    has_few = n_values <= min(max(FEW_VALUES, 2 * len(sizes)), len(labels) / 4)
    is_earned = evidence - n_values * np.log(len(sizes)) > bar
    return (
        has_few
        and is_earned
        and _count_lookup_errors(ranks, labels) <= allowed
    )


def _count_lookup_errors(ranks: np.ndarray, labels: np.ndarray) -> int:
    """Guess for each value the label that it has most often."""
    width = labels.max() + 1
    cells, counts = np.unique(ranks * width + labels, return_counts=True)
    best = np.zeros(ranks.max() + 1, int)
    np.maximum.at(best, cells // width, counts)
    return len(labels) - best.sum()


def _count_order_errors(ranks: np.ndarray, labels: np.ndarray) -> int:
    """Guess that each class has a range of the values to itself."""
    sizes = np.bincount(labels)
    in_turn = np.argsort(np.bincount(labels, ranks) / sizes.clip(1))
    guesses = np.repeat(in_turn, sizes[in_turn])
    return np.sum(labels[np.argsort(ranks)] != guesses)


def _is_linear(column: Column, target: np.ndarray, rows: np.ndarray) -> bool:
    if column.numbers is None:
        return False
    return _correlate(column.numbers[rows], target[rows]) > 1 - 1e-12


def _correlate(first: np.ndarray, second: np.ndarray) -> float:
    with np.errstate(all="ignore"):  # a constant gives NaN, which is no leak
        return abs(np.corrcoef(first, second)[0, 1])
