"""The interval for a model's score, or for the difference of two scores."""

import numpy as np
from scipy import stats

from cvutils.comparison import wilson_interval
from cvutils.jackknife import Estimate, jackknife_variance
from cvutils.study.doubts import correlate_neighbors
from cvutils.study.evidence import Evidence
from cvutils.study.metric import Metric
from cvutils.study.scores import Scores
from cvutils.study.windows import MANY_WINDOWS


def find_margin(scores: Scores, evidence: Evidence, level: float) -> float:
    """Widen the jackknife, much as Nadeau and Bengio widen the fold scores.

    It does not retrain, so it misses how each row sways the models of the
    other folds. That adds up to as much variance again. The factors below were
    set by simulation. With blocks of two kinds, the wider margin counts.
    """
    margins = []
    for left_out in scores.left_out:
        if len(left_out) > 1:
            error, freedom = _from_shuffles(left_out, scores.values, evidence)
        else:
            error, freedom = _from_one_pass(left_out[0])
        error = np.hypot(error, scores.unseen)
        freedom = min(freedom, evidence.n_effective - 1)
        margins.append(float(stats.t.ppf((1 + level) / 2, freedom) * error))
    return max(margins)


def _from_shuffles(
    left_out: list[np.ndarray], values: np.ndarray, evidence: Evidence
) -> tuple[float, float]:
    """Return the standard error and its degrees of freedom."""
    variance = np.mean([jackknife_variance(each) for each in left_out])
    # Rows sway the models most when they are few, and when the score changes
    # from shuffle to shuffle.
    variance *= min(2, 1.4 + 6 / evidence.n_effective)
    variance += values.var(ddof=1)
    # Repetitions add degrees of freedom, but no more than the units have.
    of_units = evidence.n_effective - 1
    of_blocks = min(of_units, min(map(len, left_out)) - 1)
    share = 1 / len(left_out)
    return np.sqrt(variance), 1 / (share / of_blocks + (1 - share) / of_units)


def _from_one_pass(left_out: np.ndarray) -> tuple[float, float]:
    """Windows that resemble their neighbors count as fewer."""
    n_blocks, variance = len(left_out), jackknife_variance(left_out)
    if n_blocks < MANY_WINDOWS:  # too few to measure the resemblance
        return np.sqrt(2 * variance), n_blocks - 1
    # A short series understates its correlation.
    rho = np.clip(correlate_neighbors(left_out) * (1 + 3 / n_blocks), 0, 0.9)
    freedom = max(1, n_blocks * (1 - rho) / (1 + rho) - 1)
    return np.sqrt(1.25 * variance * (n_blocks - 1) / freedom), freedom


def bound_score(
    scores: Scores, evidence: Evidence, metric: Metric
) -> Estimate:
    value, margin = scores.value, find_margin(scores, evidence, 0.95)
    if metric.is_share:
        return Estimate(value, *_bound_share(value, margin, evidence.n_units))
    if metric.ceiling is not None and (error := metric.ceiling - value) > 0:
        # A sample misses large errors more often than it has too many.
        factor = float(np.exp(min(margin / error, 1.5)))
        worst, best = max(error * factor, error + margin), error / factor
        return Estimate(value, metric.ceiling - worst, metric.ceiling - best)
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
