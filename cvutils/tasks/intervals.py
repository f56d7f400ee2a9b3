"""The task on an interval for the difference between two models."""

from typing import Any

import numpy as np

from cvutils.comparison import corrected_interval
from cvutils.language import N_, _, in_every_language, ngettext
from cvutils.tasks.answers import as_list, as_number, is_close
from cvutils.tasks.runner import (
    Function,
    call,
    checker,
    describe,
    require,
    trying,
)
from cvutils.tasks.shortcuts import Ban, forbidding

WORDS = {"EQUIVALENT": N_("equivalent"), "UNKNOWN": N_("unknown")}
CORRECTIONS = Ban(
    {"corrected_interval", "corrected_standard_error", "corrected_t_test"},
    N_(
        "Compute the corrected standard error yourself, and take its "
        "multiplier from scipy.stats.t."
    ),
)


def __getattr__(name: str) -> Any:
    """Give `EQUIVALENT`, `UNKNOWN`, `DECISIONS` in the current language."""
    if name in WORDS:
        return _(WORDS[name])
    if name == "DECISIONS":
        return _list_decisions()
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _list_decisions() -> tuple[str, ...]:
    return "A", "B", *map(_, WORDS.values())


@checker
def check_corrected_interval(function: Function) -> None:
    """Check `compare_runs(scores_a, scores_b, margin)`."""
    # The mean difference and margin are in half-widths of the right interval.
    cases = [
        ((10, 5), 2.0, 0.5, "A"),
        ((3, 10), -1.5, 2.0, "B"),
        ((1, 5), 0.6, 1.2, "unknown"),
        ((5, 2), -0.3, 2.0, "equivalent"),
        ((4, 5), 1.5, 3.0, "equivalent"),
        ((6, 3), -0.7, 1.1, "unknown"),
    ]
    rng = np.random.default_rng(0)
    for shape, shift, margin, decision in cases:
        noise = rng.normal(scale=0.03, size=shape)
        noise -= noise.mean()
        half = corrected_interval(noise.ravel(), shape[1] - 1, 1)[1]
        scores_b = rng.uniform(0.6, 0.8, shape)
        with trying(
            ngettext(
                "{n_repeats} repeat, {n_folds} folds, margin={margin:.4f}",
                "{n_repeats} repeats, {n_folds} folds, margin={margin:.4f}",
                shape[0],
            ).format(
                n_repeats=shape[0], n_folds=shape[1], margin=margin * half
            )
        ):
            with forbidding(CORRECTIONS):
                answer = call(
                    function,
                    scores_a=scores_b + noise + shift * half,
                    scores_b=scores_b,
                    margin=margin * half,
                )
            low, high, said = as_list(
                answer, _("a triple (lower bound, upper bound, decision)"), 3
            )
            _check_bounds(as_number(low), as_number(high), shift * half, half)
            _check_decision(_read_decision(said), decision, low, high)


def _check_bounds(low: float, high: float, mean: float, half: float) -> None:
    require(low <= high, _("The lower bound is greater than the upper bound."))
    center, found = (low + high) / 2, (high - low) / 2
    require(
        is_close(center, mean),
        _(
            "The interval is centered on {center:.4f}, but the mean "
            "difference A − B is {mean:.4f}."
        ).format(center=center, mean=mean),
    )
    if found < 0.7 * half:
        question = _(
            "Did you allow for the repeats validating the same observations?"
        )
    elif found > 1.5 * half:
        question = _("Did you allow for the scores being paired?")
    else:
        question = _(
            "Check the set sizes, ddof, and the Student's t multiplier."
        )
    if found < half:
        fault = _(
            "The interval is too narrow: its half-width is {found:.4f} "
            "instead of {half:.4f}."
        ).format(found=found, half=half)
    else:
        fault = _(
            "The interval is too wide: its half-width is {found:.4f} instead "
            "of {half:.4f}."
        ).format(found=found, half=half)
    require(is_close(found, half), f"{fault} {question}")


def _read_decision(said: Any) -> str:
    """Accept the word in any language and return it in English."""
    meanings = {"A": "A", "B": "B"}
    for word in WORDS.values():
        meanings |= dict.fromkeys(in_every_language(word), word)
    require(
        isinstance(said, str) and said in meanings,
        _(
            "The decision must be one of the strings {decisions}, where A and "
            "B are Latin letters. Got: {found}."
        ).format(decisions=_list_decisions(), found=describe(said)),
    )
    return meanings[said]


def _check_decision(said: str, right: str, low: float, high: float) -> None:
    require(
        said == right,
        _(
            "The interval from {low:.4f} to {high:.4f} is correct, but the "
            "decision “{decision}” does not follow from it. Compare the "
            "bounds first with ±margin and then with zero."
        ).format(low=low, high=high, decision=_(said)),
    )
