"""Code and printed output on a narrow screen."""

from itertools import pairwise
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from pygments import highlight
from pygments.lexers import PythonLexer, TextLexer

from cvbook.outputs.site.breaks import table_columns
from cvbook.outputs.site.listings import WrappingFormatter
from tests.cvbook.site.reader import (
    PHONE,
    SMALL_PHONE,
    WIDE,
    open_file,
    sideways_scroll,
    wrapping_faults,
)

SOURCE = (Path(__file__).with_name("sample") / "listings.md").read_text(
    "utf-8"
)
CODE = SOURCE.split("```")[1].removeprefix("python\n").rstrip()


def formatted(code, lexer=PythonLexer):
    html = highlight(code, lexer(stripnl=False), WrappingFormatter())
    return BeautifulSoup(html, "html.parser").pre


@pytest.mark.parametrize(
    "pieces",
    [
        "short = call(a, b)",
        "score = ¦cross_val_score(¦model, ¦X, ¦y, ¦cv=KFold(5, shuffle=True))",
        "model.fit(X[train], y[train])¦.predict(X[test])",
        "errors = ¦[abs(guess - truth) ¦for guess in guesses]",
        "fits = ¦[fit(X_fresh, y_fresh) ¦for X_fresh, y_fresh ¦in samples]",
        "spread = ¦largest_of_scores ¦- smallest_of_scores",
        "x = 1  ¦# a comment, however long (it is), stays whole",
        "# a comment on its own line, which wraps (as prose) does",
        'print(¦"a.b(c, ¦d) ¦is ¦only ¦the ¦text ¦of ¦a ¦string")',
        "first_of_the_long_modules¦.second_of_them",
    ],
)
def test_a_line_is_cut_at_its_outermost_joints(pieces):
    pre = formatted(pieces.replace("¦", ""))
    for piece in pre.select(".piece"):
        piece.insert_before("¦")
    assert pre.get_text() == pieces + "\n"


@pytest.mark.parametrize("lexer", [PythonLexer, TextLexer])
@given(
    st.lists(
        st.sampled_from(
            [*"()[]{}.,=#\"'<&\t\n ", "    ", "name", "long_name" * 3, 'f"']
        ),
        min_size=10,
    )
)
def test_formatting_changes_no_character(lexer, parts):
    code = "".join(parts) + "\n"
    assert formatted(code, lexer).get_text() == code


def test_only_aligned_output_has_columns():
    table = ["a title of it", "name   mean", "one     0.5"]
    assert table_columns(table) == {1: [0, 4, 11], 2: [0, 4, 11]}
    assert table_columns(["one sentence.  Another", "and one more"]) == {}


@pytest.fixture(scope="module")
def tab(browser, sample):
    path = sample / "chapters/listings.html"
    with open_file(browser, path, java_script_enabled=False) as page:
        yield page


def shown_on(screen, tab):
    tab.set_viewport_size(screen["viewport"])
    return tab


@pytest.mark.parametrize("screen", [PHONE, SMALL_PHONE], ids=["360", "320"])
def test_code_wraps_without_scripts(tab, screen):
    page = shown_on(screen, tab)
    assert wrapping_faults(page) == []
    assert sideways_scroll(page) == 0
    comment = page.get_by_text("# ✗ мітки").bounding_box()
    code = page.get_by_text("labels = shuffled").bounding_box()
    assert comment["y"] > code["y"] + comment["height"]
    assert comment["height"] < 20


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("pre {white-space: pre}", "too wide"),
        (".code-line {padding: 0; text-indent: 0}", "does not hang"),
        ("pre {word-break: break-all} pre .piece {all: unset}", "is cut"),
    ],
)
def test_bad_wrapping_would_be_noticed(open_sample, damage, fault):
    page = open_sample("listings", **PHONE)
    page.add_style_tag(content=damage.replace("}", " !important}"))
    assert fault in " ".join(wrapping_faults(page))


@pytest.mark.parametrize(
    ("screen", "marked"),
    [
        (PHONE, [False, True, True, False, True, True]),
        (WIDE, [False] * 6),
    ],
    ids=["phone", "wide"],
)
def test_only_a_wrapped_line_has_arrows(tab, screen, marked):
    lines = shown_on(screen, tab).locator("pre").first
    heights = lines.locator(".code-line").evaluate_all(
        "all => all.map(e => getComputedStyle(e, '::after').height)"
        ".map(parseFloat)"
    )
    assert [height > 1 for height in heights] == marked


def test_wrapped_code_is_copied_exactly(open_sample):
    permissions = ["clipboard-read", "clipboard-write"]
    page = open_sample("listings", permissions=permissions, **PHONE)

    def clipboard():
        return page.evaluate("navigator.clipboard.readText()")

    def select_and_copy(pre):
        pre.select_text()
        page.keyboard.press("Control+C")
        return clipboard().removesuffix("\n")

    assert select_and_copy(page.locator("pre").first) == CODE
    assert select_and_copy(page.locator(".numbered pre")) == (
        "if ready:\n"
        "    interval = bootstrap_interval(scores, level=level, seed=seed)"
    )
    page.evaluate("() => { window.setTimeout = () => 0; }")
    page.locator(".copy").first.click()
    page.get_by_text("Скопійовано").wait_for()
    assert clipboard() == CODE


def test_numbers_and_emphasis_follow_a_wrapped_line(tab):
    page = shown_on(PHONE, tab)
    first, second = page.locator(".linenos").all()
    assert second.get_attribute("data-line") == "10"
    number = second.bounding_box()
    assert first.bounding_box()["width"] == number["width"]
    emphasis = page.locator(".hll").bounding_box()
    last = page.locator(".hll .piece").last.bounding_box()
    assert number["y"] < last["y"] < emphasis["y"] + emphasis["height"]
    assert last["x"] > number["x"] + number["width"]


def test_printed_columns_stay_under_each_other(tab):
    page = shown_on(PHONE, tab)
    wrapped, shrunk = page.locator(".aligned").all()
    for table, rows in [(wrapped, 3), (shrunk, 1)]:
        boxes = [c.bounding_box() for c in table.locator(".column").all()]
        head, body = boxes[:3], boxes[3:]
        for above, below in zip(head, body, strict=True):
            assert above["x"] == pytest.approx(below["x"], abs=0.5)
        assert 1 + sum(a["y"] < b["y"] for a, b in pairwise(head)) == rows
