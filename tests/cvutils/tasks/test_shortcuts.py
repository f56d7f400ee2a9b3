"""A task to be done by hand notices the call that would do it all."""

import cProfile
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from joblib import Parallel, delayed
from sklearn import model_selection as ms
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import StackingClassifier
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.metrics import recall_score
from sklearn.model_selection import cross_val_predict as guess

import cvutils
from cvutils import tasks
from cvutils.splitters import splits_from_folds
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects
from tests.cvutils.tasks.test_estimates import pooled
from tests.cvutils.tasks.test_folds import legacy_rng


def assert_bans(verdict, name):
    assert_rejects(verdict, f"^✗ Розвʼязок викликає {name}, .* без ")


@pytest.mark.parametrize(
    "scheme",
    [
        partial(ms.KFold, shuffle=True),
        partial(ms.GroupKFold, shuffle=True),
        partial(ms.StratifiedKFold, shuffle=True),
        partial(ms.StratifiedGroupKFold, shuffle=True),
        partial(ms.RepeatedKFold, n_repeats=1),
        partial(ms.RepeatedStratifiedKFold, n_repeats=1),
        partial(ms.ShuffleSplit),
        partial(ms.GroupShuffleSplit),
        partial(ms.StratifiedShuffleSplit),
    ],
    ids=lambda scheme: scheme.func.__name__,
)
def test_shuffled_folds_bans_a_scheme_that_shuffles(scheme):
    def answer(n, k, seed):
        cv = scheme(n_splits=k, random_state=seed)
        return cv.split(np.zeros(n), np.zeros(n), np.arange(n))

    verdict = tasks.check_shuffled_folds(answer)
    assert_bans(verdict, scheme.func.__name__)
    assert "make_folds" in verdict.message


def test_a_scheme_that_a_library_runs_for_the_reader_is_noticed():
    def answer(n, k, seed):
        cv = ms.KFold(k, shuffle=True, random_state=seed)
        data = DummyClassifier(), np.zeros(n), np.zeros(n)
        rows = ms.cross_validate(*data, cv=cv, return_indices=True)["indices"]
        return zip(rows["train"], rows["test"], strict=True)

    assert_bans(tasks.check_shuffled_folds(answer), "KFold")


def test_shuffling_switched_on_later_is_noticed():
    def answer(n, k, seed):
        cv = ms.KFold(k)
        cv.shuffle, cv.random_state = True, seed
        return cv.split(range(n))

    assert_bans(tasks.check_shuffled_folds(answer), "KFold")


def test_shuffle_split_inside_train_test_split_is_allowed():
    def answer(n, k, seed):
        halves = ms.train_test_split(np.arange(n), random_state=seed)
        return splits_from_folds(np.concatenate(halves) % k)

    assert_accepts(tasks.check_shuffled_folds(answer))


def test_the_readers_own_class_may_have_a_banned_name():
    class KFold(ms.BaseCrossValidator):
        def __init__(self, k, seed):
            self.k, self.seed, self.shuffle = k, seed, True

        def get_n_splits(self):
            return self.k

        def _iter_test_indices(self, X, y, groups):
            return (v for _, v in legacy_rng(len(X), self.k, self.seed))

    assert_accepts(
        tasks.check_shuffled_folds(lambda n, *a: KFold(*a).split(range(n)))
    )


def from_another_cell(*data, cv):
    cell = {}
    exec("from sklearn.model_selection import cross_val_predict as p", cell)
    return eval("lambda *data, cv: p(*data, cv=cv)", cell)(*data, cv=cv)


def in_a_generator(*data, cv):
    return next(guess(*data, cv=cv) for _ in range(1))


def through_joblib(*data, cv):
    return Parallel(2)([delayed(guess)(*data, cv=cv)])[0]


def in_a_thread(*data, cv):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(guess, *data, cv=cv).result()


def then_crashes(*data, cv):
    return guess(*data, cv=cv)[1000]


@pytest.mark.parametrize(
    "predict",
    [
        guess,
        from_another_cell,
        in_a_generator,
        through_joblib,
        in_a_thread,
        then_crashes,
    ],
)
def test_pooled_recall_bans_cross_val_predict_however_called(predict):
    def answer(model, X, y, splits):
        return recall_score(y, predict(model, X, y, cv=splits))

    assert_bans(tasks.check_pooled_recall(answer), "cross_val_predict")


def test_cross_val_predict_inside_stacking_or_of_ones_own_is_allowed():
    def cross_val_predict(model, X, y, splits):
        StackingClassifier([("dummy", DummyClassifier())], cv=2).fit(X, y)
        return pooled(recall_score)(model, X, y, splits)

    assert_accepts(tasks.check_pooled_recall(cross_val_predict))


@pytest.mark.parametrize(
    "name",
    [
        "GridSearchCV",
        "RandomizedSearchCV",
        "HalvingGridSearchCV",
        "HalvingRandomSearchCV",
    ],
)
def test_grid_bans_a_search(name):
    def answer(model, grid, X, y, splits):
        return getattr(ms, name)(model, grid, cv=splits)

    assert_bans(tasks.check_grid_by_hand(answer), name)


def test_grid_bans_a_copy_of_a_search_from_an_earlier_cell():
    earlier = ms.GridSearchCV(DummyClassifier(), {})

    def answer(model, grid, X, y, splits):
        search = clone(earlier).set_params(estimator=model, param_grid=grid)
        return search.fit(X, y)

    assert_bans(tasks.check_grid_by_hand(answer), "GridSearchCV")


@pytest.mark.parametrize(
    ("name", "run"),
    [
        (
            "validation_curve",
            partial(ms.validation_curve, param_name="depth", param_range=[1]),
        ),
        (
            "choose_by_hand",
            lambda m, *data: cvutils.choose_by_hand([m], *data, ms.KFold(2)),
        ),
        (
            "nested_cross_validate_by_hand",
            lambda m, *data: cvutils.nested_cross_validate_by_hand(
                [m], *data, ms.KFold(2), ms.KFold(2)
            ),
        ),
    ],
)
def test_grid_bans_a_function_that_compares_candidates(name, run):
    verdict = tasks.check_grid_by_hand(lambda m, _, X, y, cv: run(m, X, y))
    assert_bans(verdict, name)


def test_grid_allows_the_books_cross_validation():
    def answer(model, grid, X, y, splits):
        def score(params):
            copy = clone(model).set_params(**params)
            return cvutils.cross_validate_by_hand(copy, X, y, splits).mean()

        best = max(ms.ParameterGrid(grid), key=score)
        return best, score(best), clone(model).set_params(**best).fit(X, y)

    assert_accepts(tasks.check_grid_by_hand(answer))


@pytest.mark.parametrize(
    "name",
    ["corrected_interval", "corrected_standard_error", "corrected_t_test"],
)
def test_corrected_interval_bans_the_books_correction(name):
    def answer(a, b, margin):
        return getattr(cvutils, name)((a - b).ravel(), a.shape[1] - 1, 1)

    assert_bans(tasks.check_corrected_interval(answer), name)


def test_stratified_groups_bans_the_scheme_even_from_an_earlier_cell():
    earlier = {k: ms.StratifiedGroupKFold(k) for k in range(2, 6)}
    for scheme in (ms.StratifiedGroupKFold, earlier.get):
        verdict = tasks.check_stratified_groups(
            lambda y, groups, k, scheme=scheme: scheme(k).split(y, y, groups)
        )
        assert_bans(verdict, "StratifiedGroupKFold")


@pytest.mark.parametrize(
    "divide",
    [
        cvutils.make_group_folds,
        lambda groups, k: ms.GroupKFold(k).split(groups, groups=groups),
    ],
)
def test_stratified_groups_allows_what_the_hint_suggests(divide):
    def answer(y, groups, k):
        folds = np.empty(len(y), int)
        for label in set(y):
            rows = np.flatnonzero(y == label)
            for fold, (_, own) in enumerate(divide(groups[rows], k)):
                folds[rows[own]] = fold
        return splits_from_folds(folds)

    assert_accepts(tasks.check_stratified_groups(answer))


def interrupted(*_):
    raise KeyboardInterrupt


def test_the_readers_profile_hook_is_restored_after_an_interruption():
    def hook(*_):
        pass

    before = sys.getprofile(), threading.getprofile()
    sys.setprofile(hook)
    try:
        with pytest.raises(KeyboardInterrupt):
            tasks.check_shuffled_folds(interrupted)
        assert (sys.getprofile(), threading.getprofile()) == (hook, before[1])
    finally:
        sys.setprofile(before[0])


def test_a_checker_works_under_a_profiler():
    with cProfile.Profile():
        before = sys.getprofile()
        assert_accepts(tasks.check_shuffled_folds(legacy_rng))
        assert sys.getprofile() is before
