"""Spy models: they record what they were trained on and asked about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pickle import PicklingError
from typing import Any, NoReturn, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.naive_bayes import GaussianNB
from sklearn.utils.validation import check_is_fitted

from cvutils.guards import Split
from cvutils.language import _
from cvutils.tasks.answers import first
from cvutils.tasks.runner import require


class Shared:
    """An object shared by a model and all its copies made by `clone`."""

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise PicklingError(
            _("the spy's records would be lost in another process")
        )


@dataclass
class Fit:
    """One fit: hyperparameters, observations, and later questions."""

    params: tuple[int, int]
    rows: np.ndarray
    asked: set[int] = field(default_factory=set)


@dataclass
class Journal(Shared):
    """The data for a spy, and everything that was done with it.

    The first feature is the observation's position. `knows` tells which
    observations the spy will label correctly after a given fit, and `penalty`
    is subtracted from its score.
    """

    y: np.ndarray
    knows: Callable[[Fit], np.ndarray]
    penalty: float = 0.0
    fits: list[Fit] = field(default_factory=list)

    @property
    def X(self) -> np.ndarray:
        positions = np.arange(len(self.y))
        return np.column_stack([positions, np.cos(positions)])

    def recognize(self, X: Any) -> np.ndarray:
        """Recognize observations by their features."""
        table = np.asarray(X, dtype=float)
        if table.ndim == 2 and table.shape[1] == 2 and len(table):
            rows = table[:, 0].astype(int) % len(self.y)
            if np.allclose(table, self.X[rows]):
                return rows
        raise ValueError(
            _(
                "the model does not recognize the rows of an array of shape "
                "{shape}. It needs a nonempty table from the data passed to "
                "the function, not transformed and not from earlier cells."
            ).format(shape=table.shape)
        )

    def accuracy(self, fit: Fit, rows: Any) -> float:
        return float(self.knows(fit)[list(rows)].mean())


class Spy(ClassifierMixin, BaseEstimator):
    """A classifier whose answers are decided in advance."""

    def __init__(self, journal: Journal, depth: int = 0, width: int = 0):
        self.journal = journal
        self.depth = depth
        self.width = width

    def __repr__(self, N_CHAR_MAX: int = 700) -> str:
        return f"Spy(depth={self.depth}, width={self.width})"

    def fit(self, X: Any, y: Any) -> Self:
        rows = self.journal.recognize(X)
        if not np.array_equal(y, self.journal.y[rows]):
            raise ValueError(
                _("the labels do not match the rows passed to fit.")
            )
        self.classes_ = np.unique(self.journal.y)
        self.fit_ = Fit((int(self.depth), int(self.width)), rows)
        self.journal.fits.append(self.fit_)
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        rows = self.journal.recognize(X)
        self.fit_.asked.update(rows.tolist())
        right = self.journal.y[rows]
        wrong = (right + 1) % len(self.classes_)
        return np.where(self.journal.knows(self.fit_)[rows], right, wrong)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        return float(np.mean(self.predict(X) == y)) - self.journal.penalty


def require_used(journal: Journal) -> None:
    """Notice when some other model was trained instead of the argument."""
    require(
        journal.fits,
        _(
            "The given model was never trained. Did you use a model from an "
            "earlier cell instead of the model argument?"
        ),
    )


def find_honest_fits(
    fits: Sequence[Fit], number: int, split: Split
) -> list[Fit]:
    """Find the models that were validated on this split without peeking."""
    validation = set(split[1].tolist())
    tested = [fit for fit in fits if validation <= fit.asked]
    require(
        tested,
        _(
            "No model was scored on the whole validation set of split "
            "{number}. Did you use the model and splits that were passed in?"
        ).format(number=number),
    )
    honest = [fit for fit in tested if validation.isdisjoint(fit.rows)]
    seen = first(validation.intersection(tested[0].rows))
    require(
        honest,
        _(
            "In split {number}, observation {row} is in both the training and "
            "the validation set."
        ).format(number=number, row=seen),
    )
    return honest


def find_fit(fits: Sequence[Fit], number: int, split: Split) -> Fit:
    """Find the model trained on the whole training set of the split."""
    honest = find_honest_fits(fits, number, split)
    fit = max(honest, key=lambda fit: len(set(fit.rows)))
    lost = first(set(split[0]).difference(fit.rows))
    require(
        lost is None,
        _(
            "In split {number}, the model never saw training observation "
            "{row}."
        ).format(number=number, row=lost),
    )
    return fit


@dataclass
class Sight:
    """The tables that one model received for training and prediction."""

    X: np.ndarray
    y: np.ndarray
    asked: list[np.ndarray] = field(default_factory=list)


class Album(Shared):
    """Everything that the copies of one witness have seen."""

    def __init__(self) -> None:
        self.sights: list[Sight] = []


class Witness(ClassifierMixin, BaseEstimator):
    """An ordinary classifier that remembers the preprocessed features."""

    def __init__(self, album: Album):
        self.album = album

    def fit(self, X: Any, y: Any) -> Self:
        self.model_ = GaussianNB().fit(_without_gaps(X), y)
        self.classes_ = self.model_.classes_
        self.sight_ = Sight(np.array(X), np.array(y))
        self.album.sights.append(self.sight_)
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        self.sight_.asked.append(np.array(X))
        return self.model_.predict(_without_gaps(X))


def _without_gaps(X: Any) -> Any:
    if np.isnan(X).any():
        raise ValueError(_("unfilled missing values (NaN) reached the model."))
    return X


def deal(rng: np.random.Generator, n_objects: int, n_folds: int) -> np.ndarray:
    """Assign each observation to a fold at random."""
    return rng.permutation(n_objects) % n_folds
