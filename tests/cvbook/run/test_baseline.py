import pytest

from cvbook.book import Book
from cvbook.problems import BookError
from cvbook.run import baseline
from cvbook.run.changes import Change, compare
from cvbook.run.values import Values, agree


@pytest.mark.parametrize(
    ("accepted", "new", "expected"),
    [
        ("середнє 0.8300", "середнє 0.8301", True),
        ("0.8300 ± 0.06780", "0.8299 ± 0.06781", True),
        ("9.9999", "10.0000", True),
        ("-0.0000", "0.0000", True),
        ("0.8300", "0.8302", False),
        ("0.830", "0.831", False),
        ("0.8300", "0.83000", False),
        ("0.0830", "0.00830", False),
        ("0.0001", "-0.0001", False),
        ("1.0000e-05", "1.0000e-06", False),
        ("8300", "8301", False),
        ("25.12.2026", "25.12.2027", False),
        ("середнє 0.8300", "медіана 0.8300", False),
        ("0.8300", "0.8300 ", False),
        ("0.8300", "nan", False),
    ],
)
def test_only_the_last_of_four_or_more_decimals_may_move(
    accepted, new, expected
):
    assert agree(accepted, new) is expected


def test_changed_new_and_vanished_values_are_each_one_row():
    accepted = Values(["a 1", "b 0.5000", "c", "d"], {"x": "1", "gone": "2"})
    new = Values(["a 2", "b 0.5001", "d", "e"], {"x": "3"})
    new.cells = [f"cell at line {line}" for line in (9, 9, 20, 20)]
    assert compare("p", accepted, new) == [
        Change("p", "cell at line 9", "a 1", "a 2"),
        Change("p", "printed line 3", "c", None),
        Change("p", "cell at line 20", None, "e"),
        Change("p", "glued x", "1", "3"),
        Change("p", "glued gone", "2", None),
    ]


def test_swapped_lines_are_a_change():
    accepted = Values(["0.1000", "0.2000"])
    assert compare(
        "p", accepted, Values(["0.2000", "0.1000"], cells=["a", "b"])
    )


FORMAT_1 = """{
  "format": 1,
  "printed": [
    "середнє: 0.83"
  ],
  "glued": {
    "mean": "0.83"
  }
}
"""


def test_format_1_is_read(tiny):
    """Stored baselines must open in every later release: keep this text."""
    tiny.write("tests/baseline/one.json", FORMAT_1)
    stored = baseline.load(Book.at(tiny.root), "one")
    assert stored.values == Values(["середнє: 0.83"], {"mean": "0.83"})
    assert not stored.is_complete


FORMAT_2 = """{
  "format": 2,
  "printed": [],
  "glued": {},
  "assertions": {
    "high": [
      "x > 0.7",
      "  x = 0.8300"
    ]
  },
  "figures": {
    "fig-one": [
      "axes 1 title: Назва"
    ]
  }
}
"""


def test_format_2_is_read_and_written_unchanged(tiny):
    """Keep this text too."""
    path = tiny.write("tests/baseline/one.json", FORMAT_2)
    book = Book.at(tiny.root)
    values = baseline.load(book, "one").values
    assert values.assertions == {"high": ["x > 0.7", "  x = 0.8300"]}
    baseline.save(book, "one", values)
    assert path.read_text(encoding="utf-8") == FORMAT_2


def test_a_bom_and_crlf_change_nothing(tiny):
    path = tiny.write("tests/baseline/one.json", "")
    path.write_text(FORMAT_1, encoding="utf-8-sig", newline="\r\n")
    assert baseline.load(Book.at(tiny.root), "one").values.glued == {
        "mean": "0.83"
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "damaged"),
        (FORMAT_1[:40], "damaged"),
        ("<<<<<<< HEAD\n" + FORMAT_1, "damaged"),
        ("[]", "damaged"),
        ('{"format": 1}', "damaged"),
        (FORMAT_1.replace('"0.83"', "0.83"), "not a string"),
        (FORMAT_1.replace('"mean"', '"mean": "0", "mean"'), "twice"),
        ('{"format": 3, "values": []}', "format 3.*Upgrade"),
    ],
)
def test_a_damaged_or_newer_file_is_named(tiny, text, words):
    tiny.write("tests/baseline/one.json", text)
    with pytest.raises(BookError, match=f"tests/baseline/one.json.*{words}"):
        baseline.load(Book.at(tiny.root), "one")
