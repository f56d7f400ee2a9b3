"""Two finished systems on the same questions: which is better?"""

import warnings
from typing import Any

import numpy as np
from scipy import stats

from cvutils.jackknife import (
    Estimate,
    count_effective,
    jackknife_variance,
    number_units,
)
from cvutils.language import _
from cvutils.scoring import count_rows

FEWEST_UNITS = 4
FEWEST_AUDITED = 20


def compare_answers(
    first: Any, second: Any, *, groups: Any = None, audited: Any = None
) -> Estimate:
    """Estimate by how much the first system outscores the second.

    Parameters
    ----------
    first, second : array-like
        Each system's score on each question, such as 1 for a right answer and
        0 for a wrong one.
    groups : array-like, default=None
        Each question's topic or source. The interval then allows for other
        topics than these.
    audited : pair of array-like, default=None
        For scores given by an automatic judge: the two systems' true scores
        where someone checked the judge, and NaN elsewhere. Every question must
        have had the same chance to be checked, and the scale must be the
        judge's.

    Returns
    -------
    value, low, high : float
        The mean of `first - second` and its 95% interval. With too few groups
        or checked questions, the limits are NaN and a warning says why.

    Examples
    --------
    >>> first, second = [1, 1, 1, 0] * 25, [1, 0, 1, 0] * 25
    >>> [round(number, 2) for number in compare_answers(first, second)]
    [0.25, 0.16, 0.34]
    """
    judged = _read_scores(first, second)
    units = _read_units(groups, judged.shape[1])
    terms = [judged[0] - judged[1]]
    if audited is not None:
        # Take away the judge's bias toward each system, as the audit found it.
        bias = judged - _read_audit(audited, judged.shape[1])
        terms += [-bias[0], bias[1]]
    value = float(sum(np.nanmean(term) for term in terms))
    n_units = min(count_effective(units[~np.isnan(term)]) for term in terms)
    n_rows = min(np.isfinite(term).sum() for term in terms)
    if doubt := _find_doubt(n_units, None if audited is None else n_rows):
        warnings.warn(doubt, UserWarning, stacklevel=2)
        return Estimate(value, np.nan, np.nan)
    left_out = np.sum([_leave_each_out(term, units) for term in terms], axis=0)
    # Two imaginary discordant pairs: a sample with none does not prove a tie.
    # If the systems agree on most groups, they may be of whole groups.
    if np.mean(np.bincount(units, terms[0] != 0) > 0) < 0.5:
        n_rows = min(n_rows, units.max() + 1)
    unseen = 2 * ((np.ptp(judged) or 1) / n_rows) ** 2
    error = np.sqrt(jackknife_variance(left_out) + unseen)
    margin = float(stats.t.ppf(0.975, n_units - 1) * error)
    return Estimate(value, value - margin, value + margin)


def _leave_each_out(values: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Return the mean of the known values without each unit in turn."""
    sums = np.bincount(units, np.nan_to_num(values))
    counts = np.bincount(units, ~np.isnan(values))
    return (sums.sum() - sums) / (counts.sum() - counts)


def _find_doubt(n_units: float, n_audited: int | None) -> str | None:
    if n_audited is not None and n_audited < FEWEST_AUDITED:
        return _(
            "No interval: too few answers were audited ({count}). Check at "
            "least {least} of each system, drawn at random."
        ).format(count=n_audited, least=FEWEST_AUDITED)
    if n_units < FEWEST_UNITS:
        return _(
            "No interval: the questions, or the audited ones, weigh as much "
            "as {count:.1f} equal groups, and at least {least} are needed."
        ).format(count=n_units, least=FEWEST_UNITS)
    return None


def _read_scores(first: Any, second: Any) -> np.ndarray:
    scores = _as_numbers("first, second", [first, second])
    if hasattr(first, "iloc") and hasattr(second, "iloc"):
        _check_order(first.index, second.index)
    if scores.ndim != 2 or not scores.size:
        raise ValueError(
            _(
                "first and second must each be a list with one score per "
                "question. Average repeated answers, or give each its own row "
                "and pass the question as groups."
            )
        )
    if not (are_known := np.isfinite(scores).all(axis=0)).all():
        raise ValueError(
            _(
                "The question at position {position} has no score. Score a "
                "missing answer as wrong, or remove the question for both "
                "systems."
            ).format(position=are_known.argmin())
        )
    return scores


def _check_order(first: Any, second: Any) -> None:
    if not first.equals(second) and set(first) == set(second):
        raise ValueError(
            _(
                "first and second list the same questions in different "
                "orders. Sort both by their index."
            )
        )


def _read_audit(audited: Any, n_rows: int) -> np.ndarray:
    truth = _as_numbers("audited", audited)
    truth = truth if truth.shape == (2, n_rows) else truth.T
    is_whole = truth.shape == (2, n_rows) and not np.isinf(truth).any()
    if not is_whole or np.isnan(truth).all(axis=1).any():
        raise ValueError(
            _(
                "audited must hold two columns as long as first and second: "
                "the true scores where they were checked, and NaN elsewhere. "
                "Both systems need checked answers."
            )
        )
    return truth


def _as_numbers(name: str, values: Any) -> np.ndarray:
    try:
        if hasattr(values, "iloc"):  # pandas has its own missing value
            return values.to_numpy(dtype=float, na_value=np.nan)
        return np.array([np.asarray(column, float) for column in values])
    except (TypeError, ValueError) as error:
        raise ValueError(
            _(
                "{name}: expected columns of numbers, all of one length. "
                "Cause: {error}"
            ).format(name=name, error=error)
        ) from error


def _read_units(groups: Any, n_rows: int) -> np.ndarray:
    if groups is None:
        return np.arange(n_rows)
    if (n_values := count_rows("groups", groups)) != n_rows:
        raise ValueError(
            _(
                "groups must have one value per question ({n_rows}), but has "
                "{n_values}."
            ).format(n_rows=n_rows, n_values=n_values)
        )
    return number_units("groups", groups)
