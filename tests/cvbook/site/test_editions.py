"""A reader is offered their language, changes it and keeps their place."""

import pytest
from playwright.sync_api import expect

from tests.conftest import EN, UK
from tests.cvbook.site.reader import (
    PHONE,
    WIDE,
    follow,
    settle,
    violations,
    visit,
)

PAGE = "chapters/01-kfold-by-hand.html"
GLOSSARY = "chapters/glossary.html"
SHOW = "element => element.scrollIntoView()"
# The address that the switch has while each term is named.
SWITCHES = """() => [...document.querySelectorAll("dt[id]")].map(term => {
    location.replace(`#${term.id}`);
    dispatchEvent(new Event("hashchange"));
    return [term.id, document.querySelector("a.other-edition").hash];
})"""
ARRIVALS = """hashes => hashes.map(hash => {
    location.replace(hash);
    dispatchEvent(new Event("hashchange"));
    return location.hash.slice(1);
})"""


def switch(page):
    """Playwright's own click would first scroll the page."""
    settle(page)
    box = page.locator("a.other-edition").bounding_box()
    follow(page, lambda: page.mouse.click(box["x"] + 20, box["y"] + 20))


def offer_at(page, base):
    visit(page, f"{base}/index.html")
    return page.get_by_role("complementary", name=EN.words.name)


def stop_in(page, address):
    visit(page, address)
    page.evaluate("scrollTo(0, 3 * innerHeight)")
    settle(page)


@pytest.mark.parametrize(
    ("screen", "number"), [(WIDE, -1), (PHONE, 2)], ids=["wide", "phone"]
)
def test_there_and_back(site, new_page, screen, number):
    page = new_page(**screen)
    page.goto((site / PAGE).as_uri())
    sections = page.locator("article > section > section")
    start = sections.nth(number).get_attribute("id")
    sections.nth(number).evaluate(SHOW)
    switch(page)
    there = sections.nth(number).get_attribute("id")
    assert there != start
    assert page.url == f"{(site / 'en' / PAGE).as_uri()}#{there}"
    expect(sections.nth(number).locator("h2")).to_be_in_viewport()
    switch(page)
    assert page.url == f"{(site / PAGE).as_uri()}#{start}"


def test_the_paragraph_is_kept(site, new_page):
    page = new_page(**PHONE)
    page.goto((site / PAGE).as_uri())
    paragraph = page.locator("section section > p + p").nth(3)
    paragraph.evaluate(SHOW)
    for _ in range(2):
        switch(page)
        expect(paragraph).to_be_focused()
        assert 50 <= paragraph.bounding_box()["y"] < 100


def test_what_the_address_names_is_kept(site, new_page):
    page = new_page(**WIDE)
    for name, kind in [
        (PAGE, "figure[id^=fig]"),
        (PAGE, "table[id^=tab]"),
        ("chapters/reference.html", "section section section"),
        ("chapters/bibliography.html", ".citation"),
    ]:
        page.goto((site / name).as_uri())
        anchor = page.locator(kind).last.get_attribute("id")
        page.goto(f"{page.url}#{anchor}")
        switch(page)
        assert page.url == f"{(site / 'en' / name).as_uri()}#{anchor}"


def test_the_query_is_kept(site, new_page):
    page = new_page()
    page.goto((site / "search.html").as_uri())
    page.fill("#search-page-query", "R² & KFold")
    switch(page)
    expect(page.locator("#search-page-query")).to_have_value("R² & KFold")


def test_every_term_leads_to_its_own_and_back(site, new_page):
    page, pairs = new_page(**WIDE), []
    for here, there in [("", "en"), ("en", "")]:
        page.goto((site / here / GLOSSARY).as_uri())
        terms, hashes = zip(*page.evaluate(SWITCHES), strict=True)
        page.goto((site / there / GLOSSARY).as_uri())
        found = page.evaluate(ARRIVALS, list(hashes))
        pairs.append(set(zip(terms, found, strict=True)))
    assert pairs[0] == {(ours, theirs) for theirs, ours in pairs[1]}
    visit(page, f"{(site / GLOSSARY).as_uri()}#term-vybirka")
    switch(page)
    expect(page.locator("dt:target")).to_have_text("sample")
    expect(page.locator("dt:target")).to_be_in_viewport()


def test_without_scripts_the_link_leads_to_the_page(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto((site / "en" / PAGE).as_uri())
    follow(page, page.get_by_role("link", name="Українська").click)
    assert page.url == (site / PAGE).as_uri()


@pytest.mark.parametrize("locale", ["uk-UA", "de"])
def test_no_offer_to_a_browser_that_does_not_ask(site, new_page, locale):
    expect(offer_at(new_page(locale=locale), site.as_uri())).to_be_hidden()


def test_the_root_offers_the_browsers_language(site, serve, new_page):
    base, page = serve(site), new_page(locale="en-GB", **PHONE)
    offer = offer_at(page, base)
    expect(offer).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    follow(page, offer.get_by_role("link", name=EN.words.read_in).tap)
    assert page.url == f"{base}/en/index.html"
    switch(page)
    expect(offer).to_be_hidden()


def test_the_language_last_read_outweighs_the_browsers(site, serve, new_page):
    base, page = serve(site), new_page(locale="en-GB", **PHONE)
    stop_in(page, f"{base}/{PAGE}")
    expect(offer_at(page, base)).to_be_hidden()
    stop_in(page, f"{base}/en/{PAGE}")
    link = offer_at(page, base).get_by_role("link", name=EN.words.resume)
    assert link.get_attribute("href").startswith(f"{base}/en/{PAGE}#")
    page.get_by_role("button", name=EN.words.close).tap()
    expect(page.get_by_role("link", name=UK.words.resume)).to_be_visible()
    expect(offer_at(page, base)).to_be_hidden()


def test_a_guess_and_a_mark_cross_over(site, serve, new_page):
    base, page = serve(site), new_page(**WIDE)
    page.clock.install()
    page.goto(f"{base}/chapters/closing.html")
    page.clock.run_for(60_000)
    page.goto(f"{base}/{PAGE}")
    page.locator(".came-true button").first.click()
    switch(page)
    expect(page.locator(".verdict").first).to_have_text(EN.words.guessed)
    expect(page.locator(".menu [href^=closing] .was-read")).to_be_visible()
