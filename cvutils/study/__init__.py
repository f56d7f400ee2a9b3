"""The whole book in one call: from models and data to a report."""

from collections.abc import Mapping
from typing import Any

from sklearn.base import BaseEstimator

from cvutils.scoring import Scoring
from cvutils.study.baselines import make_baselines
from cvutils.study.evidence import check_splits, count_evidence
from cvutils.study.fitting import answer_all
from cvutils.study.inner import count_depth
from cvutils.study.inputs import BASELINE, read_inputs
from cvutils.study.metric import read_metric
from cvutils.study.refusals import refuse_unsafe
from cvutils.study.result import Study
from cvutils.study.scheme import make_scheme
from cvutils.study.scores import score_answers


def evaluate(
    models: Mapping[str, BaseEstimator],
    X: Any,
    y: Any,
    *,
    scoring: Scoring = None,
    groups: Any = None,
    times: Any = None,
    delay: Any = None,
    series: Any = None,
    baseline: BaseEstimator | None = None,
    n_repeats: int | None = None,
    random_state: int = 0,
    n_jobs: int | None = None,
) -> Study:
    """Cross-validate models and a baseline as the data will be new in use.

    `groups` and `times` choose the scheme. A search, calibration, threshold,
    or stack inside a model splits its rows in the same way. A model that
    cannot be made to is refused, and the error says what to change.

    Parameters
    ----------
    models : dict of str to estimator
        Untrained classifiers or regressors, with all their preprocessing.
    X : array-like
        The features: an array, DataFrame, list of texts, or sparse matrix.
    y : array-like
        The labels, one per row.
    scoring : str or callable, default=None
        Any scikit-learn scorer. By default, accuracy or R².
    groups : array-like, default=None
        What will be new in use: each row's patient, shop, or author.
    times : array-like, default=None
        Each row's time, if the model will predict the future.
    delay : number, str, or timedelta, default=None
        A row dated `t` has its label from `t + delay` on. For dates, write
        `"91 days"` or `pd.DateOffset(months=3)`.
    series : array-like, default=None
        Which series a row belongs to, for the naive forecast.
    baseline : estimator, default=None
        By default, the best constant for the metric, or the naive forecast if
        that does better.
    n_repeats : int, default=None
        Repetitions of the five folds: 4, or 2 for over 10,000 rows or groups.
        Splits in time are not repeated.
    random_state : int, default=0
        The seed of the shuffling.
    n_jobs : int, default=None
        How many models to train at once, as in scikit-learn.

    Returns
    -------
    study : Study
        The estimates and differences. Print it for the report.

    Examples
    --------
    >>> X, y = make_lesson_data()
    >>> study = evaluate({"linear": make_model()}, X, y)
    >>> study.difference("linear", "baseline").low > 0
    True
    """
    models, X, rows = read_inputs(
        models, baseline, X, y, groups, times, delay, series
    )
    metric = read_metric(scoring, models, rows)
    refuse_unsafe(models, rows)
    depth = max(count_depth(model, rows) for model in models.values())
    scheme = make_scheme(rows, metric, depth, n_repeats, random_state)
    diagnosis = check_splits(scheme, X, groups, rows)
    guesses = {}
    if baseline is None:
        guesses = make_baselines(metric, scheme, X, rows)

    answers = answer_all(models | guesses, metric, scheme, X, rows, n_jobs)
    scores = {
        name: score_answers(name, given, metric, scheme, rows)
        for name, given in answers.items()
    }
    # A model has to beat every way of guessing, so only the best one stays.
    guess = max(guesses, key=lambda name: scores[name].value, default=None)
    kept = {name: scores[name] for name in models}
    kept[BASELINE] = scores[guess or BASELINE]
    evidence = count_evidence(scheme, metric, X, rows, diagnosis)
    return Study(
        models, X, rows, metric, scheme, kept, evidence, diagnosis, guess
    )
