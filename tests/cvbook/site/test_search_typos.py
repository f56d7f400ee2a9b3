"""Search forgives typos, on a vocabulary that no edit of the book changes."""

from pathlib import Path

import pytest

from tests.cvbook.site.reader import open_file
from tests.cvbook.site.typos import measure, mistypings
from tests.cvbook.site.wordbook import site_of

VOCABULARIES = ["vocabulary.txt", "vocabulary_latin.txt"]
REQUIRED = 0.9


@pytest.fixture(scope="module")
def words():
    texts = [
        Path(__file__).with_name(name).read_text(encoding="utf-8")
        for name in VOCABULARIES
    ]
    return " ".join(texts).split()


@pytest.fixture(scope="module")
def page(browser, make_tiny, words):
    site = site_of(make_tiny(), words)
    with open_file(browser, site / "search.html") as tab:
        yield tab


def test_typos_reach_both_ends_of_a_word():
    typos = mistypings("витік")
    assert {"итік", "виті"} < {*typos["deletion"]}
    assert {"явитік", "витікя"} < {*typos["insertion"]}
    assert {"яитік", "витик", "витія"} < {*typos["substitution"]}
    assert typos["transposition"] == ["ивтік", "втиік", "виітк", "виткі"]
    assert typos["layout"] == ["dbnsr"]
    assert mistypings("nested")["layout"] == ["туіеув"]


def test_most_typos_reach_the_words_own_section(page, words):
    """Every word is in the index, and every tenth is mistyped."""
    assert measure(page, words[::10])["all"] >= REQUIRED


def test_the_measure_fails_a_search_that_corrects_nothing(page, words):
    shares = measure(page, words[::50], is_correcting=False)
    assert shares["all"] < REQUIRED / 2
