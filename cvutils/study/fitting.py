"""Training every model on every split, and keeping only its answers."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from sklearn.utils.parallel import Parallel, delayed

from cvutils.guards import Split
from cvutils.language import _, get_language, speaking
from cvutils.scoring import take_rows
from cvutils.study.inner import train
from cvutils.study.inputs import Rows
from cvutils.study.metric import Metric
from cvutils.study.scheme import Scheme

QUIET_SECONDS = 5.0
SCORE = "score"

# A method of the model and its result for each validation row. A metric that
# is computed on each split gives every row the split's score instead.
Answers = tuple[str, np.ndarray]


def answer_all(
    models: dict[Any, Any],
    metric: Metric,
    scheme: Scheme,
    X: Any,
    rows: Rows,
    n_jobs: int | None,
) -> dict[Any, list[Answers]]:
    """Return each model's answers, split by split."""
    # Split by split, so that a model that cannot be trained fails early.
    work = [(name, split) for split in scheme.splits for name in models]
    language = get_language()  # another process starts with its own
    results = Parallel(n_jobs, return_as="generator")(
        delayed(_run)(name, models[name], metric, X, rows, split, language)
        for name, split in work
    )
    done = list(_show_progress(results, len(work)))
    return {name: done[n :: len(models)] for n, name in enumerate(models)}


def _run(
    name: Any,
    model: Any,
    metric: Metric,
    X: Any,
    rows: Rows,
    split: Split,
    language: str,
) -> Answers:
    with speaking(language):
        try:
            return _answer(model, metric, X, rows, split)
        except Exception as error:
            raise ValueError(
                _(
                    "The model “{name}” could not be trained on {n_rows} of "
                    "the rows, or scored after that. Cause: {error}"
                ).format(name=name, n_rows=len(split[0]), error=error)
            ) from error


def _answer(
    model: Any, metric: Metric, X: Any, rows: Rows, split: Split
) -> Answers:
    training, validation = split
    if hasattr(model, "fit"):
        X_training = take_rows(X, None, training)[0]
        model = train(model, X_training, rows.take(training))
    else:
        model = model(training, validation)
    X_new, y_new = take_rows(X, rows.y, validation)
    if metric.is_averaged:
        score = metric.score(model, X_new, y_new)
        return SCORE, np.full(len(validation), score)
    method = metric.find_method(model)
    given = np.asarray(getattr(model, method)(X_new))
    if method == "predict":
        return method, given.reshape(len(validation))
    return method, _add_unseen_classes(given, model.classes_, metric.classes)


def _add_unseen_classes(
    given: np.ndarray, seen: np.ndarray, classes: Any
) -> np.ndarray:
    if len(seen) == len(classes):
        return given
    if given.ndim == 1:
        given = np.column_stack([-given, given])
    whole = np.full((len(given), len(classes)), min(given.min(), 0.0))
    whole[:, np.searchsorted(classes, seen)] = given
    return whole


def _show_progress(results: Iterable[Answers], total: int) -> Iterator:
    """Count the fits on one line, once the work has turned out to be long."""
    due, is_shown = time.monotonic() + QUIET_SECONDS, False
    for n_done, result in enumerate(results, start=1):
        is_last = n_done == total
        if time.monotonic() > due or (is_shown and is_last):
            line = _("Fits done: {n} of {total}").format(n=n_done, total=total)
            print(f"\r{line}", end="\n" * is_last, file=sys.stderr, flush=True)
            due, is_shown = time.monotonic() + 1, True
        yield result
