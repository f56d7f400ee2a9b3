"""A guess is remembered, and hides its outcome until the reader moves on."""

import pytest
from playwright.sync_api import expect

from tests.conftest import UK
from tests.cvbook.site.reader import PHONE, WIDE, follow, settle, visit

LESSON = "chapters/lesson.html"
WRONG = ".options > :not(.came-true) button"
IS_COVERED = """outcome => {
    const {x, y} = outcome.getBoundingClientRect();
    return !outcome.contains(document.elementFromPoint(x + 2, y + 8));
}"""


@pytest.fixture
def address(sample, serve):
    return f"{serve(sample)}/{LESSON}"


@pytest.fixture
def page(address, new_page):
    """The guess is at the top of the screen."""
    page = new_page(**WIDE)
    page.goto(address)
    scroll_to_guess(page)
    return page


def scroll_to_guess(page):
    page.locator(".guess").evaluate("guess => guess.scrollIntoView()")
    settle(page)


def is_covered(page):
    settle(page)
    outcome = page.locator("article").get_by_text("Сума")
    expect(outcome).to_be_in_viewport()
    return outcome.evaluate(IS_COVERED)


def test_a_pick_is_remembered_until_it_is_cleared(sample, address, new_page):
    for each in (address, (sample / LESSON).as_uri()):
        page = new_page(**WIDE)
        page.goto(each)
        page.click(WRONG)
        follow(page, page.locator("[rel=next]").click)
        page.go_back()
        expect(page.locator(".verdict")).to_have_text(UK.words.missed)
        expect(page.locator(WRONG)).to_have_attribute("aria-pressed", "true")
        page.get_by_role("button", name=UK.words.forget).click()
        expect(page.locator(".verdict")).to_be_empty()
        page.click(".came-true button")
        expect(page.locator(".verdict")).to_have_text(UK.words.guessed)


def test_another_tab_learns_of_a_pick(page, address):
    other = page.context.new_page()
    other.goto(address)
    other.click(WRONG)
    expect(page.locator(".verdict")).to_have_text(UK.words.missed)


@pytest.mark.parametrize(
    "edits",
    [
        [("Пʼять.", "Шість.")],
        [(' class="came-true"', ""), ("<li><p>Пʼ", "<li class=came-true>Пʼ")],
    ],
    ids=["words", "outcome"],
)
def test_a_guess_that_changed_is_asked_again(page, sample, address, edits):
    page.click(WRONG)
    html = (sample / LESSON).read_text(encoding="utf-8")
    for old, new in edits:
        assert old in html
        html = html.replace(old, new)
    page.route(address, lambda to: to.fulfill(body=html))
    page.reload()
    expect(page.locator(".verdict")).to_be_empty()


def test_a_pick_works_where_storage_is_refused(page):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() {throw 1}})"
    )
    page.reload()
    page.click(WRONG)
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    expect(page.locator(".verdict")).to_have_text(UK.words.missed)
    expect(page.get_by_text(UK.words.kept_here)).to_be_hidden()


@pytest.mark.parametrize(
    "way", [WRONG, ".guess-cover button", ".guess summary"]
)
def test_the_outcome_waits_for_the_reader(page, way):
    assert is_covered(page)
    page.click(way)
    expect(page.locator(".guess-cover")).to_have_count(0)
    assert not is_covered(page)


def test_scrolling_past_is_moving_on_until_one_is_back(page):
    page.set_viewport_size({"width": 360, "height": 300})
    cover = page.locator(".guess-cover")
    page.evaluate("scrollTo(0, 1e6)")
    expect(cover).to_have_count(0)
    page.evaluate("scrollTo(0, 0)")
    expect(cover).to_have_count(1)


def test_the_browsers_find_lifts_the_cover(page):
    assert is_covered(page)
    page.keyboard.press("Control+f")
    assert not is_covered(page)


def test_the_cover_moves_no_text(page):
    before = page.locator("article").get_by_text("Сума").bounding_box()
    page.get_by_role("button", name=UK.words.skip_guess).click()
    assert page.locator("article").get_by_text("Сума").bounding_box() == before


def test_tab_leads_on_through_the_cover(page):
    page.get_by_role("button", name=UK.words.skip_guess).press("Tab")
    assert not is_covered(page)


def test_what_search_found_is_not_covered(page, address):
    visit(page, f"{address}?mark=Сума&in=pochatok&from=Сума#pochatok")
    expect(page.locator(".options")).to_be_in_viewport()
    assert not is_covered(page)


def test_paper_and_a_browser_without_scripts_have_no_cover(page, open_sample):
    page.emulate_media(media="print")
    expect(page.locator(".guess-cover")).to_be_hidden()
    plain = open_sample("lesson", java_script_enabled=False, **PHONE)
    expect(plain.locator(".guess-cover")).to_have_count(0)
