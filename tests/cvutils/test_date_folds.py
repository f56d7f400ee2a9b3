"""Forward splits by date never train on a label that is not yet known."""

from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import TimeSeriesSplit

from cvutils import make_date_folds
from cvutils.language import speaking

WEEKS = pd.date_range("2024-01-01", periods=40, freq="7D")
ORDER = np.random.default_rng(0).permutation(120)
NUMBERS = np.repeat(np.arange(40), 3)[ORDER]
DATES = pd.Series(WEEKS[NUMBERS], index=ORDER)


def as_lists(splits):
    return [[part.tolist() for part in split] for split in splits]


@pytest.mark.parametrize("delay, gap", [(None, 0), (0, 0), (1, 0), (4, 3)])
def test_with_one_row_a_date_it_is_time_series_split(delay, gap):
    expected = TimeSeriesSplit(4, gap=gap).split(range(53))
    ours = make_date_folds(range(53), 4, delay=delay)
    assert as_lists(ours) == as_lists(expected)


def test_a_date_stays_whole_and_every_known_label_is_used():
    for training, validation in make_date_folds(NUMBERS, 3, delay=5):
        start = NUMBERS[validation].min()
        assert len(validation) == 30
        assert set(training) == set(np.flatnonzero(start >= NUMBERS + 5))


@pytest.mark.parametrize(
    "times, delay",
    [
        (DATES, "35 days"),
        (DATES, "5 weeks"),
        (DATES, pd.Timedelta(weeks=5)),
        (DATES, pd.DateOffset(weeks=5)),
        (DATES.to_numpy(), np.timedelta64(5, "W")),
        (DATES.dt.date, timedelta(days=35)),
        (DATES.dt.strftime("%d.%m.%Y").tolist(), "35D"),
        (DATES.dt.tz_localize("Europe/Kyiv"), "35D"),
        (DATES.dt.to_period("W"), 5),
        (NUMBERS.astype(np.uint8) + 215, 5),
        (NUMBERS, np.full(120, 5)),
    ],
    ids=range(11),
)
def test_every_form_of_time_gives_the_same_splits(times, delay):
    expected = make_date_folds(NUMBERS, 3, delay=5)
    assert as_lists(make_date_folds(times, 3, delay=delay)) == as_lists(
        expected
    )


def test_months_are_those_of_the_local_calendar():
    days = pd.date_range("2023-01-01", "2023-05-31", tz="Europe/Kyiv")
    training, validation = make_date_folds(
        days, 2, window="1D", delay="3 months"
    )[0]
    assert (days[training[-1]].day, days[validation[0]].day) == (28, 30)
    weeks = make_date_folds(days, 12, window="7D")
    assert {len(split[1]) for split in weeks} == {7}


@pytest.mark.parametrize("last", ["2024-02-29", "2024-03-31", "2024-04-30"])
@pytest.mark.parametrize("step", ["ME", "MS"])
def test_a_month_holds_one_monthly_date(last, step):
    months = pd.date_range("2023-01-01", last, freq=step)
    splits = make_date_folds(months, 6, window="1 month")
    assert {len(split[1]) for split in splits} == {1}


def test_a_window_is_a_length_of_time_counted_back_from_the_end():
    days = [0, 1, 2, 10, 11, 14, 15, 20]
    assert as_lists(make_date_folds(days, 2, window=6, delay=9)) == [
        [[0, 1], [3, 4, 5]],
        [[0, 1, 2], [6, 7]],
    ]
    splits = make_date_folds(DATES, 3, window="28 days")
    assert sorted({*NUMBERS[splits[0][1]]}) == [28, 29, 30, 31]


@pytest.mark.parametrize(
    "times, options, cause",
    [
        (DATES, {"delay": 13}, "not a length of time"),
        (DATES, {"delay": "13"}, "not a length of time"),
        (DATES, {"delay": "3m"}, "not a length of time"),
        (NUMBERS, {"delay": "5 days"}, "not a length of time"),
        (NUMBERS, {"delay": [1, 2]}, "not a length of time"),
        (NUMBERS, {"delay": -1}, "positive"),
        (NUMBERS, {"delay": np.nan}, "positive"),
        (NUMBERS, {"window": 0}, "positive"),
        (NUMBERS, {"delay": 11}, "No label is known"),
        ([0, 1, 2, 3, 50], {"window": 5}, "has no rows"),
        ([1, 1, 2, 3], {}, "more distinct times"),
        ([202411, 202412, 202501, 202502], {"delay": 1}, "written as numbers"),
        (["2024-01-01", None, "2024-01-03"], {}, "missing value"),
    ],
    ids=range(13),
)
def test_bad_input_is_refused_with_its_cause(times, options, cause):
    with speaking("en"), pytest.raises((TypeError, ValueError), match=cause):
        make_date_folds(times, 3, **options)
