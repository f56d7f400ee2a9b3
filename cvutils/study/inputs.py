"""The arguments of `evaluate`, checked before anything is trained."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils import get_tags, indexable

from cvutils.delays import add_delay
from cvutils.diagnosis.data import count_objects
from cvutils.guards import as_column
from cvutils.jackknife import number_units
from cvutils.language import _
from cvutils.scoring import check_estimator, count_rows
from cvutils.times import read_times

BASELINE = "baseline"


@dataclass(frozen=True, repr=False)
class Rows:
    """What is known of each row. All but `y` are numbered from zero."""

    y: np.ndarray
    classes: np.ndarray | None
    groups: np.ndarray | None
    series: np.ndarray | None
    dates: np.ndarray | None
    ready: np.ndarray | None  # the first date on which the label is of use

    @property
    def units(self) -> np.ndarray:
        """What was drawn independently: groups if there are any, or rows."""
        return np.arange(len(self.y)) if self.groups is None else self.groups

    @property
    def are_related(self) -> bool:
        return self.groups is not None or self.dates is not None

    def count_rarest(self) -> int:
        """Return in how many rows or groups the rarest class occurs."""
        if self.classes is None:
            return len(self.y)
        n_classes = self.classes.max() + 1
        pairs = np.unique(self.units * n_classes + self.classes)
        return int(np.unique(pairs % n_classes, return_counts=True)[1].min())

    def take(self, positions: np.ndarray) -> "Rows":
        given = {k: v for k, v in vars(self).items() if v is not None}
        return replace(self, **{k: v[positions] for k, v in given.items()})


def read_inputs(
    models: Any,
    baseline: Any,
    X: Any,
    y: Any,
    groups: Any,
    times: Any,
    delay: Any,
    series: Any,
) -> tuple[dict[str, Any], Any, Rows]:
    """Return the models with the reader's baseline, the features, the rest."""
    models = _read_models(models, baseline)
    for name, required in ("X", X), ("y", y):
        count_rows(name, required)
    count_objects(X=X, y=y, groups=groups, times=times, series=series)
    if times is None and not (delay is None and series is None):
        raise ValueError(
            _("delay and series need times. Pass each row’s time as well.")
        )
    labels, classes = _read_labels(y, _are_classifiers(models))
    dates = (None, None) if times is None else _number_dates(times, delay)
    groups = None if groups is None else number_units("groups", groups)
    series = None if series is None else number_units("series", series)
    rows = Rows(labels, classes, groups, series, *dates)
    return models, indexable(X)[0], rows


def _read_models(models: Any, baseline: Any) -> dict[str, Any]:
    is_named = isinstance(models, Mapping) and models
    if not is_named or not all(isinstance(name, str) for name in models):
        raise TypeError(
            _(
                "models must be a dictionary of named models, such as "
                '{{"forest": RandomForestClassifier()}}, but got '
                "{models!r:.60}."
            ).format(models=models)
        )
    if BASELINE in models:
        raise ValueError(
            _('The name "baseline" is taken. Pass that model as baseline=.')
        )
    models = {**models} if baseline is None else {**models, BASELINE: baseline}
    for model in models.values():
        check_estimator(model)
    return models


def _are_classifiers(models: dict[str, Any]) -> bool:
    kinds = {_find_kind(name, model) for name, model in models.items()}
    if len(kinds) > 1:
        raise ValueError(
            _(
                "Classifiers and regressors cannot share a metric. Evaluate "
                "them separately."
            )
        )
    return kinds == {"classifier"}


def _find_kind(name: str, model: Any) -> str:
    # A mixin that comes after BaseEstimator leaves no trace in the tags.
    if isinstance(model, ClassifierMixin | RegressorMixin):
        is_classifier = isinstance(model, ClassifierMixin)
        return "classifier" if is_classifier else "regressor"
    kind = (
        hasattr(model, "__sklearn_tags__") and get_tags(model).estimator_type
    )
    if kind not in ("classifier", "regressor"):
        raise TypeError(
            _(
                "The model “{name}” is neither a classifier nor a regressor. "
                "A class of your own must inherit from ClassifierMixin or "
                "RegressorMixin, and then from BaseEstimator."
            ).format(name=name)
        )
    return kind


def _read_labels(
    y: Any, are_classes: bool
) -> tuple[np.ndarray, np.ndarray | None]:
    labels = as_column("y", y)
    if labels.dtype == object:  # scikit-learn refuses numbers kept as objects
        labels = np.array(labels.tolist())
    is_number = labels.dtype.kind in "biuf" and np.isfinite(labels).all()
    is_fraction = labels.dtype.kind == "f" and (labels.round() != labels).any()
    if is_fraction if are_classes else not is_number:
        raise ValueError(
            _(
                "y does not suit the models: a classifier needs classes, and "
                "a regressor needs finite numbers. It starts with {start}."
            ).format(start=labels[:3].tolist())
        )
    values, codes = np.unique(labels, return_inverse=True)
    if len(values) < 2:
        raise ValueError(
            _("y has no two different values, so there is nothing to predict.")
        )
    return (labels, codes) if are_classes else (labels.astype(float), None)


def _number_dates(times: Any, delay: Any) -> tuple[np.ndarray, np.ndarray]:
    moments = read_times(times)
    distinct, dates = np.unique(moments, return_inverse=True)
    ready = np.searchsorted(distinct, add_delay(moments, delay, times))
    return dates, np.maximum(ready, dates + 1)
