"""The site's formulas, in a browser."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import PHONE, open_file

PAGE = rf"""
Літера $K$, поруч слово, дріб $\frac{{a}}{{b}}$.

## Про $n$

$$
\bar s = \frac{{1}}{{K}} \sum_k s_k
$$ (eq-short)

$$
{" + ".join(["x_i"] * 10)}
$$

$$
{" + ".join(["x_i"] * 16)}
$$ (eq-long)
"""


@pytest.fixture(scope="module")
def folder(make_tiny):
    book = make_tiny()
    book.page(PAGE, title=r"1. Параметр $\lambda$", header="")
    return rendered(book, "html")


@pytest.fixture(scope="module")
def page(browser, folder):
    path = folder / "chapters/one.html"
    with open_file(browser, path, java_script_enabled=False, **PHONE) as tab:
        yield tab


@pytest.mark.parametrize("name", ["chapters/one.html", "index.html"])
def test_every_glyph_is_in_the_page_that_uses_it(folder, name):
    html = (folder / name).read_text(encoding="utf-8")
    assert "mathjax-" not in html.lower()
    page = BeautifulSoup(html, "html.parser")
    used = {use["href"] for use in page.select(".formula use")}
    assert page.select(".formula svg")
    assert used <= {f"#{tag['id']}" for tag in page.find_all(id=True)}


def test_a_letter_stands_on_the_baseline(page):
    offset = page.evaluate(
        """() => {
            const letter = document.querySelector('article p .formula');
            const mark = document.createElement('span');
            mark.style.display = 'inline-block';
            letter.after(mark);
            return letter.querySelector('use').getBoundingClientRect().bottom
                - mark.getBoundingClientRect().bottom;
        }"""
    )
    assert abs(offset) < 0.6


def test_a_comma_stays_with_its_formula(page):
    word = page.locator("article p .formula-word").first
    assert word.text_content() == "K,"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_formulas_take_the_colour_of_the_text(page, scheme):
    page.emulate_media(color_scheme=scheme)
    text, *inks = page.evaluate(
        """() => {
            const style = s => getComputedStyle(document.querySelector(s));
            return [style('article p').color, style('p .formula use').fill,
                    style('p .formula path').stroke];
        }"""
    )
    assert inks == [text, text]


def test_a_screen_reader_gets_mathml_and_no_picture(page):
    formulas = page.locator("article .formula").count()
    assert page.locator("article .formula math").count() == formulas == 7
    assert page.locator("article .formula svg[aria-hidden]").count() == 7


def test_numbers_carry_the_chapter(page):
    numbers = page.locator(".formula-number").all_text_contents()
    assert numbers == ["(1.1)", "(1.2)"]


def test_a_wide_formula_shrinks_and_a_wider_one_scrolls_with_a_cue(page):
    short, wide, wider = page.locator(".formula-row > .formula").all()
    overflow = "box => box.scrollWidth > box.clientWidth"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert short.get_attribute("tabindex") is None
    assert not wide.evaluate(overflow)
    expect(wide).to_have_css("box-shadow", "none")
    assert wider.evaluate(overflow)
    expect(wider).to_have_css("box-shadow", re.compile("inset"))
    wider.press("ArrowRight")
    expect(wider).not_to_have_js_property("scrollLeft", 0)
