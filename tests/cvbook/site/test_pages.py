"""What must hold in a browser on every page of the real book.

A page is loaded once for all these tests, so they must leave it as it was.
"""

import re
from types import SimpleNamespace

import pytest

from tests.conftest import EN, UK
from tests.cvbook.site.documents import PAGES
from tests.cvbook.site.reader import (
    PHONE,
    SMALL_PHONE,
    WIDE,
    ZOOMED,
    open_tab,
    settle,
    sideways_scroll,
    too_tall_figures,
    unfold,
    watch_loading,
    wrapping_faults,
)

NAMES = {"PDF", "ZIP", "XML", "Jupyter", "Moodle", "PowerPoint", "wheel"}
# Below this, the 11 pt labels of a figure are under 9 px.
LEAST_SCALE = 0.6
# In the screen's own pixels: zooming in must hardly make a figure smaller.
LEAST_ZOOMED_SCALE = 0.9
INTERFACE = """() => {
    const texts = [document.title];
    const foreign = `[lang]:not([lang=${document.documentElement.lang}])`;
    for (const name of ["aria-label", "placeholder", "title"]) {
        // A link's title quotes the glossary or the bibliography.
        const own = `[${name}]:not(.reference, ${foreign}, ${foreign} *)`;
        for (const e of document.querySelectorAll(own))
            texts.push(e.getAttribute(name));
    }
    const page = document.body.cloneNode(true);
    const quoted = ".claim-card :is(blockquote, ul, pre, .names a)";
    const authors = `.options, ${quoted}, ${foreign}`;
    page.querySelectorAll(authors).forEach(e => e.remove());
    const ours = "summary.site-only, .hidden-code > summary, button, " +
        ".page-tools, .cover, .admonition-title, .caption-number";
    page.querySelectorAll(ours).forEach(e => texts.push(e.textContent));
    page.querySelector("article").remove();
    return [...texts, page.textContent].join(" ");
}"""

IDLE_SCROLLERS = """() => [...document.querySelectorAll(".scroller > table")]
    .filter(t => t.offsetWidth <= t.parentNode.clientWidth
        && t.parentNode.scrollWidth > t.parentNode.clientWidth)
    .map(t => t.id)"""
SCROLLERS_WITHOUT_KEYS = """() => [...document.querySelectorAll("article *")]
    .filter(e => /auto|scroll/.test(getComputedStyle(e).overflowX)
        && e.scrollWidth > e.clientWidth + 1
        && e.getAttribute("tabindex") !== "0")
    .map(e => e.textContent)"""
SCALES = """() => [...document.querySelectorAll("img.drawing")]
    .map(i => [i.alt, Math.min(i.clientWidth / i.naturalWidth,
        i.clientHeight / i.naturalHeight)])"""
SCROLLING = """() => [...document.querySelectorAll(".scroller, .outline")]
    .filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"""
# The wheel's command is as long as the site's address.
WRAPPED = """() => [...document.querySelectorAll("article .code-line")]
    .filter(e => !e.closest(".install-wheel"))
    .filter(e => e.offsetHeight > 30).map(e => e.textContent)"""
TOOLS_OVERLAP = """() => {
    const [outline, downloads] = [".short-outline summary", ".downloads"]
        .map(name => document.querySelector(name)?.getBoundingClientRect());
    return outline?.right > downloads?.left;
}"""
TITLE_FITS = """() => (title => title.scrollWidth <= title.clientWidth)
    (document.querySelector(".brand"))"""


def latin_words(text):
    return set(re.findall(r"[A-Za-z]{2,}", text))


@pytest.fixture(scope="module")
def tab(browser, site):
    with open_tab(browser, offline=True) as page:
        yield page, watch_loading(page, site.as_uri())


@pytest.fixture(scope="module")
def latin_in_titles(site):
    """The menu of every page has them."""
    texts = [(site / name).read_text(encoding="utf-8") for name in PAGES]
    titles = [re.search("<h1>.*?</h1>", text, re.S)[0] for text in texts]
    return latin_words(re.sub("<[^>]*>", "", " ".join(titles)))


@pytest.fixture(scope="module", params=[*PAGES, *(f"en/{n}" for n in PAGES)])
def opened(request, site, tab):
    page, faults = tab
    # Or the last page would be laid out once more, for nothing.
    page.evaluate("document.body.style.display = 'none'")
    page.set_viewport_size(WIDE["viewport"])
    faults.clear()
    page.goto((site / request.param).as_uri())
    unfold(page)
    language = EN if request.param.startswith("en/") else UK
    return SimpleNamespace(page=page, faults=faults, language=language)


def shown_on(screen, opened):
    opened.page.set_viewport_size(screen["viewport"])
    return opened.page


def test_interface_is_in_the_editions_language(opened, latin_in_titles):
    page = opened.page
    assert page.get_attribute("html", "lang") == opened.language.code
    interface = page.evaluate(INTERFACE)
    if opened.language is UK:
        headings = page.evaluate(
            "[...document.querySelectorAll('h2, h3, h4')]"
            ".map(h => h.textContent).join(' ')"
        )
        allowed = NAMES | latin_in_titles | latin_words(headings)
        assert latin_words(interface) <= allowed
    else:
        assert not UK.has_letters(interface)


def test_nothing_scrolls_or_wraps_on_a_laptop(opened):
    page = shown_on(WIDE, opened)
    assert page.evaluate(SCROLLING) == []
    assert page.evaluate(WRAPPED) == []
    assert too_tall_figures(page) == []


def test_figures_fit_a_zoomed_screen(opened):
    if opened.page.evaluate("document.querySelector('figure') !== null"):
        page = shown_on(ZOOMED, opened)
        assert too_tall_figures(page) == []
        for alt, scale in page.evaluate(SCALES):
            assert 2 * scale >= LEAST_ZOOMED_SCALE, alt


def test_page_fits_a_phone(opened):
    page = shown_on(PHONE, opened)
    settle(page)
    assert sideways_scroll(page) == 0
    assert not page.evaluate(TOOLS_OVERLAP)
    assert page.evaluate(IDLE_SCROLLERS) == []
    assert page.evaluate(SCROLLERS_WITHOUT_KEYS) == []
    assert too_tall_figures(page) == []
    for alt, scale in page.evaluate(SCALES):
        assert scale >= LEAST_SCALE, alt


def test_code_wraps_on_a_phone(opened):
    cards = opened.page.add_style_tag(
        content=".claim-card {display: block} "
        ".claim-card ::details-content {content-visibility: visible}"
    )
    try:
        for screen in (PHONE, SMALL_PHONE):
            page = shown_on(screen, opened)
            assert wrapping_faults(page) == []
            assert page.evaluate(TITLE_FITS)
            assert sideways_scroll(page) == 0
    finally:
        cards.evaluate("style => style.remove()")


def test_page_loads_from_the_site_alone(opened):
    assert opened.faults == []
