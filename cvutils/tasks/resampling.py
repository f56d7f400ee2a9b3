"""The task on bootstrapping by groups."""

import numpy as np

from cvutils.language import _
from cvutils.tasks.answers import as_list, as_number, is_close
from cvutils.tasks.runner import (
    Function,
    Mistake,
    call,
    checker,
    require,
    trying,
)

Sample = dict[str, np.ndarray]

# As a share of the interval's width. With two thousand resamples, a bound
# varies by about 0.015, so an honest solution passes with any draw.
TOLERANCE = 0.065


@checker
def check_group_bootstrap(function: Function) -> None:
    """Check `group_bootstrap(correct_a, correct_b, groups, seed)`."""
    rng = np.random.default_rng(0)
    cases = {
        _("30 groups, shuffled rows, nonconsecutive group numbers"): np.arange(
            30
        )
        * 7
        + 100,
        _("40 groups, shuffled rows, groups named by strings"): np.array(
            [f"p{i}" for i in range(40)]
        ),
    }
    for case, names in cases.items():
        sample = _make_sample(rng, names)
        with trying(case):
            bounds = _ask(function, sample, seed=1)
            _check_bounds(bounds, sample, rng)
    with trying(_("the same sample again")):
        require(
            is_close(bounds, _ask(function, sample, seed=1)),
            _(
                "The same seed gave different bounds. Create the generator "
                "inside the function: np.random.default_rng(seed)."
            ),
        )


def _make_sample(rng: np.random.Generator, names: np.ndarray) -> Sample:
    """Model A wins in large groups; a group is equally hard for both."""
    sizes = np.resize([4, 40], len(names))
    group = rng.permutation(np.arange(len(names)).repeat(sizes))
    ease = rng.choice([0.25, 0.75], len(names))
    lead = np.where(sizes > 4, 0.15, -0.1) + rng.normal(0, 0.2, len(names))
    difficulty = rng.random(len(group))
    return {
        "correct_a": (difficulty < (ease + lead)[group]).astype(int),
        "correct_b": (difficulty < ease[group]).astype(int),
        "groups": names[group],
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


def _check_bounds(
    bounds: np.ndarray, sample: Sample, rng: np.random.Generator
) -> None:
    right, slips = _intervals(sample, rng)
    if np.abs(bounds - right).max() < TOLERANCE * np.ptp(right):
        return
    message = _(
        "You got {low:.3f} to {high:.3f}, but it should be about "
        "{right_low:.3f} to {right_high:.3f}."
    ).format(
        low=bounds[0], high=bounds[1], right_low=right[0], right_high=right[1]
    )
    misfit = {
        why: np.abs(bounds - wrong).max() / np.ptp(wrong)
        for why, wrong in slips.items()
    }
    nearest = min(misfit, key=misfit.__getitem__)
    require(misfit[nearest] >= TOLERANCE, f"{message} {nearest}")
    advice = _(
        "Check the number of resamples and the number of groups in each."
    )
    raise Mistake(f"{message} {advice}")


def _intervals(
    sample: Sample, rng: np.random.Generator
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Return the right bounds, and those that each common mistake gives."""
    group = np.unique(sample["groups"], return_inverse=True)[1]
    sizes = np.bincount(group)
    a = np.bincount(group, sample["correct_a"])
    b = np.bincount(group, sample["correct_b"])
    # How many times each group was drawn in each resample.
    times = rng.multinomial(len(a), np.full(len(a), 1 / len(a)), 20_000)
    share_a, share_b = times @ a / (times @ sizes), times @ b / (times @ sizes)
    gains = sample["correct_a"] - sample["correct_b"]
    row_error = gains.std() / np.sqrt(len(gains))
    once = times > 0
    right = _middle(share_a - share_b)
    return right, {
        _(
            "You seem to be drawing individual rows. The rows of a group are "
            "dependent, so draw whole groups."
        ): gains.mean() + np.array([-1.96, 1.96]) * row_error,
        _(
            "The interval is too wide. The comparison is paired, so both "
            "models must share each resample, and a resample must have as "
            "many groups as the sample."
        ): _middle(share_a - rng.permutation(share_b)),
        _(
            "A group drawn several times seems to be included only once, "
            "which is what np.isin does. Repeat its rows as many times as it "
            "was drawn."
        ): _middle(once @ (a - b) / (once @ sizes)),
        _(
            "You seem to be averaging the groups' accuracies. A small group "
            "then weighs as much as a large one, but you need the accuracy "
            "over all rows."
        ): _middle(times @ ((a - b) / sizes) / len(a)),
        _("You seem to cut off 5% on each side, but it should be 2.5%."): (
            np.quantile(share_a - share_b, [0.05, 0.95])
        ),
        _(
            "You seem to subtract the wrong way around: the difference must "
            "be A − B."
        ): -right[::-1],
    }


def _middle(values: np.ndarray) -> np.ndarray:
    return np.quantile(values, [0.025, 0.975])
