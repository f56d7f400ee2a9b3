"""Spelling and typography of everything that a reader sees in Ukrainian."""

import html
import re
from pathlib import Path

import pytest

from cvbook.source.catalogue import read_words
from tests.chapters import spelling

TERMS = Path(__file__).with_name("terms.txt")
LETTER = "[а-яіїєґёыэъ]"
WORD = re.compile(rf"{LETTER}+(?:[ʼ-]{LETTER}+)*", re.IGNORECASE)


def read_texts(root, site):
    """The site's pages, with their attributes, and the Ukrainian sources."""
    paths = [
        *site.glob("*.html"),
        *site.glob("chapters/*.html"),
        *(root / "chapters").rglob("*.md"),
    ]
    # The escape in "\nСлово" is not part of the word.
    texts = {
        path: re.sub(
            r"\\[nt]", " ", html.unescape(path.read_text(encoding="utf-8"))
        )
        for path in paths
    }
    for path in root.glob("cvutils/locale/uk/**/*.po"):
        texts[path] = "\n".join(read_words(path, path.name).values())
    return texts


@pytest.fixture(scope="module")
def texts(root, site):
    return read_texts(root, site)


def words_of(texts):
    found = {word for text in texts.values() for word in WORD.findall(text)}
    # The glossary's index has lone capitals.
    return sorted(word for word in found if word[1:] or word.islower())


def misspelt(words):
    return spelling.misspelt(words, "uk_UA", TERMS)


def test_the_checker_tells_right_from_wrong():
    words = ["обʼєктами", "фолдів", "вибирка", "обєкт"]
    assert misspelt(words) == ["вибирка", "обєкт"]


def test_files_of_one_name_are_all_checked(tiny):
    tiny.write("chapters/a/one.md", "вибирка")
    tiny.write("chapters/b/one.md", "обєкт")
    texts = read_texts(tiny.root, tiny.site)
    assert misspelt(words_of(texts)) == ["вибирка", "обєкт"]


def test_every_word_is_in_the_dictionary_or_among_our_terms(texts):
    words = words_of(texts)
    assert len(words) > 1000
    assert misspelt(words) == []


@pytest.mark.parametrize(
    "fault",
    [
        rf"{LETTER}['’`]{LETTER}",
        rf"{LETTER}[a-z]|[a-z]{LETTER}",
        rf"{LETTER} - {LETTER}",
    ],
    ids=["apostrophe", "mixed alphabets", "hyphen for a dash"],
)
def test_typography(texts, fault):
    pattern = re.compile(rf"\w*(?:{fault})\w*", re.IGNORECASE)
    found = {path: pattern.findall(text) for path, text in texts.items()}
    assert {path: words for path, words in found.items() if words} == {}
