"""An interval and a test for scores obtained on splits of one sample."""

from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from cvutils.guards import check_integer
from cvutils.language import _


class Comparison(NamedTuple):
    """The result of `corrected_t_test`, a named tuple.

    Attributes
    ----------
    t : float
        The t statistic, which has the sign of the mean difference.
    p : float
        The two-sided p-value.
    """

    t: float
    p: float


def corrected_standard_error(
    scores: ArrayLike, n_training: float, n_validation: float
) -> float:
    """Return the standard error of the mean with the Nadeau–Bengio correction.

    Parameters
    ----------
    scores : array-like of float
        One score or paired difference per split; at least two must differ.
    n_training, n_validation : float
        The sizes of the two sets of one split.

    Returns
    -------
    error : float
        The standard error, in the units of the scores.

    Examples
    --------
    >>> scores = [0.80, 0.85, 0.75, 0.90, 0.80]
    >>> round(corrected_standard_error(scores, 160, 40), 3)
    0.038
    """
    # Check the arguments, and make the scores an array.
    values = _check_scores(scores, n_training, n_validation)
    # Repeats shrink the first term but leave the second unchanged.
    factor = 1 / len(values) + n_validation / n_training
    return float(np.sqrt(factor * values.var(ddof=1)))


def corrected_interval(
    scores: ArrayLike,
    n_training: float,
    n_validation: float,
    level: float = 0.95,
) -> tuple[float, float]:
    """Return an approximate confidence interval for the mean score.

    It uses the Nadeau–Bengio correction. For MAE, and for accuracy with
    balanced classes, it usually comes close to its nominal coverage. It is too
    narrow for a rare class in stratified folds, for a nearly perfect model or
    one that only guesses, when a few huge errors decide the metric, and when
    groups are few or unequal or time windows are short. For a classifier, also
    apply `wilson_interval` to the pooled predictions of one repetition, and
    report the outer limits of the two intervals.

    Do not pass one pooled score per repetition: the function will not notice,
    and the interval will be too narrow.

    Parameters
    ----------
    scores : array-like of float
        One score or paired difference per split; at least two must differ.
    n_training, n_validation : float
        The sizes of the two sets of one split.
    level : float, default=0.95
        The confidence level, between 0 and 1.

    Returns
    -------
    low, high : float
        The limits. They are not clipped to the metric's range.

    Examples
    --------
    >>> scores = [0.80, 0.85, 0.75, 0.90, 0.80]
    >>> [round(limit, 2) for limit in corrected_interval(scores, 160, 40)]
    [0.71, 0.93]
    """
    _check_level(level)
    error = corrected_standard_error(scores, n_training, n_validation)
    values = np.asarray(scores, dtype=float)
    margin = stats.t.ppf((1 + level) / 2, df=len(values) - 1) * error
    return float(values.mean() - margin), float(values.mean() + margin)


def wilson_interval(
    share: float, n_objects: int, level: float = 0.95
) -> tuple[float, float]:
    """Return the limits of the Wilson interval for a proportion of successes.

    Repeating cross-validation adds no new observations, so do not multiply
    `n_objects` by the number of repetitions.

    Parameters
    ----------
    share : float
        The proportion of successes, from 0 to 1.
    n_objects : int
        The number of independent observations behind `share`: for recall, only
        the positive ones.
    level : float, default=0.95
        The confidence level, between 0 and 1.

    Returns
    -------
    low, high : float
        The limits, which never leave the range from 0 to 1.

    Examples
    --------
    >>> [round(limit, 2) for limit in wilson_interval(29 / 30, 30)]
    [0.83, 0.99]
    """
    _check_share(share, n_objects)  # these two only check the arguments
    _check_level(level)
    z = stats.norm.ppf((1 + level) / 2)  # 1.96 for a 95% level
    # As if we added z² observations to the sample, half of them successes.
    total = n_objects + z**2
    center = (n_objects * share + z**2 / 2) / total
    margin = z * np.sqrt(n_objects * share * (1 - share) + z**2 / 4) / total
    # At the ends, give exactly 0 or 1, whatever the rounding.
    low = 0.0 if share == 0 else float(center - margin)
    high = 1.0 if share == 1 else float(center + margin)
    return low, high


def corrected_t_test(
    differences: ArrayLike, n_training: float, n_validation: float
) -> Comparison:
    """Test whether the mean paired difference differs from zero.

    Parameters
    ----------
    differences : array-like of float
        The differences between two models' scores on the same splits.
    n_training, n_validation : float
        The sizes of the two sets of one split.

    Returns
    -------
    result : Comparison
        The Nadeau–Bengio corrected t statistic and two-sided p-value.

    Examples
    --------
    >>> result = corrected_t_test([0.05, 0.0, 0.025, 0.075, 0.05], 160, 40)
    >>> round(result.t, 2), round(result.p, 2)
    (2.09, 0.1)
    """
    error = corrected_standard_error(differences, n_training, n_validation)
    values = np.asarray(differences, dtype=float)
    t = values.mean() / error
    # The area under Student's curve beyond |t|; `df` is degrees of freedom.
    tail = stats.t.sf(abs(t), df=len(values) - 1)
    return Comparison(t=float(t), p=float(2 * tail))  # both tails count


def _check_scores(
    scores: Any, n_training: Any, n_validation: Any
) -> np.ndarray:
    """Return the scores as an array if they have a standard deviation."""
    _check_size("n_training", n_training)
    _check_size("n_validation", n_validation)
    column = np.asarray(scores, dtype=object)
    if column.ndim != 1 or not all(isinstance(v, Real) for v in column):
        raise TypeError(
            _(
                "Expected a list of numbers, one per split, but got "
                "{scores!r:.60}. Pass the result of cross_val_score, or the "
                "difference of two such results."
            ).format(scores=scores)
        )
    values = column.astype(float)
    if len(values) < 2:
        raise ValueError(
            _(
                "Too few scores ({n_scores}) for a standard deviation. Pass "
                "the scores of at least two splits, not their mean."
            ).format(n_scores=len(values))
        )
    if not np.isfinite(values).all():
        position = np.isfinite(values).argmin()
        raise ValueError(
            _(
                "Position {position} holds {value} instead of a score. Find "
                "out why the metric could not be computed on that split."
            ).format(position=position, value=values[position])
        )
    if _are_equal(values):
        raise ValueError(
            _(
                "All the values are equal ({value:g}), so they cannot give a "
                "standard error. That does not mean it is zero: check "
                "that the models and the splits differ, or use a more "
                "sensitive metric."
            ).format(value=values[0])
        )
    return values


def _are_equal(values: np.ndarray) -> bool:
    """Ignore the rounding that makes 0.9 - 0.8 differ from 0.8 - 0.7."""
    # What is left of 0.1 + 0.2 - 0.3 is a multiple of the scores' last binary
    # digit. Values that are truly small have more digits.
    is_residue = np.abs(values).max() < 1e-12 and not (values % 2**-64).any()
    return is_residue or np.allclose(values, values[0], rtol=1e-10, atol=0)


def _check_number(name: str, value: Any) -> None:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(
            _(
                "{name} must be a number, but got {kind}: {value!r:.60}."
            ).format(name=name, kind=type(value).__name__, value=value)
        )


def _check_size(name: str, size: Any) -> None:
    """Allow a fractional size too, since folds can be unequal."""
    _check_number(name, size)
    if not 1 <= size < np.inf:
        raise ValueError(
            _(
                "{name}={size} cannot be the size of a set. Pass the number "
                "of observations in it, at least 1."
            ).format(name=name, size=size)
        )


def _check_share(share: Any, n_objects: Any) -> None:
    _check_number("share", share)
    check_integer("n_objects", n_objects, 1)
    if not 0 <= share <= 1:
        raise ValueError(
            _(
                "share={share} must lie between 0 and 1. Pass a proportion, "
                "not a count or a percentage."
            ).format(share=share)
        )


def _check_level(level: Any) -> None:
    _check_number("level", level)
    if not 0 < level < 1:
        raise ValueError(
            _(
                "level={level} must lie between 0 and 1. For a 95% level, "
                "pass 0.95."
            ).format(level=level)
        )
