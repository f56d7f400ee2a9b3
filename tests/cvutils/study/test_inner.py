"""Every split, outer or hidden in a model, respects groups, time and delay."""

import pickle

import numpy as np
import pytest
from sklearn import ensemble, linear_model
from sklearn import model_selection as ms
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import RFECV
from sklearn.frozen import FrozenEstimator
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import TargetEncoder

from cvutils import evaluate
from cvutils.study.inner import train
from cvutils.study.inputs import read_inputs

RNG = np.random.default_rng(0)
TIMES, GROUPS = np.divmod(RNG.permutation(600), 15)
X, Y = np.c_[GROUPS, TIMES, RNG.random(600)], RNG.integers(0, 2, 600)
DELAY = 3
SCHEMES = {
    "groups": {"groups": GROUPS},
    "time": {"times": TIMES, "delay": DELAY},
    "both": {"groups": GROUPS, "times": TIMES, "delay": DELAY},
}


class Spy(ClassifierMixin, BaseEstimator):
    """Records the rows that it learned from and those that it was asked."""

    seen = []

    def __init__(self, setting=0):
        self.setting = setting

    def fit(self, X, y):
        self.taught_, self.classes_ = X, np.unique(y)
        return self

    def predict_proba(self, X):
        self.seen.append((self.taught_, X))
        return np.c_[1 - X[:, 2], X[:, 2]]

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)


def search(model, **options):
    return ms.GridSearchCV(model, [{}, {}], **{"cv": 2} | options)


def stack(model, **options):
    return ensemble.StackingClassifier([("a", model)], GaussianNB(), **options)


def calibrate(model, **options):
    return CalibratedClassifierCV(model, **{"cv": 2} | options)


def read(scheme):
    given = dict.fromkeys(["groups", "times", "delay", "series"]) | scheme
    return read_inputs({"a": Spy()}, None, X, Y, **given)[2]


def assert_safe(scheme, least):
    assert len(Spy.seen) >= least
    for taught, asked in Spy.seen:
        if "groups" in scheme:
            assert not set(taught[:, 0]) & set(asked[:, 0])
        if "times" in scheme:
            assert taught[:, 1].max() + DELAY <= asked[:, 1].min()


@pytest.fixture(autouse=True)
def forget():
    Spy.seen.clear()


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
def test_both_loops_of_a_study_are_safe(scheme):
    study = evaluate({"a": search(Spy())}, X, Y, n_repeats=1, **scheme)
    assert_safe(scheme, 5 * len(study.splits))
    assert study.diagnosis.kinds == []
    assert "The inner splits follow" in study.paragraph
    final = pickle.loads(pickle.dumps(study.refit("a")))
    assert len(final.best_estimator_.taught_) == 600


MODELS = {
    "calibration": calibrate(Spy()),
    "threshold": ms.TunedThresholdClassifierCV(Spy(), thresholds=3, cv=0.3),
    "the reader's own scheme": search(Spy(), cv=ms.KFold(2, shuffle=True)),
    "in a pipeline": make_pipeline("passthrough", search(Spy())),
    "a search in a calibration": calibrate(search(Spy())),
    "a calibration in a search": search(make_pipeline(calibrate(Spy()))),
}


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_every_kind_of_inner_split_is_safe(model, scheme):
    before = repr(model)
    train(model, X, read(scheme))
    assert_safe(scheme, 2)
    assert repr(model) == before


@pytest.mark.parametrize(
    "model",
    [
        stack(Spy()),
        stack(search(Spy()), cv=2),
        calibrate(Spy(), ensemble=False),
    ],
)
def test_held_out_predictions_keep_groups_whole(model):
    train(model, X, read(SCHEMES["groups"]))
    assert_safe(SCHEMES["groups"], 2)


def test_the_spy_would_notice():
    search(Spy()).fit(X, Y)
    for scheme in SCHEMES.values():
        with pytest.raises(AssertionError):
            assert_safe(scheme, 2)


def test_an_encoder_inside_a_search_cannot_learn_a_group_by_heart():
    model = search(make_pipeline(TargetEncoder(), Spy()))
    train(model, X, read(SCHEMES["groups"]))
    # An unseen group is encoded by the mean of all the other folds.
    assert {len(set(taught[:, 0])) <= 5 for taught, _ in Spy.seen} == {True}


@pytest.mark.parametrize(
    "model",
    [
        search(ensemble.AdaBoostClassifier(n_estimators=2)),
        RFECV(linear_model.RidgeClassifier(), cv=2),
        linear_model.RidgeClassifierCV([1, 2]),
        ensemble.HistGradientBoostingClassifier(max_iter=2),
    ],
    ids=lambda model: type(model).__name__,
)
def test_other_models_of_the_library_can_be_trained(model):
    assert len(train(model, X, read(SCHEMES["groups"])).predict(X)) == 600


def test_a_stack_of_models_that_tune_themselves():
    models = [("a", linear_model.LassoCV(cv=2)), ("b", linear_model.Ridge())]
    model = ensemble.StackingRegressor(models, cv=2)
    trained = train(model, X, read(SCHEMES["groups"]))
    assert repr(trained.final_estimator_[-1]) == "RidgeCV(cv=InnerSplits(5))"
    assert len(trained.predict(X)) == 600


def test_a_split_that_cannot_be_told_its_rows_stops():
    model = search(calibrate(Spy(), ensemble=False))
    with pytest.raises(ValueError, match="around the whole model"):
        train(model, X, read(SCHEMES["groups"]))


def test_a_trained_model_forgets_the_rows_of_its_splits():
    model = train(calibrate(search(Spy())), X, read(SCHEMES["groups"]))
    assert len(pickle.dumps(model.cv)) < 300
    with pytest.raises(ValueError, match="call evaluate and refit"):
        clone(model).fit(X[::-1], Y[::-1])


def test_routing_loses_no_candidate():
    steps = [("encoder", TargetEncoder()), ("m", GaussianNB())]
    grid = {"m": [GaussianNB(), ensemble.BaggingClassifier(n_estimators=2)]}
    model = ms.GridSearchCV(Pipeline(steps), grid, cv=2)
    results = train(model, X, read(SCHEMES["groups"])).cv_results_
    assert np.isfinite(results["mean_test_score"]).all()


def test_every_inner_fold_gets_a_group_of_the_rare_class():
    given = None, X, GROUPS < 3, GROUPS, None, None, None
    rows = read_inputs({"a": Spy()}, *given)[2]
    assert (
        train(search(Spy(), cv=5, scoring="roc_auc"), X, rows).n_splits_ == 3
    )


@pytest.mark.parametrize(
    "model, n_rows, delay",
    [
        (search(linear_model.Ridge()), 100, 25),
        (search(linear_model.Ridge()), 100, 40),
        (search(search(linear_model.Ridge())), 100, 20),
        (linear_model.Ridge(), 100, 70),
        (linear_model.RidgeCV([1, 2]), 24, None),
    ],
)
def test_a_short_history_is_enough_for_a_score(model, n_rows, delay):
    given = X[:n_rows, :2], X[:n_rows, 2]
    study = evaluate({"a": model}, *given, times=range(n_rows), delay=delay)
    assert np.isfinite(study.estimate("a").value)


def test_a_step_may_be_called_cv():
    model = Pipeline([("cv", CountVectorizer()), ("nb", MultinomialNB())])
    texts = [f"word{label} word{n}" for n, label in enumerate(Y, 2)]
    assert train(model, texts, read(SCHEMES["groups"])).score(texts, Y) == 1


def test_splits_of_the_whole_table_are_not_used_on_a_part():
    model = search(Spy(), cv=list(ms.KFold(3).split(X)))
    train(model, X[:100], read({}).take(np.arange(100)))
    assert {len(a) + len(b) for a, b in Spy.seen} == {100}


def test_a_search_that_scores_nothing_does_not_crown_the_first():
    model = search(Spy(), scoring=lambda *args: np.nan)
    with pytest.warns(UserWarning), pytest.raises(ValueError, match="NaN"):
        train(model, X, read({}))


class Sampler(BaseEstimator):
    """As in imbalanced-learn."""

    def fit_resample(self, X, y):
        return X[::-1], y[::-1]


BOOSTING = ensemble.HistGradientBoostingClassifier
IN_GRID = {"model": [linear_model.RidgeClassifierCV()]}


@pytest.mark.parametrize(
    "model, scheme, way_out",
    [
        (BOOSTING(early_stopping=True), "groups", "early_stopping=False"),
        (
            search(BOOSTING(early_stopping=True)),
            "time",
            "early_stopping=False",
        ),
        (
            ensemble.GradientBoostingClassifier(n_iter_no_change=3),
            "groups",
            "n_iter_no_change=None",
        ),
        (stack(Spy()), "time", "VotingClassifier"),
        (search(stack(Spy())), "groups", "inside the stack"),
        (make_pipeline(TargetEncoder(), Spy()), "time", "OneHotEncoder"),
        (calibrate(Spy(), ensemble=False), "both", "ensemble=True"),
        (calibrate(FrozenEstimator(Spy().fit(X, Y))), None, "untrained"),
        (stack(Spy().fit(X, Y), cv="prefit"), None, "untrained"),
        (
            ms.GridSearchCV(Pipeline([("model", Spy())]), IN_GRID),
            "groups",
            "separate model",
        ),
        (
            ms.GridSearchCV(BOOSTING(), {"early_stopping": [False, True]}),
            "groups",
            "separate model",
        ),
        (
            ms.GridSearchCV(
                ensemble.GradientBoostingClassifier(),
                {"n_iter_no_change": [2]},
            ),
            "groups",
            "separate model",
        ),
        (
            ms.GridSearchCV(
                make_pipeline(RFECV(Spy()), Spy()), {"rfecv": ["passthrough"]}
            ),
            "groups",
            "separate model",
        ),
        (make_pipeline(Sampler(), search(Spy())), "groups", "whole pipeline"),
    ],
    ids=range(14),
)
def test_what_cannot_be_made_safe_is_refused(model, scheme, way_out):
    with pytest.raises(ValueError, match=f"“mine”.*{way_out}"):
        evaluate({"mine": model}, X, Y, **SCHEMES.get(scheme, {}))
    assert Spy.seen == []


def test_boosting_stops_early_by_itself_on_a_large_table():
    rows = np.arange(10_001)
    with pytest.raises(ValueError, match="early_stopping=False"):
        evaluate({"a": BOOSTING()}, rows[:, None], rows % 2, groups=rows // 9)
