"""The task on bootstrapping by groups.

Every call draws two thousand resamples, which takes a loop in pandas seconds.
So the sample is small, and a right solution usually runs in full only twice.
"""

from functools import cache

import numpy as np
from scipy import stats

from cvutils.language import _
from cvutils.tasks.answers import as_list, as_number
from cvutils.tasks.runner import (
    Function,
    Mistake,
    call,
    checker,
    require,
    trying,
)

Sample = dict[str, np.ndarray]

# A column is a patient. The difference is skewed, so no symmetric interval
# is right, and each common mistake gives bounds of its own.
SIZES = np.array([3, 29, 7, 5, 26, 19, 24])
RIGHT_A = np.array([2, 25, 6, 0, 23, 16, 8])
RIGHT_B = np.array([0, 29, 7, 1, 26, 19, 3])

# The ways to read bounds off the resamples. By chance, a bound at the 95%
# level falls anywhere between the exact ones at these two levels.
METHODS = {
    "percentile": (0.915, 0.98),
    "basic": (0.915, 0.98),
    "BCa": (0.89, 0.992),
}
# A mistake is named if the bounds are this near, as a share of the width.
RESEMBLANCE = 0.065


@checker
def check_group_bootstrap(function: Function) -> None:
    """Check `group_bootstrap(correct_a, correct_b, groups, seed)`."""
    named = _make_sample(np.array([f"p{i}" for i in range(len(SIZES))]))
    numbered = _make_sample(100 + 7 * np.arange(len(SIZES)))
    with trying(_("7 groups, shuffled rows, nonconsecutive group numbers")):
        bounds = _ask(function, numbered, seed=1)
        _check_bounds(bounds)
    with trying(_("7 groups, shuffled rows, groups named by strings")):
        renamed = _ask(function, named, seed=1)
        _check_bounds(renamed)
    with trying(_("the same sample again")):
        # New names change the draw only if the groups are kept in a set.
        require(
            np.allclose(bounds, renamed)
            or np.allclose(bounds, _ask(function, numbered, seed=1)),
            _(
                "The same seed gave different bounds. Create the generator "
                "inside the function: np.random.default_rng(seed)."
            ),
        )
        require(
            _heeds_seed(function, numbered, bounds),
            _(
                "Different seeds gave the same bounds. Draw every resample "
                "with a generator made from seed: np.random.default_rng(seed)."
            ),
        )


def _heeds_seed(
    function: Function, sample: Sample, bounds: np.ndarray
) -> bool:
    """NumPy refuses a negative seed at once, which saves a whole run."""
    try:
        return any(
            not np.allclose(bounds, _ask(function, sample, seed))
            for seed in (-1000, -2000, -3000)
        )
    except Mistake:
        return True


def _make_sample(names: np.ndarray) -> Sample:
    patient = np.arange(len(SIZES)).repeat(SIZES)
    seat = np.concatenate([np.arange(size) for size in SIZES])
    order = np.random.default_rng(0).permutation(len(patient))
    return {
        "correct_a": (seat < RIGHT_A[patient]).astype(int)[order],
        "correct_b": (seat < RIGHT_B[patient]).astype(int)[order],
        "groups": names[patient][order],
    }


def _ask(function: Function, sample: Sample, seed: int) -> np.ndarray:
    answer = call(function, **sample, seed=seed)
    pair = as_list(answer, _("a pair (lower bound, upper bound)"), 2)
    low, high = map(as_number, pair)
    require(low <= high, _("The lower bound is greater than the upper bound."))
    require(
        low < high,
        _(
            "The bounds are equal, so every resample gave the same result. "
            "Draw with replacement, and create the generator once, before the "
            "loop."
        ),
    )
    return np.array([low, high])


def _check_bounds(bounds: np.ndarray) -> None:
    for method, levels in METHODS.items():
        least, most = np.sort([_exact(method, x) for x in levels], axis=0)
        # The margin forgives rounding.
        if np.all((least - 1e-4 < bounds) & (bounds < most + 1e-4)):
            return
    right = _exact("percentile", 0.95)
    message = _(
        "You got {low:.3f} to {high:.3f}, but it should be about "
        "{right_low:.3f} to {right_high:.3f}."
    ).format(
        low=bounds[0], high=bounds[1], right_low=right[0], right_high=right[1]
    )
    misfit = {
        why: np.abs(bounds - wrong).max() / np.ptp(wrong)
        for why, wrong in _slips(np.ptp(bounds)).items()
    }
    nearest = min(misfit, key=misfit.__getitem__)
    require(misfit[nearest] >= RESEMBLANCE, f"{message} {nearest}")
    advice = _(
        "Check the number of resamples and the number of groups in each."
    )
    raise Mistake(f"{message} {advice}")


@cache
def _exact(method: str, level: float) -> np.ndarray:
    """The bounds from so many resamples that chance hardly matters."""
    result = stats.bootstrap(
        (RIGHT_A - RIGHT_B, SIZES),
        lambda leads, sizes, axis: leads.sum(axis) / sizes.sum(axis),
        paired=True,
        n_resamples=100_000,
        confidence_level=level,
        method=method,
        random_state=0,
    )
    return np.array(result.confidence_interval)


def _slips(width: float) -> dict[str, np.ndarray]:
    """Return the bounds that each common mistake gives."""
    rng, n_groups = np.random.default_rng(0), len(SIZES)
    # How many times each group was drawn in each resample.
    times = rng.multinomial(n_groups, [1 / n_groups] * n_groups, 20_000)
    share_a, share_b = np.array([RIGHT_A, RIGHT_B]) @ times.T / (times @ SIZES)
    leads, once = RIGHT_A - RIGHT_B, times > 0
    gain, sides = leads.sum() / SIZES.sum(), np.array([-1, 1])
    row_error = np.sqrt(np.abs(leads).sum()) / SIZES.sum()
    # The error and its multiplier can be found in several ways.
    error = np.std(share_a - share_b)
    reach = np.clip(width / 2, 1.8 * error, 2.7 * error)
    return {
        _(
            "You seem to step the same number of standard errors to each "
            "side. With few groups the difference is skewed, so take the "
            "bounds from the resamples with np.quantile."
        ): gain + sides * reach,
        _(
            "You seem to be drawing individual rows. The rows of a group are "
            "dependent, so draw whole groups."
        ): gain + sides * 1.96 * row_error,
        _(
            "The interval is too wide. The comparison is paired, so both "
            "models must share each resample, and a resample must have as "
            "many groups as the sample."
        ): _middle(share_a - rng.permutation(share_b)),
        _(
            "A group drawn several times seems to be included only once, "
            "which is what np.isin does. Repeat its rows as many times as it "
            "was drawn."
        ): _middle(once @ leads / (once @ SIZES)),
        _(
            "You seem to be averaging the groups' accuracies. A small group "
            "then weighs as much as a large one, but you need the accuracy "
            "over all rows. Drawing too few groups has a similar effect."
        ): _middle(times @ (leads / SIZES) / n_groups),
        _(
            "You seem to divide by the number of rows in the sample, but each "
            "resample has its own number of rows."
        ): _middle(times @ leads / SIZES.sum()),
        _("You seem to cut off 5% on each side, but it should be 2.5%."): (
            np.quantile(share_a - share_b, [0.05, 0.95])
        ),
        _(
            "You seem to subtract the wrong way around: the difference must "
            "be A − B."
        ): _middle(share_b - share_a),
    }


def _middle(values: np.ndarray) -> np.ndarray:
    return np.quantile(values, [0.025, 0.975])
