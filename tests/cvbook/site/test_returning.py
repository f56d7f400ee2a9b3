"""A reader finds their way in a long page, and comes back to it."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.conftest import UK
from tests.cvbook.site.reader import (
    PHONE,
    WIDE,
    follow,
    settle,
    violations,
    visit,
)

LESSON = "chapters/lesson.html"
STORED = "Object.values(localStorage).join()"


def paragraph(page, section="seredyna"):
    return page.locator(f"#{section} > p").nth(9)


def read_to(page, section):
    paragraph(page, section).evaluate("p => p.scrollIntoView()")
    page.wait_for_function(f"{STORED}.includes('{section}/10')")


def expect_under_the_bar(element):
    expect(element).to_be_in_viewport()
    assert 50 <= element.bounding_box()["y"] < 100


@pytest.fixture
def base(sample, serve):
    return serve(sample)


@pytest.fixture
def reader(base, new_page):
    """A tab of someone who stopped in the middle of the lesson."""
    page = new_page(**PHONE)
    expect(visit(page, f"{base}/{LESSON}")).to_be_hidden()
    read_to(page, "seredyna")
    return page


@pytest.mark.parametrize("name", [LESSON, "index.html"])
def test_the_place_is_offered_and_not_forced(reader, base, name):
    reader.goto("about:blank")
    reader.set_viewport_size(WIDE["viewport"])  # no pixel is where it was
    offer = visit(reader, f"{base}/{name}")
    expect(offer).to_contain_text(f"{UK.words.stopped_at} 4.2. Середина")
    assert reader.evaluate("scrollY") == 0
    offer.get_by_role("link", name=UK.words.resume).click()
    expect(paragraph(reader)).to_be_focused()
    expect_under_the_bar(paragraph(reader))
    expect(offer).to_be_hidden()
    expect(reader).to_have_url(f"{base}/{LESSON}")


def test_a_book_in_a_folder_remembers_too(sample, new_page):
    page = new_page(**PHONE)
    visit(page, (sample / LESSON).as_uri())
    read_to(page, "seredyna")
    offer = visit(page, (sample / "index.html").as_uri())
    expect(offer).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    follow(page, offer.get_by_role("link").tap)
    expect_under_the_bar(paragraph(page))


def test_who_came_for_something_else_is_left_alone(reader, base):
    for name in (
        f"{LESSON}#pochatok",
        f"{LESSON}?mark=a&in=",
        "index.html#x",
        "search.html",
    ):
        expect(visit(reader, f"{base}/{name}"), name).to_be_hidden()
    expect(visit(reader, f"{base}/{LESSON}?utm_source=x")).to_be_visible()


def test_a_glance_moves_no_place_and_reading_does(reader, base):
    visit(reader, f"{base}/{LESSON}#kinets")
    reader.evaluate("scrollBy(0, 100)")
    settle(reader)
    expect(visit(reader, f"{base}/index.html")).to_contain_text("Середина")
    visit(reader, f"{base}/{LESSON}")
    read_to(reader, "kinets")
    expect(visit(reader, f"{base}/index.html")).to_contain_text("Кінець")


@pytest.mark.parametrize("way", ["button", "scrolling"])
def test_the_offer_can_be_declined(reader, base, way):
    offer = visit(reader, f"{base}/{LESSON}")
    expect(offer).to_be_visible()
    if way == "button":
        offer.get_by_role("button", name=UK.words.close).tap()
    else:
        reader.evaluate("scrollBy(0, 2 * innerHeight)")
    expect(offer).to_be_hidden()


def test_books_of_one_host_keep_apart(sample, serve, new_page, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(sample, tmp_path / name)
    base, page = serve(tmp_path), new_page()
    visit(page, f"{base}/one/{LESSON}")
    read_to(page, "seredyna")
    expect(visit(page, f"{base}/two/")).to_be_hidden()
    expect(visit(page, f"{base}/one/")).to_be_visible()


def test_the_menu_has_the_outline_anywhere_in_the_page(reader):
    reader.tap(".menu-button")
    here = reader.locator(".menu [aria-current=location]")
    expect(here).to_have_text("4.2 Середина")
    expect(here).to_be_in_viewport(ratio=1)
    reader.locator(".menu").get_by_role("link", name="Кінець").tap()
    expect(reader.locator(".menu")).to_be_hidden()
    expect_under_the_bar(reader.locator("#kinets > h2"))


def test_a_low_menu_opens_at_the_readers_section(reader):
    reader.set_viewport_size({"width": 360, "height": 240})
    read_to(reader, "kinets")
    reader.tap(".menu-button")
    here = reader.locator(".menu [aria-current=location]")
    expect(here).to_be_in_viewport(ratio=1)
