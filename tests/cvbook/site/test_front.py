"""The real book's front page and its page of rules."""

import io

import pdfplumber
import pytest

OFFER = 60  # pixels, kept for the offer of the other language


@pytest.mark.parametrize(("width", "height"), [(360, 640), (1366, 768)])
def test_the_result_is_on_the_first_screen(
    edition_site, new_page, width, height
):
    page = new_page(viewport={"width": width, "height": height})
    page.goto((edition_site / "index.html").as_uri())
    box = page.locator(".showcase").bounding_box()
    assert box["y"] + box["height"] <= height - OFFER


def test_the_rules_print_on_a_few_sheets(edition_site, new_page):
    page = new_page()
    page.goto((edition_site / "chapters/rules.html").as_uri())
    with pdfplumber.open(io.BytesIO(page.pdf(format="A4"))) as pdf:
        assert len(pdf.pages) <= 5
