"""The package speaks the locale's language, or the one it is asked to."""

import runpy
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GroupShuffleSplit, KFold

import cvutils
from cvutils import (
    corrected_interval,
    diagnose_splits,
    language,
    make_folds,
    set_language,
    tasks,
)
from cvutils.data import csv_path
from cvutils.diagnosis.findings import KINDS, WIDTH
from cvutils.diagnosis.wording import NOTES, UNCHECKED
from cvutils.plots import plot_folds
from cvutils.tables import with_error
from tests.cvutils.english import CYRILLIC, assert_english
from tests.cvutils.tasks.test_estimates import empty

X, Y = np.arange(12.0).reshape(6, 2), [0, 1] * 3
HALVES = [0, 1], [2, 3]


@pytest.fixture(autouse=True)
def back_to_ukrainian():
    yield
    set_language("uk")


def evaluate(splits, y=Y, **options):
    model = DummyClassifier()
    return cvutils.cross_validate_by_hand(model, X, y, splits, **options)


def nest(inner):
    return cvutils.nested_cross_validate_by_hand(
        [DummyClassifier()], X, Y, KFold(2), inner
    )


BAD_CALLS = [
    lambda: cvutils.make_fold,
    lambda: set_language("fr"),
    lambda: make_folds(3, 5),
    lambda: make_folds(3.0, 2),
    lambda: cvutils.make_stratified_folds([0.5, 1.5], 2),
    lambda: cvutils.make_stratified_folds([0, 0, 1], 2),
    lambda: cvutils.make_group_folds([1, None], 2),
    lambda: cvutils.make_time_folds(10, 5, test_size=2),
    lambda: cvutils.make_twin_data(0),
    lambda: evaluate([([], [1])]),
    lambda: evaluate([([1], [])]),
    lambda: evaluate([([0.5], [1])]),
    lambda: evaluate([([1], [0.5])]),
    lambda: evaluate([([9], [1])]),
    lambda: evaluate([([1], [-1])]),
    lambda: evaluate([HALVES], y=[0]),
    lambda: evaluate([HALVES], scoring="best"),
    lambda: evaluate([HALVES], scoring=lambda *_: np.nan),
    lambda: nest(5),
    lambda: nest(KFold(4)),
    lambda: corrected_interval([0.5, 0.5], 4, 1),
    lambda: corrected_interval([0.5, 0.6], 4, 1, 95),
    lambda: cvutils.wilson_interval(7, 10),
    lambda: csv_path("cats"),
    lambda: with_error([1]),
    lambda: diagnose_splits(HALVES, X, [0]),
    lambda: diagnose_splits(HALVES, times=["soon"] * 4),
    lambda: diagnose_splits(HALVES, times=["01/02/2024"] * 4),
    lambda: diagnose_splits(HALVES, times=[11.201, 12.201, 1.2011, 2.2011]),
]


def complaint(call):
    kinds = AttributeError, TypeError, ValueError, UserWarning
    with pytest.raises(kinds) as caught:
        call()
    return str(caught.value)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("call", BAD_CALLS)
def test_errors_and_warnings_switch_to_english_and_back(call):
    ukrainian = complaint(call)
    assert CYRILLIC.search(ukrainian)
    set_language("en")
    assert_english(complaint(call))
    set_language("uk")
    assert complaint(call) == ukrainian


@pytest.mark.parametrize("code", ["fr", "EN", "", None, ["en"]])
def test_an_unknown_language_lists_the_known_and_changes_nothing(code):
    with pytest.raises(ValueError, match="Є такі: en, .*uk"):
        set_language(code)
    assert "Фолдів" in complaint(lambda: make_folds(3, 5))


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ("", "en"),
        ("LANG=C.UTF-8", "en"),
        ("LANG=de_DE.UTF-8", "en"),
        ("LANG=uk_UA.UTF-8", "uk"),
        ("LANG=uk_UA.UTF-8 LC_ALL= LANGUAGE=", "uk"),
        ("LANG=uk_UA.UTF-8 LC_MESSAGES=de_DE", "en"),
        ("LC_MESSAGES=uk_UA LC_ALL=C", "en"),
        ("LC_ALL=en_US.UTF-8 LANGUAGE=uk", "uk"),
        ("LANGUAGE=de:uk_UA:en", "uk"),
        ("LANGUAGE=en_US:uk", "en"),
        ("LANGUAGE=C:uk", "en"),
    ],
)
def test_the_first_language_is_the_locales(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    assert runpy.run_path(language.__file__)["get_language"]() == code


@pytest.mark.parametrize(("code", "locale"), [("uk", "C"), ("en", "uk_UA")])
def test_a_child_process_inherits_the_choice(monkeypatch, code, locale):
    monkeypatch.setenv("LANGUAGE", locale)
    set_language(code)
    ask = "from cvutils.language import get_language; print(get_language())"
    said = subprocess.check_output([sys.executable, "-c", ask], text=True)
    assert said.strip() == code


def shuffled(X):
    return diagnose_splits(KFold(5, shuffle=True, random_state=0).split(X), X)


def reports():
    """Between them, they have every finding, note and excuse."""
    rng = np.random.default_rng(0)
    yield diagnose_splits(
        [([0, 1, 2], [2, 3, 4, 5, 5]), ([1], [2])] * 5,
        X=list("abcaBd"),
        y=list("abbccc"),
        groups=list("xyzxww"),
        times=[9, 2, 2, 3, 4, 5],
        delay=1,
    )
    yield diagnose_splits(([0, 0, 1], [2, 3]))
    yield diagnose_splits(HALVES, y=list("aAaA"), groups=list("aAbc"))
    yield diagnose_splits(HALVES, y=rng.random(4))
    yield diagnose_splits(KFold(6).split(Y), y=Y)
    groups = np.repeat(np.arange(6), 20)
    cv = GroupShuffleSplit(10, test_size=2, random_state=0)
    yield diagnose_splits(cv.split(groups, groups=groups), groups=groups)
    yield shuffled(cvutils.make_patient_records(rng, 40)[0])
    yield shuffled(rng.normal(size=(500, 2)).cumsum(axis=0))
    yield shuffled(rng.integers(0, 2, (200, 3)))
    y = np.arange(90) // 23
    leaks = np.c_[y, np.where(y, 1, np.nan)]
    yield diagnose_splits((range(0, 90, 2), range(1, 90, 2)), leaks, y)
    rows = rng.normal(size=(600, 8))
    yield shuffled(np.r_[rows, rows + rng.normal(0, 0.001, rows.shape)])
    yield shuffled(np.c_[np.r_[rows[:50], rows[:50]], np.arange(100)])
    rows = rng.integers(0, 20, (1000, 3))
    yield shuffled(np.c_[np.r_[rows, rows[:400]], np.arange(1400)])


def test_the_whole_report_can_be_english():
    set_language("en")
    text = "\n".join(map(str, reports()))
    assert_english(text)
    assert max(map(len, text.splitlines())) <= WIDTH
    wanted = [kind.title for kind in KINDS.values()]
    wanted += [*NOTES.values(), *UNCHECKED.values(), "The copies show once"]
    flat = " ".join(text.split())
    assert [line for line in wanted if line.split("{")[0] not in flat] == []


def test_english_counts_agree_with_their_nouns():
    set_language("en")
    one = str(diagnose_splits(([0, 5], [5])))
    assert "1 split, 1 with" in one and "1 observation (position 5)" in one
    two = str(diagnose_splits([([4, 5], [4, 5]), HALVES]))
    assert "2 splits, 1 with" in two and "2 observations (positions" in two


def test_a_report_keeps_the_language_that_it_was_made_in():
    report = diagnose_splits(([0, 0, 1], [1, 2]))
    ukrainian = str(report)
    set_language("en")
    assert str(report) == ukrainian
    assert_english(str(diagnose_splits(([0, 0, 1], [1, 2]))))


def test_the_kinds_are_still_a_title_a_unit_and_advice():
    title, counted, advice = KINDS["groups"]
    assert (title, counted) == ("Ті самі групи в обох частинах", "груп")
    assert advice.startswith("Якщо модель")
    set_language("en")
    assert KINDS["overlap"].counted == "observations"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("uk", ["позиція обʼєкта", "розбиття", "навчальна", "валідаційна"]),
        ("en", ["observation position", "split", "training", "validation"]),
    ],
)
def test_the_diagram_is_labeled_in_the_language(code, words):
    set_language(code)
    ax = plot_folds([HALVES], Figure(layout="constrained").gca())
    legend = [text.get_text() for text in ax.figure.legends[0].texts]
    assert [ax.get_xlabel(), ax.get_ylabel(), *legend] == words


def test_a_right_solution_is_praised_in_english(capsys):
    set_language("en")
    assert tasks.check_empty_folds(empty)
    assert capsys.readouterr().out == "✓ Correct: all checks passed.\n"
