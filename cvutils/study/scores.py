"""From a model's answers to its score, with and without each block of rows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from scipy.stats import rankdata
from sklearn import config_context

from cvutils.language import _
from cvutils.study.baselines import Guess
from cvutils.study.doubts import allow_for_zeros, doubt_answers
from cvutils.study.fitting import SCORE, Answers
from cvutils.study.inputs import Rows
from cvutils.study.metric import Metric, Replay
from cvutils.study.scheme import Scheme

# The score on the rows that a mask keeps.
Measure = Callable[[np.ndarray], float]


@dataclass(frozen=True)
class Scores:
    """The score of each repetition, whole and without each of its blocks."""

    values: np.ndarray
    left_out: list[list[np.ndarray]]  # by kind of block, then repetition
    uses_labels: bool
    doubt: str | None
    unseen: float  # how far one rare event would move the score

    @property
    def value(self) -> float:
        return float(self.values.mean())

    def minus(self, other: "Scores") -> "Scores":
        """Subtract block by block, so that shared luck cancels out."""
        left_out = [
            [a - b for a, b in zip(mine, theirs, strict=True)]
            for mine, theirs in zip(self.left_out, other.left_out, strict=True)
        ]
        doubt = self.doubt or other.doubt
        values = self.values - other.values
        unseen = max(self.unseen, other.unseen)
        return Scores(values, left_out, self.uses_labels, doubt, unseen)


def score_answers(
    name: Any,
    answers: list[Answers],
    metric: Metric,
    scheme: Scheme,
    rows: Rows,
) -> Scores:
    """Score each repetition as a whole: a small fold biases F1, AP, and R²."""
    method, parts = _agree_on_method(answers)
    remaining, values, left_out = iter(parts), [], []
    for repetition in scheme.repetitions:
        given = list(islice(remaining, len(repetition.splits)))
        validated = repetition.validated
        value, measure = _pool(name, metric, method, given, rows.y[validated])
        values.append(value)
        left_out.append(
            [_leave_out(measure, b[validated]) for b in repetition.blocks]
        )
    last = np.concatenate(given)
    # By these metrics, a constant scores the same on any sample, or nearly so.
    is_steady = metric.function in ("precision_score", "r2_score")
    doubt = None
    if not (is_steady and isinstance(name, Guess)):
        doubt = doubt_answers(metric, last, rows.take(validated))
    by_kind = [list(kind) for kind in zip(*left_out, strict=True)]
    unseen = allow_for_zeros(metric, last)
    return Scores(
        np.array(values), by_kind, method == "predict", doubt, unseen
    )


def _agree_on_method(answers: list[Answers]) -> tuple[str, list[np.ndarray]]:
    """A search may pick models of different kinds on different splits."""
    parts = [answer[1] for answer in answers]
    if len({answer[0] for answer in answers}) == 1:
        return answers[0][0], parts
    return "predict_proba", [np.c_[-p, p] if p.ndim == 1 else p for p in parts]


def _pool(
    name: Any,
    metric: Metric,
    method: str,
    parts: list[np.ndarray],
    y: np.ndarray,
) -> tuple[float, Measure]:
    ways = [parts]
    if metric.function == "average_precision_score":
        # Putting the folds in one list can only jumble it: by raw scores if
        # the models' scales differ, by ranks if the folds' classes do. So we
        # take the way that jumbles it less.
        ways.append([rankdata(p, axis=0) / (len(p) + 1) for p in parts])
    measures = [_measure(metric, method, np.concatenate(w), y) for w in ways]
    try:
        values = [measure(np.ones(len(y), bool)) for measure in measures]
        if not np.isfinite(values).all():
            raise ValueError(f"{metric.title} = {values[0]}")
    except ValueError as error:
        raise ValueError(
            _(
                "The answers of the model “{name}” could not be scored. "
                "Cause: {error}"
            ).format(name=name, error=error)
        ) from error
    return max(values), measures[np.argmax(values)]


def _measure(
    metric: Metric, method: str, given: np.ndarray, y: np.ndarray
) -> Measure:
    # A scorer takes longer to check its arguments than a small model to train.
    by_row = given if method == SCORE else metric.score_rows(given, y)

    def measure(kept: np.ndarray) -> float:
        if by_row is not None:
            return float(by_row[kept].mean())
        replay = Replay(metric.classes, **{method: given[kept]})
        return metric.score(replay, None, y[kept])

    return measure


def _leave_out(measure: Measure, blocks: np.ndarray) -> np.ndarray:
    names = np.unique(blocks)
    # The error means that the block held all the rows of a class.
    with suppress(ValueError), config_context(skip_parameter_validation=True):
        if len(names) > 1:
            return np.array([measure(blocks != name) for name in names])
    return np.full(len(names), np.nan)
