"""Nested cross-validation: evaluating a model together with its tuning."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone

from cvutils.evaluation import cross_validate_by_hand
from cvutils.guards import Split, as_ids
from cvutils.language import _
from cvutils.scoring import (
    Scorer,
    Scoring,
    check_evaluation,
    check_scores,
    count_rows,
    take_rows,
)


def choose_by_hand(
    candidates: Sequence[BaseEstimator],
    X: Any,
    y: Any,
    cv: Any,
    *,
    groups: Any = None,
    scoring: Scoring = None,
) -> int:
    """Return the position of the best candidate, like `GridSearchCV`.

    Parameters
    ----------
    candidates : list of estimators
        The untrained models to choose from.
    X, y : array-like
        The features and labels, as in `cross_validate_by_hand`.
    cv : scikit-learn splitter
        A scheme such as `KFold(5)`, not ready-made splits.
    groups : array-like, default=None
        Each observation's group, for `cv`.
    scoring : str or scorer, default=None
        The metric, as in `cross_validate_by_hand`.

    Returns
    -------
    winner : int
        The position of the candidate with the highest mean score.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.model_selection import KFold
    >>> X, y = make_lesson_data()
    >>> models = [DummyClassifier(), make_model()]
    >>> choose_by_hand(models, X, y, KFold(5))
    1
    """
    # Check the arguments, and make the splits with `cv`.
    X, y, splits, scorer = _check_search(candidates, X, y, cv, groups, scoring)
    splits = list(splits)  # all compete on the same splits
    means = []
    for position, model in enumerate(candidates):
        with _name_candidate(position, model):  # for error messages
            folds = cross_validate_by_hand(model, X, y, splits, scoring=scorer)
        means.append(folds.mean())
    ranked = np.nan_to_num(means, nan=-np.inf)  # an undefined score loses
    return int(np.argmax(ranked))  # in a tie, the first wins


def nested_cross_validate_by_hand(
    candidates: Sequence[BaseEstimator],
    X: Any,
    y: Any,
    outer: Any,
    inner: Any,
    *,
    groups: Any = None,
    scoring: Scoring = None,
) -> tuple[np.ndarray, list[int]]:
    """Return each outer fold's score and the position of its winner.

    Parameters
    ----------
    candidates : list of estimators
        The untrained models to choose from.
    X, y : array-like
        The features and labels, as in `cross_validate_by_hand`.
    outer, inner : scikit-learn splitter
        The schemes for evaluating and for choosing, such as `KFold(5)`.
        Ready-made splits will not do: `inner` divides different observations
        each time.
    groups : array-like, default=None
        Each observation's group, for both schemes.
    scoring : str or scorer, default=None
        The metric, as in `cross_validate_by_hand`.

    Returns
    -------
    scores : ndarray
        The winner's score on each outer fold.
    winners : list of int
        Each winner's position in `candidates`.

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.model_selection import KFold
    >>> X, y = make_lesson_data()
    >>> models = [DummyClassifier(), make_model()]
    >>> nested_cross_validate_by_hand(models, X, y, KFold(4), KFold(3))
    (array([0.86, 0.92, 0.82, 0.74]), [1, 1, 1, 1])
    """
    # Check the arguments, and make the splits with `outer`.
    X, y, splits, scorer = _check_search(
        candidates, X, y, outer, groups, scoring, inner
    )
    scores, winners = [], []
    for fold, (training, validation) in enumerate(splits, start=1):
        # Tuning sees only the training observations and their own groups.
        X_part, y_part = take_rows(X, y, training)
        own = None if groups is None else np.asarray(groups)[training]
        with _explain_outer_failure(fold):  # for error messages
            winner = choose_by_hand(
                candidates, X_part, y_part, inner, groups=own, scoring=scorer
            )
            model = clone(candidates[winner]).fit(X_part, y_part)
            X_validation, y_validation = take_rows(X, y, validation)
            scores.append(scorer(model, X_validation, y_validation))
        winners.append(winner)
    return check_scores(scores), winners


def _check_search(
    candidates: Any,
    X: Any,
    y: Any,
    cv: Any,
    groups: Any,
    scoring: Scoring,
    *other_schemes: Any,
) -> tuple[Any, Any, Iterable[Split], Scorer]:
    """Check the arguments before any training, and split with `cv`."""
    _check_candidates(candidates)
    for scheme in (cv, *other_schemes):
        _check_scheme(scheme)
    groups = _check_groups(groups, count_rows("X", X))
    source = _make_splits(cv, X, y, groups)
    for model in candidates:
        X, y, splits, scorer = check_evaluation(model, X, y, source, scoring)
    return X, y, splits, scorer


def _check_candidates(candidates: Any) -> None:
    if not isinstance(candidates, list | tuple):
        raise TypeError(
            _(
                "candidates must be a list of models, but got {kind}. Write "
                "[model_1, model_2]."
            ).format(kind=type(candidates).__name__)
        )
    if not candidates:
        raise ValueError(
            _("The candidates list is empty. Add at least one model.")
        )


def _check_scheme(scheme: Any) -> None:
    if isinstance(scheme, type) or not hasattr(scheme, "get_n_splits"):
        raise TypeError(
            _(
                "{scheme!r:.60} is not a splitting scheme. Pass an object "
                "such as KFold(5) or GroupKFold(5)."
            ).format(scheme=scheme)
        )


def _check_groups(groups: Any, n_objects: int) -> np.ndarray | None:
    if groups is None:
        return None
    names = as_ids(groups)
    if len(names) != n_objects:
        raise ValueError(
            _(
                "The number of rows in X ({n_objects}) must equal the number "
                "of values in groups ({n_values}). Give a group for every "
                "observation."
            ).format(n_objects=n_objects, n_values=len(names))
        )
    return names


def _make_splits(cv: Any, X: Any, y: Any, groups: Any) -> Iterator[Split]:
    try:
        yield from cv.split(X, y, groups)
    except ValueError as error:
        raise ValueError(
            _(
                "The {scheme} scheme could not split the observations "
                "({n_objects}). Check that y has as many labels, that there "
                "are not too many folds, and that a group scheme was given "
                "groups. Cause: {error}"
            ).format(
                scheme=type(cv).__name__,
                n_objects=count_rows("X", X),
                error=error,
            )
        ) from error


@contextmanager
def _name_candidate(position: int, model: BaseEstimator) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        name = _(
            "The candidate that failed is candidates[{position}]: {model}."
        )
        name = name.format(
            position=position, model=" ".join(repr(model).split())
        )
        if isinstance(error, ValueError):
            raise ValueError(f"{name} {error}") from error
        error.add_note(name)
        raise


@contextmanager
def _explain_outer_failure(fold: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(
            _("Outer fold {fold}: {error}").format(fold=fold, error=error)
        ) from error
