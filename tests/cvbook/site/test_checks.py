"""A reader picks a guess and opens a claim, in the real book."""

import pytest
from playwright.sync_api import expect

from tests.cvbook.site.reader import PHONE, sideways_scroll, violations


@pytest.fixture
def open_chapter(edition_site, new_page):
    def open_page(**options):
        page = new_page(**PHONE, **options)
        page.goto((edition_site / "chapters/02-noise.html").as_uri())
        return page

    return open_page


@pytest.mark.parametrize(
    ("option", "verdict"),
    [(".came-true", "guessed"), (":not(.came-true)", "missed")],
)
def test_a_guess_is_settled_by_one_pick(
    open_chapter, language, option, verdict
):
    page, verdict = open_chapter(), getattr(language.words, verdict)
    guess = page.locator(".guess").first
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


@pytest.mark.parametrize("scripts", [True, False])
def test_a_mark_opens_its_check_and_its_values(
    open_chapter, language, scripts
):
    page = open_chapter(java_script_enabled=scripts)
    page.locator("article button.claim:visible").first.tap()
    card = page.get_by_role("dialog", name=language.words.claim)
    expect(card.locator("pre")).to_contain_text("assert")
    expect(card.locator("dd").first).to_contain_text(".")
    box = card.bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 360
    assert 0 <= box["y"] < box["y"] + box["height"] <= 640
    card.get_by_role("button", name=language.words.close).tap()
    expect(card).to_be_hidden()


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_both_are_accessible_when_open(open_chapter, mode):
    page = open_chapter(color_scheme=mode)
    page.locator(".options > :not(.came-true) button").first.tap()
    assert violations(page, leave_out=[".listing", "math"]) == []
    page.locator("article button.claim:visible").first.tap()
    assert sideways_scroll(page) == 0
    # The card covers some of the text, and may cut any button there in half.
    assert violations(page, leave_out=["article"]) == []
