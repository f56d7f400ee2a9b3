"""What diagnose_splits finds, and what it rightly keeps quiet about."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn import model_selection as ms
from sklearn.datasets import load_diabetes, load_iris

from cvutils import make_imbalanced_data, make_lesson_data
from cvutils.diagnosis import diagnose_splits
from cvutils.diagnosis.findings import KINDS, WIDTH, Finding
from cvutils.diagnosis.wording import NOTES

pytestmark = pytest.mark.filterwarnings("error")


@st.composite
def studies(draw):
    n = draw(st.integers(2, 12))

    def column(values):
        return draw(st.lists(values, min_size=n, max_size=n))

    cell = st.sampled_from([0.0, -0.0, 1.0, np.nan, -np.nan])
    part = st.lists(st.integers(0, n - 1), min_size=1, max_size=n).filter(
        lambda rows: len(rows) < 3 or max(rows) > 1  # not a mask
    )
    splits = st.lists(
        st.tuples(part, part),
        min_size=1,
        max_size=3,
        unique_by=lambda split: str([sorted(rows) for rows in split]),
    )
    return (
        draw(splits),
        column(st.tuples(cell, cell)),
        column(st.sampled_from("abc")),
        column(st.integers(-2, 2)),
        column(st.integers(0, 4)),
    )


def brute_force(splits, X, y, groups, times):
    """Compare every pair of rows, straight from the definitions."""
    forward = len(splits) > 1 and all(max(a) < min(b) for a, b in splits)
    for number, (train, valid) in enumerate(splits):
        pairs = [(t, v) for t in train for v in valid]
        taught, asked = {y[t] for t in train}, {y[v] for v in valid}
        future = {t for t, v in pairs if times[t] > times[v]}
        same_time = {t for t, v in pairs if times[t] == times[v]}
        has_groups = len(set(groups)) < len(groups)
        torn = {groups[t] for t, v in pairs if groups[t] == groups[v]}
        excused = (
            forward
            or not future
            or len(valid) <= len(set(y))
            or (has_groups and len({groups[v] for v in valid}) == 1)
        )
        needed = set(y) if len(taught) == 1 else asked
        found = {
            "overlap": {v for t, v in pairs if t == v},
            "repeated_rows": {v for v in valid if valid.count(v) > 1},
            "duplicates": {
                v
                for t, v in pairs
                if t != v and np.array_equal(X[t], X[v], equal_nan=True)
            },
            "groups": torn if has_groups else set(),
            "class_not_in_training": needed - taught,
            "class_not_in_validation": set() if excused else taught - asked,
            "future": future,
            "same_time": set() if future else same_time,
        }
        for kind, items in found.items():
            if items:
                yield kind, number, items


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(studies(), st.sampled_from([list, np.array, sparse.coo_array]))
@pytest.mark.thorough
def test_agrees_with_brute_force(study, container):
    splits, X, *columns = study
    table = X if container is list else container(np.array(X))
    report = diagnose_splits(iter(splits), table, *columns)
    expected = list(brute_force(*study))
    assert [(f.kind, f.split, f.count) for f in report] == [
        (kind, split, len(items)) for kind, split, items in expected
    ]
    for finding, (*_, items) in zip(report, expected, strict=True):
        assert set(finding.examples) <= items
        assert len(set(finding.examples)) == min(3, len(items))
    assert max(map(len, str(report).splitlines())) <= WIDTH


@pytest.mark.parametrize(
    "cv",
    [
        ms.StratifiedKFold(5),
        ms.RepeatedStratifiedKFold(random_state=0),
        ms.StratifiedShuffleSplit(random_state=0),
        ms.LeaveOneOut(),
        ms.TimeSeriesSplit(10, test_size=5, gap=3),
    ],
    ids=lambda cv: type(cv).__name__,
)
@pytest.mark.parametrize("make", [make_lesson_data, make_imbalanced_data])
def test_sound_schemes_are_silent(cv, make, capsys):
    X, y = make()
    report = diagnose_splits(cv.split(X, y), X, y)
    assert not report and list(report) == []
    assert "Вад не знайдено" in str(report)
    assert capsys.readouterr() == ("", "")


def test_one_patient_with_one_diagnosis_is_a_note_not_a_fault():
    groups = np.repeat(np.arange(8), 5)
    y = groups % 2
    splits = ms.LeaveOneGroupOut().split(y, y, groups)
    report = diagnose_splits(splits, y=y, groups=groups)
    assert not report
    assert "обʼєднаними прогнозами" in " ".join(str(report).split())


def test_a_cut_inside_one_date_is_a_fault():
    days = np.repeat(np.arange(7), 3)
    report = diagnose_splits(ms.TimeSeriesSplit(4).split(days), times=days)
    assert report.kinds == ["same_time"]
    whole_days = ms.TimeSeriesSplit(4, test_size=3).split(days)
    assert not diagnose_splits(whole_days, times=days)


@pytest.mark.parametrize(
    ("times", "delay"),
    [
        (np.arange(30), 3),
        (pd.date_range("2024-02-20", periods=30), "3 days"),
        (
            pd.date_range("2022", periods=30, freq="MS"),
            pd.DateOffset(months=3),
        ),
    ],
)
def test_a_label_must_be_known_when_validation_starts(times, delay):
    def diagnose(n_training):
        split = range(n_training), range(20, 30)
        return list(diagnose_splits(split, times=times, delay=delay))

    assert diagnose(20) == [Finding("late_labels", 0, 2, (18, 19))]
    assert diagnose(18) == []  # row 17 gets its label just in time


def test_a_future_row_is_not_counted_again_as_late():
    report = diagnose_splits(([0, 2, 4], [3]), times=range(5), delay=2)
    assert [(f.kind, f.examples) for f in report] == [
        ("future", (4,)),
        ("late_labels", (2,)),
    ]


def test_a_bootstrap_repeats_rows_without_fault():
    report = diagnose_splits([([0, 0, 1], [2, 3])], np.arange(4.0))
    assert not report and report.notes == (NOTES["repeated_training"],)


def test_a_fold_without_the_rare_class_is_found():
    X, y = make_imbalanced_data()
    splits = list(ms.KFold(5, shuffle=True, random_state=8).split(X))
    empty = [k for k, (_, rows) in enumerate(splits) if not y[rows].any()]
    assert empty
    assert list(diagnose_splits(splits, X, y)) == [
        Finding("class_not_in_validation", k, 1, (1,)) for k in empty
    ]


def test_sorted_iris_hides_a_class_from_each_model():
    X, y = load_iris(return_X_y=True)
    report = diagnose_splits(ms.KFold(3).split(X), X, y)
    hidden = [f.examples for f in report if f.kind == "class_not_in_training"]
    assert hidden == [(0,), (1,), (2,)]


@pytest.mark.parametrize("dtype", [int, float, object])
@pytest.mark.parametrize("n", [15, 40, 442])
def test_whole_number_regression_targets_have_no_classes(dtype, n):
    y = load_diabetes().target[:n].astype(dtype)
    report = diagnose_splits(ms.KFold(5).split(y), y=y)
    assert not report
    assert any("регресії" in line for line in report.unchecked)


@pytest.mark.parametrize(
    "y",
    [
        np.repeat(np.arange(50), 6),
        np.repeat(np.delete(np.arange(26), 7), 6),
        np.eye(3)[np.repeat([0, 1, 2], 6)],
        np.eye(3)[np.repeat([0, 1, 2], 6)].tolist(),
        sparse.csr_array(np.eye(3)[np.repeat([0, 1, 2], 6)]),
        np.repeat([10, 20, 30], 6),
        np.repeat([0.0, 1.0], 6),
        np.repeat([True, False], 6),
        np.arange(60).astype(str),
    ],
)
def test_classes_are_recognised(y):
    report = diagnose_splits(ms.KFold(2).split(y), y=y)
    assert "class_not_in_training" in report.kinds


@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
def test_chance_matches_of_coarse_features_are_not_copies(container):
    X = np.random.default_rng(0).integers(0, 2, (200, 6))
    report = diagnose_splits(ms.KFold(5).split(X), container(X))
    assert not report
    assert any("випадково" in line for line in report.unchecked)


ORDINARY_TABLES = {
    "age, sex, class": lambda rng: rng.integers(
        [18, 0, 1], [70, 2, 4], (600, 3)
    ),
    "questionnaire": lambda rng: rng.integers(1, 6, (600, 6)),
    "rare symptoms": lambda rng: rng.random((600, 20)) < 0.05,
    "height, weight": lambda rng: rng.multivariate_normal(
        [170, 70], [[81, 54], [54, 144]], 600
    ).round(),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
@pytest.mark.parametrize("make", ORDINARY_TABLES.values(), ids=ORDINARY_TABLES)
def test_different_people_who_look_alike_are_not_copies(make, container, seed):
    X = container(make(np.random.default_rng(seed)))
    report = diagnose_splits(ms.KFold(5).split(X), X)
    assert not report
    assert any("випадково" in line for line in report.unchecked)


@pytest.mark.parametrize("name", ["questionnaire", "height, weight"])
def test_more_matches_than_chance_gives_are_copies(name):
    rows = ORDINARY_TABLES[name](np.random.default_rng(0))[:200]
    X = np.concatenate([rows, rows])
    assert diagnose_splits(ms.KFold(5).split(X), X).kinds == ["duplicates"]


def test_one_copy_of_an_exact_measurement_is_found():
    X = np.column_stack([np.arange(100) % 2, np.linspace(0, 1, 100)])
    X[-1] = X[0]
    assert diagnose_splits(ms.KFold(5).split(X), X).kinds == ["duplicates"]


@pytest.mark.parametrize(
    "rows",
    [
        np.random.default_rng(0).integers(0, 2, (40, 30)),
        np.array([f"це відгук {number}" for number in range(40)]),
    ],
)
def test_oversampled_discrete_rows_are_still_copies(rows):
    X = np.concatenate([rows] * 5)
    assert diagnose_splits(ms.KFold(5).split(X), X).kinds == ["duplicates"]


def test_the_report_names_the_fault_and_its_own_limits():
    report = diagnose_splits([([0], [1]), ([0, 17], [17, 3])])
    assert report[0] == Finding("overlap", 1, 1, (17,))
    text = str(report)
    assert text == repr(report)
    assert "розбиття 2, обʼєктів: 1 (позиції: 17)" in text
    assert "Копій не перевірено, бо немає X." in text
    assert "підготовки даних до розбиття" in text


def test_the_report_stays_short_for_many_splits():
    report = diagnose_splits(([0, n], [n]) for n in range(1, 501))
    assert len(report) == 500
    assert "усього таких розбиттів: 500" in str(report)
    few = diagnose_splits(([0, n], [n]) for n in range(1, 6))
    assert str(report).count("\n") == str(few).count("\n")


def test_every_kind_can_be_reported():
    report = diagnose_splits(
        [([0, 1, 2], [2, 3, 4, 5, 5]), ([1], [2])] * 2,
        X=list("abcaBd"),
        y=list("abbccc"),
        groups=list("xyzxww"),
        times=[9, 2, 2, 3, 4, 5],
        delay=1,
    )
    assert report.kinds == list(KINDS)
    text = " ".join(str(report).split())
    assert all(kind.title in text for kind in KINDS.values())


def test_one_hot_classes_are_named_by_their_columns():
    y = pd.get_dummies(["пес", "пес", "кіт", "кіт"])
    report = diagnose_splits(([0, 1], [2, 3]), y=y)
    assert report[0] == Finding("class_not_in_training", 0, 1, ("кіт",))


def test_a_count_with_a_long_tail_is_not_classes():
    y = np.random.default_rng(0).geometric(0.2, 1000)
    assert not diagnose_splits(ms.KFold(5).split(y), y=y)


def test_groups_of_one_row_are_not_groups():
    report = diagnose_splits(([0, 1], [2, 3]), groups=[5, 6, 7, 8])
    assert not report and "групи" not in report.checked
    assert report.notes == (NOTES["single_groups"],)


@pytest.mark.parametrize(
    ("twin", "kinds"),
    [
        ("P07 ", ["groups"]),
        ("p07", []),
        ("\N{CYRILLIC CAPITAL LETTER ER}07", []),
        ("\N{CYRILLIC SMALL LETTER ER}07", []),
        ("\N{GREEK CAPITAL LETTER RHO}07", []),
    ],
)
def test_an_id_spelled_in_two_ways_is_noticed(twin, kinds):
    report = diagnose_splits(
        ([0, 1], [2, 3]), groups=["P07", "P07", twin, "B"]
    )
    assert report.kinds == kinds
    note = NOTES["group_namesakes"].format(first="P07", second=twin)
    assert report.notes == (note,)


def test_ids_in_two_alphabets_that_look_different_raise_nothing():
    groups = ["П07", "P07", "R07", "R07"]
    assert not diagnose_splits(([0, 1], [2, 3]), groups=groups).notes


def test_a_class_spelled_in_two_ways_is_a_note():
    report = diagnose_splits(([0, 1], [2, 3]), y=["так", "Так"] * 2)
    assert not report
    note = NOTES["class_namesakes"].format(first="так", second="Так")
    assert report.notes == (note,)


def test_the_same_split_in_any_order_is_a_repeat():
    rng = np.random.default_rng(0)
    splits = [(rng.permutation(80), range(80, 100)) for _ in range(5)]
    report = diagnose_splits(splits, np.arange(100))
    assert list(report) == [
        Finding("repeated_split", split, 1, (0,)) for split in range(1, 5)
    ]
    assert "розбиття 2 повторює розбиття 1" in str(report)
    assert (report.n_validated, report.n_objects) == (20, 100)
    assert "20 із 100" in " ".join(str(report).split())


def test_one_repeat_among_countless_possible_splits_is_a_fault():
    splits = list(ms.KFold(5).split(range(100)))
    assert diagnose_splits([*splits, splits[2]]).kinds == ["repeated_split"]


def test_a_random_scheme_on_few_groups_may_repeat_itself():
    groups = np.repeat(np.arange(6), 20)
    cv = ms.GroupShuffleSplit(10, test_size=2, random_state=0)
    report = diagnose_splits(cv.split(groups, groups=groups), groups=groups)
    assert not report and report.notes == (NOTES["chance_repeats"],)
