"""Turns the reader's answer, however it is written, into numbers or splits."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from cvutils.guards import Split
from cvutils.language import N_, _, ngettext
from cvutils.tasks.runner import Mistake, describe, require

EMPTY = {
    "training": N_("In split {number}, the training set is empty."),
    "validation": N_("In split {number}, the validation set is empty."),
}
NOT_POSITIONS = {
    "training": N_(
        "In split {number}, the training set must consist of integer "
        "positions. Found: {found}."
    ),
    "validation": N_(
        "In split {number}, the validation set must consist of integer "
        "positions. Found: {found}."
    ),
}
OUTSIDE = {
    "training": N_(
        "In split {number}, the training set holds position {position}, but "
        "positions run from 0 to {last}."
    ),
    "validation": N_(
        "In split {number}, the validation set holds position {position}, but "
        "positions run from 0 to {last}."
    ),
}
REPEATED = {
    "training": N_(
        "In split {number}, the training set holds observation {row} more "
        "than once."
    ),
    "validation": N_(
        "In split {number}, the validation set holds observation {row} more "
        "than once."
    ),
}
PER_SPLIT = N_("one number per split, {count} in all")


def as_list(value: Any, wanted: str, length: int | None = None) -> list[Any]:
    """Accept a list, tuple, array, set, or range."""
    message = _("Expected: {wanted}. Got: {found}.").format(
        wanted=wanted, found=describe(value)
    )
    require(not isinstance(value, str | bytes | Mapping), message)
    try:
        items = list(value)
    except TypeError:
        raise Mistake(message) from None
    require(length in (None, len(items)), message)
    return items


def as_number(value: Any) -> float:
    """Accept one finite number."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    require(
        isinstance(value, Real) and not isinstance(value, bool),
        _("Expected one number. Got: {found}.").format(found=describe(value)),
    )
    require(
        abs(value) < 1e300,  # NaN fails this comparison too
        _(
            "You got {value!s:.20} instead of a number. Look for a division "
            "by zero or the mean of an empty list."
        ).format(value=value),
    )
    return float(value)


def as_numbers(value: Any, length: int, wanted: str = PER_SPLIT) -> np.ndarray:
    """Accept `length` numbers; `wanted` describes them, untranslated."""
    wanted = _(wanted).format(count=length)
    return np.array([as_number(x) for x in as_list(value, wanted, length)])


def is_close(first: Any, second: Any) -> bool:
    """Compare numbers, forgiving rounding to four decimal places."""
    return bool(np.allclose(first, second, rtol=0, atol=1e-4))


def require_value(value: float, right: float, slips: dict[str, Any]) -> None:
    """Require the right number, and explain a wrong one if it is familiar.

    `slips` maps an explanation with a `value` field to the wrong numbers.
    """
    if is_close(value, right):
        return
    for explanation, wrong in slips.items():
        require(
            not any(is_close(value, x) for x in np.ravel(wrong)),
            explanation.format(value=value),
        )
    raise Mistake(
        _("You got {value:.4f}, but it should be {right:.4f}.").format(
            value=value, right=right
        )
    )


def first(rows: Iterable[int]) -> int | None:
    """Pick the observation to name in a message."""
    return min(rows, default=None)


def as_splits(value: Any, n_objects: int) -> list[Split]:
    """Accept pairs of nonempty sets with no repeats and no overlap."""
    splits = []
    for number, pair in enumerate(as_list(value, _("a list of splits")), 1):
        parts = as_list(
            pair, _("a list in which each element is a pair of sets"), 2
        )
        training = _as_rows(parts[0], n_objects, number, "training")
        validation = _as_rows(parts[1], n_objects, number, "validation")
        shared = first(np.intersect1d(training, validation))
        require(
            shared is None,
            _(
                "In split {number}, observation {row} is in both the training "
                "and the validation set."
            ).format(number=number, row=shared),
        )
        splits.append((training, validation))
    return splits


def _as_rows(part: Any, n_objects: int, number: int, side: str) -> np.ndarray:
    items = as_list(part, _("a list of positions in each set of a split"))
    require(items, _(EMPTY[side]).format(number=number))
    # Not `require`, which would word its message for every item.
    for item in items:
        if isinstance(item, bool) or not isinstance(item, int | np.integer):
            raise Mistake(
                _(NOT_POSITIONS[side]).format(
                    number=number, found=describe(item)
                )
            )
        if not 0 <= item < n_objects:
            raise Mistake(
                _(OUTSIDE[side]).format(
                    number=number, position=item, last=n_objects - 1
                )
            )
    rows, counts = np.unique(np.array(items, int), return_counts=True)
    require(
        counts.max() == 1,
        _(REPEATED[side]).format(number=number, row=rows[counts.argmax()]),
    )
    return rows


def as_folds(value: Any, n_objects: int, n_folds: int) -> np.ndarray:
    """Accept K-Fold splits and return each observation's fold."""
    splits = as_splits(value, n_objects)
    require(
        len(splits) == n_folds,
        ngettext(
            "You got {found} split, but there should be {n_folds}.",
            "You got {found} splits, but there should be {n_folds}.",
            len(splits),
        ).format(found=len(splits), n_folds=n_folds),
    )
    fold_of_object = np.full(n_objects, -1)
    for fold, (_training, validation) in enumerate(splits):
        again = first(validation[fold_of_object[validation] >= 0])
        require(
            again is None,
            _("Observation {row} is validated more than once.").format(
                row=again
            ),
        )
        fold_of_object[validation] = fold
    missed = first(np.flatnonzero(fold_of_object < 0))
    require(
        missed is None,
        _("Observation {row} is never validated.").format(row=missed),
    )
    for number, split in enumerate(splits, 1):
        lost = first(set(range(n_objects)).difference(*split))
        require(
            lost is None,
            _(
                "In split {number}, observation {row} is in neither the "
                "training nor the validation set."
            ).format(number=number, row=lost),
        )
    return fold_of_object


def require_whole_groups(folds: np.ndarray, groups: np.ndarray) -> None:
    """Require each group to lie in a single fold."""
    for group in np.unique(groups):
        require(
            np.ptp(folds[groups == group]) == 0,
            _(
                "Group “{group}” is broken up: it has observations in both "
                "the training and the validation set."
            ).format(group=group),
        )
