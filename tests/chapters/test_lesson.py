"""Chapters 0 to 6 show the lesson's values, each under its own labels.

Unlike a baseline, `cvbook accept` cannot rewrite `lesson-values.json`.
"""

import json
from pathlib import Path

import pytest

from cvbook.run.tables import read_table
from tests.chapters.pages import EXPECTED

LESSON = json.loads(
    Path(__file__).with_name("lesson-values.json").read_bytes()
)
PLACES = [
    (stem, key)
    for stem, expected in EXPECTED.items()
    for key in expected.get("lesson", {})
]


def section_of(stem):
    return LESSON.get(f"section_{stem[1]}", {})


def find_table(page, name):
    [cell] = [cell for cell in page.cells if cell.label == name]
    return read_table(cell.outputs[-1]["data"]["text/html"])


def words_at(table, row, column):
    """`*` is every row, or every column."""
    heads = {entry.column: entry.text for entry in table.head[-1]}
    return [
        word.rstrip(",%")
        for entries in table.body
        if row in ("*", *(entry.text for entry in entries if entry.is_header))
        for entry in entries
        if not entry.is_header and column in ("*", heads[entry.column])
        for word in entry.text.split()
    ]


@pytest.mark.parametrize("section", LESSON)
def test_every_value_of_the_lesson_has_a_place(section):
    placed = {key for stem, key in PLACES if f"section_{stem[1]}" == section}
    assert LESSON[section].keys() - placed == set()


@pytest.mark.parametrize(("stem", "key"), PLACES)
def test_a_value_stands_in_its_place(result, stem, key):
    page, place = (
        result.pages[f"chapters/{stem}"],
        EXPECTED[stem]["lesson"][key],
    )
    if "glued" in place:
        assert place["glued"] in [use.key for use in page.uses("glued")]
        found = page.glued[place["glued"]].split()
        found = [word.rstrip(",%") for word in found]
    else:
        table = find_table(page, place["table"])
        found = words_at(table, place["row"], place["column"])
    # A place brings its own value where the lesson has none.
    value = section_of(stem).get(key, place.get("value"))
    assert found == list(
        map(str, value if isinstance(value, list) else [value])
    )
