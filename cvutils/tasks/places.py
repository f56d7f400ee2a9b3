"""The task on choosing a spatial scheme by distances."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from cvutils.guards import Split
from cvutils.language import N_, _
from cvutils.splitters import splits_from_folds
from cvutils.tasks.answers import (
    as_list,
    as_number,
    as_numbers,
    require_value,
)
from cvutils.tasks.runner import (
    Function,
    Mistake,
    call,
    checker,
    require,
    trying,
)

Parts = Sequence[tuple[np.ndarray, np.ndarray]]


@checker
def check_match_distances(function: Function) -> None:
    """Check `match_distances(places, new_places, schemes)`."""
    rng = np.random.default_rng(0)
    # New places lie among the known ones, at the map's edge, and far beyond.
    cases = [(0, (30, 1, 12)), (55, (1, 30, 12)), (150, (30, 1))]
    # Here one scheme is nearer by difference, and the other by ratio.
    cases.append((66, (1, 40)))
    for east, widths in cases:
        places = rng.uniform(0, 100, (90, 2))
        new_places = rng.uniform(0, [70, 100], (25, 2)) + [east, 0]
        schemes = [_strips(places, width) for width in widths]
        with trying(
            _(
                "{n_known} known places, {n_new} new ones, {n_schemes} schemes"
            ).format(
                n_known=len(places),
                n_new=len(new_places),
                n_schemes=len(schemes),
            )
        ):
            _try_schemes(function, places, new_places, schemes)


def _strips(places: np.ndarray, width: int) -> list[Split]:
    """Cut the map into strips and deal them into three folds in turn."""
    return list(splits_from_folds((places[:, 0] // width).astype(int) % 3))


def _try_schemes(
    function: Function,
    places: np.ndarray,
    new_places: np.ndarray,
    schemes: list[list[Split]],
) -> None:
    answer = call(
        function, places=places, new_places=new_places, schemes=schemes
    )
    target, distances, best = as_list(
        answer,
        _(
            "a triple (distance in real use, distances of the schemes, "
            "position of a scheme)"
        ),
        3,
    )
    target = as_number(target)
    fault = _("The distance in real use is wrong.")
    _check_median(target, [(new_places, places)], fault, {})
    distances = as_numbers(
        distances, len(schemes), N_("one number per scheme, {count} in all")
    )
    for position, splits in enumerate(schemes):
        _check_scheme(distances[position], places, splits, position)
    _check_choice(as_number(best), distances, target)


def _nearest(parts: Parts, metric: str = "euclidean") -> list[np.ndarray]:
    return [cdist(asked, known, metric).min(axis=1) for asked, known in parts]


def _median(parts: Parts, metric: str = "euclidean") -> float:
    return float(np.median(np.concatenate(_nearest(parts, metric))))


def _check_median(
    value: float, parts: Parts, fault: str, own_slips: dict[str, Any]
) -> None:
    slips = {
        _(
            "You got {value:.4f}: that is the mean, but you need the median. "
            "A few distant places pull the mean toward them."
        ): np.concatenate(_nearest(parts)).mean(),
        _(
            "You got {value:.4f}: the direction is reversed. For each place "
            "that the model is asked about, look for a neighbor among the "
            "places it was trained on."
        ): _median([(known, asked) for asked, known in parts]),
        _(
            "You got {value:.4f}: that is the squared distance. Take the "
            "square root."
        ): _median(parts, "sqeuclidean"),
        _(
            "You got {value:.4f}: the coordinate differences were added up, "
            "but you need the straight-line distance."
        ): _median(parts, "cityblock"),
        _(
            "You got {value:.4f}: you used the distances to all places, but "
            "you need only the distance to the nearest."
        ): np.median(np.concatenate([cdist(*p).ravel() for p in parts])),
        **own_slips,
    }
    try:
        require_value(value, _median(parts), slips)
    except Mistake as mistake:
        raise Mistake(f"{fault} {mistake}") from None


def _check_scheme(
    value: float, places: np.ndarray, splits: list[Split], position: int
) -> None:
    parts = [(places[held], places[kept]) for kept, held in splits]
    medians = [np.median(each) for each in _nearest(parts)]
    to_others = np.sort(cdist(places, places), axis=1)[:, 1]
    slips = {
        _(
            "You got {value:.4f}: you looked for a neighbor among all places, "
            "not just the training ones, so the scheme made no difference."
        ): [0, np.median(to_others)],
        _(
            "You got {value:.4f}: the median was computed for each split "
            "separately. The folds are unequal, so first pool the distances "
            "of all the splits."
        ): [
            np.mean(medians),
            np.median(medians),
            *medians,
        ],
    }
    fault = _("The distance for schemes[{position}] is wrong.").format(
        position=position
    )
    _check_median(value, parts, fault, slips)


def _check_choice(best: float, distances: np.ndarray, target: float) -> None:
    require(
        best in range(len(distances)),
        _(
            "The position of a scheme must be an integer from 0 to {last}, "
            "not {found:g}."
        ).format(last=len(distances) - 1, found=best),
    )
    right = np.abs(distances - target).argmin()
    require(
        best == right,
        _(
            "The distances are correct, but you chose the scheme with "
            "distance {chosen:.1f}, although {closest:.1f} is closer to the "
            "{target:.1f} of real use. Compare absolute differences, not "
            "ratios: a scheme that is too strict is as wrong as one that is "
            "too lenient."
        ).format(
            chosen=distances[int(best)],
            target=target,
            closest=distances[right],
        ),
    )
