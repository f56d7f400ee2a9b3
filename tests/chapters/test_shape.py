"""What docs/writing.md asks of every chapter."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from cvbook.source.pages import Role
from tests.chapters.pages import PAGES, terms
from tests.conftest import ROOT

CHAPTERS = sorted((ROOT / "chapters").glob("[0-9]*.md"))


def read(path):
    return path.read_text(encoding="utf-8")


# Each term, and its entry.
GLOSSARY = dict(
    re.findall(
        r"^(\w.*)\n  (.*(?:\n  .*)*)",
        read(ROOT / "chapters/glossary.md"),
        re.M,
    )
)
# Headwords of the index that have subentries and are not in the glossary.
INDEX_TOPICS = {"набори даних", "порівняння моделей", "типові помилки"}


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_all_its_parts(path):
    text = read(path)
    for part in ("{guess}", "{rule}", "caption:", "assert ", "{glue:text}"):
        assert part in text
    assert 2 <= text.count("{question}") == text.count("{answer}") <= 3
    assert re.search(r"\{ref\}`[^`]*task-", text)


@pytest.mark.parametrize("folder", ["chapters", "editions/en/chapters"])
def test_a_chapter_opens_with_three_lines_on_what_it_shows(folder):
    opening = r"^# .*\n(?:%.*\n)?\n:::\{overview\}\n(?:- .{1,85}\n){3}:::$"
    assert [
        path.name
        for path in CHAPTERS
        if not re.search(opening, read(ROOT / folder / path.name), re.M)
    ] == []


def test_every_task_is_linked_from_a_chapter():
    tasks = read(ROOT / "chapters/tasks.md")
    labels = set(re.findall(r"\{solution-start\} (\S+)", tasks))
    chapters = "".join(map(read, CHAPTERS))
    assert labels == set(re.findall(r"[`<](task-[\w-]+)[`>]", chapters))


def test_every_term_of_the_glossary_is_defined_exactly_once():
    text = "".join(map(read, (ROOT / "chapters").glob("*.md")))
    defined = Counter(terms("define", text))
    assert len(GLOSSARY) > 40
    assert defined == Counter(term.lower() for term in GLOSSARY)


def test_every_entry_of_the_glossary_starts_with_its_english_names():
    # A renamed term keeps its old addresses as labels.
    names = re.compile(r"(\(\S+\)=\s+)*\*[A-Za-z][^*а-яіїєґ]*\.\*")
    assert [t for t, text in GLOSSARY.items() if not names.match(text)] == []


def test_a_subentry_of_the_index_is_not_filed_under_a_misspelt_term():
    text = "".join(map(read, (ROOT / "chapters").glob("*.md")))
    heads = re.findall(r"\{index\} !?single: (.+?);", text)
    targets = re.findall(r"\{index\} see: .+?; (.+)", text)
    assert {*heads, *targets} - set(GLOSSARY) == INDEX_TOPICS


def test_every_table_has_a_caption(site):
    tables = [
        (path.stem, table)
        for path in (site / "chapters").glob("*.html")
        for table in re.findall(r"<table\b.*?</table>", read(path), re.S)
    ]
    assert len(tables) > 50
    assert [pair for pair in tables if "<caption" not in pair[1]] == []


def test_the_check_after_a_starter_shows_no_output():
    """It could only say that the task is not solved yet."""
    checks = {
        check.place: check.tags
        for page in PAGES.values()
        for starter, check in pairwise(page.cells)
        if starter.role is Role.STARTER
    }
    assert checks
    assert [
        c for c, tags in checks.items() if "remove-output" not in tags
    ] == []
