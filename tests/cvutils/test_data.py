import pytest

import cvutils
from cvutils.data import FILES, csv_path

SHAPES = {
    "airports": (1195, 5),
    "countries": (142 * 12, 6),
    "flights": (40_000, 8),
    "penguins": (344, 17),
    "weather": (26_115, 12),
}


@pytest.mark.parametrize("name", FILES)
def test_a_table_is_whole_and_its_columns_are_described(name):
    load = getattr(cvutils, f"load_{name}")
    table = load()
    assert table.shape == SHAPES[name]
    if name != "penguins":  # raw, with its source's own headings
        assert [c for c in table if f"`{c}`" not in load.__doc__] == []


def test_the_order_of_flights_knows_only_the_schedule():
    flights = cvutils.load_flights()
    assert flights.set_index(["date", "hour"]).index.is_monotonic_increasing
    assert flights["date"].dt.year.eq(2013).all()


def test_all_of_them_fit_in_a_megabyte():
    assert sum(csv_path(name).stat().st_size for name in FILES) < 10**6


def test_an_unknown_table():
    with pytest.raises(ValueError, match="'flight' немає.*flights"):
        csv_path("flight")
