import random
from functools import partial

import numpy as np
import pytest
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    StratifiedKFold,
    TimeSeriesSplit,
)

from cvutils import make_folds
from cvutils.splitters import splits_from_folds
from cvutils.tasks import (
    check_shuffled_folds,
    check_sliding_window,
    check_stratified_groups,
)
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects


def kfold(n, k, seed):
    order = np.random.default_rng(seed).permutation(n)
    return [(order[t], order[v]) for t, v in KFold(k).split(order)]


def reshuffled(n, k, seed):
    return [kfold(n, k, seed + fold)[fold] for fold in range(k)]


def dealt_lists(n, k, seed):
    rows = random.Random(seed).sample(range(n), n)
    for fold in reversed(range(k)):
        yield [r for r in rows if r not in rows[fold::k]], rows[fold::k]


def legacy_rng(n, k, seed):
    return splits_from_folds(np.random.RandomState(seed).permutation(n) % k)


def remainder_last(n, k, seed):
    order = np.random.default_rng(seed).permutation(n)
    return splits_from_folds(np.minimum(order // (n // k), k - 1))


def remainder_lost(n, k, seed):
    return kfold(n - n % k, k, seed)


def only_validation_shuffled(n, k, seed):
    order = np.random.default_rng(seed).permutation(n)
    return [(t, order[v]) for t, v in make_folds(n, k)]


@pytest.mark.parametrize("answer", [kfold, dealt_lists, legacy_rng])
def test_shuffled_folds_accepts(answer):
    assert_accepts(check_shuffled_folds(answer))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (only_validation_shuffled, r"обʼєкт \d+ потрапив і в навчання, і у"),
        (remainder_last, r"Розміри фолдів \[4, 4, 4, 4, 7\]"),
        (remainder_lost, "Обʼєкт 20 жодного разу не перевірено"),
        (lambda n, k, s: make_folds(n, k), "перемішування не вплинуло"),
        (lambda n, k, s: kfold(n, k, 0), "Різні зерна дали ті самі"),
        (lambda n, k, s: kfold(n, k, s or None), "тим самим зерном"),
        (lambda n, k, s: kfold(20, 4, s), "Розбиттів вийшло 4, а має бути 5"),
        (lambda n, k, s: [(v, t) for t, v in kfold(n, k, s)], "один раз"),
        (lambda n, k, s: [(t[1:], v) for t, v in kfold(n, k, s)], "ні в нав"),
        (reshuffled, "більше ніж один раз"),
    ],
)
def test_shuffled_folds_rejects(answer, message):
    assert_rejects(check_shuffled_folds(answer), message)


def time_series_split(n, train, test, gap, cap=True):
    count = (n - train - gap) // test
    if count == 1:  # scikit-learn wants two splits
        return [
            (range(n - test - gap - train, n - test - gap), range(n)[-test:])
        ]
    return TimeSeriesSplit(
        count, max_train_size=train if cap else None, test_size=test, gap=gap
    ).split(range(n))


def backwards(n, train, test, gap, step=None, stop=-1):
    starts = range(n - train - gap - test, stop, -(step or test))
    return [
        (range(s, s + train), range(s + train + gap, s + train + gap + test))
        for s in starts
    ]


def from_the_start(n, train, test, gap):
    return backwards(n - (n - train - gap) % test, train, test, gap)


def test_sliding_window_accepts_scikit_learn():
    assert_accepts(check_sliding_window(time_series_split))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (partial(time_series_split, cap=False), "розмір 12 замість 8"),
        (lambda n, a, b, gap: backwards(n, a, b, 0), "не дорівнює 3"),
        (from_the_start, "Найновіший обʼєкт 29"),
        (partial(backwards, step=1), "впритул"),
        (partial(backwards, stop=0), "ще для одного розбиття"),
        (backwards, "ValueError"),
        (lambda n, *_: make_folds(n, 5), "перевіряється на ранішому"),
    ],
)
def test_sliding_window_rejects(answer, message):
    assert_rejects(check_sliding_window(answer), message)


def scheme(cv):
    return lambda y, groups, k: cv(k).split(y, y, groups)


def round_robin(y, groups, k, by_size):
    folds = np.empty(len(y), int)
    for label in set(y):
        names, sizes = np.unique(groups[y == label], return_counts=True)
        if by_size:
            names = names[np.argsort(sizes, kind="stable")]
        for seat, name in enumerate(names):
            folds[groups == name] = seat % k
    return splits_from_folds(folds)


def test_stratified_groups_accepts_dealing_by_size():
    assert_accepts(check_stratified_groups(partial(round_robin, by_size=True)))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (scheme(StratifiedKFold), r"Групу «p\d+» розірвано"),
        (scheme(GroupKFold), "Обʼєктів класу . у фолдах"),
        (partial(round_robin, by_size=False), "Різниця перевищує"),
    ],
)
def test_stratified_groups_rejects(answer, message):
    assert_rejects(check_stratified_groups(answer), message)
