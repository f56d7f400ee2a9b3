"""A reader changes language and stays at the same section."""

import pytest
from playwright.sync_api import expect

from tests.cvbook.site.reader import PHONE, WIDE, follow, settle

PAGE = "chapters/01-kfold-by-hand.html"


def switch(page):
    """Playwright's own click would first scroll the page."""
    box = page.locator("a.other-edition").bounding_box()
    follow(page, lambda: page.mouse.click(box["x"] + 20, box["y"] + 20))


@pytest.mark.parametrize(
    ("screen", "number"), [(WIDE, -1), (PHONE, 2)], ids=["wide", "phone"]
)
def test_there_and_back(site, new_page, screen, number):
    page = new_page(**screen)
    page.goto((site / PAGE).as_uri())
    sections = page.locator("article > section > section")
    start = sections.nth(number).get_attribute("id")
    sections.nth(number).evaluate("section => section.scrollIntoView()")
    settle(page)
    switch(page)
    there = sections.nth(number).get_attribute("id")
    assert there != start
    assert page.url == f"{(site / 'en' / PAGE).as_uri()}#{there}"
    expect(sections.nth(number).locator("h2")).to_be_in_viewport()
    settle(page)
    switch(page)
    assert page.url == f"{(site / PAGE).as_uri()}#{start}"


def test_without_scripts_the_link_leads_to_the_page(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto((site / "en" / PAGE).as_uri())
    follow(page, page.get_by_role("link", name="Українська").click)
    assert page.url == (site / PAGE).as_uri()
