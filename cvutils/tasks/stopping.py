"""The task on early stopping: which rows train, choose, and measure."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from cvutils.guards import Split
from cvutils.language import _
from cvutils.splitters import splits_from_folds
from cvutils.tasks.answers import as_numbers, first, require_value
from cvutils.tasks.runner import Function, call, checker, require, trying
from cvutils.tasks.spies import (
    Fit,
    Journal,
    Spy,
    deal,
    find_honest_fits,
    require_used,
)

N_ROUNDS = 25


@dataclass
class RoundJournal(Journal):
    """A row of `hits` tells what the spy gets right after that round."""

    hits: np.ndarray = field(kw_only=True)


class RoundSpy(Spy):
    """A spy that, like boosting, predicts after every round."""

    journal: RoundJournal

    def staged_predict(self, X: Any) -> Iterator[np.ndarray]:
        check_is_fitted(self)
        rows = self.journal.recognize(X)
        self.fit_.asked.update(rows.tolist())
        right = self.journal.y[rows]
        for hits in self.journal.hits:
            yield np.where(hits[rows], right, 1 - right)


@checker
def check_early_stopping(function: Function) -> None:
    """Check `evaluate_stopped(model, X, y, groups, splits)`."""
    for n_groups, n_folds in [(12, 3), (17, 3), (9, 4), (21, 2)]:
        with trying(
            _("{n_groups} groups of different sizes, {n_folds} folds").format(
                n_groups=n_groups, n_folds=n_folds
            )
        ):
            _try_stopping(function, n_groups, n_folds)


def _try_stopping(function: Function, n_groups: int, n_folds: int) -> None:
    rng = np.random.default_rng(n_groups)
    sizes = rng.integers(5, 20, n_groups)
    owners = rng.permutation(np.repeat(np.arange(n_groups), sizes))
    splits = splits_from_folds(deal(rng, n_groups, n_folds)[owners])
    # Group numbers are not consecutive, just as in real data.
    groups = 100 + 7 * owners
    y = deal(rng, len(groups), 2)
    hits = rng.random((N_ROUNDS, len(y))) < 0.6
    journal = RoundJournal(y, lambda fit: hits[-1], hits=hits)
    data = {"X": journal.X, "y": y, "groups": groups, "splits": splits}
    answer = call(function, model=RoundSpy.keeping(journal=journal), **data)
    scores = as_numbers(answer, n_folds)
    require_used(journal)
    for number, (training, validation) in enumerate(splits, 1):
        present = np.unique(groups[training])
        stops = np.isin(groups[training], present[-(len(present) // 4) :])
        learn, stop = training[~stops], training[stops]
        fits = find_honest_fits(journal.fits, number, (training, validation))
        if not any(set(fit.rows) == set(learn) for fit in fits):
            _explain_rows(number, fits[-1], groups, (learn, stop))
        _check_round(scores[number - 1], hits, training, stop, validation)


def _explain_rows(
    number: int, fit: Fit, groups: np.ndarray, inner: Split
) -> None:
    """Say how the model's training rows differ from the required ones."""
    learn, stop = inner
    aside = np.setdiff1d(np.append(learn, stop), fit.rows)
    require(
        len(aside),
        _(
            "In split {number}, the model was trained on the whole training "
            "set, so no unseen observations were left for choosing the round."
        ).format(number=number),
    )
    torn = first(np.intersect1d(groups[aside], groups[fit.rows]))
    require(
        torn is None,
        _(
            "In split {number}, group {group} is divided between training and "
            "stopping, so memorizing will look like progress."
        ).format(number=number, group=torn),
    )
    require(
        set(aside) == set(stop),
        _(
            "In split {number}, the groups held out for stopping are {found}, "
            "but the quarter of the training groups with the highest numbers "
            "is {right}."
        ).format(
            number=number,
            found=np.unique(groups[aside]).tolist(),
            right=np.unique(groups[stop]).tolist(),
        ),
    )


def _check_round(
    score: float,
    hits: np.ndarray,
    training: np.ndarray,
    stop: np.ndarray,
    validation: np.ndarray,
) -> None:
    on_training, on_stop, on_validation = (
        hits[:, rows].mean(axis=1) for rows in (training, stop, validation)
    )
    slips = {
        _(
            "You got {value:.4f}: that is the best round on the validation "
            "set, which must measure, not choose."
        ): on_validation.max(),
        _(
            "You got {value:.4f}: that is the score on the stopping "
            "observations, which chose this round themselves."
        ): on_stop.max(),
        _(
            "You got {value:.4f}: that is the score of the last round, not "
            "the chosen one."
        ): on_validation[-1],
        _(
            "You got {value:.4f}: among tied rounds, take the earliest."
        ): on_validation[on_stop == on_stop.max()],
        _(
            "You got {value:.4f}: the round was chosen on the whole training "
            "set, including the observations that the model was trained on."
        ): on_validation[on_training.argmax()],
    }
    require_value(score, on_validation[on_stop.argmax()], slips)
