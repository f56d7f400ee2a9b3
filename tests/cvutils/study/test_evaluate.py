"""`evaluate` as a reader calls it: scores, baselines, doubts, the report."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.dummy import DummyRegressor
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import PoissonRegressor, Ridge, RidgeClassifier
from sklearn.metrics import make_scorer
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from cvutils import evaluate, make_patient_records, make_twin_data
from cvutils.language import speaking
from cvutils.study import baselines, fitting
from cvutils.study.inputs import read_inputs
from tests.cvutils.english import assert_english

RNG = np.random.default_rng(0)
X, Y = make_twin_data(RNG)
NUMBER = X[:, 0] + RNG.normal(size=200)
THREE = np.array(["low", "middle", "high"])[np.digitize(NUMBER, [0, 1])]
MAE, RMSE = "neg_mean_absolute_error", "neg_root_mean_squared_error"


class Column(RegressorMixin, BaseEstimator):
    """Its prediction is a column of X."""

    def __init__(self, column=0):
        self.column = column

    def fit(self, X, y):
        return self

    def predict(self, X):
        return X[:, self.column]


class Rescaled(ClassifierMixin, BaseEstimator):
    """Ranks by column 0, on a scale that differs from fold to fold."""

    def __init__(self, wobble=0):
        self.wobble = wobble

    def fit(self, X, y):
        self.classes_, self.shift_ = np.unique(y), self.wobble * X.sum()
        return self

    def decision_function(self, X):
        return X[:, 0] + self.shift_


def once(model, X=X, y=Y, **options):
    return evaluate({"a": model}, X, y, **{"n_repeats": 1} | options)


def flat(study):
    return " ".join(str(study).split())


@pytest.mark.parametrize(
    "model, y, scoring, metric, method",
    [
        (GaussianNB(), Y, None, metrics.accuracy_score, "predict"),
        (GaussianNB(), Y, "f1", metrics.f1_score, "predict"),
        (
            GaussianNB(),
            THREE,
            "neg_log_loss",
            metrics.log_loss,
            "predict_proba",
        ),
        (Ridge(), NUMBER, MAE, metrics.mean_absolute_error, "predict"),
        (
            DecisionTreeClassifier(random_state=0),
            Y,
            "neg_log_loss",
            metrics.log_loss,
            "predict_proba",
        ),
        (Ridge(), NUMBER, None, metrics.r2_score, "predict"),
        (Ridge(), NUMBER, RMSE, metrics.root_mean_squared_error, "predict"),
    ],
)
def test_a_score_is_that_of_the_pooled_answers(
    model, y, scoring, metric, method
):
    study = once(model, y=y, scoring=scoring)
    given = cross_val_predict(model, X, y, cv=study.splits, method=method)
    value, low, high = study.estimate("a")
    assert abs(value) == pytest.approx(metric(y, given))
    assert low < value < high


@pytest.mark.parametrize(
    "model, y, scoring",
    [
        (RidgeClassifier(), Y, "roc_auc"),
        (GaussianNB(), THREE, "roc_auc_ovr"),
        (GaussianNB(), Y, lambda m, X, y: np.mean(X[m.predict(X) == y, 0])),
    ],
)
def test_roc_auc_and_a_bare_function_are_averaged(model, y, scoring):
    study = once(model, y=y, scoring=scoring, n_repeats=2)
    folds = cross_val_score(model, X, y, cv=study.splits, scoring=scoring)
    assert study.estimate("a").value == pytest.approx(folds.mean())


@pytest.mark.thorough
def test_every_scorer_of_the_library_gives_numbers_or_a_cause():
    unfit = []
    for name in metrics.get_scorer_names():
        words = "error", "deviance", "r2", "explained"
        is_number = any(word in name for word in words)
        model, y = (Ridge(), NUMBER + 9) if is_number else (GaussianNB(), Y)
        try:
            study = once(model, y=y, scoring=name)
        except ValueError:
            unfit.append(name)
            continue
        value, low, high = study.difference("a", "baseline")
        assert np.isfinite(value) and (low <= high or study.reasons), name
    assert [name for name in unfit if not name.endswith("_samples")] == []


@pytest.mark.parametrize("wobble", [0, 100])
def test_ap_is_spoiled_neither_by_small_folds_nor_by_scales(wobble):
    y = (np.quantile(NUMBER, 0.9) < NUMBER).astype(int)
    study = once(
        Rescaled(wobble), y=y, scoring="average_precision", n_repeats=4
    )
    whole = metrics.average_precision_score(y, X[:, 0])
    assert study.estimate("a").value == pytest.approx(whole, abs=0.05)


@pytest.mark.parametrize(
    "model, y, scoring",
    [
        (PoissonRegressor(), RNG.poisson(1, 200), "neg_mean_poisson_deviance"),
        (
            RidgeClassifier(),
            Y,
            make_scorer(
                metrics.roc_auc_score, response_method="decision_function"
            ),
        ),
        (GaussianNB(), Y, lambda model, X, y: model.score(X, y)),
        (
            GaussianNB(),
            Y,
            make_scorer(metrics.accuracy_score, normalize=False),
        ),
        (GaussianNB(), Y, make_scorer(lambda y, given: np.mean(y == given))),
    ],
)
def test_less_usual_scorers_are_taken_too(model, y, scoring):
    study = once(model, y=y, scoring=scoring)
    value, low, high = study.estimate("a")
    assert low < value < high


def test_the_final_model_leaves_the_features_alone():
    mine = X.copy()
    once(make_pipeline(StandardScaler(copy=False), GaussianNB()), mine).refit(
        "a"
    )
    assert (mine == X).all()


def test_every_form_of_the_data_gives_the_same_study():
    expected = once(Ridge(solver="lsqr"), y=NUMBER).estimate("a")
    index = RNG.permutation(200)
    for form, y in [
        (pd.DataFrame(X, index), pd.Series(NUMBER, index, dtype="Float64")),
        (X.tolist(), NUMBER.astype(object)),
        (sparse.coo_matrix(X), NUMBER[:, np.newaxis]),
    ]:
        study = once(Ridge(solver="lsqr"), form, y)
        assert study.estimate("a") == pytest.approx(expected, abs=1e-3)


def test_texts_and_named_classes():
    words = RNG.integers(0, 5000, (200, 6)).astype(str)
    texts = [" ".join([a, *b]) for a, b in zip(THREE, words, strict=True)]
    model = make_pipeline(CountVectorizer(), MultinomialNB())
    for form in [texts, pd.Series(texts)]:
        assert once(model, form, THREE, scoring="f1_macro").winner == "a"


def test_a_class_that_training_lacks_has_no_probability():
    y = np.r_[["alone"], THREE[1:]]
    study = once(GaussianNB(), y=y, scoring="neg_log_loss")
    assert study.estimate("a").value < np.log(1e-15) / 200
    assert study.diagnosis.kinds == ["class_not_in_training"]
    study = once(
        RidgeClassifier(), y=np.r_[2, Y[1:]], scoring="average_precision"
    )
    assert 0.5 < study.estimate("a").value < 0.7  # two classes of three


@pytest.mark.thorough
def test_other_processes_give_the_same_numbers_and_language():
    assert str(once(GaussianNB(), n_jobs=2)) == str(once(GaussianNB()))
    with speaking("uk"), pytest.raises(ValueError, match="Модель «a»"):
        once(MultinomialNB(), n_jobs=2)


def test_long_work_shows_its_progress(capsys, monkeypatch):
    monkeypatch.setattr(fitting, "QUIET_SECONDS", np.inf)
    once(GaussianNB())
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(fitting, "QUIET_SECONDS", -1)
    once(GaussianNB())
    assert capsys.readouterr().err.endswith("\rFits done: 10 of 10\n")


SKEWED, RARE = np.exp(NUMBER / 2), (NUMBER > 2.3).astype(int)
PINBALL = make_scorer(
    metrics.mean_pinball_loss, alpha=0.9, greater_is_better=False
)


@pytest.mark.parametrize(
    "model, y, scoring, words",
    [
        (Ridge(), SKEWED, MAE, "the median"),
        (Ridge(), SKEWED, RMSE, "the mean"),
        (Ridge(), SKEWED, PINBALL, "the 90% quantile"),
        (GaussianNB(), RARE, "accuracy", "constant answer “0”"),
        (GaussianNB(), RARE, "f1", "constant answer “1”"),
        (GaussianNB(), RARE, "neg_log_loss", "the same probabilities"),
        (GaussianNB(), THREE, "f1_macro", "random guessing"),
    ],
)
def test_the_baseline_fits_the_metric(model, y, scoring, words):
    assert words in once(model, y=y, scoring=scoring).paragraph


def test_the_reader_may_bring_a_baseline():
    study = once(Ridge(), y=SKEWED, scoring=MAE, baseline=DummyRegressor())
    folds = cross_val_score(
        DummyRegressor(), X, SKEWED, cv=study.splits, scoring=MAE
    )
    assert study.estimate("baseline").value == pytest.approx(folds.mean())


def test_on_a_random_walk_the_baseline_is_the_naive_forecast():
    walk = RNG.normal(size=203).cumsum()
    today, later = walk[:-3, np.newaxis], walk[3:]
    study = once(
        Column(), today, later, scoring=MAE, times=range(200), delay=3
    )
    assert "naive forecast" in study.paragraph
    assert study.difference("a", "baseline") == (0, 0, 0)
    assert study.winner is None


def test_the_naive_forecast_is_not_taken_where_a_constant_is_better():
    study = once(Ridge(), y=NUMBER, scoring=MAE, times=range(200))
    assert "the median" in study.paragraph


def test_the_last_known_label_is_of_the_same_series_and_old_enough():
    times, series = [5, 1, 3, 1, 4, 9], list("aaabbc")
    given = None, X[:6], NUMBER[:6], None, times, 2, series
    rows = read_inputs({"a": Ridge()}, *given)[2]
    assert baselines.find_last_known(rows).tolist() == [2, -1, 1, -1, 3, -1]


def test_a_lasting_class_is_forecast_by_its_last_value():
    times, series = np.divmod(np.arange(200), 10)
    options = {"y": series % 2, "scoring": "roc_auc", "times": times}
    assert "pass series=" in flat(once(GaussianNB(), **options))
    study = once(GaussianNB(), series=series, **options)
    assert study.estimate("baseline").value == 1


def test_series_with_their_own_levels_are_forecast_by_them():
    times, series = np.divmod(np.arange(200), 4)
    y = 10 * series + NUMBER
    study = once(Ridge(), y=y, scoring=MAE, times=times, series=series)
    assert "usual label of the same series" in study.paragraph
    assert -1.5 < study.estimate("baseline").value < -0.8


def test_forgotten_groups_are_the_first_thing_in_the_report():
    X, y, patients = make_patient_records(np.random.default_rng(0), 60)
    study = once(DecisionTreeClassifier(), X, y)
    assert flat(study).index("seem to have groups") < flat(study).index("95%")
    assert "raised doubts" in study.paragraph
    grouped = once(DecisionTreeClassifier(), X, y, groups=patients)
    assert "doubts" not in flat(grouped) and "60 groups" in flat(grouped)


def test_padding_does_not_make_another_group():
    names = [f"P{n // 4}" + " " * (n % 2) for n in range(200)]
    assert "(50 groups" in once(GaussianNB(), groups=names).paragraph


ROWS = np.arange(200)
ONE_HUGE = np.r_[500, NUMBER[1:]]


@pytest.mark.parametrize(
    "model, options, reason",
    [
        (GaussianNB(), {"groups": ROWS % 8}, "Too few independent"),
        (GaussianNB(), {"groups": np.minimum(ROWS, 40)}, "few large groups"),
        (GaussianNB(), {"y": ROWS < 4, "scoring": "roc_auc"}, "fewer than 5"),
        (GaussianNB(), {"times": ROWS, "delay": 45}, "history is too short"),
        (GaussianNB(), {"X": X[ROWS // 2], "y": Y[ROWS // 2]}, "Copies"),
        (Ridge(), {"y": ONE_HUGE, "scoring": RMSE}, "huge errors"),
        (
            RidgeClassifier(alpha=1e9),
            {"y": RARE, "scoring": "precision"},
            "Precision rests",
        ),
        (
            Column(),
            {"y": X[:, 0] + ROWS**2, "scoring": MAE, "times": ROWS},
            "moves steadily",
        ),
    ],
    ids=range(8),
)
def test_an_interval_that_cannot_be_trusted_is_declined(
    model, options, reason
):
    study = once(model, **options)
    for value, low, high in (
        study.estimate("a"),
        study.difference("a", "baseline"),
    ):
        assert np.isfinite(value) and np.isnan(low) and np.isnan(high)
    assert reason in flat(study) and "nan" not in flat(study)
    assert study.winner is None


def test_a_huge_label_cancels_out_of_a_difference_in_mae():
    study = once(Column(), y=ONE_HUGE, scoring=MAE, n_repeats=4)
    assert np.isnan(study.estimate("a").low) and study.winner == "a"


@pytest.mark.parametrize(
    "model, X, y, scoring",
    [
        (GaussianNB(), X, Y, "precision"),
        (Column(), np.c_[SKEWED**1.5 + X[:, 1] / 3], SKEWED**1.5, "r2"),
        (
            GaussianNB(),
            X / 5 + (MANY := np.minimum(ROWS // 4, 12))[:, None],
            MANY,
            "f1_macro",
        ),
    ],
)
def test_a_plain_lead_is_not_declined_for_the_baseline(model, X, y, scoring):
    assert once(model, X, y, scoring=scoring, n_repeats=4).winner == "a"


def test_rows_that_match_but_differ_in_their_labels_are_no_copies():
    study = once(GaussianNB(), X[ROWS // 2])
    assert "duplicates" in study.diagnosis.kinds and study.reasons == []


def test_windows_that_resemble_their_neighbors_widen_the_interval():
    def width(errors):
        y = X[:192, 0] + np.r_[np.ones(96), np.repeat(errors, 6)]
        study = once(Column(), X[:192], y, scoring=MAE, times=ROWS[:192])
        return np.ptp(study.estimate("a"))

    assert width(np.tile([2, 2, 2, 2, 3, 3, 3, 3], 2)) > 2 * width([2, 3] * 8)


def test_a_model_that_calls_answers_impossible_may_yet_be_wrong():
    study = once(DecisionTreeClassifier(), np.c_[X, Y], scoring="neg_log_loss")
    assert study.estimate("a").low < -36 / 200


def test_a_flawless_result_is_no_proof_of_perfection():
    study = once(DecisionTreeClassifier(), np.c_[X, Y][:40], Y[:40])
    assert study.estimate("a") == pytest.approx((1, 0.912, 1), abs=1e-3)


@pytest.fixture(scope="module")
def rivals():
    columns = np.c_[NUMBER + RNG.normal(0, 0.3, 200), X[:, 0], X[:, 5]]
    models = {"$1 or $2": Column(2), "fair": Column(1), "good": Column(0)}
    with speaking("en"):
        return evaluate(models, columns, NUMBER, scoring=MAE)


def test_a_difference_is_paired_and_greater_is_better(rivals):
    value, low, high = rivals.difference("good", "fair")
    good, fair = rivals.estimate("good"), rivals.estimate("fair")
    assert 0 < low < value == pytest.approx(good.value - fair.value)
    assert rivals.difference("fair", "good") == (-value, -high, -low)
    assert rivals.winner == "good" and good.high < 0


def test_the_report_has_every_number_and_fits_a_phone(rivals):
    value, low, high = rivals.estimate("good")
    assert f"good {-value:.3f} ({-high:.3f} to {-low:.3f})" in flat(rivals)
    assert "It beats “fair” by" in rivals.paragraph
    assert max(map(len, str(rivals).split("\n"))) <= 40
    with speaking("uk"):
        assert_english(str(rivals))


def test_the_plot_draws_the_same_intervals(rivals):
    figure = rivals.plot()
    above, below = figure.axes
    assert [*below.lines[1].get_xdata()] == [
        *rivals.difference("good", "baseline")[1:]
    ]
    assert not any(text.get_parse_math() for text in above.texts)
    plt.close(figure)


def test_without_a_winner_no_model_is_said_to_beat_another(rivals):
    models = {"good": Column(0), "same": Column(0), "fair": Column(1)}
    study = evaluate(models, rivals.X, NUMBER, scoring=MAE)
    assert study.beats_baseline and "It beats" not in study.paragraph


def test_the_best_of_many_needs_a_clearer_lead():
    """The lead is made to be just clear enough for a single model."""
    errors = np.random.default_rng(1).normal(size=200)
    alone = next(
        study
        for part in np.arange(0.05, 1, 0.02)
        if (
            study := once(
                Column(),
                np.c_[part * (NUMBER + 2 * errors)],
                NUMBER,
                n_repeats=4,
            )
        ).winner
    )
    models = {f"copy {n}": Column() for n in range(20)}
    crowd = evaluate(models, alone.X, NUMBER)
    assert not crowd.beats_baseline and "due to chance" in crowd.paragraph


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"models": GaussianNB()}, "dictionary of named models"),
        ({"models": {}}, "dictionary of named models"),
        ({"models": {"a": GaussianNB}}, "Add parentheses"),
        ({"models": {"baseline": GaussianNB()}}, "is taken"),
        ({"models": {"a": GaussianNB(), "b": Ridge()}}, "share a metric"),
        ({"models": {"a": MultinomialNB()}}, "“a”.*Negative values"),
        (
            {"models": {"a": RidgeClassifier()}, "scoring": "neg_log_loss"},
            "predict_proba",
        ),
        ({"models": {"a": Column()}, "X": X * np.nan}, "“a”.*NaN"),
        ({"models": {"a": Ridge()}, "y": THREE}, "does not suit"),
        ({"models": {"a": CountVectorizer()}}, "ClassifierMixin"),
        (
            {"models": {"a": Ridge()}, "y": NUMBER, "scoring": "f1"},
            "for regression",
        ),
        ({"y": np.array(["a", "b"])[Y], "scoring": "f1"}, "look for as 1"),
        (
            {"y": np.r_[2, Y[1:]], "times": ROWS, "scoring": "neg_log_loss"},
            "“2” is never validated",
        ),
        ({"times": ROWS, "series": [None] * 200}, "series has a missing"),
        (
            {"models": {"a": Column()}, "X": X * np.nan, "scoring": MAE},
            "“a”.*nan",
        ),
        ({"models": {"a": Ridge()}, "scoring": "accuracy"}, "continuous"),
        ({"y": NUMBER}, "does not suit"),
        ({"y": Y[:-1]}, "y: 199"),
        ({"y": None}, "y must be"),
        ({"y": np.r_[np.nan, Y[1:]]}, "missing value at position 0"),
        ({"y": 0 * Y}, "nothing to predict"),
        ({"y": THREE, "scoring": "f1"}, "f1_macro"),
        ({"y": THREE, "scoring": "roc_auc"}, "roc_auc_ovr"),
        ({"scoring": "auc"}, "get_scorer_names"),
        ({"scoring": metrics.f1_score}, "make_scorer"),
        ({"scoring": lambda *args: np.nan}, "could not be scored"),
        ({"groups": "patient"}, "groups must be"),
        ({"groups": 0 * Y}, "one group"),
        ({"groups": Y, "scoring": "roc_auc"}, "No validation set has all"),
        ({"delay": 3}, "need times"),
        ({"times": 0 * Y}, "Too few distinct times"),
        ({"times": ROWS, "delay": 500}, "units of delay"),
        ({"n_repeats": 0}, "n_repeats"),
    ],
    ids=range(33),
)
def test_bad_input_is_refused_with_its_cause(change, cause):
    arguments = {"models": {"a": GaussianNB()}, "X": X, "y": Y, "n_repeats": 1}
    with pytest.raises((TypeError, ValueError), match=cause):
        evaluate(**arguments | change)


def test_an_unknown_name_lists_the_known_ones(rivals):
    with pytest.raises(KeyError, match="fair, good, baseline"):
        rivals.estimate("best")
