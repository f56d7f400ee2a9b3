"""A page on paper."""

import io

import pdfplumber
from playwright.sync_api import expect

from tests.conftest import UK

# A copy of a table on every sheet, each a little nearer to its foot.
SLIDE = """table => {
    table.querySelector("table").createCaption().textContent = "CAP";
    table.querySelector("thead p").textContent = "HEAD";
    table.querySelector("tbody p").textContent = "ROW";
    const copies = [];
    for (let height = 240; height < 380; height += 10) {
        const filler = document.createElement("div");
        filler.style = `height: ${height}px; break-before: page`;
        copies.push(filler, table.cloneNode(true));
    }
    document.querySelector("article").replaceChildren(...copies);
}"""


def start_printing(page):
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")


def test_paper_gets_light_text_and_no_interface(open_sample):
    page = open_sample("blocks", color_scheme="dark")
    start_printing(page)
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    expect(page.locator(".bar")).to_be_hidden()


def test_what_is_closed_goes_to_a_sheet_of_its_own(open_sample):
    page = open_sample("blocks")
    page.get_by_text("Підказка про").click()
    start_printing(page)
    text, end = page.inner_text("article").split(UK.words.printed_folds)
    assert "Додайте." in text
    assert "Бо так." not in text
    assert "1 + 1" not in text
    assert " ".join(end.split()) == "1. Відповідь Бо так. 2. Розвʼязок 1 + 1 2"
    expect(page.locator(".moved-folds")).to_have_css("break-before", "page")
    pointer = page.locator(".solution > summary").evaluate(
        "summary => getComputedStyle(summary, '::after').content"
    )
    assert "наприкінці, № 2" in pointer


def test_printing_leaves_the_page_as_it_was(open_sample):
    page = open_sample("blocks")
    page.evaluate(
        "addEventListener('beforeprint', () => {"
        "window.moved = document.querySelectorAll('.moved-fold').length})"
    )
    before = page.text_content("article")
    page.pdf()
    assert page.evaluate("moved") == 3
    assert page.text_content("article") == before
    expect(page.locator("[data-moved], details[open]")).to_have_count(0)


def test_a_caption_and_a_head_stay_with_the_first_row(open_sample):
    page = open_sample("blocks")
    page.locator(".tabular:has(thead)").first.evaluate(SLIDE)
    with pdfplumber.open(io.BytesIO(page.pdf(height="400px"))) as pdf:
        sheets = [sheet.extract_text() for sheet in pdf.pages]
    starts = [text for text in sheets if "CAP" in text]
    assert starts
    assert all("HEAD" in text and "ROW" in text for text in starts)
    assert sum("ROW" in text for text in sheets) == len(starts)
