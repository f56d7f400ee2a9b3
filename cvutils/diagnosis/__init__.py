"""Finding faults that show in the splits before any model is trained."""

from collections.abc import Collection, Iterable
from numbers import Integral
from typing import Any

import numpy as np

from cvutils.diagnosis.data import read_data
from cvutils.diagnosis.findings import Diagnosis
from cvutils.diagnosis.survey import Survey
from cvutils.guards import Split
from cvutils.scoring import iterate_splits


def diagnose_splits(
    splits: Iterable[Split] | Split,
    X: Any = None,
    y: Any = None,
    groups: Any = None,
    times: Any = None,
    delay: Any = None,
) -> Diagnosis:
    """Look for faults in splits; return findings that print as a report.

    The more arguments you pass, the more kinds of faults it looks for.
    Suspicions do not count as faults and are listed separately, in `notes`:
    the rows seem to form groups, a column gives the label away, two names look
    the same. So read the report even when `assert not report, report` is
    silent. The function cannot see preprocessing done before the split, or
    most features from the future.

    Parameters
    ----------
    splits : iterable of (training, validation) pairs, or one pair
        Row positions, as from `cv.split(X, y)`. Reveals observations that are
        in both sets (`"overlap"`) or twice in the validation set
        (`"repeated_rows"`), and identical splits (`"repeated_split"`).
    X : list, array, Series, DataFrame, or sparse matrix, default=None
        Reveals copies on opposite sides of a split, even with different record
        IDs (`"duplicates"`), and near copies: with noise, from SMOTE, or with
        a few words changed (`"near_duplicates"`). Identical rows that chance
        can explain are not a fault.
    y : array-like, default=None
        Reveals classes missing from one of the sets
        (`"class_not_in_training"`, `"class_not_in_validation"`). Text and
        one-hot columns are classes, and so are integers that have few distinct
        values or are nearly consecutive. Other numbers are a regression
        target.
    groups : array-like, default=None
        Reveals groups divided between the sets (`"groups"`).
    times : array-like, default=None
        Numbers, dates, or text such as `"2024-03-25 14:30"` or `"25.03.2024"`.
        Reveals training observations later than the earliest validation one
        (`"future"`) or simultaneous with it (`"same_time"`).
    delay : number, str, timedelta, or DateOffset, default=None
        A row dated `t` has its label from `t + delay` on. Needs `times`.
        Reveals training labels that become known after validation starts
        (`"late_labels"`).

    Returns
    -------
    report : Diagnosis
        Behaves like a list of findings, which is empty if there are no faults.
        Each has a `kind`, the position of its `split` (from zero, though the
        report counts from one), a `count` of observations, groups, or classes,
        and up to three `examples`. The property `kinds` lists the kinds found.

    Examples
    --------
    >>> from cvutils import diagnose_splits
    >>> splits = [([0, 1, 2], [3, 4])]
    >>> diagnose_splits(splits, groups=["a", "a", "b", "b", "c"]).kinds
    ['groups']
    >>> report = diagnose_splits(splits, times=[1, 2, 3, 4, 5], delay=2)
    >>> report[0].kind, report[0].examples
    ('late_labels', (2,))
    """
    data = read_data(X, y, groups, times, delay)
    survey = Survey(data)
    for split in iterate_splits(_wrap_single(splits), data.n_objects):
        survey.add(*split)
    return survey.conclude()


def _wrap_single(splits: Any) -> Any:
    """Make a list of the single pair that `train_test_split` gives."""
    is_pair = isinstance(splits, list | tuple) and len(splits) == 2
    if is_pair and isinstance(splits[0], Collection):
        first = next(iter(splits[0]), None)
        return [splits] if isinstance(first, Integral | np.bool_) else splits
    return splits
