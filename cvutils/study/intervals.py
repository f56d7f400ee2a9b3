"""The interval for a model's score, or for the difference of two scores."""

import numpy as np
from scipy import stats

from cvutils.comparison import wilson_interval
from cvutils.jackknife import Estimate, jackknife_variance
from cvutils.study.doubts import Evidence
from cvutils.study.metric import Metric
from cvutils.study.scores import Scores


def find_margin(scores: Scores, evidence: Evidence, level: float) -> float:
    """With blocks both of groups and of time, take the wider margin."""
    margins = []
    for left_out in scores.left_out:
        variance = _find_variance(left_out, scores.values, evidence)
        t = stats.t.ppf((1 + level) / 2, _count_freedom(left_out, evidence))
        margins.append(float(t * np.sqrt(variance)))
    return max(margins)


def _find_variance(
    left_out: list[np.ndarray], values: np.ndarray, evidence: Evidence
) -> float:
    """Widen the jackknife, much as Nadeau and Bengio widen the fold scores.

    It does not retrain, so it misses how each row sways the models of the
    other folds. That adds up to as much again, most with few units or with
    models that change from shuffle to shuffle. The factors were set by
    simulation.
    """
    variance = float(np.mean([jackknife_variance(each) for each in left_out]))
    for_few = 10 / evidence.n_effective
    if len(values) == 1:  # windows: neighbors are also a little alike
        return min(2, 1.5 + for_few) * variance
    return min(2, 1.2 + for_few) * variance + 1.5 * values.var(ddof=1)


def _count_freedom(left_out: list[np.ndarray], evidence: Evidence) -> float:
    """Repetitions add degrees of freedom, but no more than the units have."""
    of_units = evidence.n_effective - 1
    of_blocks = min(of_units, min(map(len, left_out)) - 1)
    share = 1 / len(left_out)
    return 1 / (share / of_blocks + (1 - share) / of_units)


def bound_score(
    scores: Scores, evidence: Evidence, metric: Metric
) -> Estimate:
    value, margin = scores.value, find_margin(scores, evidence, 0.95)
    if metric.is_share:
        return Estimate(value, *_bound_share(value, margin, evidence.n_units))
    if metric.ceiling is not None and (error := metric.ceiling - value) > 0:
        # A sample misses large errors more often than it has too many.
        factor = float(np.exp(min(margin / error, 100)))
        low, high = error * factor, error / factor
        return Estimate(value, metric.ceiling - low, metric.ceiling - high)
    return Estimate(value, value - margin, value + margin)


def _bound_share(
    share: float, margin: float, n_units: int
) -> tuple[float, float]:
    """Wilson's interval, for as many observations as give this margin."""
    low = high = share = min(max(share, 0.0), 1.0)
    if margin > 1e-9:
        n_objects = share * (1 - share) * (1.96 / margin) ** 2
        low, high = wilson_interval(share, max(1, int(n_objects)))
    # A few mistakes cannot prove more than no mistakes would.
    flawless = wilson_interval(1, n_units)[0]
    return min(low, flawless), max(high, 1 - flawless)


def bound_difference(
    scores: Scores, evidence: Evidence, metric: Metric, level: float
) -> Estimate:
    margin = find_margin(scores, evidence, level)
    if metric.is_share and scores.uses_labels:
        # Models that agree on every row may still differ on 3 rows in as many.
        margin = max(margin, 3 / evidence.n_rows)
    return Estimate(scores.value, scores.value - margin, scores.value + margin)
