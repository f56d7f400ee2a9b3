import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.datasets import make_moons
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.svm import SVC

from cvutils.comparison import (
    corrected_interval,
    corrected_standard_error,
    corrected_t_test,
)

SCORES = [0.7, 0.8, 0.9, 0.75, 0.85]
FUNCTIONS = [corrected_standard_error, corrected_interval, corrected_t_test]


@pytest.mark.thorough
def test_matches_the_example_published_by_scikit_learn():
    """From "Statistical comparison of models using grid search"."""
    X, y = make_moons(n_samples=100, noise=0.352, random_state=1)
    cv = RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)
    rbf, linear = (
        cross_val_score(SVC(kernel=kernel), X, y, cv=cv, scoring="roc_auc")
        for kernel in ("rbf", "linear")
    )
    result = corrected_t_test(rbf - linear, 90, 10)
    assert result.t == pytest.approx(0.750, abs=5e-4)
    assert result.p / 2 == pytest.approx(0.227, abs=5e-4)


def test_matches_a_calculation_on_paper():
    # Variance 0.00625, factor 1/5 + 1/4, Student's quantile 2.776445.
    assert corrected_standard_error(SCORES, 160, 40) == pytest.approx(0.053033)
    assert corrected_interval(SCORES, 160, 40) == pytest.approx(
        (0.652757, 0.947243), abs=1e-6
    )


def test_becomes_the_ordinary_t_test_as_the_correction_vanishes():
    differences = np.array(SCORES) - 0.83
    expected = stats.ttest_1samp(differences, 0)
    assert corrected_t_test(differences, 1e12, 1) == pytest.approx(
        (expected.statistic, expected.pvalue)
    )


def test_repeats_cannot_shrink_the_error_to_zero():
    error = corrected_standard_error(SCORES * 1000, 160, 40)
    assert error == pytest.approx(np.std(SCORES) / 2, rel=1e-3)


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(
    st.lists(st.integers(-40, 40), min_size=2, max_size=30, unique=True),
    st.floats(0.5, 0.999),
)
def test_the_interval_and_the_test_agree(counts, level):
    differences = np.array(counts) / 40
    low, high = corrected_interval(differences, 160, 40, level)
    for bound in (low, high):
        result = corrected_t_test(differences - bound, 160, 40)
        assert result.p == pytest.approx(1 - level)


@pytest.mark.parametrize("scale", [-1, 1e-15, 1e15])
def test_the_units_and_the_order_of_models_do_not_change_p(scale):
    t, p = corrected_t_test(SCORES, 160, 40)
    scaled = corrected_t_test(np.array(SCORES) * scale, 160, 40)
    assert scaled == pytest.approx((np.sign(scale) * t, p))


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize(
    "scores",
    [tuple(SCORES), np.array(SCORES), pd.Series(SCORES, [4, 2, 0, 1, 3])],
)
def test_takes_any_sequence_and_mean_sizes(function, scores):
    assert function(scores, 455.2, 113.8) == pytest.approx(
        function(SCORES, np.int64(4), 1)
    )


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize(
    ("scores", "error", "message"),
    [
        ([0, 0, 0], ValueError, "однакові"),
        ([0.9 - 0.8, 0.8 - 0.7], ValueError, "однакові"),
        ([0, 0.1 + 0.2 - 0.3] * 25, ValueError, "однакові"),
        ([0, 100.1 + 200.2 - 300.3] * 25, ValueError, "однакові"),
        ([], ValueError, "замало"),
        ([0.8], ValueError, "замало"),
        ([0.8, np.nan], ValueError, "позиції 1 .* nan"),
        ([-np.inf, 0.8], ValueError, "позиції 0 .* -inf"),
        (0.8, TypeError, "список чисел"),
        ([0.8, None], TypeError, "список чисел"),
        (["0.8", "0.9"], TypeError, "список чисел"),
        ([SCORES, SCORES], TypeError, "список чисел"),
        ({"test_score": SCORES}, TypeError, "список чисел"),
    ],
)
def test_refuses_scores_with_no_spread_to_measure(
    function, scores, error, message
):
    with pytest.raises(error, match=message):
        function(scores, 160, 40)


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("size", [0, -5, 0.2, np.nan, True, np.arange(40)])
def test_names_a_bad_size(function, size):
    with pytest.raises((TypeError, ValueError), match="n_training"):
        function(SCORES, size, 40)
    with pytest.raises((TypeError, ValueError), match="n_validation"):
        function(SCORES, 160, size)


@pytest.mark.parametrize("level", [0, 1, 95, np.nan, "0.95"])
def test_names_a_bad_level(level):
    with pytest.raises((TypeError, ValueError), match="level"):
        corrected_interval(SCORES, 160, 40, level)
