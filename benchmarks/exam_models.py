"""The exam's models and metrics.

It makes half a million fits on small tables, where scikit-learn spends most of
its time checking arguments. So the linear models and the metrics are written
out here, and a test holds the metrics equal to scikit-learn's.
"""

from typing import Any, Self

import numpy as np
from scipy import special, stats
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import make_scorer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

Array = np.ndarray
LIBRARY = {
    ("tree", True): lambda: DecisionTreeRegressor(max_depth=4, random_state=0),
    ("forest", True): lambda: RandomForestRegressor(5, random_state=0),
    ("tree", False): lambda: DecisionTreeClassifier(
        max_depth=4, random_state=0
    ),
    ("neighbors", False): KNeighborsClassifier,
}


class Twin(BaseEstimator):
    """Column 0 is for both twins, and the others go to them in turn."""

    def __init__(self, learner: str, twin: int, penalty: float = 1) -> None:
        self.learner, self.twin, self.penalty = learner, twin, penalty

    def _take(self, X: Array) -> Array:
        return np.column_stack(
            [np.ones(len(X)), X[:, 0], X[:, 1 + self.twin :: 2]]
        )

    def fit(self, X: Array, y: Array) -> Self:
        X, is_number = self._take(X), isinstance(self, RegressorMixin)
        self.classes_ = None if is_number else np.unique(y)
        self.model_ = None
        if make := LIBRARY.get((self.learner, is_number)):
            self.model_ = make().fit(X, y)
        else:
            ridge = np.diag([1e-3] + [self.penalty] * (X.shape[1] - 1))
            self.weights_ = self._solve(X, y, ridge)
        return self

    def _solve(self, X: Array, y: Array, ridge: Array) -> Array:
        raise NotImplementedError


class Regressor(RegressorMixin, Twin):
    def _solve(self, X: Array, y: Array, ridge: Array) -> Array:
        care = np.ones(len(y))
        for _ in range(8 if self.learner == "median" else 1):
            weights = np.linalg.solve(X.T * care @ X + ridge, X.T * care @ y)
            care = 1 / np.maximum(abs(y - X @ weights), 0.05)
        return weights

    def predict(self, X: Array) -> Array:
        X = self._take(X)
        return (
            X @ self.weights_
            if self.model_ is None
            else self.model_.predict(X)
        )


class Classifier(ClassifierMixin, Twin):
    def _solve(self, X: Array, y: Array, ridge: Array) -> Array:
        """Logistic regression by Newton's method."""
        care, weights = np.ones(len(y)), np.zeros(X.shape[1])
        if self.learner == "balanced":
            care = len(y) / 2 / np.bincount(y)[y]
        for _ in range(7):
            p = special.expit(X @ weights)
            slope = X.T @ (care * (y - p)) - ridge @ weights
            curve = X.T * (care * p * (1 - p)) @ X + ridge
            weights += np.linalg.solve(curve, slope)
        return weights

    def predict_proba(self, X: Array) -> Array:
        if self.model_:
            return self.model_.predict_proba(self._take(X))
        p = special.expit(self._take(X) @ self.weights_)
        return np.column_stack([1 - p, p])

    def predict(self, X: Array) -> Array:
        labels = self.classes_ if self.model_ else [0, 1]
        return np.asarray(labels)[self.predict_proba(X).argmax(axis=1)]


def accuracy_score(y: Array, given: Array) -> float:
    return float(np.mean(y == given))


def f1_score(y: Array, given: Array, average: str = "binary") -> float:
    labels = [1] if average == "binary" else np.union1d(y, given)
    hits = np.array([np.sum((y == n) & (given == n)) for n in labels])
    named = np.array([np.sum(y == n) + np.sum(given == n) for n in labels])
    return float(np.mean(2 * hits / np.maximum(named, 1)))


def roc_auc_score(y: Array, given: Array) -> float:
    mean_rank = stats.rankdata(given)[y == 1].mean()
    return float((mean_rank - (y.sum() + 1) / 2) / np.sum(y == 0))


def average_precision_score(y: Array, given: Array) -> float:
    level = np.unique(-given, return_inverse=True)[1]
    hits = np.bincount(level, y)
    precision = hits.cumsum() / np.bincount(level).cumsum()
    return float(hits @ precision / max(y.sum(), 1))


def log_loss(y: Array, given: Array) -> float:
    right = np.where(y == 1, given, 1 - given)
    return float(-np.log(np.maximum(right, np.finfo(float).eps)).mean())


def mean_absolute_error(y: Array, given: Array) -> float:
    return float(abs(y - given).mean())


def root_mean_squared_error(y: Array, given: Array) -> float:
    return float(np.sqrt(np.mean((y - given) ** 2)))


def r2_score(y: Array, given: Array) -> float:
    return float(1 - np.mean((y - given) ** 2) / y.var())


RANKS: dict[str, Any] = {"response_method": "predict_proba"}
ERROR: dict[str, Any] = {"greater_is_better": False}
SCORERS = {
    "accuracy": make_scorer(accuracy_score),
    "f1": make_scorer(f1_score),
    "f1_macro": make_scorer(f1_score, average="macro"),
    "roc_auc": make_scorer(roc_auc_score, **RANKS),
    "average_precision": make_scorer(average_precision_score, **RANKS),
    "neg_log_loss": make_scorer(log_loss, **RANKS, **ERROR),
    "neg_mean_absolute_error": make_scorer(mean_absolute_error, **ERROR),
    "neg_root_mean_squared_error": make_scorer(
        root_mean_squared_error, **ERROR
    ),
    "r2": make_scorer(r2_score),
}
