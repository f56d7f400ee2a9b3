"""What must hold on every page of the real book."""

import re
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.conftest import ROOT, UK
from tests.cvbook.site.reader import (
    PHONE,
    SMALL_PHONE,
    WIDE,
    ZOOMED,
    open_tab,
    path_of,
    sideways_scroll,
    too_tall_figures,
    unfold,
    violations,
    wrapping_faults,
)

CHAPTERS = sorted(path.stem for path in (ROOT / "chapters").glob("*.md"))
PAGES = ["index.html", "search.html"]
PAGES += [f"chapters/{name}.html" for name in CHAPTERS]
WEIGHT_LIMIT = 1_500_000
NAMES = {"PDF", "ZIP", "Jupyter"}
# Below this, the 11 pt labels of a figure are under 9 px.
LEAST_SCALE = 0.6
INTERFACE = """() => {
    const texts = [document.title];
    for (const name of ["aria-label", "placeholder", "title"]) {
        // A link's title quotes the glossary or the bibliography.
        for (const e of document.querySelectorAll(`[${name}]:not(.reference)`))
            texts.push(e.getAttribute(name));
    }
    const page = document.body.cloneNode(true);
    const authors = ".options, .claim-card pre, .claim-card dl";
    page.querySelectorAll(authors).forEach(e => e.remove());
    const ours = "summary.site-only, .hidden-code > summary, button, " +
        ".page-tools, .cover, .admonition-title, .caption-number";
    page.querySelectorAll(ours).forEach(e => texts.push(e.textContent));
    page.querySelector("article").remove();
    return [...texts, page.textContent].join(" ");
}"""

every_page = pytest.mark.parametrize("name", PAGES)


def latin_words(text):
    return set(re.findall(r"[A-Za-z]{2,}", text))


@pytest.fixture(scope="module")
def documents(edition_site):
    return {
        edition_site / name: BeautifulSoup(
            (edition_site / name).read_bytes(), "html.parser"
        )
        for name in PAGES
    }


@pytest.fixture(scope="module")
def links(documents):
    """Each page's addresses inside the site, made absolute."""
    return {
        (path.name, urljoin(path.as_uri(), tag[attribute]))
        for path, document in documents.items()
        for attribute in ("href", "src", "action", "data-frame")
        for tag in document.select(f"[{attribute}]")
        if not urlsplit(tag[attribute]).scheme
        and "twin" not in tag.get("class", [])
    }


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests: a new tab costs more than a page in it."""
    with open_tab(browser) as page:
        yield page


@pytest.fixture
def visit(edition_site, tab):
    def open_page(name, screen=WIDE, mode="light"):
        tab.set_viewport_size(screen["viewport"])
        tab.emulate_media(color_scheme=mode)
        tab.goto((edition_site / name).as_uri())
        unfold(tab)
        return tab

    return open_page


@pytest.mark.parametrize("is_served", [False, True], ids=["file", "sub-path"])
def test_pages_load_from_the_site_alone(
    edition_site, new_page, serve, is_served
):
    base = serve(edition_site) if is_served else edition_site.as_uri()
    page = new_page()
    faults = []

    def note(fault):
        faults.append((page.url, str(fault)))

    def note_failure(request):
        # Leaving a page cancels the late request for its icon.
        if request.failure != "net::ERR_ABORTED":
            note(request.url)

    def refuse(route):
        note(route.request.url)
        route.abort()

    # Python and Chromium escape different characters of a path.
    inside = unquote(f"{base}/")
    page.route(lambda url: not unquote(url).startswith(inside), refuse)
    page.on("pageerror", note)
    page.on("requestfailed", note_failure)
    page.on("response", lambda got: got.ok or note(got.url))
    for name in PAGES:
        page.goto(f"{base}/{name}")
        assert page.locator("article h1").count() == 1, name
    assert faults == []


def test_pages_with_all_their_frames_are_light(edition_site, new_page):
    page = new_page()
    addresses = set()
    page.on("request", lambda request: addresses.add(request.url))
    for name in PAGES:
        # Or a late request of the last page would count towards this one.
        page.goto("about:blank")
        addresses.clear()
        page.goto((edition_site / name).as_uri())
        frames = page.locator("[data-frame]").evaluate_all(
            "all => all.map(frame => frame.dataset.frame)"
        )
        addresses.update(urljoin(page.url, frame) for frame in frames)
        files = set(map(path_of, addresses))
        assert {
            edition_site / name,
            edition_site / "_static" / "text.css",
        } <= files
        assert sum(f.stat().st_size for f in files) <= WEIGHT_LIMIT, name


@every_page
def test_interface_is_in_the_editions_language(
    edition_site, language, visit, documents, name
):
    headings = " ".join(
        heading.get_text()
        for path, document in documents.items()
        for heading in document.select(
            "h1, h2, h3, h4" if path == edition_site / name else "h1"
        )
    )
    page = visit(name)
    assert page.locator("html").get_attribute("lang") == language.code
    page.evaluate("document.querySelector('a.twin').remove()")
    interface = page.evaluate(INTERFACE)
    if language is UK:
        assert latin_words(interface) <= NAMES | latin_words(headings)
    else:
        assert not UK.has_letters(interface)
    # A browser would title it in its own language.
    assert page.locator("details:not(:has(> summary))").count() == 0


@every_page
@pytest.mark.parametrize(
    ("mode", "screen"),
    [("light", WIDE), ("dark", PHONE)],
    ids=["light", "dark"],
)
def test_axe_finds_nothing(visit, name, mode, screen):
    page = visit(name, screen, mode)
    # Thousands of tokens are slow to check, and the sample has each colour.
    assert violations(page, leave_out=["pre"]) == []


@every_page
def test_page_fits_a_phone(visit, name):
    page = visit(name, PHONE)
    assert sideways_scroll(page) == 0
    idle_scrollers = page.locator(".scroller > table").evaluate_all(
        "all => all.filter(t => t.offsetWidth <= t.parentNode.clientWidth"
        " && t.parentNode.scrollWidth > t.parentNode.clientWidth)"
        ".map(t => t.id)"
    )
    assert idle_scrollers == []
    for image in page.locator("img.drawing").all():
        scale = image.evaluate("i => i.clientWidth / i.naturalWidth")
        assert scale >= LEAST_SCALE, image.get_attribute("alt")
    page.add_style_tag(content=".claim-card {display: block}")
    for screen in (PHONE, SMALL_PHONE):
        page.set_viewport_size(screen["viewport"])
        assert wrapping_faults(page) == []
        assert page.locator(".brand").evaluate(
            "title => title.scrollWidth <= title.clientWidth"
        )
        assert sideways_scroll(page) == 0


@every_page
def test_nothing_scrolls_or_wraps_on_a_laptop(visit, name):
    page = visit(name)
    scrolling = page.locator(".scroller, .outline").evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth)"
        ".map(e => e.textContent)"
    )
    assert scrolling == []
    wrapped = page.locator("article .code-line").evaluate_all(
        "all => all.filter(e => e.offsetHeight > 30).map(e => e.textContent)"
    )
    assert wrapped == []


def test_driven_figures_fit_one_screen(edition_site, visit, documents):
    driven = [p for p, html in documents.items() if html.select(".driven")]
    assert driven
    for path in driven:
        page = visit(path.relative_to(edition_site))
        for screen in (WIDE, PHONE, ZOOMED):
            page.set_viewport_size(screen["viewport"])
            assert too_tall_figures(page) == [], screen


def test_every_link_leads_somewhere(documents, links):
    ids = {
        path: {tag["id"] for tag in document.select("[id]")} | {""}
        for path, document in documents.items()
    }
    broken = [
        (page, address)
        for page, address in links
        if not path_of(address).is_file()
        or unquote(urldefrag(address)[1])
        not in ids.get(path_of(address), [""])
    ]
    assert broken == []


def test_every_file_is_used(edition_site, links):
    files = {path for path in edition_site.rglob("[!.]*") if path.is_file()}
    files -= set((edition_site / "en").rglob("*"))
    assert files - {path_of(address) for _, address in links} == set()


def test_ids_are_unique_and_headings_are_not_counted(documents):
    for path, document in documents.items():
        ids = [tag["id"] for tag in document.select("[id]")]
        assert len(ids) == len(set(ids)), path.name
        for tag in document.select("section, dt[id]"):
            assert not re.fullmatch(r"(id|term-)\d+", tag["id"]), path.name


def test_every_page_offers_the_pdf(documents):
    for path, document in documents.items():
        assert document.select("header a[href$='book.pdf']"), path.name
