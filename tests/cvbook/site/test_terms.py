"""A term's card, and the way from a term to the section that teaches it."""

import pytest
from playwright.sync_api import expect

from tests.conftest import UK
from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import PHONE, violations


def open_card(page, term):
    link = page.get_by_role("link", name=term, exact=True)
    link.press("Enter")
    card = page.get_by_role("dialog")
    expect(card).to_be_focused()
    return link, card


def test_term_is_defined_in_place(open_sample):
    page = open_sample("blocks", **PHONE)
    page.tap(".std-term")
    card = page.get_by_role("dialog")
    expect(card.locator("b")).to_have_text("фолд")
    expect(card.locator(".names")).to_have_text("fold, split")
    definition = card.locator(".definition")
    expect(definition).to_have_text("Одна з частин, на які ділять вибірку.")
    expect(card).to_be_in_viewport(ratio=1)
    card.get_by_role("link", name=UK.words.open_glossary).tap()
    expect(page.locator("dt:target")).to_have_text("фолд")


def test_the_tap_that_closes_a_card_presses_nothing(open_sample):
    page = open_sample("blocks", **PHONE)
    page.tap(".std-term")
    page.tap(".mode-button")
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.tap(".mode-button")
    expect(page.locator(".mode-button")).to_have_attribute(
        "aria-pressed", "true"
    )


@pytest.mark.parametrize("way", ["Escape", "Shift+Tab", "button"])
def test_closed_definition_returns_the_focus(open_sample, way):
    page = open_sample("blocks")
    link, card = open_card(page, "фолди")
    if way == "button":
        card.get_by_role("button", name=UK.words.close).click()
    else:
        page.keyboard.press(way)
    expect(card).to_be_hidden()
    expect(link).to_be_focused()


def test_tab_goes_through_the_card_and_on_in_the_text(open_sample):
    page = open_sample("blocks")
    _, card = open_card(page, "фолди")
    for name in ("розділ 4.1", UK.words.open_glossary, UK.words.close):
        page.keyboard.press("Tab")
        expect(card.locator(":focus")).to_have_accessible_name(name)
    page.keyboard.press("Tab")
    expect(page.locator("article :focus")).to_have_text("задача")
    expect(card).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "term"),
    [("blocks", "фолди"), ("lesson", "фолд"), ("../index", "фолдах")],
)
def test_a_card_leads_to_the_lesson_from_any_page(open_sample, name, term):
    page = open_sample(name)
    _, card = open_card(page, term)
    card.get_by_role("link", name="розділ 4.1").click()
    expect(page.locator(":target > h2")).to_have_text("4.1. Початок")
    expect(card).to_be_hidden()


@pytest.mark.parametrize("term", ["фолдом", "вибірка"], ids=["here", "none"])
def test_a_card_has_no_idle_link(open_sample, term):
    _, card = open_card(open_sample("lesson"), term)
    expect(card.get_by_role("link")).to_have_text([UK.words.open_glossary])


def test_the_glossary_sets_the_lesson_apart(open_sample):
    page = open_sample("terms", **PHONE)
    pointer = page.locator("dd .taught-in")
    expect(pointer).to_have_text("Див. розділ 4.1.")
    colour = page.locator("dd").last.evaluate("e => getComputedStyle(e).color")
    expect(pointer).not_to_have_css("color", colour)
    assert violations(page) == []
    pointer.get_by_role("link").tap()
    expect(page.locator(":target > h2")).to_have_text("4.1. Початок")


def test_a_long_glossary_has_its_letters(tiny, new_page):
    terms = ["ґрунт", "гама", "Група", "ідея", "дані", "p-значення"]
    entries = "".join(f"{term}\n  Слово.\n\n" for term in terms)
    tiny.page(f"```{{glossary}}\n{entries}```", header="")
    page = new_page(java_script_enabled=False, **PHONE)
    page.goto((rendered(tiny, "html") / "chapters/one.html").as_uri())
    letters = page.get_by_label(UK.words.letters).get_by_role("link")
    expect(letters).to_have_text([*"ГҐДІP"])
    box = letters.first.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    letters.first.tap()
    expect(page.locator("dt:target")).to_have_text("гама")
