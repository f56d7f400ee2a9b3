"""The task on combining fold scores into one number."""

from typing import Any

import numpy as np

from cvutils.language import _
from cvutils.splitters import splits_from_folds
from cvutils.tasks.answers import as_number, require_value
from cvutils.tasks.runner import Function, call, checker, trying


@checker
def check_pooled_r2(function: Function) -> None:
    """Check `pool_r2(y, splits, scores)`."""
    # The last model is worse than a constant, so the answer is negative.
    for sizes, noise in [([3, 9, 5], 1.5), ([4] * 5, 1.0), ([8, 3, 4], 5.0)]:
        with trying(_("fold sizes {sizes}").format(sizes=sizes)):
            _try_pooled_r2(function, sizes, noise)


def _try_pooled_r2(function: Function, sizes: list[int], noise: float) -> None:
    rng = np.random.default_rng(sum(sizes))
    fold = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    # The fold means differ, or a wrong denominator would look right.
    y = rng.normal(10 + fold, 2)
    errors = np.bincount(fold, rng.normal(0, noise, len(y)) ** 2)
    splits = splits_from_folds(fold)
    squares = np.array([len(rows) * y[rows].var() for _rest, rows in splits])
    scores = 1 - errors / squares
    answer = as_number(call(function, y=y, splits=splits, scores=scores))
    right = 1 - errors.mean() / np.mean(sizes) / y.var()
    require_value(answer, right, _slips(y, np.array(sizes), errors, squares))


def _slips(
    y: np.ndarray, sizes: np.ndarray, errors: np.ndarray, squares: np.ndarray
) -> dict[str, Any]:
    """Wrong answers, from the folds' sums of squared errors and deviations."""
    scores, total = 1 - errors / squares, len(y) * y.var()
    unexplained = errors.sum() / total
    stretched = errors @ (sizes / (sizes - 1))
    return {
        _(
            "You got {value:.4f}: that is the mean or median of the fold "
            "scores, but each of them has its own denominator. Recover the "
            "sums of squared errors first."
        ): [
            scores.mean(),
            np.median(scores),
            np.average(scores, weights=sizes),
        ],
        _(
            "You got {value:.4f}: the denominator has deviations from each "
            "fold's own mean, but it needs deviations from the mean of all "
            "the labels."
        ): 1 - errors.sum() / squares.sum(),
        _(
            "You got {value:.4f}: the folds differ in size, so add up the "
            "sums of squared errors, not their means."
        ): 1 - np.mean(errors / sizes) / y.var(),
        _(
            "You got {value:.4f}: that is the share that the model did not "
            "explain. Subtract it from one."
        ): unexplained,
        _(
            "You got {value:.4f}: it looks as if a variance with ddof=1 was "
            "multiplied by the number of observations, which does not give "
            "the sum of squared deviations."
        ): [
            1 - stretched / total,
            1 - stretched / (len(y) * y.var(ddof=1)),
            1 - errors.sum() / (len(y) * y.var(ddof=1)),
        ],
        _(
            "You got {value:.4f}: the coefficient of determination can be "
            "negative, so do not clip it."
        ): [
            max(0, 1 - unexplained),
            1 - np.minimum(errors, squares).sum() / total,
        ],
    }
