"""What can be had without a model: a constant, a guess, the last label."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from cvutils.language import N_, _
from cvutils.scoring import take_rows
from cvutils.study.inputs import Rows
from cvutils.study.metric import Metric, Replay
from cvutils.study.scheme import Scheme

# A rule answers for the validation rows, given the training rows.
Rule = Callable[[np.ndarray, np.ndarray], Replay]
NO_LABEL = -1


@dataclass(frozen=True)
class Guess:
    """The name of a baseline: a text to translate, and its one field."""

    text: str
    detail: Any = None

    def __str__(self) -> str:
        return _(self.text).format(detail=self.detail)


MEDIAN = Guess(N_("the median of the training labels"))
MEAN = Guess(N_("the mean of the training labels"))
QUANTILE = N_("the {detail:.0%} quantile of the training labels")
CLASS = N_("the constant answer “{detail}”")
SAME = Guess(N_("the same probabilities for every row"))
RANDOM = Guess(N_("random guessing"))
USUAL = Guess(N_("the usual label of the same series"))
NAIVE = Guess(N_("the naive forecast: the last known label"))


def make_baselines(
    metric: Metric, scheme: Scheme, X: Any, rows: Rows
) -> dict[Any, Rule]:
    """Return the rules that might score best on this metric."""
    validated = scheme.repetitions[0].validated
    X_part, y_part = take_rows(X, rows.y, validated)
    constants = _list_constants(metric, rows)
    others = _list_others(metric, rows)
    scores, cause = {}, None
    for name, rule in (constants | others).items():
        try:
            score = metric.score(rule(validated, validated), X_part, y_part)
            scores[name] = np.nan_to_num(score, nan=-np.inf)
        except Exception as error:  # a deviance, say, refuses a constant zero
            cause = cause or error
    usable = [name for name in constants if name in scores]
    if not usable:
        raise ValueError(_explain(metric, y_part, cause)) from cause
    best = max(usable, key=scores.__getitem__)
    is_same = re.search("predict_proba|decision_func", repr(metric.scorer))
    rules = {SAME if is_same else best: constants[best]}
    return rules | {name: others[name] for name in others if name in scores}


def _list_others(metric: Metric, rows: Rows) -> dict[Guess, Rule]:
    rules: dict[Guess, Rule] = {}
    # A mean over classes, such as macro F1, pays for naming each of them.
    pays = re.search("average=(macro|weighted)", repr(metric.scorer))
    if metric.classes is not None and (pays or metric.is_own):
        rules[RANDOM] = partial(_guess, metric.classes, rows)
    if (last := find_last_known(rows)) is not None:
        rules[NAIVE] = partial(_repeat_last, metric.classes, rows, last)
    if rows.series is not None and rows.series.any():
        rules[USUAL] = partial(_repeat_usual, metric, rows)
    return rules


def _list_constants(metric: Metric, rows: Rows) -> dict[Guess, Rule]:
    if (classes := metric.classes) is not None:
        return {
            Guess(CLASS, label): partial(_name_class, classes, rows, label)
            for label in classes
        }
    summaries: dict[Guess, Any] = {MEDIAN: np.median, MEAN: np.mean}
    if not re.search("mean_(absolute|squared)_error|r2", str(metric.function)):
        for level in np.arange(1, 20) / 20:
            summaries[Guess(QUANTILE, level)] = partial(np.quantile, q=level)
    return {k: partial(_summarize, rows, f) for k, f in summaries.items()}


def _explain(metric: Metric, y: np.ndarray, cause: Exception | None) -> str:
    classes = [] if metric.classes is None else metric.classes.tolist()
    if metric.is_own:
        hint = _("If it needs a real model, pass one as baseline=.")
    elif not classes:
        hint = _("Check that it is a metric for regression, and suits y.")
    elif absent := set(classes) - set(y.tolist()):
        hint = _(
            "The class “{label}” is never validated: merge it with another, "
            "or remove its rows."
        ).format(label=min(absent))
    elif len(classes) > 2:
        hint = _("For more than two classes, use f1_macro or roc_auc_ovr.")
    else:
        hint = _("Label the class that you look for as 1, and the other as 0.")
    return _(
        "The metric {metric} cannot score a constant answer. {hint} Cause: "
        "{error}"
    ).format(metric=metric.title, hint=hint, error=cause)


def _summarize(
    rows: Rows, summary: Any, training: np.ndarray, validation: np.ndarray
) -> Replay:
    constant = summary(rows.y[training])
    return Replay(None, predict=np.full(len(validation), constant))


def _count_classes(classes: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return their shares; half a count keeps an unseen class possible."""
    codes = np.searchsorted(classes, labels)
    counts = np.bincount(codes, minlength=len(classes)) + 0.5
    return counts / counts.sum()


def _answer(classes: np.ndarray, labels: Any, chances: np.ndarray) -> Replay:
    odds = np.log(chances)
    return Replay(
        classes,
        predict=labels,
        predict_proba=chances,
        decision_function=odds[:, 1] - odds[:, 0]
        if len(classes) == 2
        else odds,
    )


def _name_class(
    classes: np.ndarray,
    rows: Rows,
    label: Any,
    training: np.ndarray,
    validation: np.ndarray,
) -> Replay:
    shares = _count_classes(classes, rows.y[training])
    return _answer(
        classes,
        np.full(len(validation), label),
        np.tile(shares, (len(validation), 1)),
    )


def _guess(
    classes: np.ndarray,
    rows: Rows,
    training: np.ndarray,
    validation: np.ndarray,
) -> Replay:
    rng = np.random.default_rng(validation[:100])  # other luck in each split
    shares = _count_classes(classes, rows.y[training])
    return _answer(
        classes,
        rng.choice(rows.y[training], len(validation)),
        rng.dirichlet(1e6 * shares, len(validation)),
    )


def find_last_known(rows: Rows) -> np.ndarray | None:
    """For each row, find the latest row of its series with a known label."""
    dates, ready, series = rows.dates, rows.ready, rows.series
    if dates is None or ready is None:
        return None
    if series is None:
        if rows.groups is not None or dates.max() + 1 < len(dates):
            return None
        series = np.zeros(len(dates), int)
    # One number orders the rows by series, and by date within it.
    offset = series * (ready.max() + 1)
    order = np.lexsort((dates, offset + ready))
    found = np.searchsorted((offset + ready)[order], offset + dates, "right")
    last = order[found - 1]
    return np.where((found > 0) & (series[last] == series), last, NO_LABEL)


def _repeat_last(
    classes: np.ndarray | None,
    rows: Rows,
    last: np.ndarray,
    training: np.ndarray,
    validation: np.ndarray,
) -> Replay:
    y, asked = rows.y, last[validation]
    if classes is None:
        usual = np.median(y[training])
        return Replay(None, predict=np.where(asked < 0, usual, y[asked]))
    shares = _count_classes(classes, y[training])
    probabilities = np.tile(shares, (len(asked), 1))
    for label in classes:  # what followed this label in the training rows
        follows = (last >= 0) & (y[last] == label)
        seen = y[training[follows[training]]]
        probabilities[follows[validation]] = _count_classes(classes, seen)
    labels = np.where(asked < 0, classes[shares.argmax()], y[asked])
    return _answer(classes, labels, probabilities)


def _repeat_usual(
    metric: Metric, rows: Rows, training: np.ndarray, validation: np.ndarray
) -> Replay:
    """Answer with each series' own mean, median, or shares of the classes."""
    assert rows.series is not None
    classes, series = metric.classes, rows.series[training]
    summary: Any = np.median if "absolute" in metric.title else np.mean
    if classes is not None:
        summary = partial(_count_classes, classes)
    y = rows.y[training]
    usual = np.array([summary(y)] * (rows.series.max() + 1))
    order = series.argsort()
    known, starts = np.unique(series[order], return_index=True)
    usual[known] = [summary(part) for part in np.split(y[order], starts[1:])]
    given = usual[rows.series[validation]]
    if classes is None:
        return Replay(None, predict=given)
    return _answer(classes, classes[given.argmax(axis=1)], given)
