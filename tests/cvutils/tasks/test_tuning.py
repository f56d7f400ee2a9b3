from functools import partial

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    ParameterGrid,
    StratifiedGroupKFold,
    cross_val_score,
)

from cvutils.tasks import (
    check_grid_by_hand,
    check_nested,
    check_simplest_winner,
)
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects


def loop(model, grid, X, y, splits, slip=None):
    candidates = list(ParameterGrid(grid))[: -1 if slip == "short" else None]
    best, top = candidates[0], 0 if slip == "zero" else -np.inf
    for params in candidates:
        copy = (model if slip == "shared" else clone(model)).set_params(
            **params
        )
        scores = np.array(
            [clone(copy).fit(X[a], y[a]).score(X[b], y[b]) for a, b in splits]
        )
        score = scores.max() if slip == "best fold" else scores.mean()
        if score > top:
            best, top = params, score
    final = clone(model).set_params(**(params if slip == "last" else best))
    rows = splits[-1][0] if slip == "part" else slice(None)
    return best, top, final if slip == "raw" else final.fit(X[rows], y[rows])


def test_grid_accepts_a_loop():
    assert_accepts(check_grid_by_hand(loop))


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("zero", "усі оцінки відʼємні"),
        ("short", "Кандидата depth=3, width=8 не випробувано"),
        ("shared", r"змінила свій аргумент model.*\(clone\)"),
        ("best fold", "Обрано .* хоча|а має бути"),
        ("last", "а переміг кандидат"),
        ("part", "обʼєктів 45 із 60"),
        ("raw", "не навчено"),
    ],
)
def test_grid_rejects(slip, message):
    assert_rejects(check_grid_by_hand(partial(loop, slip=slip)), message)


def simplest(scores, complexity, slip=None):
    means = scores.mean(axis=1)
    errors = scores.std(axis=1, ddof=int(slip != "ddof"))
    if slip != "spread":
        errors /= scores.shape[1] ** 0.5
    for row in sorted(range(len(means)), key=complexity.__getitem__):
        error = errors[row if slip == "own" else means.argmax()]
        if means.max() - means[row] <= error:
            break
    return row


def test_simplest_winner_accepts_a_loop():
    assert_accepts(check_simplest_winner(simplest))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (partial(simplest, slip="spread"), "відстає від лідера більше"),
        (partial(simplest, slip="own"), "відстає від лідера більше"),
        (partial(simplest, slip="ddof"), "є простіший"),
        (lambda s, c: simplest(s, range(len(c))), "є простіший"),
        (lambda s, c: s.mean(1).argmax(), "є простіший"),
        (lambda *_: 7, "позиція рядка від 0 до 3"),
    ],
)
def test_simplest_winner_rejects(answer, message):
    assert_rejects(check_simplest_winner(answer), message)


def nested(
    model,
    grid,
    X,
    y,
    groups,
    splits,
    inner=None,
    slip=None,
    predicts_all=False,
):
    def score(params, training, validation, by_record=False):
        fitted = clone(model).set_params(**params)
        fitted.fit(X[training], y[training])
        weights = 1 / np.bincount(groups)[groups[validation]]
        asked = np.arange(len(y)) if predicts_all else validation
        is_right = fitted.predict(X[asked]) == y[asked]
        hits = is_right[np.isin(asked, validation)]
        return np.average(hits, weights=None if by_record else weights)

    candidates = list(ParameterGrid(grid))
    for rows, validation in splits:
        cv = list((inner or GroupKFold(3)).split(rows, y[rows], groups[rows]))
        means = [
            np.mean(
                [score(p, rows[a], rows[b], slip == "inner") for a, b in cv]
            )
            for p in candidates
        ]
        if slip == "peek":
            yield max(score(p, rows, validation) for p in candidates)
        elif slip == "no outer score":
            yield max(means)
        else:
            best = candidates[np.argmax(means)]
            outer = score(best, rows, validation, slip == "outer")
            yield max(means) if slip == "inner score" else outer


def by_records(model, grid, X, y, groups, splits):
    search = GridSearchCV(model, grid, cv=GroupKFold(3))
    return cross_val_score(search, X, y, cv=splits, params={"groups": groups})


def tuned_first(model, grid, X, y, groups, splits):
    search = GridSearchCV(model, grid, cv=GroupKFold(3))
    best = search.fit(X, y, groups=groups).best_estimator_
    return cross_val_score(best, X, y, cv=splits)


@pytest.mark.parametrize(
    "inner",
    [
        GroupKFold(3),
        GroupKFold(3, shuffle=True, random_state=0),
        StratifiedGroupKFold(3),
    ],
)
def test_nested_accepts(inner):
    assert_accepts(check_nested(partial(nested, inner=inner)))


def test_nested_accepts_predicting_every_row_and_keeping_those_needed():
    assert_accepts(check_nested(partial(nested, predicts_all=True)))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (tuned_first, "не пройшов крос-валідації всередині"),
        (by_records, "однаково важать"),
        (partial(nested, inner=KFold(3)), r"циклі пацієнт \d+ потрапив"),
        (partial(nested, inner=GroupKFold(5)), "фолдів вийшло 5"),
        (partial(nested, slip="peek"), "лише один кандидат"),
        (partial(nested, slip="inner"), "Обрано depth=1.*у внутрішньому"),
        (partial(nested, slip="outer"), "важать записи, а не пацієнти"),
        (partial(nested, slip="no outer score"), "бракує останнього кроку"),
        (partial(nested, slip="inner score"), "це внутрішня оцінка"),
    ],
)
def test_nested_rejects(answer, message):
    assert_rejects(check_nested(answer), message)
