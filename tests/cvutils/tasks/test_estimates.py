import pickle
import statistics
from functools import partial

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, precision_score, recall_score
from sklearn.model_selection import (
    KFold,
    cross_val_score,
    cross_validate,
    learning_curve,
)

from cvutils import make_stratified_folds
from cvutils.tasks import (
    check_empty_folds,
    check_learning_curve,
    check_pooled_recall,
    check_spread,
)
from tests.cvutils.tasks.helpers import (
    assert_accepts,
    assert_rejects,
    score_folds,
)


def spread(summarize, cv=5):
    def answer(model, draw, n):
        samples = [draw() for _ in range(n)]
        table = [
            score_folds(model, X, y, make_stratified_folds(y, cv))
            for X, y in samples
        ]
        return summarize(np.array(table))

    return answer


def one_sample(model, draw, n):
    X, y = draw()
    cvs = [KFold(shuffle=True, random_state=s).split(X) for s in range(n)]
    return np.std([score_folds(model, X, y, cv).mean() for cv in cvs])


def test_spread_accepts_stratified_folds_and_ddof_one():
    assert_accepts(check_spread(spread(lambda t: statistics.stdev(t.mean(1)))))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (one_sample, "Свіжих вибірок узято 1"),
        (spread(np.std), "оцінок окремих фолдів"),
        (spread(lambda t: t.std(1).mean()), "оцінок окремих фолдів"),
        (spread(lambda t: t.mean(1).var()), "дисперсія"),
        (spread(lambda t: t.mean(1).std() / len(t) ** 0.5), "похибка серед"),
        (spread(np.mean), "середня оцінка"),
        (spread(np.std, cv=2), "моделі було 16"),
        (spread(lambda t: t.std(ddof=1)), "оцінок окремих фолдів"),
        (
            lambda _, *a: spread(np.std)(DummyClassifier(), *a),
            "аргументу model",
        ),
        (
            lambda model, *_: model.fit(np.ones((4, 6)), [0, 1, 0, 1]),
            "не з попередніх комірок",
        ),
        (lambda *_: 0.04, "Свіжих вибірок узято 0"),
    ],
)
def test_spread_rejects(answer, message):
    assert_rejects(check_spread(answer), message)


def empty(y, splits, start=1, part=1):
    return {n for n, s in enumerate(splits, start) if 1 not in y[s[part]]}


def test_empty_folds_accepts_a_set_and_an_array():
    assert_accepts(check_empty_folds(empty))
    assert_accepts(check_empty_folds(lambda *a: np.array(list(empty(*a)))))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (partial(empty, start=0), "Фолд 1 названо.*від одиниці"),
        (partial(empty, part=0), "У фолді 2 немає позитивних"),
        (lambda *a: len(empty(*a)), "список номерів"),
        (lambda *_: [2, 4], "Фолд 2 названо, хоча"),
        (lambda *_: np.where([0, 1, 0, 1]), "з номерів фолдів, а містить"),
        (lambda *_: [2, 2, 4], "двічі"),
        (lambda *_: [9], "Фолда з номером 9 немає"),
    ],
)
def test_empty_folds_rejects(answer, message):
    assert_rejects(check_empty_folds(answer), message)


def curve(cut):
    return lambda model, X, y, splits, sizes: [
        cross_val_score(model, X, y, cv=[cut(*s, n) for s in splits]).mean()
        for n in sizes
    ]


def library_curve(model, X, y, splits, sizes, which=2):
    return learning_curve(
        model, X, y, cv=splits, train_sizes=sizes, shuffle=True, random_state=0
    )[which].mean(axis=1)


@pytest.mark.parametrize(
    "answer", [library_curve, curve(lambda t, v, n: (t[-n:], v))]
)
def test_learning_curve_accepts(answer):
    assert_accepts(check_learning_curve(answer))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (curve(lambda t, v, n: (np.arange(n), v)), "і в навчання, і у валід"),
        (curve(lambda t, v, n: (t, v)), r"розміру 10.*бувало \[45\]"),
        (
            lambda _, *a: library_curve(DummyClassifier(), *a),
            "аргументу model",
        ),
        (curve(lambda t, v, n: (t[:n], v[:n])), "на всій валідаційній"),
        (partial(library_curve, which=1), "не середня оцінка на валідаційних"),
    ],
)
def test_learning_curve_rejects(answer, message):
    assert_rejects(check_learning_curve(answer), message)


def pooled(metric, n_jobs=None):
    def answer(model, X, y, splits):
        run = cross_validate(
            model, X, y, cv=splits, n_jobs=n_jobs, return_estimator=True
        )
        predictions = np.empty_like(y)
        for fitted, (_, rows) in zip(run["estimator"], splits, strict=True):
            predictions[rows] = fitted.predict(X[rows])
        return metric(y, predictions)

    return answer


def averaged(model, X, y, splits):
    return cross_val_score(model, X, y, cv=splits, scoring="recall").mean()


def misaligned(model, X, y, splits):
    parts = [clone(model).fit(X[t], y[t]).predict(X[v]) for t, v in splits]
    return recall_score(y, np.concatenate(parts))


def fitted_once(model, X, y, splits):
    return recall_score(y, clone(model).fit(X, y).predict(X))


def positives_only(model, X, y, splits, learn=lambda training, y: training):
    found = 0
    for training, validation in splits:
        if len(asked := validation[y[validation] == 1]):
            rows = learn(training, y)
            found += clone(model).fit(X[rows], y[rows]).predict(X[asked]).sum()
    return found / y.sum()


def with_every_negative(training, y):
    return np.union1d(training, np.flatnonzero(y == 0))


def every_row(model, X, y, splits, keep=lambda validation: validation):
    predictions = np.empty_like(y)
    for training, validation in splits:
        guesses = clone(model).fit(X[training], y[training]).predict(X)
        predictions[keep(validation)] = guesses[keep(validation)]
    return recall_score(y, predictions)


@pytest.mark.parametrize(
    "answer", [pooled(recall_score), positives_only, every_row]
)
def test_pooled_recall_accepts(answer):
    assert_accepts(check_pooled_recall(answer))


def test_sending_the_model_to_another_process_is_explained():
    verdict = check_pooled_recall(lambda model, *_: pickle.dumps(model))
    assert_rejects(verdict, "в інших процесах")


@pytest.mark.parametrize("n_jobs", [2, -1])
def test_an_answer_with_n_jobs_is_judged_like_any_other(n_jobs):
    assert_accepts(check_pooled_recall(pooled(recall_score, n_jobs)))
    wrong = pooled(precision_score, n_jobs)
    assert_rejects(check_pooled_recall(wrong), "це влучність")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (averaged, "середнє повнот окремих фолдів"),
        (misaligned, "не в тому порядку"),
        (fitted_once, "і в навчання, і у валідацію"),
        (partial(positives_only, learn=with_every_negative), "і в навчання"),
        (partial(positives_only, learn=lambda t, y: t[1:]), "не побачила"),
        (partial(every_row, keep=lambda v: slice(None)), "цих самих обʼєктах"),
        (pooled(precision_score), "це влучність"),
        (pooled(accuracy_score), "це частка правильних відповідей"),
        (lambda *_: 5 / 7, "Жодну модель не перевірено"),
    ],
)
def test_pooled_recall_rejects(answer, message):
    assert_rejects(check_pooled_recall(answer), message)
