"""The nested loop equals GridSearchCV inside scikit-learn's cross_validate."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import Ridge
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_validate,
)
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier

from cvutils.nested import choose_by_hand, nested_cross_validate_by_hand

TREES = [
    DecisionTreeClassifier(max_depth=depth, max_features=1, random_state=depth)
    for depth in (1, 2, 4)
]
RIDGES = [Ridge(alpha) for alpha in (0.01, 10, 1000)]
X = np.random.default_rng(0).normal(size=(24, 3))
Y = np.arange(24) % 2
GROUPS = np.arange(24) // 3
seeds = st.integers(0, 10_000)


def search(candidates, cv, scoring=None):
    pipeline = Pipeline([("model", candidates[0])])
    grid = {"model": candidates}
    return GridSearchCV(pipeline, grid, cv=cv, scoring=scoring)


def assert_equals_sklearn(
    candidates, X, y, outer, inner, groups=None, scoring=None
):
    expected = cross_validate(
        search(candidates, inner, scoring),
        X,
        y,
        cv=outer,
        groups=groups,
        params={} if groups is None else {"groups": groups},
        return_estimator=True,
    )
    scores, winners = nested_cross_validate_by_hand(
        candidates, X, y, outer, inner, groups=groups, scoring=scoring
    )
    np.testing.assert_allclose(scores, expected["test_score"])
    assert winners == [fitted.best_index_ for fitted in expected["estimator"]]


@settings(max_examples=12)
@given(
    seed=seeds,
    n_objects=st.integers(24, 50),
    n_outer=st.integers(2, 4),
    scheme=st.sampled_from([KFold, StratifiedKFold]),
    as_table=st.sampled_from([np.array, sparse.coo_array, np.ndarray.tolist]),
    classes=st.sampled_from([(0, 1), (False, True), ("так", "ні", "може")]),
)
@pytest.mark.thorough
def test_classifiers(seed, n_objects, n_outer, scheme, as_table, classes):
    rng = np.random.default_rng(seed)
    X = as_table(rng.normal(size=(n_objects, 3)))
    y = rng.permutation(np.resize(classes, n_objects))
    outer = scheme(n_outer, shuffle=True, random_state=seed)
    assert_equals_sklearn(TREES, X, y, outer, scheme(3))


@settings(max_examples=8)
@given(
    seed=seeds,
    scheme=st.sampled_from([KFold, TimeSeriesSplit]),
    scoring=st.sampled_from([None, "neg_mean_absolute_error"]),
)
def test_regressors(seed, scheme, scoring):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 3))
    y = X[:, 0] + rng.normal(scale=2, size=40)
    assert_equals_sklearn(RIDGES, X, y, scheme(3), scheme(2), scoring=scoring)


@settings(max_examples=10)
@given(seed=seeds, n_groups=st.integers(6, 12), as_text=st.booleans())
@pytest.mark.thorough
def test_uneven_groups_in_pandas_with_a_permuted_index(
    seed, n_groups, as_text
):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(2, 7, n_groups)
    groups = rng.permutation(np.repeat(np.arange(n_groups), sizes))
    index = rng.permutation(len(groups))
    X = pd.DataFrame(rng.normal(size=(len(groups), 3)), index=index)
    y = pd.Series(rng.integers(0, 2, len(groups)), index=index)
    groups = pd.Series(groups.astype(str) if as_text else groups, index=index)
    assert_equals_sklearn(TREES, X, y, GroupKFold(3), GroupKFold(2), groups)


def test_no_model_is_scored_on_a_group_that_it_was_fitted_on():
    class Remembering(DummyClassifier):
        def fit(self, X, y):
            self.seen_ = set(X[:, 0])
            return super().fit(X, y)

    scored = []

    def scorer(model, X, y):
        scored.append((model.seen_, set(X[:, 0])))
        return 0.0

    groups = np.random.default_rng(0).permutation(GROUPS)
    nested_cross_validate_by_hand(
        [Remembering()],
        groups[:, np.newaxis],
        Y,
        GroupKFold(4),
        GroupKFold(2),
        groups=groups.tolist(),
        scoring=scorer,
    )
    assert len(scored) == 4 * (2 + 1)
    assert all(seen.isdisjoint(unseen) for seen, unseen in scored)
    for start in range(0, len(scored), 3):
        *inner, (_, held_out) = scored[start : start + 3]
        assert all(held_out.isdisjoint(a | b) for a, b in inner)


@settings(max_examples=10)
@given(seed=seeds)
def test_the_choice_equals_grid_search(seed):
    cv = KFold(3, shuffle=True, random_state=seed)
    expected = search(TREES, cv).fit(X, Y).best_index_
    assert choose_by_hand(TREES, X, Y, cv) == expected


def test_equal_candidates_meet_on_the_same_splits_and_the_first_wins():
    cv = KFold(3, shuffle=True, random_state=np.random.RandomState(0))
    assert choose_by_hand([TREES[2]] * 8, X, Y, cv) == 0


def test_an_undefined_score_loses_with_a_warning():
    def scorer(model, X, y):
        return np.nan if model.max_depth == 1 else -model.max_depth

    with pytest.warns(UserWarning, match="NaN"):
        assert choose_by_hand(TREES, X, Y, KFold(2), scoring=scorer) == 1


def test_an_inner_scheme_that_ignores_groups_warns():
    with pytest.warns(UserWarning, match="groups"):
        nested_cross_validate_by_hand(
            TREES, X, Y, GroupKFold(2), KFold(2), groups=GROUPS
        )


def test_a_candidate_that_cannot_be_fitted_is_named_with_the_cause():
    candidates = [TREES[0], DecisionTreeClassifier(max_depth=-1)]
    with pytest.raises(ValueError, match="'max_depth' parameter") as caught:
        choose_by_hand(candidates, X, Y, KFold(2))
    message = str(caught.value)
    assert "candidates[1]: DecisionTreeClassifier(max_depth=-1)" in message
    assert "пропуск" not in message and "класи" not in message


def test_missing_values_are_blamed_when_they_are_the_cause():
    with pytest.raises(ValueError, match=r"(?s)candidates\[0\].*пропусків"):
        choose_by_hand(RIDGES, np.where(X > 1, np.nan, X), Y, KFold(2))


def test_an_error_of_another_type_keeps_it_and_names_the_candidate():
    class Broken(DummyClassifier):
        def fit(self, X, y):
            raise KeyError("age")

    with pytest.raises(KeyError, match=r"candidates\[1\]: Broken"):
        choose_by_hand([TREES[0], Broken()], X, Y, KFold(2))


def test_candidates_stay_unfitted():
    nested_cross_validate_by_hand(TREES, X, Y, KFold(2), KFold(2))
    assert not any(hasattr(tree, "tree_") for tree in TREES)


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"candidates": []}, ValueError, "порожній"),
        ({"candidates": TREES[0]}, TypeError, "списком моделей"),
        ({"candidates": {"max_depth": [1]}}, TypeError, "dict"),
        ({"candidates": [TREES[0], Ridge]}, TypeError, r"Ridge\(\)"),
        ({"outer": 5}, TypeError, "5 — не схема"),
        ({"outer": KFold}, TypeError, "не схема"),
        ({"inner": None}, TypeError, "None — не схема"),
        ({"inner": list(KFold(2).split(X))}, TypeError, "не схема"),
        ({"y": Y[:-1]}, ValueError, "міток у y"),
        ({"groups": GROUPS[:-1]}, ValueError, r"groups \(23\)"),
        ({"groups": [None, *GROUPS[1:]]}, ValueError, "пропуск"),
        ({"outer": GroupKFold(2)}, ValueError, "групова схема groups"),
        ({"inner": KFold(13)}, ValueError, r"фолд 1: .*обʼєкти \(12\)"),
        ({"scoring": "acuracy"}, ValueError, "acuracy"),
    ],
)
def test_what_cannot_work_is_explained(change, error, words):
    sound = {"candidates": TREES, "X": X, "y": Y}
    sound |= {"outer": KFold(2), "inner": KFold(2)}
    with pytest.raises(error, match=words):
        nested_cross_validate_by_hand(**sound | change)
