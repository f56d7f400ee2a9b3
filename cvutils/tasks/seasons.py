"""The task on a raw dataset: predicting the next season."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from cvutils.data import load_penguins
from cvutils.language import N_, _
from cvutils.tasks.answers import as_numbers, is_close, require_value
from cvutils.tasks.disguise import Disguised
from cvutils.tasks.runner import (
    Function,
    Mistake,
    call,
    checker,
    require,
    trying,
)
from cvutils.tasks.spies import Album, Sight, as_dense, refuse_weights

if TYPE_CHECKING:
    from pandas import DataFrame

MASS, SEASON = "Body Mass (g)", "studyName"
NUMBERS = ["Culmen Length (mm)", "Culmen Depth (mm)", "Flipper Length (mm)"]
NAMES = ["Species", "Island", "Sex"]


class Weigher(RegressorMixin, Disguised):
    """A regression that remembers what it was trained on.

    The order and scale of the columns do not affect its predictions, so the
    reader may assemble the table in any way.
    """

    album: Album

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        refuse_weights(sample_weight)
        X, y = _as_matrix(X), np.ravel(y).astype(float)
        if np.isnan(y).any():
            raise ValueError(_("birds of unknown mass reached the model."))
        self.model_ = make_pipeline(StandardScaler(), Ridge()).fit(X, y)
        self.album.sights.append(Sight(X, y))
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.model_.predict(_as_matrix(X))


def _as_matrix(X: Any) -> np.ndarray:
    try:
        matrix = as_dense(X).astype(float)
    except ValueError:
        raise ValueError(_("unencoded text reached the model.")) from None
    if np.isnan(matrix).any():
        raise ValueError(_("unfilled missing values (NaN) reached the model."))
    return matrix


@checker
def check_next_season(function: Function) -> None:
    """Check `next_season_errors(model, journal)`."""
    for case, journal in _journals():
        with trying(case):
            _try_journal(function, journal)


def _journals() -> Iterator[tuple[str, "DataFrame"]]:
    journal = load_penguins()
    yield _("the real field log"), journal.copy()

    rng = np.random.default_rng(0)
    is_last = journal[SEASON] == journal[SEASON].max()
    # Later birds are larger, so the median of all the data gives itself away.
    journal.loc[is_last, NUMBERS] += 3
    journal[NUMBERS] = journal[NUMBERS].mask(
        rng.random((len(journal), len(NUMBERS))) < 0.15
    )
    journal.loc[is_last & (rng.random(len(journal)) < 0.2), "Island"] = "New"
    journal.loc[journal.index[:20], SEASON] = "PAL0607"
    yield (
        _("four seasons, shuffled rows, missing measurements, a new island"),
        journal.iloc[rng.permutation(len(journal))],
    )


def _try_journal(function: Function, journal: "DataFrame") -> None:
    album = Album()
    answer = call(
        function, model=Weigher.keeping(album=album), journal=journal
    )
    birds = journal.dropna(subset=[MASS])
    seasons = sorted(set(birds[SEASON]))[1:]
    errors = as_numbers(
        answer,
        len(seasons),
        N_("one number per season except the first, {count} in all"),
    )
    require(album.sights, _("The given model was never trained."))
    for season in seasons:
        _check_training(album.sights, birds, season)
    rights = [np.abs(_errors(birds, season)).mean() for season in seasons]
    require(
        is_close(errors, rights)
        or not is_close(sorted(errors), sorted(rights)),
        _(
            "The numbers are correct, but the seasons must go from earliest "
            "to latest."
        ),
    )
    for season, error, right in zip(seasons, errors, rights, strict=True):
        if not is_close(error, right):
            require_value(error, right, _slips(birds, season))


def _check_training(
    sights: list[Sight], birds: "DataFrame", season: str
) -> None:
    """Tell from the birds' masses which rows the model was trained on."""

    def find(rows: "DataFrame") -> list[Sight]:
        masses = sorted(rows[MASS])
        return [sight for sight in sights if sorted(sight.y) == masses]

    earlier = birds[birds[SEASON] < season]
    if found := find(earlier):
        require(
            not any(
                np.ptp(column) and abs(np.corrcoef(column, s.y)[0, 1]) > 0.999
                for s in found
                for column in s.X.T
            ),
            _("The features include the mass itself, which is the answer."),
        )
        return
    wrong_rows = {
        _(
            "Season {season}: the model was also trained on the birds that it "
            "is validated on."
        ): [birds],
        _("Season {season}: the model was also trained on later seasons."): [
            birds[birds[SEASON] != season]
        ],
        _(
            "Season {season}: the model was trained on only one of the "
            "earlier seasons."
        ): [earlier[earlier[SEASON] == earlier[SEASON].max()]],
        _(
            "Season {season}: too many rows were removed. Fill in missing "
            "features, and remove only the birds with no mass."
        ): [
            earlier.dropna(subset=columns)
            for columns in (NUMBERS, NAMES, NUMBERS + NAMES, birds.columns)
        ],
    }
    for reason, tables in wrong_rows.items():
        require(not any(map(find, tables)), reason.format(season=season))
    raise Mistake(
        _(
            "For season {season}, the model must be trained on all the birds "
            "of known mass from earlier seasons, and on no others. There are "
            "{count} of them."
        ).format(season=season, count=len(earlier)),
    )


def _errors(birds: "DataFrame", season: str, fill: Any = None) -> np.ndarray:
    """The errors in a season; `fill` overrides the imputed values."""
    earlier = (birds[SEASON] < season).to_numpy()
    current = (birds[SEASON] == season).to_numpy()
    if fill is None:
        fill = birds.loc[earlier, NUMBERS].median()
    names = birds[NAMES].fillna("?")
    X = np.column_stack(
        [birds[NUMBERS].fillna(fill)]
        + [
            names[c] == name
            for c in NAMES
            for name in names[c][earlier].unique()
        ]
    )
    y = birds[MASS].to_numpy()
    model = Weigher.keeping(album=Album()).fit(X[earlier], y[earlier])
    return model.predict(X[current]) - y[current]


def _slips(birds: "DataFrame", season: str) -> dict[str, float]:
    """What each of the common mistakes would give."""

    def error(table: "DataFrame", fill: Any = None) -> float:
        return float(np.abs(_errors(table, season, fill)).mean())

    earlier = birds[birds[SEASON] < season]
    errors = _errors(birds, season)
    return {
        _(
            "You got {value:.4f}: that is the negated MAE, as scikit-learn "
            "returns it."
        ): -error(birds),
        _("You got {value:.4f}: that is RMSE, but you need MAE."): float(
            np.sqrt(np.mean(errors**2))
        ),
        _(
            "You got {value:.4f}: the medians come from the whole dataset, "
            "which includes the future."
        ): error(birds, birds[NUMBERS].median()),
        _(
            "You got {value:.4f}: missing values were filled with the mean, "
            "not the median."
        ): error(birds, earlier[NUMBERS].mean()),
        _(
            "You got {value:.4f}: unknown sex was replaced with the most "
            "frequent one, but it must be a category of its own."
        ): error(birds.fillna({"Sex": earlier["Sex"].mode()[0]})),
    }
