"""Notes that name columns: the marks of groups, and labels in disguise."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit

from cvutils import diagnose_splits, make_patient_records
from cvutils.diagnosis.wording import name_columns

pytestmark = pytest.mark.filterwarnings("error")

N = 600


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def noise(rng):
    return pd.DataFrame(rng.normal(size=(N, 3)), columns=list("abc"))


def notes(X, y=None, **arguments):
    splits = KFold(5, shuffle=True, random_state=0).split(X)
    return diagnose_splits(splits, X, y, **arguments).notes


def about(key, *names):
    return (name_columns(key, names),)


@pytest.fixture
def recordings(rng):
    person = np.repeat(np.arange(42), rng.integers(20, 40, 42))
    table = pd.DataFrame(rng.normal(size=(len(person), 3)))
    age, sex = rng.integers([50, 0], [80, 2], (42, 2))[person].T
    return table.assign(id=person, age=age, sex=sex)


def test_the_traits_of_people_in_blocks_are_named(recordings):
    assert notes(recordings) == about("marked_groups", "id", "age", "sex")
    anonymous = recordings.drop(columns="id")
    assert notes(anonymous) == about("marked_groups", "age", "sex")
    alone = recordings.drop(columns=["age", "sex"])
    assert notes(alone) == about("marked_groups", "id")


def test_an_id_with_a_trait_is_named_in_any_row_order(recordings):
    mixed = recordings.sample(frac=1, random_state=0)
    assert notes(mixed) == about("marked_groups", "id", "age")


def test_people_who_are_named_or_kept_whole_need_no_note(recordings):
    assert not notes(recordings, groups=recordings.id)
    splits = GroupKFold(5).split(recordings, groups=recordings.id)
    assert not diagnose_splits(splits, recordings).notes


@pytest.mark.parametrize("names", [list("DACB"), range(4), [31, 7, 12, 90]])
def test_hospitals_in_blocks_are_named(names, noise):
    table = noise.assign(hospital=np.repeat(names, [100, 250, 50, 200]))
    assert notes(table) == about("marked_groups", "hospital")
    assert not notes(table.sample(frac=1, random_state=0))


HOURS = np.arange(N) % 24
NO_GROUPS = {
    "sorted by age": lambda rng: np.sort(rng.normal(45, 8, N).round()),
    "sorted by dose": lambda rng: np.repeat([0.5, 1, 2], N // 3),
    "sorted by a flag": lambda rng: np.arange(N) < 200,
    "sorted by species": lambda rng: np.repeat([7, 2, 5], N // 3),
    "years": lambda rng: 2001 + np.arange(N) // 100,
    "a rare flag": lambda rng: np.arange(N) == 300,
    "a formula": lambda rng: np.c_[HOURS, np.sin(HOURS * np.pi / 12)],
}


@pytest.mark.parametrize("make", NO_GROUPS.values(), ids=NO_GROUPS)
def test_an_order_or_a_formula_marks_no_groups(make, noise, rng):
    assert not notes(np.c_[noise, make(rng)])


def test_times_or_groups_explain_why_rows_are_alike(rng):
    X, _, patients = make_patient_records(rng, 60)
    X = np.c_[X, patients]
    assert notes(X)
    assert not notes(X, times=np.arange(len(X)))
    assert not notes(X, groups=np.arange(len(X)) % 7)


DISGUISES = {
    "itself": lambda y, rng: y,
    "as text": lambda y, rng: np.array(["ill", "well", "cured"])[y],
    "finer codes": lambda y, rng: y + 3 * rng.integers(4, size=N),
    "with noise": lambda y, rng: rng.normal(y, 0.1),
    "with a few errors": lambda y, rng: np.r_[1 - y[:2], y[2:]],
    "with gaps": lambda y, rng: np.where(rng.random(N) < 0.2, np.nan, y),
    "a sorted id": lambda y, rng: y.argsort().argsort(),
    "a text id": lambda y, rng: [f"P{n}" for n in y.argsort().argsort()],
    "a date": lambda y, rng: pd.to_datetime(y.argsort().argsort(), unit="D"),
}


@pytest.mark.parametrize("shares", [[0.5, 0.5], [0.6, 0.3, 0.1]])
@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
def test_a_column_that_gives_the_class_is_named(disguise, shares, noise, rng):
    y = rng.choice(len(shares), N, p=shares)
    table = noise.assign(leak=disguise(y, rng))
    assert notes(table, y) == about("label_column", "leak")
    assert not notes(table, rng.permutation(y))


def test_a_copy_of_a_rare_label_is_named_in_a_large_table():
    y = np.arange(20_000) % 1000 == 0
    X = np.c_[np.arange(20_000), y, np.zeros(20_000)]
    assert name_columns("label_column", [1]) in notes(X, y)


@pytest.mark.parametrize("value", [1.5, "seen", pd.Timestamp("2024")])
def test_a_column_that_is_missing_for_one_class_is_named(value, noise, rng):
    y = rng.integers(3, size=N)
    table = noise.assign(visit=pd.Series([value] * N).mask(y == 1))
    assert notes(table, y) == about("missing_label", "visit")
    assert not notes(table, rng.permutation(y))


@pytest.mark.parametrize(
    "disguise", [np.copy, np.log, np.negative, lambda y: y.argsort().argsort()]
)
def test_a_column_that_gives_a_numeric_target_is_named(disguise, noise, rng):
    y = rng.lognormal(size=N)
    table = noise.assign(leak=disguise(y))
    assert notes(table, y) == about("label_column", "leak")


@pytest.mark.parametrize("times", [None, np.arange(3000)])
def test_in_a_series_a_lag_is_no_leak_but_the_target_is(times, rng):
    walk = rng.normal(0.2, 1, 3001).cumsum()
    X = pd.DataFrame({"yesterday": walk[:-1], "today": walk[1:]})
    splits = TimeSeriesSplit(5).split(X)
    report = diagnose_splits(splits, X, X.today, times=times)
    assert report.notes == about("label_column", "today")


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes"])
def test_a_strong_honest_feature_is_no_leak(name):
    assert not notes(*getattr(datasets, f"load_{name}")(return_X_y=True))


def test_a_lucky_fit_to_few_rows_or_few_patients_is_no_leak(rng):
    y = np.arange(10) % 2
    X = np.c_[rng.normal(size=(10, 50)), y]
    patients = np.repeat(np.arange(10), 30)
    assert notes(X[patients], y[patients])
    assert not notes(X[patients], y[patients], groups=patients)
    assert not diagnose_splits((range(6), range(6, 10)), X, y).notes
