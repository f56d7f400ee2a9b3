"""The checkers' models take what real ones take, and look like them."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn import config_context
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.metrics import accuracy_score, make_scorer
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    ParameterGrid,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from cvutils import tasks
from cvutils.tasks import tuning
from cvutils.tasks.seasons import Weigher
from cvutils.tasks.spies import Album, Journal, Spy, Witness
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects
from tests.cvutils.tasks.test_leaks import steps

Y = np.array([0, 1, 0, 1])
JOURNAL = Journal(Y, lambda fit: np.array([True, True, True, False]))
X = JOURNAL.X
MODELS = {
    "spy": Spy.keeping(journal=JOURNAL),
    "witness": Witness.keeping(album=Album()),
    "weigher": Weigher.keeping(album=Album()),
}


@pytest.fixture(params=MODELS)
def model(request):
    return clone(MODELS[request.param])


def test_a_spys_score_uses_the_weights_and_takes_a_column_of_labels():
    fitted = clone(MODELS["spy"]).fit(X, Y)
    assert fitted.score(X, Y, sample_weight=[1, 1, 1, 5]) == 3 / 8
    assert fitted.score(X, Y[:, None]) == 3 / 4


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", [pd.DataFrame, csr_array, np.ndarray.tolist])
def test_any_form_of_the_data_gives_the_same_predictions(model, form):
    right = clone(model).fit(X, Y).predict(X)
    model.fit(form(X), Y[:, None], sample_weight=np.full(4, 0.25))
    assert model.predict(form(X)) == pytest.approx(right)


def test_unequal_training_weights_are_not_silently_ignored(model):
    with pytest.raises(ValueError, match="без sample_weight"):
        model.fit(X, Y, sample_weight=[1, 1, 1, 5])


def weighted(weigh, in_training=False):
    def answer(model, grid, X, y, groups, splits):
        weights = weigh(np.bincount(groups)[groups])

        def score(params, a, b):
            fitted = clone(model).set_params(**params)
            fitted.fit(X[a], y[a], weights[a] if in_training else None)
            return fitted.score(X[b], y[b], sample_weight=weights[b])

        for rows, validation in splits:
            cv = list(GroupKFold(3).split(rows, groups=groups[rows]))
            best = max(
                ParameterGrid(grid),
                key=lambda p: sum(score(p, rows[a], rows[b]) for a, b in cv),
            )
            yield score(best, rows, validation)

    return answer


@pytest.mark.parametrize("in_training", [False, True])
def test_nested_accepts_scores_weighted_by_patient(in_training):
    assert_accepts(tasks.check_nested(weighted(lambda n: 1 / n, in_training)))


def test_nested_rejects_the_wrong_weights():
    assert_rejects(tasks.check_nested(weighted(np.sqrt)), "однаково важать")


def routed(request):
    """`request` is what the outer scorer asks for; None means no scorer."""

    def answer(model, grid, X, y, groups, splits):
        weights = 1 / np.bincount(groups)[groups]
        params = {"groups": groups, "sample_weight": weights}
        with config_context(enable_metadata_routing=True):
            asking = clone(model).set_fit_request(sample_weight=False)
            asking.set_score_request(sample_weight=True)
            search = GridSearchCV(asking, grid, cv=GroupKFold(3))
            scorer = make_scorer(accuracy_score)
            scorer.set_score_request(sample_weight=request)
            scoring = None if request is None else scorer
            return cross_val_score(
                search, X, y, cv=splits, params=params, scoring=scoring
            )

    return answer


def test_nested_accepts_weights_routed_to_a_scorer():
    assert_accepts(tasks.check_nested(routed(True)))


def test_nested_accepts_weights_routed_to_score_unless_they_are_lost():
    verdict = tasks.check_nested(routed(None))
    if tuning.routing_loses_weights():
        assert_rejects(verdict, "версії scikit-learn.*scoring=make_scorer")
    else:
        assert_accepts(verdict)


@pytest.mark.parametrize("has_bug", [False, True])
def test_only_a_library_that_loses_weights_is_blamed(has_bug, monkeypatch):
    monkeypatch.setattr(tuning, "routing_loses_weights", lambda: has_bug)
    verdict = tasks.check_nested(routed(False))
    assert_rejects(verdict, "важать записи, а не пацієнти")
    assert ("scikit-learn" in verdict.message) == has_bug


def test_fix_leak_accepts_steps_that_return_a_pandas_table():
    to_table = FunctionTransformer(pd.DataFrame)
    answer = steps(SimpleImputer(), SelectKBest(), to_table)
    assert_accepts(tasks.check_fix_leak(answer))


@pytest.mark.parametrize(
    "check",
    [
        tasks.check_pooled_recall,
        tasks.check_fix_leak,
        tasks.check_early_stopping,
        tasks.check_next_season,
    ],
)
@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda m: m.coef_, "'Model' object has no attribute 'coef_'"),
        (lambda m: m(), "'Model' object is not callable"),
        (lambda m: m.fit(), r"Model\.fit\(\) missing"),
        (lambda m: m.predict(X), "This Model instance is not fitted"),
        (
            lambda m: m.set_params(C=1),
            r"Model\(\)\. .*: \[('depth', 'width')?]",
        ),
        (lambda m: make_pipeline(m, m).fit(X, Y), r"cvutils\.tasks\.Model'"),
        (lambda m: make_pipeline(m).set_params(a__C=1), r"\('model', Model"),
        (lambda m: clone(type(m)), "Cannot clone"),
        (lambda m: m, r"Model\(\)"),
        (lambda m: m.fit, r"method Model\.fit"),
    ],
)
def test_a_message_calls_the_model_a_model(check, slip, message):
    """The conftest also searches every refusal for the real names."""
    assert_rejects(check(lambda model, *_: slip(model)), message)


def test_a_lazy_failure_quotes_no_line_of_the_checker():
    verdict = tasks.check_early_stopping(lambda m, X, *_: m.staged_predict(X))
    assert_rejects(verdict, "NotFittedError")
    assert "Рядок" not in verdict.message


def test_draw_sample_goes_by_its_name_in_the_statement():
    verdict = tasks.check_spread(lambda model, draw, n: draw(n))
    assert_rejects(verdict, r"TypeError: draw_sample\(\) takes 0")
