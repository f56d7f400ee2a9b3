"""Inner splits: a search or a calibration must split as the study does."""

from collections.abc import Iterable, Iterator
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn import compose, config_context, ensemble, pipeline
from sklearn.base import BaseEstimator, TransformerMixin, clone, is_classifier
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.model_selection import BaseCrossValidator, PredefinedSplit
from sklearn.multiclass import OneVsRestClassifier

from cvutils.guards import Split
from cvutils.language import _
from cvutils.scoring import count_rows
from cvutils.splitters import splits_from_folds
from cvutils.study.inputs import Rows
from cvutils.study.refusals import STACKS, find_parts
from cvutils.study.scheme import N_FOLDS, deal_folds
from cvutils.study.windows import find_windows, split_forward

# These hand all their rows to their parts, in the same order.
KEEP_ROWS = (
    compose.ColumnTransformer,
    compose.TransformedTargetRegressor,
    ensemble.VotingClassifier,
    ensemble.VotingRegressor,
    OneVsRestClassifier,
    pipeline.FeatureUnion,
    pipeline.Pipeline,
)


class InnerSplits(BaseCrossValidator):
    """Splits the training rows by their groups, dates, and delay.

    Inside another split (`is_deep`) it gets only some of those rows. Metadata
    routing then tells it which: their positions travel as `groups`.
    """

    __metadata_request__split = {"groups": True}

    def __init__(self, rows: Rows, n_folds: int, is_deep: bool) -> None:
        self.rows, self.n_folds, self.is_deep = rows, n_folds, is_deep

    def __repr__(self) -> str:
        return f"InnerSplits({self.n_folds})"

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator:
        rows = self._find_rows(groups)
        is_lost = self.is_deep and groups is None
        if is_lost or len(rows.y) != count_rows("X", X):
            raise ValueError(
                _(
                    "An inner split cannot tell which rows it was given, so "
                    "it cannot respect their groups or times. Move the search "
                    "or the calibration to the outside of the model, around "
                    "any step that resamples the rows."
                )
            )
        return iter(_split(rows, self.n_folds))

    def get_n_splits(
        self, X: Any = None, y: Any = None, groups: Any = None
    ) -> int:
        return len(_split(self._find_rows(groups), self.n_folds))

    def _find_rows(self, positions: Any) -> Rows:
        return self.rows if positions is None else self.rows.take(positions)


class TakesGroups(TransformerMixin, BaseEstimator):
    """A stack hands `groups` to its final model even if that has no use."""

    __metadata_request__fit = {"groups": True}

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> Any:
        return X


def _split(rows: Rows, n_folds: int) -> list[Split]:
    rng = np.random.default_rng(0)
    if rows.dates is None:
        return splits_from_folds(deal_folds(rows, n_folds, rng))
    folds = None if rows.groups is None else deal_folds(rows, n_folds, rng)
    windows = find_windows(rows, n_folds if folds is None else 2)[0]
    splits = split_forward(rows, windows, folds)
    if (classes := rows.classes) is None:
        return splits
    # One window with a single class would make every candidate's score NaN.
    mixed = [s for s in splits if all(np.ptp(classes[part]) for part in s)]
    return mixed or splits


def has_inner_splits(model: Any, rows: Rows) -> bool:
    return any(_needs_splits(p, rows) for p in find_parts(model).values())


def _needs_splits(part: Any, rows: Rows) -> bool:
    settings = part.get_params(deep=False)
    # Ready-made splits hold positions in the whole table, and not in a part.
    is_fixed = isinstance(settings.get("cv"), Iterable | PredefinedSplit)
    return "cv" in settings and (rows.are_related or is_fixed)


def train(model: Any, X: Any, rows: Rows) -> Any:
    """Return a trained copy of the model, all of whose splits were safe."""
    model = clone(model)
    if has_inner_splits(model, rows) and _replace_splits(model, rows):
        with config_context(enable_metadata_routing=True):
            model.fit(X, rows.y, groups=np.arange(len(rows.y)))
    else:
        model.fit(X, rows.y)
    _check_searches(find_parts(model).values())
    return model


def _replace_splits(model: Any, rows: Rows) -> bool:
    """Say if any split lies inside another, and so needs metadata routing."""
    stacks = [p for p in find_parts(model).values() if isinstance(p, STACKS)]
    for stack in stacks:
        if stack.final_estimator is None:  # RidgeCV has splits of its own
            default = LogisticRegression if is_classifier(stack) else RidgeCV
            stack.final_estimator = default()
    parts, depths = find_parts(model), []
    for path, part in parts.items():
        if _needs_splits(part, rows):
            depths.append(_is_deep(path, parts))
            splits = InnerSplits(rows, _count_folds(part.cv), depths[-1])
            part.set_params(cv=splits)
    for stack in stacks if any(depths) else []:
        steps = TakesGroups(), stack.final_estimator
        stack.final_estimator = pipeline.make_pipeline(*steps)
    return any(depths)


def _is_deep(path: str, parts: dict[str, Any]) -> bool:
    return any(
        not isinstance(parts[above], KEEP_ROWS)
        and not path.startswith(f"{above}final_estimator__")
        for above in parts
        if path.startswith(above) and above != path
    )


def _count_folds(cv: Any) -> int:
    n_folds = (
        int(cv) if isinstance(cv, Integral) else getattr(cv, "n_splits", 0)
    )
    return n_folds if n_folds > 1 else N_FOLDS


def _check_searches(parts: Iterable[Any]) -> None:
    if any(np.isnan(getattr(part, "best_score_", 0)) for part in parts):
        raise ValueError(
            _(
                "The search scored every candidate as NaN, and would simply "
                'take the first. Give it error_score="raise" to see why.'
            )
        )
