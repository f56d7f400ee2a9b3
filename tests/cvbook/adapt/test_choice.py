"""What a choice of the real book's chapters takes with it."""

import pytest

from cvbook.adapt.choice import Choice
from cvbook.problems import BookError
from cvbook.source.pages import of_kind
from tests.chapters.pages import CONTENTS, EVERY, PAGES


def choose(chapters=None, tasks=None):
    return Choice(EVERY, CONTENTS.trees(), chapters, tasks)


@pytest.mark.parametrize(
    ("chapters", "tasks", "expected"),
    [
        ("0-6,9", None, {1, 2, 3, 5, 6, 7, 8, 11, 12, 13, 14}),
        ("4", None, {6}),  # task 11 also needs chapter 3
        ("8, 16", None, {9, 20}),  # an index entry precedes task 20's needs
        ("16", None, set()),
        ("1", "4,9", {4, 9}),
        (None, "none", set()),
    ],
)
def test_the_tasks_are_those_allowed_or_named(chapters, tasks, expected):
    choice = choose(chapters, tasks)
    assert choice.tasks == expected
    assert ("chapters/tasks" in choice.omitted) == (not expected)
    assert not choice.is_whole


def test_with_no_choice_nothing_is_left_out():
    choice = choose()
    assert choice.is_whole
    assert choice.cut(PAGES["tasks"]).blocks == PAGES["tasks"].blocks


@pytest.mark.parametrize(
    ("chapters", "kept"),
    [("9", []), ("2", ["primer"]), ("17-19", ["primer", "closing"])],
)
def test_an_unnumbered_page_among_chapters_stays_if_needed(chapters, kept):
    omitted = choose(chapters).omitted
    names = ["primer", "closing", "glossary"]
    found = [name for name in names if f"chapters/{name}" not in omitted]
    assert found == [*kept, "glossary"]


@pytest.mark.parametrize(
    ("chapters", "n_routes", "repeats"),
    [
        (None, 5, ["fig-data-chart", "table-sure-summary"]),
        ("0,14", 5, ["table-sure-summary"]),
        ("none", 4, []),
    ],
)
def test_no_card_or_repeat_leads_to_an_omitted_page(
    chapters, n_routes, repeats
):
    choice = choose(chapters)
    assert len(of_kind(choice.cut(EVERY[0]).blocks, "{card}")) == n_routes
    [rules] = [page for page in EVERY if page.docname == "chapters/rules"]
    blocks = choice.cut(rules).blocks
    assert [each.name for each in of_kind(blocks, "{repeat}")] == repeats
    assert len(of_kind(blocks, "heading")) == 3 + len(repeats)


def test_a_task_keeps_its_hints_and_the_headings_over_both():
    page = choose(tasks="6").cut(PAGES["tasks"])
    titles = [each.name for each in of_kind(page.blocks, "heading")]
    starts = [
        "Завдання",
        "Рівень 2",
        "Завдання 6.",
        "Підказки",
        "До завдання 6",
    ]
    assert len(titles) == len(starts), titles
    assert all(map(str.startswith, titles, starts)), titles


@pytest.mark.parametrize(
    ("chapters", "tasks", "words"),
    [
        ("0-99", None, "There is no chapter 20. The book has: 0, 1,"),
        (None, "0", "There is no task 0."),
        ("6-2", None, "--chapters is '6-2'. Give numbers"),
        ("", None, "--chapters is ''"),
        (None, "one", "--tasks is 'one'"),
    ],
)
def test_a_wrong_choice_is_refused(chapters, tasks, words):
    with pytest.raises(BookError, match=words):
        choose(chapters, tasks)
