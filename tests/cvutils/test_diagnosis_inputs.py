"""diagnose_splits takes what scikit-learn users pass, or says why not."""

import pickle
import subprocess
import sys
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.model_selection import KFold

from cvutils.diagnosis import diagnose_splits
from cvutils.diagnosis.findings import Finding

pytestmark = pytest.mark.filterwarnings("error")

SPLITS = [([0, 1], [2, 3])]
INDEX = [3, 3, 0, 1]
NUMBERS = np.array([[0.0, np.nan], [1, 2], [2, 1], [-0.0, -np.nan]])
BIG = 2**60

# In each, row 3 copies row 0, and row 2 only resembles row 1.
FEATURES = {
    "array": NUMBERS,
    "fortran": np.asfortranarray(NUMBERS),
    "float32": NUMBERS.astype(np.float32),
    "longdouble": NUMBERS.astype(np.longdouble),
    "complex": NUMBERS.astype(complex),
    "images": NUMBERS.reshape(4, 2, 1),
    "list": NUMBERS.tolist(),
    "mixed list": [["a", None], ["b", 1], ["b", "1"], ["a", np.nan]],
    "equal hashes": [[0], [-1], [-2], [0]],
    "texts": ["кіт", "пес", "пси", "кіт"],
    "series": pd.Series(["a", "b", "c", "a"], INDEX),
    "tokens": [["a"], ["a", "b"], ["b", "a"], ["a"]],
    "dicts": [{"a": 1, "b": 2}, {"a": 1}, {"a": 2}, {"b": 2, "a": 1}],
    "ragged": [np.ones((2, size)) for size in (1, 2, 3, 1)],
    "csr": sparse.csr_matrix(NUMBERS),
    "wide": sparse.csr_array(np.tile(NUMBERS, 50)),
    "records": np.rec.fromarrays(NUMBERS.T),
    "lil": sparse.lil_array(NUMBERS),
    "stored zeros and repeats": sparse.csr_array(
        ([2, 1, 1, 1, 0, 1], [1, 0, 1, 1, 0, 1], [0, 1, 2, 3, 6])
    ),
    "big integers": pd.DataFrame({"a": [0, BIG, BIG + 1, 0], "b": 0.5}),
    "nullable": pd.DataFrame({"a": [None, BIG, BIG + 1, None]}, dtype="Int64"),
    "frame": pd.DataFrame(
        {
            "number": [0.0, 1.0, 1.0, -0.0],
            "text": [None, "b", "b", None],
            "category": pd.Categorical(["x", "y", "z", "x"]),
            "flag": [True, False, False, True],
            "day": pd.to_datetime([None, "2024-01-01", "2024-01-01", None]),
            "moment": pd.Timestamp("2024-01-01", tz="UTC"),
        },
        INDEX,
    ),
}


@pytest.mark.parametrize("X", FEATURES.values(), ids=FEATURES)
def test_copies_are_found_in_any_table_which_stays_unchanged(X):
    before = pickle.dumps(X)
    found = list(diagnose_splits(SPLITS, X))
    assert found == [Finding("duplicates", 0, 1, (3,))]
    assert pickle.dumps(X) == before


@pytest.mark.parametrize(
    "container",
    [
        list,
        tuple,
        np.array,
        pd.Categorical,
        lambda values: pd.Series(values, INDEX),
        lambda values: pd.DataFrame({"a": values}, INDEX),
    ],
)
def test_text_labels_and_groups_are_read_by_position(container):
    values = container(["Київ", "Львів", "Львів", "Одеса"])
    assert list(diagnose_splits(SPLITS, y=values, groups=values)) == [
        Finding("groups", 0, 1, ("Львів",)),
        Finding("class_not_in_training", 0, 1, ("Одеса",)),
    ]


@pytest.mark.parametrize(
    "y",
    [
        [0.5, 1.5, 2.5, np.inf],
        np.tri(4),
        np.tri(4).tolist(),
        sparse.csr_array(np.tri(4)),
        [["a"], ["a", "b"], [], ["b"]],
        pd.Series(pd.to_timedelta([1, 2, 3, 4], unit="D")),
    ],
)
def test_targets_without_classes_are_named_as_unchecked(y):
    report = diagnose_splits(SPLITS, y=y)
    assert not report and "класи" not in report.checked


DAYS = ["2024-01-01", "2024-01-03", "2024-01-02", "2024-01-04"]
STAMPS = pd.to_datetime(DAYS)

# In each, only training row 1 is later than a validation row.
TIMES = {
    "numbers": [1, 3, 2, 4.5],
    "big integers": np.array([0, 2, 1, 3]) + BIG,
    "iso": DAYS,
    "iso array": np.array(DAYS),
    "iso series": pd.Series(DAYS, INDEX),
    "day first": ["31.12.2023", "01.02.2024", "02.01.2024 09:30", DAYS[3]],
    "unpadded": [
        "1.11.2023",
        "01.11.2023 10:00",
        "01.11.2023 9:05",
        "2.11.23",
    ],
    "day first by one date": ["31/1/2024", "1/3/2024", "2/2/2024", "1/4/2024"],
    "month first": [
        "1/31/2024",
        "2/1/2024 1:05 PM",
        "2/1/2024 9:00",
        DAYS[3].replace("01", "03"),
    ],
    "words": ["1 Jan 2024", "March 2024", "2024/02/01", "Apr 5, 2024"],
    "month and year": ["12.2010", "02.2011", "1.2011", "03.2011"],
    "fractions of a year": [2010.9, 2011.2, 2011.1, 2011.3],
    "months": ["2023", "2024-03", "2024-02", "2024-04"],
    "offsets": [
        "2024-01-01T12:00+03:00",
        "2024-01-01T09:30-02:00",
        "2024-01-01T10:00Z",
        "2024-01-01 13:00Z",
    ],
    "datetime64": np.array(DAYS, "datetime64[D]"),
    "dates": [date.fromisoformat(day) for day in DAYS],
    "dates and datetimes": [date(2024, 1, 1), *STAMPS[1:].to_pydatetime()],
    "durations": [timedelta(days) for days in (0, 3, 2, 4)],
    "index": STAMPS,
    "periods": STAMPS.to_period("D"),
    "aware": pd.Series(STAMPS.tz_localize("UTC"), INDEX),
    "aware list": list(STAMPS.tz_localize("UTC")),
    "frame": pd.DataFrame({"day": STAMPS.tz_localize("UTC")}),
}


@pytest.mark.parametrize("times", TIMES.values(), ids=TIMES)
def test_times_are_compared_as_moments(times):
    found = list(diagnose_splits(SPLITS, times=times))
    assert found == [Finding("future", 0, 1, (1,))]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"splits": KFold(2)}, "не список розбиттів"),
        ({"splits": iter([])}, "лише раз"),
        ({"splits": [([0], [])]}, "порожня"),
        ({"splits": [([0], [4])], "X": NUMBERS}, "позицію 4"),
        ({"splits": [([True, False], [False, True])]}, "flatnonzero"),
        ({"X": NUMBERS, "y": [0, 1]}, "X: 4, y: 2"),
        ({"delay": 3}, "потрібен times"),
        ({"times": DAYS, "delay": 3}, "delay=3"),
        ({"y": []}, "жодного обʼєкта"),
        ({"X": np.empty((4, 0))}, "жодного значення"),
        ({"X": "data.csv"}, "X має бути масивом"),
        ({"X": [slice, 1, 2, type("Odd", (), {"__hash__": None})()]}, "Odd"),
        ({"y": [0, 1, np.nan, 1]}, "пропуск на позиції 2"),
        ({"groups": ["a", None, "b", "b"]}, "пропуск на позиції 1"),
        ({"groups": np.eye(4)}, "один стовпець"),
        ({"times": np.eye(4).tolist()}, "один стовпець"),
        ({"times": [*DAYS[:3], None]}, "пропуск на позиції 3"),
        ({"times": pd.to_datetime([None, *DAYS[1:]], utc=True)}, "пропуск"),
        ({"times": ["01/02/2024"] * 4}, "ISO"),
        ({"times": ["13.01.2024", "01.13.2024"] * 2}, "тому самому порядку"),
        ({"times": ["31.02.2024"] * 4}, "31.02.2024"),
        ({"times": ["24/03/25"] * 4}, "ISO"),
        ({"times": [11.2010, 12.2010, 1.2011, 2.2011]}, "прочитані як числа"),
        ({"times": [30122010, 31122010, 1012011, 2012011]}, "як числа"),
        ({"splits": [([1, 1, 0, 0], [0, 0, 1, 1])]}, "маска з нулів"),
        ({"splits": (np.ones(4, bool), np.zeros(4, bool))}, "flatnonzero"),
        ({"times": ["9", "10", "11", "12"]}, "ISO"),
        ({"times": [*DAYS[:3], "2024-01-05T00:00Z"]}, "поясом"),
        ({"times": [1, 2, 3, datetime(2024, 1, 1)]}, "дати з числами"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        diagnose_splits(**{"splits": SPLITS, **arguments})


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Index])
def test_a_single_hold_out_pair_is_one_split(container):
    pair = [container(part) for part in SPLITS[0]]
    found = list(diagnose_splits(pair, NUMBERS))
    assert found == [Finding("duplicates", 0, 1, (3,))]


def test_bad_data_does_not_use_up_the_generator():
    splits = KFold(2).split(NUMBERS)
    with pytest.raises(ValueError, match="ISO"):
        diagnose_splits(splits, times=["учора"] * 4)
    assert diagnose_splits(splits).n_splits == 2


@pytest.mark.parametrize("container", [list, pd.Series])
def test_numbers_beside_text_are_ids(container):
    groups = container([101, "A7", "101", "B2"])
    found = list(diagnose_splits(SPLITS, groups=groups))
    assert found == [Finding("groups", 0, 1, ("101",))]


class ArrowLike:
    """The part of pyarrow.Table that is read, for a run without pyarrow."""

    def __init__(self, columns):
        self.column_names, self.columns = [*columns], [*columns.values()]
        self.shape = len(self.columns[0]), len(columns)


@pytest.mark.parametrize(
    "library", [None, "pyarrow.table", "polars.DataFrame"]
)
def test_a_columnar_table_with_a_timestamp_is_read(library):
    make = ArrowLike
    if library:
        module, name = library.split(".")
        make = getattr(pytest.importorskip(module), name)
    day = STAMPS.to_numpy()[[0, 1, 2, 0]]
    X = make({"day": day, "size": [0.5, 1, 1, 0.5], "name": list("abba")})
    found = list(diagnose_splits(SPLITS, X))
    assert found == [Finding("duplicates", 0, 1, (3,))]


@pytest.mark.thorough
def test_pandas_is_not_needed(root):
    code = (
        "import sys; sys.modules['pandas'] = None; from cvutils import *;"
        "times = ['1.11.2023 9:05', '2023-11-01'];"
        "print(*diagnose_splits(([0], [1]), ['a', 'A'], times=times).kinds)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=root)
    assert output.split() == [b"near_duplicates", b"future"]
