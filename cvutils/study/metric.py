"""A scorer, what kind of metric it is, and how to give it saved answers."""

import re
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.utils import Tags, TargetTags

from cvutils.scoring import Scorer, Scoring, find_scorer
from cvutils.study.inputs import Rows

METHODS = ("predict", "predict_proba", "decision_function")
SHARES = re.compile(r"accuracy|precision|recall|f1_|fbeta|jaccard|roc_auc")
PLAIN = re.compile(r"response_method='\w+'\)$")  # no options follow
RESCALED = re.compile(r"adjusted=True|normalize=False")
EXPLAINED = re.compile(r"r2_|d2_|explained_variance")


class Replay:
    """Stands in for a trained model, and repeats answers given earlier."""

    def __init__(self, classes: np.ndarray | None, **answers: Any) -> None:
        self.classes_ = classes
        for method, given in answers.items():
            setattr(self, method, _as_method(method, given))

    def score(self, X: Any, y: np.ndarray) -> float:
        is_number = self.classes_ is None
        measure = metrics.r2_score if is_number else metrics.accuracy_score
        return measure(y, vars(self)["predict"](X))

    def __sklearn_tags__(self) -> Tags:
        kind = "regressor" if self.classes_ is None else "classifier"
        return Tags(kind, TargetTags(required=True))


class _Asked(Exception):
    """Carries the name of the method that a scorer called."""


def _as_method(name: str, given: Any) -> Any:
    def method(X: Any) -> Any:
        if given is None:
            raise _Asked(name)
        return given

    method.__name__ = name  # a scorer goes by it
    return method


@dataclass(frozen=True)
class Metric:
    """A scorer; `function` names its metric, unless it is a bare function."""

    scorer: Scorer
    title: str
    function: str | None
    classes: np.ndarray | None

    @property
    def is_own(self) -> bool:
        """Whether the reader wrote it, so that we know nothing about it."""
        return self.function not in metrics.__all__

    @property
    def is_error(self) -> bool:
        return "greater_is_better=False" in repr(self.scorer)

    @property
    def is_share(self) -> bool:
        if self.is_own or RESCALED.search(repr(self.scorer)):
            return False
        return bool(SHARES.search(str(self.function)))

    @property
    def ceiling(self) -> float | None:
        """The score of a flawless model, for a metric with no lower limit."""
        if self.is_own:
            return None
        if EXPLAINED.match(str(self.function)):
            return 1.0
        return 0.0 if self.is_error else None

    @property
    def is_averaged(self) -> bool:
        """Whether it is computed on each split, and not on all the answers.

        ROC AUC would compare the scores of different models, and a bare
        function may need the trained model itself.
        """
        return self.function in (None, "roc_auc_score")

    def find_method(self, model: Any) -> str:
        """Return the name of the method that the scorer would call."""
        offered = {name: None for name in METHODS if hasattr(model, name)}
        try:
            self.scorer(Replay(self.classes, **offered), None, None)
        except _Asked as asked:
            return str(asked)
        except AttributeError as error:
            name = type(model).__name__
            raise TypeError(str(error).replace("Replay", name)) from None
        raise AssertionError("a scorer always asks for answers")

    def score_rows(self, given: np.ndarray, y: np.ndarray) -> Any:
        """Return each row's score if the metric is their mean, else None."""
        if not PLAIN.search(repr(self.scorer)):
            return None
        sign = -1 if self.is_error else 1
        match self.function, self.classes:
            case "accuracy_score", np.ndarray():
                return sign * (given == y)
            case "mean_absolute_error", None:
                return sign * abs(given - y)
            case "log_loss", np.ndarray() as classes:
                right = given[np.arange(len(y)), np.searchsorted(classes, y)]
                return -sign * np.log(right.clip(np.finfo(right.dtype).eps))
        return None

    def score(self, replay: Replay, X: Any, y: np.ndarray) -> float:
        with warnings.catch_warnings():
            # A constant never predicts some class, and that is no news.
            warnings.simplefilter("ignore", UserWarning)
            return float(self.scorer(replay, X, y))


def read_metric(
    scoring: Scoring, models: dict[str, Any], rows: Rows
) -> Metric:
    """One metric for all: the models' own `score` methods may differ."""
    classes = None if rows.classes is None else np.unique(rows.y)
    if scoring is None:
        scoring = "r2" if classes is None else "accuracy"
    scorer = find_scorer(next(iter(models.values())), scoring)
    # A scorer shows what it was made from only in the way that it prints.
    made = re.match(r"make_scorer\((\w*)", repr(scorer))
    function = made[1] if made else None
    title = function or getattr(scorer, "__name__", "")
    if not title.isidentifier() or title == "functools":
        title = "score"
    if isinstance(scoring, str):
        title = scoring.removeprefix("neg_")
    return Metric(scorer, title, function, classes)
