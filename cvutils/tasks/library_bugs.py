"""Keeps a bug in an older scikit-learn from costing the reader a task.

In version 1.6, a shuffling `StratifiedGroupKFold` shuffles the groups' class
counts but not the groups themselves, so its folds are not stratified.
"""

from functools import cache
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.utils import check_random_state

from cvutils.guards import Split


def is_broken(cv: Any) -> bool:
    """Tell whether this scheme suffers from the bug here."""
    is_exposed = type(cv) is StratifiedGroupKFold and cv.shuffle
    return bool(is_exposed) and _shuffling_loses_classes()


@cache
def _shuffling_loses_classes() -> bool:
    """Try the library itself: a version number would miss a patched copy."""
    groups = np.arange(20)
    y = groups % 2
    cv = StratifiedGroupKFold(10, shuffle=True, random_state=0)
    return any(y[rows].sum() != 1 for _, rows in cv.split(y, y, groups))


def split_mended(cv: Any, X: Any, y: Any, groups: Any) -> list[Split]:
    """Return the splits that `cv` gives in a version without the bug."""
    if groups is not None:
        # Renumbering the groups at random is all that shuffling should do.
        names, numbers = np.unique(groups, return_inverse=True)
        order = check_random_state(cv.random_state).permutation(len(names))
        groups = np.argsort(order)[numbers]
    return list(StratifiedGroupKFold(cv.n_splits).split(X, y, groups))
