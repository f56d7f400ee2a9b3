"""Keeps bugs in an older scikit-learn from being blamed on the reader.

In version 1.6, a shuffling `StratifiedGroupKFold` shuffles the groups' class
counts but not the groups themselves, so its folds are not stratified. And
`cross_val_score` does not route weights to the `score` method of a search.
"""

from functools import cache
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedGroupKFold,
    cross_val_score,
)
from sklearn.utils import check_random_state

from cvutils.guards import Split


def is_broken(cv: Any) -> bool:
    """Tell whether this scheme suffers from the shuffling bug here."""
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


@cache
def routing_loses_weights() -> bool:
    """Tell whether the outer loop scores a search without its weights."""
    y = np.tile([0, 0, 1], 4)
    with config_context(enable_metadata_routing=True):
        model = DummyClassifier().set_fit_request(sample_weight=False)
        model.set_score_request(sample_weight=True)
        search = GridSearchCV(model, {}, cv=2)
        weights = {"sample_weight": 1 + 7 * y}
        scores = cross_val_score(search, y[:, None], y, cv=2, params=weights)
    return not np.allclose(scores, 0.2)
