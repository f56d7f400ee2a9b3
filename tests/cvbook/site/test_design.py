"""Tabs, grids and tables, as a reader meets them."""

import pytest

from tests.cvbook.markup.conftest import PAGES, write_specimen
from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import (
    PHONE,
    WIDE,
    sideways_scroll,
    unfold,
    violations,
)


@pytest.fixture(scope="module")
def folder(make_tiny):
    book = make_tiny()
    write_specimen(book)
    return rendered(book, "html")


@pytest.fixture
def visit(folder, new_page):
    def open_page(name, **options):
        page = new_page(**options)
        page.goto((folder / f"chapters/{name}.html").as_uri())
        return page

    return open_page


@pytest.mark.parametrize("name", PAGES)
def test_fits_a_phone_and_is_accessible(visit, name):
    page = visit(name, color_scheme="dark", **PHONE)
    unfold(page)
    assert sideways_scroll(page) == 0
    assert violations(page) == []


def test_tabs_need_no_script_and_obey_the_keys(visit):
    page = visit("design", java_script_enabled=False)

    def shown():
        tabs = ("Перша вкладка", "Друга вкладка")
        return [page.get_by_text(words).is_visible() for words in tabs]

    assert shown() == [False, True]
    page.get_by_text("Власноруч").click()
    assert shown() == [True, False]
    page.keyboard.press("ArrowRight")
    assert shown() == [False, True]


@pytest.mark.parametrize(("screen", "rows"), [(WIDE, 2), (PHONE, 3)])
def test_a_grid_has_the_columns_it_asks_for(visit, screen, rows):
    items = visit("design", **screen).locator(".sd-col").all()
    assert len({item.bounding_box()["y"] for item in items}) == rows


def test_a_rows_name_stays_while_its_numbers_scroll(visit):
    page = visit("tables", **PHONE)
    last = page.get_by_role("cell", name="30016")
    last.scroll_into_view_if_needed()
    name = page.get_by_role("rowheader", name="перший").bounding_box()
    assert 0 < name["x"] < name["x"] + name["width"] < last.bounding_box()["x"]


def test_line_numbers_are_not_copied(visit):
    page = visit("prose", permissions=["clipboard-read", "clipboard-write"])
    page.locator(".listing:has(.linenos) .copy").click()
    page.get_by_text("Скопійовано").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "first = 1\nsecond = 2"
