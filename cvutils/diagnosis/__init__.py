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
) -> Diagnosis:
    """Look for faults in splits; return findings that print as a report.

    `splits` is `cv.split(X, y)`, a list of `(training, validation)` pairs, or
    one such pair. The pairs hold row positions, not pandas index values. The
    more arguments you pass, the more kinds of faults it looks for:

    - always: observations that are in both sets (`"overlap"`) or twice in the
      validation set (`"repeated_rows"`), and identical splits
      (`"repeated_split"`);
    - `X`: copies on opposite sides of a split, even with different record IDs
      (`"duplicates"`), and near copies: with noise, from SMOTE, or with
      different case or spacing (`"near_duplicates"`);
    - `y`: classes missing from one of the sets (`"class_not_in_training"`,
      `"class_not_in_validation"`);
    - `groups`: groups divided between the sets (`"groups"`);
    - `times`: training observations later than the earliest validation one
      (`"future"`) or simultaneous with it (`"same_time"`). Give times as
      numbers, dates, or text such as `"2024-03-25 14:30"` or `"25.03.2024"`.

    The result behaves like a list of findings. Each has a `kind`, the position
    of its `split` (from zero, though the report counts from one), a `count` of
    observations, groups, or classes, and up to three `examples`. The property
    `kinds` lists the kinds found. With no faults, the list is empty:

    ```python
    report = diagnose_splits(cv.split(X, y), X, y)
    assert not report, report
    ```

    Suspicions do not count as faults and are listed separately, in `notes`:
    rows form tight clusters or resemble their neighbors in the table, as they
    do in groups; names differ only in spacing; a validation set lacks a class,
    but the scheme makes that unavoidable. Identical rows that chance can
    explain are not a fault either. So read the report even when `assert` is
    silent.

    If `y` holds text or one-hot columns, it is treated as class labels; if it
    holds fractional numbers, as a regression target. Integers count as classes
    when they have few distinct values or are nearly consecutive, so for
    regression it is better to leave `y` out.

    The function cannot see preprocessing done before the split, or features
    from the future. Its running time is proportional to the size of the data
    and the splits.
    """
    data = read_data(X, y, groups, times)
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
