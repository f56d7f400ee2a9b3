"""What a claim's card says: the values in place, and the code behind them."""

import ast
import html
import json
import re
from types import SimpleNamespace

import numpy as np
import pytest

from cvbook.kernel.asserts import Recorder
from cvbook.kernel.formats import SESSION
from cvbook.languages import load_language
from cvbook.outputs.site.claims.code import code_of, comment_on
from cvbook.outputs.site.claims.values import with_values
from cvbook.source.pages import Check
from cvbook.source.parsing import parse_page
from tests.conftest import TinyBook

EN = load_language("en")
CLAIMS = ":tags: [claims]"


def page_of(*cells):
    return parse_page("one.md", "".join(TinyBook.cell(*c) for c in cells))


def checks_of(page, claim):
    found = (Check(c, a) for c in page.cells for a in c.assertions)
    return [check for check in found if check.assertion.claim == claim]


def rows(code, sentence=""):
    [cell], recorder = page_of([code]).cells, Recorder()
    tree = ast.fix_missing_locations(recorder.visit(ast.parse(cell.source)))
    names = {SESSION: SimpleNamespace(asserts=recorder), "np": np}
    exec(compile(tree, "cell", "exec"), names)
    [measures] = json.loads(json.dumps(recorder.measures.of)).values()
    check = Check(cell, cell.assertions[0], {}, measures)
    plain = (re.sub("<.*?>", "", r) for r in with_values(check, sentence, EN))
    return [" ".join(html.unescape(row).split()) for row in plain]


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("a, b = .34612, .06291; assert a > 4 * b", "", "0.346 > 4 × 0.0629"),
        (
            "a, b = .34612, .06291; assert a > 4 * b",
            "From 0.063 to 0.35, in Table 4.1.",
            "0.35 > 4 × 0.063",
        ),
        ("a = .5812; assert 1 - a > 0.4", "In 58%.", "100% − 58% > 40%"),
        ("a, b = .58, .2; assert a > 2 * b", "In 58%.", "58% > 2 × 20%"),
        (
            "a, n = 2690, 100000; assert a / n < 0.04",
            "Only 2.7%.",
            "2690 / 100,000 ≈ 2.7% < 4%",
        ),
        ("a, b = .8, .1; assert a / b > 4", "In 80%.", "0.8 / 0.1 > 4"),
        (
            "a = np.ones(9); assert np.allclose(a, 1)",
            "",
            "9 values, all 1 ≈ 1",
        ),
        ("a = [np.ones(9)] * 2; assert a == a", "", "2 values = 2 values"),
        (
            "a = np.array([1, 5]); assert np.all(a < 2 * a)",
            "",
            "(1, 5) < 2 × (1, 5) (pair by pair)",
        ),
        ("a = .0827; assert a > 0.04", "By 8.3 points.", "8.3% > 4%"),
        ("a = .5812; assert a > 0.4", r"In p = 58\%.", "58% > 40%"),
        ("a = []; assert a == []", "", "() = ()"),
        ("a = 4e-5; assert a < 0.05", "", "4e-05 < 0.05"),
        ("a = .12345; assert a == .12345", "", "0.12345 = 0.12345"),
        ("a = 1234567.; assert a > 1", "", "1,234,567 > 1"),
        ("a = .8123; assert 100 * a > 80", "In 81%.", "100 × 0.812 > 80"),
        ("a = [1]; assert 1 in a", "", "1 ∈ (1)"),
        (
            "a = np.array([.7004, .9]); assert (a > .7).all()",
            "All exceed 0.7.",
            "(0.7004, 0.9) > 0.7",
        ),
        (
            "a = np.datetime64('2020-01-02'); assert a == a",
            "",
            "2020-01-02 = 2020-01-02",
        ),
        ("a = -.0484; assert a < -0.02", "By −0.05.", "−0.05 < −0.02"),
        ("a = -.25; assert abs(1 - a) < 2", "", "|1 − (−0.25)| < 2"),
        (
            "a = 3; assert 2 * (a - 1) > a / (2 * a)",
            "",
            "2 × (3 − 1) > 3 / (2 × 3)",
        ),
        # Rounding must not make it read as false.
        ("a = .7004; assert a > 0.7", "About 0.70.", "0.7004 > 0.7"),
        ("a, b = .12341, .12339; assert b < a", "", "0.12339 < 0.12341"),
        ("a = [1, 2]; assert not np.allclose(a, 1)", "", "(1, 2) ≉ 1"),
        ("a = '<b>'; assert 'b' in a", "", "'b' ∈ '<b>'"),
        ("a = np.nan; assert a != 1", "", "nan ≠ 1"),
        (
            "a = np.linspace(.4, .7167, 15); assert (a < 1).all()",
            "",
            "15 values from 0.4 to 0.717 < 1",
        ),
        (
            "a = np.array(list('abcdefghij')); assert np.array_equal(a, a)",
            "",
            "10 values = 10 values",
        ),
        ("b = 9\nfor a in (1, 2):\n    assert a < b", "", "(1, 2) < 9"),
        (
            "b = 99; assert all(a < b for a in range(50))",
            "",
            "50 values from 0 to 49 < 99",
        ),
    ],
)
def test_values_stand_in_place(code, sentence, expected):
    assert rows(code, sentence) == [expected]


def test_only_comparisons_that_held_are_shown():
    assert rows("a = 1; assert a > 0 and a < 2") == ["1 > 0", "1 < 2"]
    assert rows("a = 1; assert a < 0 or a < 2") == []
    assert rows("a = 1; assert not a < 0") == []
    assert rows("a = [0, 5]; assert any(each > 1 for each in a)") == []


@pytest.mark.parametrize(
    "code",
    [
        "a = np.ones(1); assert a.dtype == np.float64",
        "a = 10**400; assert a > 1",
        "a = [1]; assert a is not [1]",
        "a = 1; assert a < a + 1; assert a > 0",
        "for a in (1, -1):\n try: assert a > 0\n except AssertionError: pass",
        "class T:\n def __array__(self): 1 / 0\n ndim = 0\n"
        " def __gt__(self, _): return True\nassert T() > 0",
    ],
)
def test_what_cannot_be_told_still_passes(code):
    assert rows(code) == []


def test_a_removed_cell_and_a_magic_stay_off_the_card():
    page = page_of(
        ["key = 'secret'", ":tags: [remove-cell]"],
        ['%matplotlib inline\nassert check_it(key), "a"', CLAIMS],
    )
    [check] = checks_of(page, "a")
    assert code_of(page, [check])[0] == "assert check_it(key)"
    assert comment_on(page, check, EN) == ""


PAGE = page_of(
    ["import numpy as np\nfrom math import pi", ":tags: [scaffold]"],
    ["scores = [1, 2]\nother = 3"],
    ["scores = [4, 5]"],
    [
        "# The mean.\nmean = np.mean(scores)\nunrelated = other\n"
        'assert unrelated > mean - 9, "first"',
        CLAIMS,
    ],
    [
        "bounds = []\nbounds.append(pi)\n# The mean is\n# large.\n"
        'assert mean > bounds[0], "second"\nmean = 0',
        CLAIMS,
    ],
)


def test_the_code_defines_its_names_and_nothing_else():
    code, elsewhere = code_of(PAGE, checks_of(PAGE, "second"))
    assert code.split("\n") == [
        "# The mean.",
        "mean = np.mean(scores)",
        "bounds = []",
        "bounds.append(pi)",
        "assert mean > bounds[0]",
    ]
    assert elsewhere == {"scores": PAGE.cells[2], "pi": PAGE.cells[0]}


def test_the_comment_above_an_assertion_is_its_words():
    [first], [second] = (checks_of(PAGE, c) for c in ("first", "second"))
    assert comment_on(PAGE, second, EN) == "The mean is large."
    assert comment_on(PAGE, first, EN) == ""
