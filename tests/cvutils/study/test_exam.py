"""A quick part of the exam, and that the book's table is of today's code."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import get_scorer

from benchmarks import exam
from benchmarks.exam_models import SCORERS, Classifier, Regressor
from cvutils import make_twin_data
from cvutils.study import intervals

WORLDS = exam.list_worlds(exam.SEED)
QUICK = [
    ("rows", "r2"),
    ("rare", "average_precision"),
    ("groups", "neg_root_mean_squared_error"),
    ("walks", "neg_mean_absolute_error"),
    ("answers", "accuracy"),
]


def first_world(family, metric):
    return next(
        w for w in WORLDS if (w[0].family, w[0].metric) == (family, metric)
    )


@pytest.mark.parametrize("name", SCORERS)
def test_the_exam_scores_as_the_library_does(name):
    X, y = make_twin_data(np.random.default_rng(0))
    model = (Regressor if "error" in name or name == "r2" else Classifier)(
        "tree", 0
    )
    model.fit(X[:100], y[:100])
    expected = get_scorer(name)(model, X, y)
    assert SCORERS[name](model, X, y) == pytest.approx(expected)


@pytest.mark.thorough
@pytest.mark.parametrize("family, metric", QUICK)
def test_the_rates_hold_in_a_few_trials(family, metric):
    result = exam.examine(*first_world(family, metric), n_trials=30)
    assert exam.find_failures(result) == []


@pytest.mark.thorough
def test_the_exam_fails_intervals_that_are_too_narrow(monkeypatch):
    margin = intervals.find_margin
    monkeypatch.setattr(intervals, "find_margin", lambda *a: margin(*a) / 3)
    result = exam.examine(*first_world("rows", "r2"), n_trials=30)
    assert "covered" in exam.find_failures(result)


def test_the_table_meets_the_goals():
    table = pd.read_csv(exam.TABLE).to_dict("records")
    assert [exam.find_failures(world) for world in table] == [[]] * len(WORLDS)


@pytest.mark.thorough
def test_the_table_is_of_this_code():
    """If it fails, the method has changed: run benchmarks/exam.py again."""
    again = [exam.examine(*world, n_trials=1)["first"] for world in WORLDS]
    stored = pd.read_csv(exam.TABLE)["first"].tolist()
    assert again == pytest.approx(stored, rel=1e-3, abs=1e-6)
