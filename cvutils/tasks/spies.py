"""Spy models: they record what they were trained on and asked about."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pickle import PicklingError
from typing import Any, NoReturn, Self

import numpy as np
from scipy.sparse import issparse
from sklearn import get_config
from sklearn.base import ClassifierMixin
from sklearn.naive_bayes import GaussianNB
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from cvutils.guards import Split
from cvutils.language import _
from cvutils.tasks.answers import first
from cvutils.tasks.disguise import Disguised
from cvutils.tasks.runner import require


class Shared:
    """An object shared by a model and all its copies made by `clone`."""

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise PicklingError(
            _("the checker cannot follow the model into another process")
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
    is subtracted from its score. `allows_weights` lets `fit` take any weights.
    """

    y: np.ndarray
    knows: Callable[[Fit], np.ndarray]
    penalty: float = 0.0
    allows_weights: bool = False
    saw_routing: bool = False
    fits: list[Fit] = field(default_factory=list)

    @property
    def X(self) -> np.ndarray:
        positions = np.arange(len(self.y))
        return np.column_stack([positions, np.cos(positions)])

    def recognize(self, X: Any) -> np.ndarray:
        """Recognize observations by their features."""
        table = np.asarray(as_dense(X), dtype=float)
        if table.ndim == 2 and table.shape[1] == 2 and len(table):
            rows = table[:, 0].astype(int) % len(self.y)
            if np.allclose(table, self.X[rows]):
                return rows
        raise ValueError(
            _(
                "the model does not recognize the rows of an array of shape "
                "{shape}. It needs at least one row from the data passed to "
                "the function, not transformed and not from earlier cells."
            ).format(shape=table.shape)
        )

    def accuracy(self, fit: Fit, rows: Any) -> float:
        return float(self.knows(fit)[list(rows)].mean())


class Spy(ClassifierMixin, Disguised):
    """A classifier whose answers are decided in advance."""

    journal: Journal

    def __init__(self, depth: int = 0, width: int = 0):
        self.depth = depth
        self.width = width

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        rows = self.journal.recognize(X)
        if not np.array_equal(np.ravel(y), self.journal.y[rows]):
            raise ValueError(
                _("the labels do not match the rows passed to fit.")
            )
        check_consistent_length(rows, sample_weight)
        if not self.journal.allows_weights:
            refuse_weights(sample_weight)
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
        self.journal.saw_routing |= get_config()["enable_metadata_routing"]
        accuracy = super().score(X, y, sample_weight=sample_weight)
        return float(accuracy) - self.journal.penalty


def refuse_weights(sample_weight: Any) -> None:
    """Allow only equal weights: others would change a real model's answers."""
    if sample_weight is not None and np.ptp(sample_weight) > 1e-9:
        raise ValueError(
            _(
                "in this task, all training observations weigh the same. Call "
                "fit without sample_weight."
            )
        )


def as_dense(X: Any) -> np.ndarray:
    """Accept a pandas table or a sparse matrix, as a real model would."""
    return np.array(X.toarray() if issparse(X) else X)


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
    fits: Sequence[Fit], number: int, split: Split, spared: Iterable[int] = ()
) -> list[Fit]:
    """Find the models that were validated on this split without peeking.

    The answer does not depend on the `spared` rows: they may go unpredicted.
    """
    validation = set(split[1].tolist())
    needed = validation.difference(spared)
    tested = [fit for fit in fits if needed <= fit.asked]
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


def find_fit(
    fits: Sequence[Fit], number: int, split: Split, spared: Iterable[int] = ()
) -> Fit:
    """Find the model trained on the whole training set of the split."""
    honest = find_honest_fits(fits, number, split, spared)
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


class Witness(ClassifierMixin, Disguised):
    """An ordinary classifier that remembers the preprocessed features."""

    album: Album

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        refuse_weights(sample_weight)
        X, y = as_dense(X), np.array(y).ravel()
        self.model_ = GaussianNB().fit(_without_gaps(X), y)
        self.classes_ = self.model_.classes_
        self.sight_ = Sight(X, y)
        self.album.sights.append(self.sight_)
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = as_dense(X)
        self.sight_.asked.append(X)
        return self.model_.predict(_without_gaps(X))


def _without_gaps(X: Any) -> Any:
    if np.isnan(X).any():
        raise ValueError(_("unfilled missing values (NaN) reached the model."))
    return X


def deal(rng: np.random.Generator, n_objects: int, n_folds: int) -> np.ndarray:
    """Assign each observation to a fold at random."""
    return rng.permutation(n_objects) % n_folds
