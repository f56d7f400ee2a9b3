"""The cross-validation loop: train, validate, repeat.

- `estimator` is a classifier, regressor, or pipeline. It stays untrained: only
  its copies are trained.
- `X` and `y` are arrays, lists, pandas tables, or sparse matrices.
  Observations are taken by position, and a table's index is ignored.
- `splits` is the result of `make_folds` or `cv.split(X, y)`.
- `scoring` is a metric name, such as `"recall"`, or the result of
  `make_scorer`. Without it, the model's own `score` method is used.

If the metric is undefined on some fold, the NaN comes with a warning.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone

from cvutils.guards import Split
from cvutils.scoring import (
    Scoring,
    check_evaluation,
    check_scores,
    explain_failure,
    take_rows,
)


def cross_validate_by_hand(
    estimator: BaseEstimator,
    X: Any,
    y: Any,
    splits: Iterable[Split],
    *,
    scoring: Scoring = None,
) -> np.ndarray:
    """Return the score on each fold, like `cross_val_score`."""
    X, y, splits, scorer = check_evaluation(estimator, X, y, splits, scoring)
    scores = []
    for fold, (training, validation) in enumerate(splits):
        model = clone(estimator)  # an untrained copy with the same parameters
        with explain_failure(fold):
            model.fit(*take_rows(X, y, training))
            scores.append(scorer(model, *take_rows(X, y, validation)))
    return check_scores(scores)
