"""All that the evaluation loop needs to work with any kind of data."""

import inspect
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from sklearn.metrics import check_scoring
from sklearn.utils import get_tags, indexable

from cvutils.guards import Split
from cvutils.language import N_, _

Scorer = Callable[..., float]
Scoring = str | Scorer | None

EMPTY = {
    "training": N_(
        "The training set in splits[{fold}] is empty. Use fewer folds."
    ),
    "validation": N_(
        "The validation set in splits[{fold}] is empty. Use fewer folds."
    ),
}
NOT_POSITIONS = {
    "training": N_(
        "The training set in splits[{fold}] must be a list of integer "
        "positions, but got {dtype} of shape {shape}. To turn a mask into "
        "positions, use np.flatnonzero(mask)."
    ),
    "validation": N_(
        "The validation set in splits[{fold}] must be a list of integer "
        "positions, but got {dtype} of shape {shape}. To turn a mask into "
        "positions, use np.flatnonzero(mask)."
    ),
}
OUTSIDE = {
    "training": N_(
        "The training set in splits[{fold}] holds position {position}, which "
        "is not in the data. Use positions from zero up to (but not "
        "including) the number of observations, not a table's index values."
    ),
    "validation": N_(
        "The validation set in splits[{fold}] holds position {position}, "
        "which is not in the data. Use positions from zero up to (but not "
        "including) the number of observations, not a table's index values."
    ),
}
# Advice is given only when the model's own error speaks of the matter.
HINTS = {
    r"\bNaN\b": N_("Check that the data have no missing values."),
    r"\b(one|1) class\b": N_(
        "Check that the training set has all the classes."
    ),
}


def take_rows(X: Any, y: Any, rows: np.ndarray) -> tuple[Any, Any]:
    """Take rows by position: in pandas, `y[rows]` would use the index."""
    return _take(X, rows), None if y is None else _take(y, rows)


def _take(table: Any, rows: np.ndarray) -> Any:
    if isinstance(table, list | tuple | range):
        return [table[row] for row in rows]
    if hasattr(table, "take") and not isinstance(table, np.ndarray):
        return table.take(rows)  # pandas and pyarrow
    return table[rows]


def check_evaluation(
    estimator: Any, X: Any, y: Any, splits: Any, scoring: Scoring
) -> tuple[Any, Any, Iterable[Split], Scorer]:
    """Check the arguments before training begins.

    Splits from a generator are the exception: each is checked in its turn.
    """
    check_estimator(estimator)
    n_objects = count_rows("X", X)
    if y is not None and count_rows("y", y) != n_objects:
        raise ValueError(
            _(
                "The number of rows in X ({n_objects}) must equal the number "
                "of labels in y ({n_labels}). Check that they were filtered "
                "in the same way."
            ).format(n_objects=n_objects, n_labels=count_rows("y", y))
        )
    X, y = indexable(X, y)
    scorer = find_scorer(estimator, scoring)
    read = iterate_splits if isinstance(splits, Iterator) else check_splits
    return X, y, read(splits, n_objects), scorer


def count_rows(name: str, table: Any) -> int:
    """Count the observations in an array, list, table, or sparse matrix."""
    if getattr(table, "shape", ()):
        return int(table.shape[0])
    if isinstance(table, list | tuple | range) or hasattr(table, "to_pylist"):
        return len(table)
    raise TypeError(
        _(
            "{name} must be an array, a list, or a DataFrame, but got {kind}."
        ).format(name=name, kind=type(table).__name__)
    )


def check_estimator(estimator: Any) -> None:
    if isinstance(estimator, type):
        raise TypeError(
            _(
                "Expected a model, but got the class {name}. Add parentheses: "
                "{name}()."
            ).format(name=estimator.__name__)
        )
    if not (hasattr(estimator, "fit") and hasattr(estimator, "get_params")):
        raise TypeError(
            _(
                "estimator={estimator!r:.60} is not a scikit-learn model: it "
                "must have the methods fit and get_params."
            ).format(estimator=estimator)
        )
    has_tags = hasattr(estimator, "__sklearn_tags__")
    if has_tags and get_tags(estimator).input_tags.pairwise:
        raise ValueError(
            _(
                "{model} expects a matrix of pairwise values (precomputed), "
                "from which both rows and columns must be taken. Pass the "
                "features themselves, or use cross_val_score."
            ).format(model=type(estimator).__name__)
        )


def find_scorer(estimator: Any, scoring: Scoring) -> Scorer:
    message = _(
        "Cannot score {model} with scoring={scoring!r:.60}. Pass one name "
        "from sklearn.metrics.get_scorer_names(), or make_scorer(metric)."
    ).format(model=type(estimator).__name__, scoring=scoring)
    if not (isinstance(scoring, str | None) or _is_scorer(scoring)):
        raise TypeError(message)
    try:
        return check_scoring(estimator, scoring=scoring)
    except (TypeError, ValueError) as error:
        raise ValueError(message) from error


def _is_scorer(scoring: Any) -> bool:
    """A metric takes labels and predictions; we need a model, X, and y."""
    try:
        inspect.signature(scoring).bind("model", "features", "labels")
    except TypeError:
        return False
    return True


def check_splits(splits: Any, n_objects: int | None) -> list[Split]:
    """Return a list of pairs of nonempty arrays of positions."""
    return list(iterate_splits(splits, n_objects))


def iterate_splits(splits: Any, n_objects: int | None) -> Iterator[Split]:
    """Yield checked splits one by one: together they may not fit in memory."""
    if isinstance(splits, str) or not isinstance(splits, Iterable):
        raise TypeError(
            _(
                "splits={splits!r:.60} is not a list of splits. Pass "
                "make_folds(len(y), 5) or cv.split(X, y)."
            ).format(splits=splits)
        )
    fold = None
    for fold, split in enumerate(splits):
        yield _check_split(fold, split, n_objects)
    if fold is None:
        raise ValueError(
            _(
                "splits is empty. The generator cv.split(X, y) works only "
                "once: save it as list(cv.split(X, y))."
            )
        )


def _check_split(fold: int, split: Any, n_objects: int | None) -> Split:
    try:
        training, validation = split
    except (TypeError, ValueError):
        raise TypeError(
            _(
                "splits[{fold}] must be a pair (training, validation), but "
                "got {split!r:.60}."
            ).format(fold=fold, split=split)
        ) from None
    parts = (
        _check_part(fold, "training", training, n_objects),
        _check_part(fold, "validation", validation, n_objects),
    )
    if _has_masks(parts, n_objects):
        raise ValueError(
            _(
                "splits[{fold}] holds a mask of zeros and ones instead of the "
                "positions of observations. To turn a mask into positions, "
                "use np.flatnonzero(mask)."
            ).format(fold=fold)
        )
    return parts


def _has_masks(parts: Split, n_objects: int | None) -> bool:
    """A mask is as long as the sample, but as positions names two rows."""
    lengths = [len(rows) for rows in parts if len(rows) > 2 and rows.max() < 2]
    return n_objects in lengths or (len(lengths), len(set(lengths))) == (2, 1)


def _check_part(
    fold: int, side: str, part: Any, n_objects: int | None
) -> np.ndarray:
    rows = np.asarray(part)
    if rows.size == 0:
        raise ValueError(_(EMPTY[side]).format(fold=fold))
    if rows.ndim != 1 or rows.dtype.kind not in "iu":
        raise TypeError(
            _(NOT_POSITIONS[side]).format(
                fold=fold, dtype=rows.dtype, shape=rows.shape
            )
        )
    too_far = n_objects is not None and rows.max() >= n_objects
    if too_far or rows.min() < 0:
        position = rows.max() if too_far else rows.min()
        raise ValueError(_(OUTSIDE[side]).format(fold=fold, position=position))
    return rows


@contextmanager
def explain_failure(fold: int) -> Iterator[None]:
    """Add to a model's error the split on which it occurred."""
    try:
        yield
    except ValueError as error:
        failure = _(
            "The model could not be trained or scored on splits[{fold}]. "
            "Cause: {error}"
        ).format(fold=fold, error=error)
        hints = [
            _(HINTS[sign]) for sign in HINTS if re.search(sign, str(error))
        ]
        raise ValueError(" ".join([failure, *hints])) from error


def check_scores(scores: list[float]) -> np.ndarray:
    """Return the scores as an array, and warn if any of them is NaN."""
    try:
        values = np.array([float(score) for score in scores])
    except (TypeError, ValueError):
        raise TypeError(
            _(
                "scoring must return one number, but it returned "
                "{score!r:.60}."
            ).format(score=scores[0])
        ) from None
    undefined = np.flatnonzero(np.isnan(values)).tolist()
    if undefined:
        warnings.warn(
            _(
                "The metric is undefined (NaN) on the splits at positions "
                "{positions}. Usually the validation set lacks a class or has "
                "too few observations: stratify, or use fewer folds."
            ).format(positions=undefined),
            UserWarning,
            stacklevel=3,
        )
    return values
