"""A reader picks a guess and opens a claim."""

import re

import pytest
from playwright.sync_api import expect

from tests.conftest import UK
from tests.cvbook.site.reader import (
    PHONE,
    sideways_scroll,
    violations_in_both_modes,
)

RIGHT, WRONG = ".came-true", ":not(.came-true)"


def expect_one_pick_to_settle(guess, option, verdict):
    explanation = guess.locator(".answer p")
    expect(explanation).to_be_hidden()
    looks = guess.locator(".options button").evaluate_all(
        "all => all.map(b => getComputedStyle(b).borderColor"
        " + getComputedStyle(b, '::after').content)"
    )
    assert len(looks) > 1
    assert len(set(looks)) == 1
    guess.locator(f".options > {option} button").first.press("Enter")
    expect(guess.get_by_role("status")).to_have_text(verdict)
    expect(explanation).to_be_visible()
    for other in guess.locator(".options button").all():
        other.dispatch_event("click")
    expect(guess.get_by_role("status")).to_have_text(verdict)


def expect_a_mark_to_open_its_check(page, words):
    page.locator("article button.claim:visible").first.tap()
    card = page.get_by_role("dialog", name=words.claim)
    expect(card.locator(".values").first).to_contain_text(re.compile(r"\d"))
    card.locator("summary").tap()
    expect(card.locator("pre")).to_contain_text("assert")
    assert sideways_scroll(page) == 0
    box = card.locator(".claim-sheet").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 360
    assert 0 <= box["y"] < box["y"] + box["height"] <= 640
    card.get_by_role("button", name=words.close).tap()
    expect(card).to_be_hidden()


def test_a_real_chapter_speaks_its_editions_language(
    edition_site, language, new_page
):
    page, words = new_page(**PHONE), language.words
    page.goto((edition_site / "chapters/02-noise.html").as_uri())
    guesses = page.locator(".guess")
    expect_one_pick_to_settle(guesses.nth(0), RIGHT, words.guessed)
    expect_one_pick_to_settle(guesses.nth(1), WRONG, words.missed)
    expect_a_mark_to_open_its_check(page, words)


def test_a_mark_needs_no_script(open_sample):
    page = open_sample("lesson", java_script_enabled=False, **PHONE)
    expect_a_mark_to_open_its_check(page, UK.words)


@pytest.mark.parametrize("has_scripts", [True, False])
def test_the_tap_that_closes_a_card_presses_nothing(open_sample, has_scripts):
    page = open_sample("lesson", java_script_enabled=has_scripts, **PHONE)
    address, link = page.url, page.locator(".brand").bounding_box()
    page.tap("button.claim")
    page.touchscreen.tap(link["x"] + 40, link["y"] + 10)
    expect(page.locator(".claim-card")).to_be_hidden()
    page.tap("button.claim")  # still here, and so the tap has had its effect
    assert page.url == address


def test_tab_stays_in_a_card_and_a_name_leads_to_its_cell(open_sample):
    page = open_sample("lesson")
    page.press("button.claim", "Enter")
    card = page.locator(".claim-card")
    close, fold, name = (card.locator(s) for s in (".tool", "summary", "a"))
    for key, stop in [
        *[("Tab", fold), ("Tab", close), ("Shift+Tab", fold), ("Enter", fold)],
        *[("Tab", name), ("Tab", close), ("Shift+Tab", name)],
        ("Escape", page.locator("button.claim")),
    ]:
        page.keyboard.press(key)
        expect(stop).to_be_focused()
    page.keyboard.press("Enter")
    name.click()
    expect(card).to_be_hidden()
    expect(page.locator(":target")).to_contain_text("total = 2 + 2")


def test_both_are_accessible_when_open(open_sample):
    page = open_sample("lesson", **PHONE)
    page.tap(f".options > {WRONG} button")
    assert violations_in_both_modes(page) == []
    page.tap("button.claim")
    # The card covers some of the text, and may cut any button there in half.
    assert violations_in_both_modes(page, leave_out=["article"]) == []
