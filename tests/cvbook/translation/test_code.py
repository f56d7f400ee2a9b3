"""Code in other words is the same code."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvbook.source.facts import differences, find_facts
from cvbook.translation.cells import KINDS
from cvbook.translation.code import find_phrases, translate
from tests.chapters.pages import PAGES


@pytest.mark.parametrize(
    ("code", "words", "expected"),
    [
        ('a = "є"  # так', {"є": "is", "так": "yes"}, 'a = "is"  # yes'),
        ("# раз\n# два\na = 1", {"раз два": "both"}, "# both\na = 1"),
        ("a  # раз\n# два", {"раз": "one", "два": "two"}, "a  # one\n# two"),
        (
            'f"{a:.{n}f} із {b!r}"; c',
            {"{0} із {1}": "of {1}: {0}"},
            'f"of {b!r}: {a:.{n}f}"; c',
        ),
        (
            "x = f\"{t['є']} м\"",
            {"є": "is", "{0} м": "{0} m"},
            "x = f\"{t['is']} m\"",
        ),
        ("x = f\"{t['є']:.1f}\"", {"є": "is"}, "x = f\"{t['is']:.1f}\""),
        ('g("а\\n"\n  "б")', {"а\nб": 'a\n"b"'}, 'g("a\\n\\"b\\"")'),
        (
            'def f():\n    """Раз."""',
            {"Раз.": "One.\n\nTwo."},
            'def f():\n    """One.\n\n    Two.\n    """',
        ),
        (
            "a = 1  # type: ignore",
            {"type: ignore": "x"},
            "a = 1  # type: ignore",
        ),
    ],
)
def test_phrases_are_replaced(code, words, expected):
    assert translate(code, words, KINDS) == expected


@given(st.text(st.sampled_from("a\"'\\\n {}%#є"), min_size=1))
def test_a_translation_stays_text(text):
    scope = {"n": 5}
    doubled = text.replace("{", "{{").replace("}", "}}")
    words = {"а": text, "б {0}": f"{doubled} {{0}}"}
    exec(translate('a, b = "а", f"б {n}"', words, KINDS), scope)
    assert (scope["a"], scope["b"]) == (text, f"{text} 5")


@pytest.mark.thorough
def test_the_books_cells_survive_their_own_words():
    for cell in (cell for page in PAGES.values() for cell in page.cells):
        words = {p.text: p.text for p in find_phrases(cell.source)}
        same = translate(cell.source, words, KINDS)
        assert ast.dump(ast.parse(same)) == ast.dump(cell.tree)


@pytest.mark.parametrize(
    ("original", "other", "said"),
    [
        ("{given}`10 000`", "{given}`10,000`", ""),
        ("{count}`n: а, б, в`", "{glue:text}`n`", ""),
        ("{ref}`розділ 2 <a>` F1", "{ref}`Chapter 2 <a>`", ""),
        ("{ref}`розділ 2 <a>`", "{ref}`Chapter 3 <a>`", "adds the number 3"),
        ("{given}`−0.06`", "{given}`0.06`", "lacks the number −0.06"),
        ("{given}`5%`", "{given}`5`", "lacks the number 5%"),
        ("`C=0.1` $n-1$", "`C=0.1` $n-2$", "adds the number 2"),
        ("{given}`5` {given}`5`", "{given}`5`", "lacks the number 5"),
        ("$$\nx\n$$ (eq-a)", "$$\nx\n$$", "lacks the label eq-a"),
        (":::{rule}\nа\n:::", "a", "lacks the block {rule}"),
    ],
)
def test_facts_do_not_depend_on_the_language(original, other, said):
    found = differences(find_facts(original), find_facts(other))
    assert said in found if said else not found
