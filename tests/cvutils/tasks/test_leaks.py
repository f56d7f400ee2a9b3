import copy
from functools import partial

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest, f_classif, r_regression
from sklearn.impute import SimpleImputer
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import check_random_state

from cvutils.tasks import check_fix_leak, check_oversampling
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects


def together(fitted, Z, rows):
    return fitted.predict(Z[rows])


def by_hand(model, X, y, splits, leak=None, predict=together):
    for training, validation in splits:
        source = X if leak == "filling" else X[training]
        Z = np.where(np.isnan(X), np.nanmedian(source, axis=0), X)
        if leak == "refilling":
            Z[validation] = SimpleImputer().fit_transform(X[validation])
        if leak == "class means":
            for label in (0, 1):
                typical = np.nanmean(X[training][y[training] == label], 0)
                Z = np.where(np.isnan(X) & (y == label)[:, None], typical, Z)
        rows = slice(None) if leak == "selection" else training
        links = np.abs(np.corrcoef(Z[rows].T, y[rows])[-1, :-1])
        Z = Z[:, np.argsort(links)[-10:]]
        fitted = clone(model).fit(Z[training], y[training])
        yield np.mean(predict(fitted, Z, validation) == y[validation])


def steps(*preparation):
    return lambda model, X, y, splits: cross_val_score(
        make_pipeline(*preparation, model), X, y, cv=splits
    )


@pytest.mark.parametrize(
    "predict",
    [
        together,
        lambda fitted, Z, rows: fitted.predict(Z)[rows],
        lambda fitted, Z, rows: [fitted.predict(Z[[r]])[0] for r in rows],
    ],
    ids=["together", "all rows", "one by one"],
)
def test_fix_leak_accepts_a_loop_with_medians(predict):
    assert_accepts(check_fix_leak(partial(by_hand, predict=predict)))


def test_fix_leak_accepts_an_unseeded_step_and_leaves_chance_as_it_was():
    shared = check_random_state(None)

    def jittered(X, y):  # as mutual_info_classif does, but quickly
        return f_classif(X, y)[0] + shared.random(X.shape[1])

    following = copy.deepcopy(shared).random()
    answer = steps(SimpleImputer(), SelectKBest(jittered))
    assert_accepts(check_fix_leak(answer))
    assert shared.random() == following


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (partial(by_hand, leak="selection"), "змінили тільки мітки"),
        (partial(by_hand, leak="filling"), "змінили тільки ознаки"),
        (partial(by_hand, leak="class means"), "залежить від їхніх міток"),
        (partial(by_hand, leak="refilling"), "залежить від інших обʼєктів"),
        (steps(SimpleImputer()), "Ознак до моделі дійшло 16"),
        (steps(), "помилкою ValueError: до моделі дійшли незаповнені"),
        (
            steps(SimpleImputer(), SelectKBest(lambda *a: f_classif(*a)[1])),
            "не ті ознаки",
        ),
        (steps(SimpleImputer(), SelectKBest(r_regression)), "оберненим"),
        (steps(SimpleImputer(), SelectKBest(lambda X, y: X.var(0))), "не ті"),
        (lambda *_: [0.5] * 3, "Передану модель не навчено"),
    ],
)
def test_fix_leak_rejects(answer, message):
    assert_rejects(check_fix_leak(answer), message)


def oversampled(pick, metric=balanced_accuracy_score):
    def answer(model, X, y, splits, seed):
        for training, validation in splits:
            rng = np.random.RandomState(seed)
            size = np.bincount(y[training]).max()
            rows = np.concatenate(
                [
                    pick(training[y[training] == label], size, y == label, rng)
                    for label in set(y)
                ]
            )
            fitted = clone(model).fit(X[rows], y[rows])
            yield metric(y[validation], fitted.predict(X[validation]))

    return answer


def evenly(own, size, _, rng):
    whole, rest = divmod(size, len(own))
    return np.append(own.repeat(whole), rng.choice(own, rest, replace=False))


def from_everywhere(own, size, mask, _):
    return np.append(own, np.resize(np.flatnonzero(mask), size - len(own)))


def redrawn(own, size, _, rng):
    return rng.choice(own, size)


def topped_up(own, size, _, rng):
    return np.append(own, rng.choice(own, size - len(own)))


def whole_times(own, size, *_):
    return own.repeat(size // len(own))


def drifting():
    rng = np.random.default_rng(0)
    return lambda own, size, *_: evenly(own, size, None, rng)


def test_oversampling_accepts_whole_copies_and_a_drawn_rest():
    assert_accepts(check_oversampling(oversampled(evenly)))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (oversampled(from_everywhere), "і в навчання, і у валідацію"),
        (oversampled(redrawn), "не побачила навчального обʼєкта"),
        (oversampled(topped_up), "роздано нерівно"),
        (oversampled(whole_times), r"класах розміру \[32, 30\]"),
        (oversampled(lambda own, *_: own), r"класах розміру \[32, 10\]"),
        (oversampled(lambda own, n, *_: np.resize(own, n)), "різних зерен"),
        (oversampled(evenly, accuracy_score), "не збалансована"),
        (oversampled(drifting()), "тим самим зерном"),
    ],
)
def test_oversampling_rejects(answer, message):
    assert_rejects(check_oversampling(answer), message)
