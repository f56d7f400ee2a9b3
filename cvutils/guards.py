"""Checks of the numbers, labels, and groups from which folds are built.

They are kept apart so that the book's functions read from top to bottom.
"""

import warnings
from numbers import Integral, Real
from typing import Any

import numpy as np

from cvutils.language import _

Split = tuple[np.ndarray, np.ndarray]


def check_integer(name: str, value: Any, least: int) -> None:
    """Require an integer no smaller than `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(
            _(
                "{name} must be an integer, but got {kind}: {value!r:.60}."
            ).format(name=name, kind=type(value).__name__, value=value)
        )
    if int(value) < least:
        raise ValueError(
            _(
                "{name}={value} is too small: it must be at least {least}."
            ).format(name=name, value=value, least=least)
        )


def check_rng(rng: Any) -> None:
    """Require a random number generator, not its seed."""
    if not isinstance(rng, np.random.Generator):
        raise TypeError(
            _(
                "rng={rng!r:.60} is not a random number generator. Pass "
                "np.random.default_rng(seed)."
            ).format(rng=rng)
        )


def check_fold_count(n_objects: int, n_folds: int) -> None:
    """Require that no set of any split be left empty."""
    check_integer("n_objects", n_objects, 0)
    check_integer("n_folds", n_folds, 2)
    if n_folds > n_objects:
        raise ValueError(
            _(
                "There are more folds (n_folds={n_folds}) than observations "
                "({n_objects}), so some would be empty. Reduce n_folds or add "
                "data."
            ).format(n_folds=n_folds, n_objects=n_objects)
        )


def is_missing(value: Any) -> bool:
    """Recognize a missing value: None, NaN, NaT, or pandas' NA."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA is neither true nor false
        return True


def as_column(name: str, values: Any) -> np.ndarray:
    """Return a sortable one-dimensional array with no missing values."""
    column = _as_filled_column(name, values)
    if column.dtype == object:
        _check_comparable(name, column)
    return column


def as_ids(groups: Any, name: str = "groups") -> np.ndarray:
    """Return groups as an array; numbers mixed with text become text."""
    column = _as_filled_column(name, groups)
    if column.dtype != object:
        return column
    if any(isinstance(value, str) for value in column):
        column = np.fromiter(map(_spell_number, column), object)
    _check_comparable(name, column)
    return column


def _spell_number(name: Any) -> Any:
    return str(name).removesuffix(".0") if isinstance(name, Real) else name


def _as_filled_column(name: str, values: Any) -> np.ndarray:
    if hasattr(values, "toarray") and 1 in values.shape[1:]:
        values = values.toarray()
    try:
        column = np.asarray(values)
    except ValueError:  # nested lists of unequal length
        column = np.asarray(values, dtype=object)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        shape = getattr(values, "shape", column.shape)
        raise ValueError(
            _(
                "{name} must hold one value per observation, but got {kind} "
                "of shape {shape}. Pass a single column."
            ).format(name=name, kind=type(values).__name__, shape=shape)
        )
    # In a list with text, NumPy would silently turn NaN into the string “nan”.
    is_text_list = column.dtype.kind == "U" and not hasattr(values, "dtype")
    _check_no_missing(
        name, np.array(values, object).ravel() if is_text_list else column
    )
    return column


def _check_no_missing(name: str, column: np.ndarray) -> None:
    if column.dtype == object:
        missing = np.array([is_missing(value) for value in column], bool)
    else:
        missing = column != column
    if missing.any():
        raise ValueError(
            _(
                "{name} has a missing value at position {position}. Fill in "
                "the missing values or remove those observations."
            ).format(name=name, position=missing.argmax())
        )


def _check_comparable(name: str, column: np.ndarray) -> None:
    try:
        min(set(column), default=None)
    except TypeError:
        kinds = ", ".join(sorted({type(value).__name__ for value in column}))
        raise TypeError(
            _(
                "The values in {name} cannot be compared with one another "
                "({kinds}). Convert them to one type: numbers or text."
            ).format(name=name, kinds=kinds)
        ) from None


def check_classes(y: Any, n_folds: int) -> np.ndarray:
    """Return the labels as an array if they can be used to stratify."""
    labels = as_column("y", y)
    check_fold_count(len(labels), n_folds)
    classes, counts = np.unique(labels, return_counts=True)
    for label in classes.tolist():
        if isinstance(label, float) and not label.is_integer():
            raise ValueError(
                _(
                    "y holds the value {label}, but stratification needs "
                    "classes. For regression, use make_folds or divide y into "
                    "bins."
                ).format(label=label)
            )
    if counts.max() < n_folds:
        raise ValueError(
            _(
                "There are more folds (n_folds={n_folds}) than observations "
                "in the largest class ({count}). Reduce n_folds or merge "
                "classes."
            ).format(n_folds=n_folds, count=counts.max())
        )
    if counts.min() < n_folds:
        warnings.warn(
            _(
                "Class “{label}” has fewer observations ({count}) than there "
                "are folds (n_folds={n_folds}), so some folds will lack it. "
                "Reduce n_folds. Recall, precision, and F1 can be computed "
                "from pooled predictions. For ROC AUC, do not pool "
                "predictions: average it over the folds that have all the "
                "classes."
            ).format(
                label=classes[counts.argmin()],
                count=counts.min(),
                n_folds=n_folds,
            ),
            UserWarning,
            stacklevel=3,
        )
    return labels


def check_groups(groups: Any, n_folds: int) -> np.ndarray:
    """Return the groups as an array if there are enough for all folds."""
    names = as_ids(groups)
    check_integer("n_folds", n_folds, 2)
    n_groups = len(np.unique(names))
    if n_folds > n_groups:
        raise ValueError(
            _(
                "There are more folds (n_folds={n_folds}) than groups "
                "({n_groups}), so some would be empty. Reduce n_folds or "
                "collect more groups."
            ).format(n_folds=n_folds, n_groups=n_groups)
        )
    return names


def check_time_windows(
    n_objects: int, n_folds: int, test_size: int | None, gap: int
) -> None:
    """Require something left to train on before the first window."""
    check_fold_count(n_objects, n_folds)
    check_integer("gap", gap, 0)
    if test_size is None:
        test_size = max(n_objects // (n_folds + 1), 1)
    check_integer("test_size", test_size, 1)
    if int(n_folds) * int(test_size) + int(gap) >= n_objects:
        raise ValueError(
            _(
                "The windows (n_folds={n_folds}, test_size={test_size}) and "
                "the gap (gap={gap}) take up all the observations "
                "({n_objects}), leaving nothing to train on. Reduce n_folds, "
                "test_size, or gap."
            ).format(
                n_folds=n_folds,
                test_size=test_size,
                gap=gap,
                n_objects=n_objects,
            )
        )
