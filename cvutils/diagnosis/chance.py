"""Whether chance alone can explain identical rows.

Two questionnaires with the same age and sex need not come from the same
person. So we count how many identical pairs chance would give, and call rows
copies only when there are many more pairs than that.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import special

from cvutils.diagnosis.table import Column, rank

MARGIN = 3  # related features match more often than independent ones
RISK = 0.001
SCALE = 10  # a questionnaire offers up to this many answers
SENTENCE = 3  # a text of this many words is no longer a category name


def match_by_chance(
    columns: list[Column], rows: np.ndarray, margin: float = MARGIN
) -> bool:
    """Answer for an ordinary table; `rows` comes from `encode_rows`."""
    filled = _find_filled(columns)
    row_counts = np.bincount(rows[filled])
    observed = _count_pairs(row_counts)
    if not observed:
        return True
    columns = [column for column in columns if _varies(column.keys[filled])]
    if not columns:
        return True
    ranks = [rank(column.keys[filled]) for column in columns]
    finest = max(range(len(ranks)), key=lambda at: ranks[at].max())
    if all(_follows(ranks[finest], column) for column in ranks):
        expected = _expect_in_column(columns[finest], filled, observed)
    elif len(codes := list(_join_dummies(ranks))) > 1:
        expected = _expect_in_table(codes, int((row_counts > 0).sum()))
    else:
        return True
    return _is_plausible(observed, margin * expected)


def match_by_chance_in_sparse(table: Any, rows: np.ndarray) -> bool:
    """Answer for a wide sparse matrix, leaving out empty rows."""
    filled = np.diff(table.indptr) > 0
    columns, n_objects = table[filled].tocsc(), filled.sum()
    observed = _count_pairs(np.bincount(rows[filled]))
    expected = n_pairs = _count_pairs(n_objects)
    for stored in np.split(columns.data, columns.indptr[1:-1]):
        if not observed or expected < RISK**2:
            break
        counts = np.append(_count_values(stored), n_objects - len(stored))
        expected *= _count_pairs(counts) / n_pairs
    return not observed or _is_plausible(observed, MARGIN * expected)


def _is_plausible(observed: float, expected: float) -> bool:
    """Judge by the Poisson probability of this many pairs or more."""
    return bool(special.pdtrc(observed - 1, expected) > RISK)


def _expect_in_table(codes: list[np.ndarray], n_distinct: int) -> float:
    """Take the largest estimate: from independence or from near matches.

    Where chance makes rows identical, it leaves them one value apart even more
    often. Copying, however, mostly adds identical pairs.
    """
    n_pairs = _count_pairs(len(codes[0]))
    counts = [np.bincount(column) for column in codes]
    shares = np.array([_count_pairs(count) for count in counts]) / n_pairs
    # A column that tells rows apart by itself (text, a precise measurement)
    # repeats only when they do, so it would “explain” any copies.
    is_key = np.array([len(count) > 0.9 * n_distinct for count in counts])
    estimates = [0.0 if is_key.any() else n_pairs * shares.prod()]
    whole = sum(_scramble(*column) for column in enumerate(codes))
    equal = _count_pairs(_count_values(whole))
    for at in np.flatnonzero(~is_key).tolist():
        rest = whole - _scramble(at, codes[at])
        almost = _count_pairs(_count_values(rest)) - equal
        odds = shares[at] / (1 - shares[at])
        # People who gave the same answers to the other questions are more
        # likely than two strangers to agree on this one too.
        estimates.append(almost * max(odds, len(counts[at]) <= SCALE))
    return max(estimates)


def _expect_in_column(
    column: Column, filled: np.ndarray, observed: float
) -> float:
    """A lone feature has nothing to compare with, so use its precision."""
    if column.numbers is None:
        words = [len(str(text).split()) for text in column.values or [""]]
        return 0.0 if np.median(words) >= SENTENCE else observed
    values = np.unique(column.numbers[filled])
    gaps = np.diff(values[np.isfinite(values)].astype(float))
    # Rounded values lie on a grid, so the gaps between them repeat.
    if len(gaps) < 20 or len(np.unique(gaps.astype("f4"))) < 0.9 * len(gaps):
        return observed
    return 0.0


def _find_filled(columns: list[Column]) -> np.ndarray:
    """Zero and empty rows are identical, but that is no sign of copying."""
    numbers = [c.numbers for c in columns if c.numbers is not None]
    gaps = sum(map(np.isnan, numbers), np.zeros(len(columns[0].keys)))
    is_zero = sum((values == 0 for values in numbers), gaps) == len(columns)
    is_zero &= all((values == 0).sum() > 2 for values in numbers)
    return (gaps <= len(columns) / 2) & ~is_zero


def _follows(leader: np.ndarray, column: np.ndarray) -> bool:
    """Recognize one feature written two ways: age and year of birth."""
    by_leader = np.empty(leader.max() + 1, column.dtype)
    by_leader[leader] = column
    steps = np.diff(by_leader)
    is_monotone = (steps >= 0).all() or (steps <= 0).all()
    return bool(is_monotone and (by_leader[leader] == column).all())


def _join_dummies(codes: list[np.ndarray]) -> Iterator[np.ndarray]:
    """Join adjacent one-hot columns back into one feature."""
    joined = None
    for column in codes:
        is_flag = column.max() == 1
        if joined is not None and is_flag and not joined[column == 1].any():
            joined = joined + column * (joined.max() + 1)
            continue
        if joined is not None:
            yield joined
        joined = column if is_flag else None
        if not is_flag:
            yield column
    if joined is not None:
        yield joined


def _scramble(position: int, codes: np.ndarray) -> Any:
    """Give each value a random number; their sum is a row's fingerprint."""
    rng = np.random.default_rng(position)
    return rng.integers(2**64, size=codes.max() + 1, dtype=np.uint64)[codes]


def _varies(keys: np.ndarray) -> bool:
    return len(np.unique(keys)) > 1


def _count_values(values: Any) -> np.ndarray:
    return np.unique(values, return_counts=True)[1]


def _count_pairs(counts: Any) -> float:
    return float(np.sum(counts * (counts - 1.0)) / 2)
