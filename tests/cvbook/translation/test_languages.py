"""Every language gives cvbook the same things, by rules of its own."""

import re
from pathlib import Path

import pytest

from cvbook import languages
from cvbook.source.lint import check_prose
from cvbook.source.parsing import parse_page
from tests.conftest import EN, UK

ALL = [
    languages.load_language(path.parent.name)
    for path in Path(languages.__file__).parent.glob("*/language.toml")
]


def problems(text, language, is_strict):
    blocks = parse_page("a.md", text).blocks
    return [each.text for each in check_prose(blocks, language, is_strict)]


@pytest.mark.parametrize("other", ALL, ids=lambda each: each.code)
def test_it_has_every_word_rule_and_script(other):
    def fields(language):
        words = vars(language.words).items()
        return {k: sorted(re.findall(r"\$?\{.*?\}", v)) for k, v in words}

    def files(language):
        return {path.name for path in language.folder.rglob("*.*")}

    assert fields(other) == fields(UK)
    assert vars(other.rules).keys() == vars(UK.rules).keys()
    assert files(other) == files(UK)


@pytest.mark.parametrize(
    "text",
    [
        "See Figure 3.2, Fig. 12.1, Table 10.3 and Section 7.10.2.",
        "Figures 3.2 and 3.4; Sections 2.1 to 2.3; Equation (4.1).",
        "We have 1,000 rows, or 1,250,000, in scikit-learn 1.9.",
        "$n = 10{,}000$",
    ],
)
def test_english_that_types_no_result(text):
    assert problems(text, EN, False) == []


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("The table 0.83 is fine.", "0.83"),
        ("Right in 83 percent.", "83 percent"),
        ("Right in 83 per cent.", "83 per cent"),
        ("It is 0,83 or so.", "0,83"),
        ("It is 0,833 or so.", "0,833"),
        ("It costs 1,250.5 in all.", "1,250.5"),
    ],
)
def test_english_that_types_a_result(text, typed):
    [problem] = problems(text, EN, False)
    assert f'"{typed}" is a typed result' in problem


def test_a_strict_book_takes_a_thousand_for_one_typed_number():
    text = "Chapter 2, Tasks 4, 9 and 10, class 1: 1,000 rows."
    [problem] = problems(text, EN, True)
    assert '"1,000" is a typed number' in problem
    assert "typed result" in problems("1,000", UK, False)[0]


def test_a_count_takes_its_languages_plural_and_thousands():
    counts = [EN.count(n, "fold, folds") for n in ("1", "21", "0", "12345")]
    assert " ".join(counts).split() == (
        ["1", "fold", "21", "folds", "0", "folds", "12,345", "folds"]
    )
    assert (EN.group("2013"), UK.group("12345")) == ("2013", "12345")
