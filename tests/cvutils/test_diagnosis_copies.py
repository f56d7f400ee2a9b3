"""Copies, near copies and hidden groups, against mere look-alikes."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import datasets
from sklearn.model_selection import GroupKFold, KFold, LeaveOneOut

from benchmarks.diagnosis_rates import jittered, smote
from cvutils import diagnose_splits, make_patient_records
from cvutils.diagnosis.wording import NOTES

pytestmark = pytest.mark.filterwarnings("error")

REAL = ["iris", "wine", "digits", "breast_cancer", "diabetes"]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def load(name):
    return getattr(datasets, f"load_{name}")(as_frame=True).data


def shuffled(X, **arguments):
    splits = KFold(5, shuffle=True, random_state=0).split(X)
    return diagnose_splits(splits, X, **arguments)


def ages(rng):
    return rng.normal(45, 12, 1000).round()


def answers(rng):
    mood = rng.normal(3, size=(1000, 1))
    return rng.normal(mood, 0.5, (1000, 12)).round().clip(1, 5)


LOOK_ALIKES = {
    "age": ages,
    "scaled age": lambda rng: (ages(rng) - 45.3) / 12.1,
    "age and birth year": lambda rng: ages(rng)[:, None] * [1, -1] + [0, 2024],
    "id and age": lambda rng: np.c_[np.arange(1000), ages(rng)],
    "city": lambda rng: rng.choice(["Київ", "київ", "Кривий Ріг"], 200),
    "income and sex": lambda rng: np.c_[
        rng.lognormal(10, 0.5, 1000).round(), rng.integers(0, 2, 1000)
    ],
    "one-hot": lambda rng: pd.get_dummies(
        pd.DataFrame(rng.integers(0, 5, (500, 4))).astype(str)
    ),
    "correlated answers": answers,
    "zero rows": lambda rng: rng.normal(size=(300, 4)).clip(0),
    "empty rows": lambda rng: np.r_[
        rng.normal(size=(99, 4)), np.full((9, 4), np.nan)
    ],
    "rare words": lambda rng: sparse.csr_array(rng.random((500, 99)) < 0.02),
    "powers of one feature": lambda rng: (
        rng.normal(size=(900, 1)) ** [1, 2, 3]
    ),
    "heavy tails": lambda rng: rng.standard_cauchy((500, 4)),
    "three classes": lambda _: datasets.make_blobs(90, 4, random_state=0)[0],
    "one value": lambda _: np.ones((60, 3)),
}


@pytest.mark.parametrize("make", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_independent_rows_raise_nothing(make, rng):
    report = shuffled(make(rng))
    assert not report and not report.notes


@pytest.mark.parametrize("name", REAL)
def test_sound_real_tables_raise_nothing(name):
    report = shuffled(load(name))
    assert not report and not report.notes
    assert "близькі рядки" in report.checked


@pytest.mark.parametrize("n_rare", [20, 100, 200])
def test_an_oversampled_class_of_binary_rows_is_found(n_rare, rng):
    X = rng.integers(0, 2, (1000, 14))
    assert not shuffled(X)
    copies = X[rng.integers(n_rare, size=800)]
    assert shuffled(np.r_[X, copies]).kinds == ["duplicates"]


@pytest.mark.parametrize("shape", [(3, 5), (4, 4), (5, 3), (8, 2)])
@pytest.mark.parametrize("at_random", [False, True])
def test_a_class_copied_in_a_coarse_table_is_found(shape, at_random, rng):
    n_columns, n_answers = shape
    X, y = (
        rng.integers(n_answers, size=(1000, n_columns)),
        np.arange(1000) < 50,
    )
    assert not shuffled(X, y=y)
    added = rng.integers(50, size=450) if at_random else np.arange(450) % 50
    rows = np.r_[:1000, added]
    report = shuffled(X[rows], y=y[rows])
    assert report.kinds == ["duplicates"]
    assert not any("випадково" in line for line in report.unchecked)


RULES = {
    "a high total": lambda X: X.sum(axis=1) >= 9,
    "a remainder": lambda X: X.sum(axis=1) % 5 == 0,
    "low answers": lambda X: (X < 3).all(axis=1),
}


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
@pytest.mark.parametrize("shares", [None, [0.3, 0.3, 0.2, 0.1, 0.1]])
def test_a_class_that_the_answers_decide_is_not_copied(rule, shares, rng):
    X = rng.choice(5, (2000, 3), p=shares)
    assert not shuffled(X, y=rule(X))


NOISES = {
    "a step": lambda X, rng: (X + rng.integers(-1, 2, X.shape)).clip(0, 16),
    "a few steps": lambda X, rng: X + (rng.random(X.shape) < 0.1),
    "fractions": lambda X, rng: rng.normal(X, 1),
}


@pytest.mark.parametrize("shake", NOISES.values(), ids=NOISES)
@pytest.mark.parametrize("scale", [1, 16])
def test_noisy_copies_of_pixels_are_found(shake, scale, rng):
    X = load("digits").to_numpy()[:400]
    both = np.r_[X, shake(X[:100], rng)] / scale
    assert shuffled(both).kinds == ["near_duplicates"]


def test_rows_that_share_a_set_of_columns_are_not_noisy_copies(rng):
    districts = np.tile(rng.integers(0, 9, (200, 30)), (2, 1))
    assert not shuffled(np.c_[districts, rng.integers(0, 9, (400, 5))])


def test_near_copies_are_found_in_decimal_columns(rng):
    table = jittered(load("wine"), rng, 0.01)
    report = shuffled(table.map(lambda value: Decimal(f"{value:.4f}")))
    assert report.kinds == ["near_duplicates"]


def test_copies_in_a_wide_sparse_matrix_are_found(rng):
    X = rng.random((200, 300)) < 0.05
    assert shuffled(sparse.csr_array(np.r_[X, X[:20]])).kinds == ["duplicates"]


@pytest.mark.parametrize("name", REAL)
def test_jitter_and_smote_are_found(name, rng):
    table = load(name).head(400)
    assert "near_duplicates" in shuffled(jittered(table, rng, 0.01)).kinds
    assert "near_duplicates" in shuffled(smote(table, rng)).kinds


def test_examples_are_the_near_copies_themselves(rng):
    X = rng.normal(size=(200, 8))
    X[190:] = X[:10] + rng.normal(0, 0.001, (10, 8))
    (found,) = diagnose_splits((range(150), range(150, 200)), X)
    assert (found.count, found.examples) == (10, (190, 191, 192))
    assert len(diagnose_splits(LeaveOneOut().split(X), X)) == 20


def test_near_copies_kept_on_one_side_are_no_fault(rng):
    X = rng.normal(size=(200, 8))
    X[100:150] = X[:50] + rng.normal(0, 0.001, (50, 8))
    report = diagnose_splits((range(150), range(150, 200)), X)
    assert not report and not report.notes


def test_a_large_table_says_that_it_was_sampled(rng):
    report = shuffled(jittered(load("digits"), rng, 0.01))
    assert report.kinds == ["near_duplicates"]
    assert "1000 випадкових" in report.notes[0]


@pytest.mark.parametrize("change", [str.upper, " {}\n".format])
def test_texts_that_differ_in_case_or_spaces_are_found(change):
    texts = [f"це відгук номер {number}" for number in range(60)]
    report = shuffled(texts + [change(text) for text in texts[:10]])
    assert report.kinds == ["near_duplicates"]


@pytest.mark.parametrize("spell", [int, float, "R{}".format])
def test_an_id_does_not_hide_copies_and_is_named(spell):
    table = pd.concat([load("wine"), load("wine").head(20)])
    report = shuffled(table.assign(запис=[*map(spell, range(len(table)))]))
    assert report.kinds == ["duplicates"]
    assert report[0].columns == ("запис",) and "«запис»" in str(report)


def test_hidden_groups_are_a_note_until_they_are_named_or_kept_whole(rng):
    X, _, patients = make_patient_records(rng, 40)
    hidden = shuffled(X)
    assert not hidden and "в даних є групи" in hidden.notes[0]
    named = shuffled(X, groups=patients)
    assert named.kinds == ["groups"] and not named.notes
    whole = diagnose_splits(GroupKFold(5).split(X, groups=patients), X)
    assert not whole and not whole.notes


def test_a_panel_cut_between_its_years_is_a_note(rng):
    drift = rng.normal(0, 0.2, (40, 12, 2)).cumsum(axis=1)
    X = (rng.normal(size=(40, 1, 2)) + drift).reshape(-1, 2)
    report = shuffled(X)
    assert not report and report.notes == (NOTES["chained"],)
    assert not diagnose_splits(KFold(5).split(X), X).notes
    assert not shuffled(rng.permutation(X)).notes
    assert not shuffled(X[X[:, 0].argsort()]).notes


def test_rounded_features_beside_a_skewed_one_are_not_near_copies(rng):
    town = rng.lognormal(2, 2.5, 1000).round()
    assert not shuffled(np.c_[town, ages(rng), rng.integers(1, 25, 1000)])


def test_a_few_more_matches_than_chance_beside_an_id_are_a_note(rng):
    X = rng.integers(0, 20, (1000, 3))
    report = shuffled(np.c_[np.r_[X, X[:400]], np.arange(1400)])
    note = NOTES["same_but_id"].format(columns="«3»")
    assert not report and note in report.notes
