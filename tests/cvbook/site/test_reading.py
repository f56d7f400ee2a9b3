"""The site marks what was read, and knows where the reader goes on."""

import json

import pytest
import yaml
from playwright.sync_api import expect

from tests.conftest import UK
from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.conftest import FILLER, SUB_PATH
from tests.cvbook.site.reader import (
    WIDE,
    read_through,
    settle,
    violations_in_both_modes,
    visit,
)

PARTS = [
    {"preface": "Передмова"},
    {"one": "1. Перший", "aside": "Відступ", "two": "2. Другий", "end": "Все"},
    {"hints": "Підказки"},
]
TEXT = f"## Початок\n\n{FILLER}## Кінець\n\n{FILLER}"
PLACES = f"cvbook-places:{SUB_PATH}/"
KEYS = [f"cvbook-{kind}:{SUB_PATH}/" for kind in ("read", "guesses", "places")]


@pytest.fixture(scope="module")
def folder(make_tiny):
    book = make_tiny()
    for part in PARTS:
        for name, title in part.items():
            book.page("Усе." if name == "end" else TEXT, name, title, "")
    parts = [
        {"chapters": [{"file": f"chapters/{name}"} for name in part]}
        for part in PARTS
    ]
    contents = {"format": "jb-book", "root": "index", "parts": parts}
    book.write("_toc.yml", yaml.safe_dump(contents))
    return rendered(book, "html")


@pytest.fixture
def base(folder, serve):
    return serve(folder)


@pytest.fixture
def page(new_page):
    page = new_page(**WIDE)
    page.clock.install()
    return page


def marked(page):
    mark = page.get_by_role("img", name=UK.words.was_read)
    return page.locator(".menu a").filter(has=mark)


def read(page, base, name):
    visit(page, f"{base}/chapters/{name}.html")
    read_through(page)


def stop_in(page, base, name):
    visit(page, f"{base}/chapters/{name}.html")
    page.evaluate("scrollTo(0, 1.5 * innerHeight)")
    settle(page)


def test_a_chapter_that_was_read_is_marked(page, base, folder):
    for address in (base, folder.as_uri()):
        read(page, address, "one")
        expect(marked(page)).to_have_text(["1 Перший"])
        visit(page, f"{address}/index.html")
        expect(marked(page)).to_have_text(["1 Перший"])
    assert violations_in_both_modes(page) == []


def test_a_glance_a_jump_and_a_look_up_mark_nothing(page, base):
    visit(page, f"{base}/chapters/one.html")
    read_through(page, seconds=1)
    visit(page, f"{base}/chapters/two.html")
    page.evaluate("scrollTo(0, 1e6)")
    page.clock.run_for(300_000)
    read(page, base, "hints")
    expect(marked(page)).to_have_count(0)


def test_two_sittings_add_up(page, base):
    visit(page, f"{base}/chapters/one.html")
    read_through(page, screens=2)
    expect(marked(page)).to_have_count(0)
    visit(page, f"{base}/chapters/one.html#kinets")
    read_through(page)
    expect(marked(page)).to_have_count(1)


def test_only_a_page_that_is_read_in_order_is_continued(page, base):
    for name, is_offered in [("preface", 1), ("aside", 1), ("hints", 0)]:
        stop_in(page, base, "one")
        stop_in(page, base, name)
        link = visit(page, f"{base}/?utm_source=x").get_by_role("link")
        offered = name if is_offered else "one"
        assert f"/{offered}.html#" in link.get_attribute("href")
    expect(visit(page, f"{base}/chapters/hints.html")).to_be_visible()


def test_a_finished_chapter_offers_the_next_unread_one(page, base):
    read(page, base, "aside")
    read(page, base, "one")
    offer = visit(page, f"{base}/")
    expect(offer).to_contain_text(f"{UK.words.up_next} 2. Другий")
    read(page, base, "two")
    visit(page, f"{base}/").get_by_role("link").click()
    expect(page.locator("h1")).to_have_text("Все")
    read_through(page)
    expect(visit(page, f"{base}/")).to_be_hidden()


def test_a_place_of_an_earlier_release_opens(page, base):
    places = [
        {"page": f"chapters/{name}.html", "at": "kinets/3", "title": "Кінець"}
        for name in ("hints", "gone", "two")
    ]
    visit(page, f"{base}/")
    page.evaluate(f"localStorage['{PLACES}'] = '{json.dumps(places)}'")
    visit(page, f"{base}/").get_by_role("link").click()
    expect(page.locator("#kinets > p").nth(2)).to_be_focused()
    expect(page.locator("h1")).to_have_text("2. Другий")


def test_clearing_reaches_another_tab_and_can_be_undone(page, base):
    other = page.context.new_page()
    other.goto(f"{base}/")
    read(page, base, "one")
    expect(marked(other)).to_have_count(1)
    expect(page.get_by_text(UK.words.kept_here)).to_be_visible()
    page.get_by_role("button", name=UK.words.forget).click()
    expect(marked(other)).to_have_count(0)
    page.clock.run_for(10_000)
    assert page.evaluate("localStorage.length") == 0
    page.get_by_role("button", name=UK.words.restore).click()
    expect(marked(other)).to_have_count(1)


def test_damaged_storage_is_written_over(page, base):
    errors = []
    page.on("pageerror", errors.append)
    visit(page, f"{base}/")
    for junk in ("{", "7", '[null, {"page": 1}]', '{"chapters/end.html": 1}'):
        for key in KEYS:
            page.evaluate(f"localStorage['{key}'] = '{junk}'")
        expect(visit(page, f"{base}/")).to_be_hidden()
        read(page, base, "end")
        expect(marked(page)).to_have_count(1)
    assert errors == []
