"""Tasks on leakage: the code's behavior gives it away, not its text."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from sklearn.naive_bayes import GaussianNB
from sklearn.utils import check_random_state

from cvutils.guards import Split
from cvutils.language import _, ngettext
from cvutils.splitters import splits_from_folds
from cvutils.tasks.answers import as_numbers, require_value
from cvutils.tasks.runner import Function, call, checker, require, trying
from cvutils.tasks.spies import (
    Album,
    Fit,
    Journal,
    Sight,
    Spy,
    Witness,
    deal,
    find_fit,
)

# Few features, since a reader may refit a model for each of them.
N_FEATURES, N_KEPT = 16, 10


@checker
def check_fix_leak(function: Function) -> None:
    """Check `evaluate_honestly(model, X, y, splits)`."""
    rng = np.random.default_rng(0)
    y = deal(rng, 60, 2)
    noise = rng.normal(size=(60, N_FEATURES))
    noise[rng.random(noise.shape) < 0.1] = np.nan
    splits = splits_from_folds(deal(rng, 60, 3))
    # Whichever features are kept, the first validation row has gaps to fill.
    noise[splits[0][1][0], ::2] = np.nan
    with trying(
        _("60 observations, 16 noise features with missing values, 3 folds")
    ):
        _try_meddling(function, noise, y, splits)
    # Half the useful features rise with the label, and half fall.
    shifts = np.zeros(N_FEATURES)
    shifts[rng.permutation(N_FEATURES)[:N_KEPT]] = np.resize([6, -6], N_KEPT)
    # The useless ones vary the most, so only the labels can tell them apart.
    X = rng.normal(np.outer(y, shifts), np.where(shifts, 1, 4))
    with trying(
        _("60 observations, 16 features of which 10 are useful, 3 folds")
    ):
        for sight in _watch(function, X, y, splits):
            links = np.corrcoef(sight.X.T, sight.y)[-1, :-1]
            require(
                np.all(np.abs(links) > 0.5),
                _(
                    "The features that reached the model are not those most "
                    "strongly related to the label. A relationship can be "
                    "positive or negative."
                ),
            )


@contextmanager
def _same_chance() -> Iterator[None]:
    """Give steps with no seed of their own the same random numbers."""
    shared = check_random_state(None)
    state = shared.get_state()
    shared.seed(0)
    try:
        yield
    finally:
        shared.set_state(state)


def _watch(
    function: Function, X: np.ndarray, y: np.ndarray, splits: list[Split]
) -> list[Sight]:
    """Run the solution and tell what the model of each split saw."""
    album = Album()
    with _same_chance():
        answer = call(
            function,
            model=Witness.keeping(album=album),
            X=X,
            y=y,
            splits=splits,
        )
    scores = as_numbers(answer, len(splits))
    sights = []
    for number, (training, validation) in enumerate(splits, 1):
        fitted = [s for s in album.sights if np.array_equal(s.y, y[training])]
        require(
            fitted,
            _(
                "The given model was not trained on the training set of split "
                "{number}: on all of its observations and no others."
            ).format(number=number),
        )
        sight = fitted[-1]
        require(
            sight.X.shape[1] == N_KEPT,
            ngettext(
                "{found} feature reached the model, but there should be "
                "{right}.",
                "{found} features reached the model, but there should be "
                "{right}.",
                sight.X.shape[1],
            ).format(found=sight.X.shape[1], right=N_KEPT),
        )
        sight.asked = _find_validation(sight.asked, validation, len(y))
        require(
            sight.asked,
            _(
                "The model of split {number} was not scored on that split's "
                "validation set."
            ).format(number=number),
        )
        model = GaussianNB().fit(sight.X, sight.y)
        right = model.score(sight.asked[0], y[validation])
        require_value(scores[number - 1], right, {})
        sights.append(sight)
    return sights


def _find_validation(
    asked: list[np.ndarray], validation: np.ndarray, n_objects: int
) -> list[np.ndarray]:
    """The rows may be asked about together, one by one, or with all others."""
    singles = [X[0] for X in asked if len(X) == 1]
    parts = [X[validation] if len(X) == n_objects else X for X in asked]
    return [
        X for X in [*parts, np.array(singles)] if len(X) == len(validation)
    ]


def _try_meddling(
    function: Function, X: np.ndarray, y: np.ndarray, splits: list[Split]
) -> None:
    """Corrupt the validation set: this must not affect training."""
    validation = splits[0][1]
    other_y, other_X = y.copy(), X.copy()
    other_y[validation] = 1 - y[validation]
    other_X[validation[1:]] = 3 * X[validation[1:]] + 5
    before, again, relabelled, shifted = (
        _watch(function, *data, splits)[0]
        for data in [(X, y), (X, y), (X, other_y), (other_X, y)]
    )
    require(
        np.allclose(before.X, again.X),
        _(
            "Two identical calls preprocessed the data differently. Set a "
            "seed."
        ),
    )
    require(
        np.allclose(before.X, relabelled.X),
        _(
            "There is still a leak: we changed only the labels of the "
            "validation observations in split 1, yet the model got "
            "different data to train on."
        ),
    )
    require(
        np.allclose(before.X, shifted.X),
        _(
            "There is still a leak: we changed only the features of the "
            "validation observations in split 1, yet the model got "
            "different data to train on."
        ),
    )
    require(
        np.allclose(before.asked[0], relabelled.asked[0]),
        _(
            "There is still a leak: the preprocessing of validation "
            "observations depends on their labels, and there will be no "
            "labels in real prediction."
        ),
    )
    require(
        np.allclose(before.asked[0][0], shifted.asked[0][0]),
        _(
            "The preprocessing of observation {row} depends on other "
            "observations in the validation set, so some step is being fitted "
            "on that set."
        ).format(row=validation[0]),
    )


@checker
def check_oversampling(function: Function) -> None:
    """Check `evaluate_oversampled(model, X, y, splits, seed)`."""
    lots: list[list[list[int]]] = [[], []]
    for counts in [(48, 15), (9, 51), (36, 15, 9)]:
        for seed, lot in enumerate(lots):
            with trying(
                _(
                    "observations per class {counts}, 3 folds, seed={seed}"
                ).format(counts=counts, seed=seed)
            ):
                rows = _try_oversampling(function, counts, seed)
                require(
                    rows == _try_oversampling(function, counts, seed),
                    _(
                        "Two calls with the same seed oversampled different "
                        "observations."
                    ),
                )
                lot.extend(rows)
    with trying(_("three samples, seed=0 and seed=1")):
        require(
            lots[0] != lots[1],
            _(
                "With different seeds, the extra copy goes to the same "
                "observations."
            ),
        )


def _try_oversampling(
    function: Function, counts: tuple[int, ...], seed: int
) -> list[list[int]]:
    """Return the observations that each split's model was trained on."""
    rng = np.random.default_rng(counts)
    order = rng.permutation(sum(counts))
    y = np.repeat(np.arange(len(counts)), counts)[order]
    known = rng.random(len(y)) < 0.6
    splits = splits_from_folds(order % 3)
    journal = Journal(y, lambda fit: known)
    data = {"X": journal.X, "y": y, "splits": splits, "seed": seed}
    answer = call(function, model=Spy.keeping(journal=journal), **data)
    scores = as_numbers(answer, len(splits))
    rows = []
    for number, split in enumerate(splits, 1):
        fit = find_fit(journal.fits, number, split)
        _check_copies(number, fit, y, split[0])
        hits, labels = known[split[1]], y[split[1]]
        right = np.mean([hits[labels == c].mean() for c in np.unique(y)])
        slips = {
            _(
                "You got {value:.4f}: that is plain accuracy, not balanced "
                "accuracy."
            ): hits.mean()
        }
        require_value(scores[number - 1], float(right), slips)
        rows.append(sorted(fit.rows))
    return rows


def _check_copies(
    number: int, fit: Fit, y: np.ndarray, training: np.ndarray
) -> None:
    counts, largest = np.bincount(y[fit.rows]), np.bincount(y[training]).max()
    require(
        np.all(counts == largest),
        _(
            "In split {number}, the model was trained on classes of sizes "
            "{counts}, but each must match the largest ({largest})."
        ).format(number=number, counts=counts.tolist(), largest=largest),
    )
    for label in np.unique(y):
        own = fit.rows[y[fit.rows] == label]
        times = np.unique(own, return_counts=True)[1]
        require(
            np.ptp(times) <= 1,
            _(
                "In split {number}, the copies of class {label} are dealt "
                "unevenly: one observation has a count of {most}, and another "
                "only {least}."
            ).format(
                number=number, label=label, most=times.max(), least=times.min()
            ),
        )
