"""Inner splits: a search or a calibration must split as the study does."""

import re
from collections.abc import Iterable
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn import compose, config_context, ensemble, pipeline
from sklearn.base import BaseEstimator, TransformerMixin, clone, is_classifier
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.model_selection import PredefinedSplit
from sklearn.multiclass import OneVsRestClassifier

from cvutils.language import _
from cvutils.study.inner_splits import LOST, InnerSplits
from cvutils.study.inputs import Rows
from cvutils.study.refusals import STACKS, find_parts
from cvutils.study.scheme import N_FOLDS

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


class TakesGroups(TransformerMixin, BaseEstimator):
    """A stack hands `groups` to its final model even if that has no use."""

    __metadata_request__fit = {"groups": True}

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> Any:
        return X


def count_depth(model: Any, rows: Rows) -> int:
    """Return how many of the model's splits lie one inside another."""
    parts = find_parts(model)
    paths = [path for path in parts if _needs_splits(parts[path], rows)]
    return max((sum(map(p.startswith, paths)) for p in paths), default=0)


def _needs_splits(part: Any, rows: Rows) -> bool:
    settings = part.get_params(deep=False)
    # Ready-made splits hold positions in the whole dataset, and not in a part.
    is_fixed = isinstance(settings.get("cv"), Iterable | PredefinedSplit)
    return "cv" in settings and (rows.are_related or is_fixed)


def train(model: Any, X: Any, rows: Rows) -> Any:
    """Return a trained copy of the model, all of whose splits were safe."""
    model = clone(model)
    if not count_depth(model, rows):
        model.fit(X, rows.y)
        return _check_searches(model)
    splitters = _replace_splits(model, rows)
    try:
        if any(splitter.is_deep for splitter in splitters):
            _prepare_for_routing(model)
            with config_context(enable_metadata_routing=True):
                model.fit(X, rows.y, groups=np.arange(len(rows.y)))
        else:
            model.fit(X, rows.y)
    except Exception as error:
        if re.search("groups|routing|InnerSplits", str(error)):
            raise ValueError(_(LOST)) from error
        raise
    for splitter in splitters:
        splitter.rows = None  # they would be wrong for any other rows
    return _check_searches(model)


def _replace_splits(model: Any, rows: Rows) -> list[InnerSplits]:
    for part in find_parts(model).values():
        # The default for regression, RidgeCV, has splits of its own.
        if isinstance(part, STACKS) and part.final_estimator is None:
            default = LogisticRegression if is_classifier(part) else RidgeCV
            part.final_estimator = default()
    parts = find_parts(model)
    splitters = {
        path: InnerSplits(
            rows,
            _count_folds(part.cv),
            _is_deep(path, parts),
            count_depth(part, rows) - 1,
        )
        for path, part in parts.items()
        if _needs_splits(part, rows)
    }
    model.set_params(**{f"{path}cv": cv for path, cv in splitters.items()})
    return list(splitters.values())


def _prepare_for_routing(model: Any) -> None:
    """Work around two places where scikit-learn's routing stumbles."""
    for part in find_parts(model).values():
        if isinstance(part, STACKS):
            steps = TakesGroups(), part.final_estimator
            part.final_estimator = pipeline.make_pipeline(*steps)
        # A pipeline's own score method would refuse the empty sample weights.
        if _is_search(part) and part.scoring is None:
            part.scoring = "accuracy" if is_classifier(part) else "r2"


def _is_search(part: Any) -> bool:
    return hasattr(part, "param_grid") or hasattr(part, "param_distributions")


def _is_deep(path: str, parts: dict[str, Any]) -> bool:
    return any(
        not isinstance(parts[above], KEEP_ROWS)
        and not path.startswith(f"{above}final_estimator__")
        for above in parts
        if path.startswith(above) and above != path
    )


def _count_folds(cv: Any) -> int:
    n_folds = getattr(cv, "n_splits", cv)
    return int(n_folds) if isinstance(n_folds, Integral) else N_FOLDS


def _check_searches(model: Any) -> Any:
    parts = find_parts(model).values()
    if any(np.isnan(getattr(part, "best_score_", 0)) for part in parts):
        raise ValueError(
            _(
                "The search scored every candidate as NaN, and would simply "
                "take the first. Check that its scoring suits the labels, and "
                "that each class occurs in several rows or groups."
            )
        )
    return model
