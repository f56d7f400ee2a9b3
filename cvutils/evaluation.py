"""The cross-validation loop: train, validate, repeat."""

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
    """Return the score on each fold, like `cross_val_score`.

    Parameters
    ----------
    estimator : scikit-learn estimator
        A classifier, regressor, or pipeline. Only its copies are trained.
    X : array-like or sparse matrix
        The features. Rows are taken by position, not by a pandas index.
    y : array-like
        The labels, one per row.
    splits : iterable of pairs
        The result of `make_folds` or `cv.split(X, y)`.
    scoring : str or scorer, default=None
        A metric name, such as `"recall"`, or the result of `make_scorer`. By
        default, the model's own `score` method.

    Returns
    -------
    scores : ndarray
        One score per split. An undefined score is NaN, with a warning.

    Examples
    --------
    >>> X, y = make_lesson_data()
    >>> cross_validate_by_hand(make_model(), X, y, make_folds(len(y), 5))
    array([0.85, 0.9 , 0.9 , 0.75, 0.75])
    """
    # Check the arguments, and turn the metric's name into a function.
    X, y, splits, scorer = check_evaluation(estimator, X, y, splits, scoring)
    scores = []
    for fold, (training, validation) in enumerate(splits):
        model = clone(estimator)  # an untrained copy with the same parameters
        with explain_failure(fold):  # names the split in an error message
            X_training, y_training = take_rows(X, y, training)
            model.fit(X_training, y_training)
            X_validation, y_validation = take_rows(X, y, validation)
            scores.append(scorer(model, X_validation, y_validation))
    return check_scores(scores)  # an array; warns if a score is undefined
