"""What must hold of the real book's HTML, in each edition."""

import json
import re
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.conftest import UK
from tests.cvbook.site.documents import PAGES, content_faults, digest, parsed
from tests.cvbook.site.reader import (
    PHONE,
    WIDE,
    path_of,
    unfold,
    violations,
    watch_loading,
)

WEIGHT_LIMIT = 1_500_000
# A figure's number and its controls are the site's, not the page's.
UNSEARCHED = ".guess details, .taught-in, math"


@pytest.fixture(scope="module")
def documents(edition_site):
    return {edition_site / name: parsed(edition_site / name) for name in PAGES}


def addresses_in(path, document):
    """Each tag's addresses inside the site, made absolute."""
    return [
        (tag.name, urljoin(path.as_uri(), tag[attribute]))
        for tag in document.find_all()
        for attribute in ("href", "src", "action", "data-frame")
        if attribute in tag.attrs
        and not urlsplit(tag[attribute]).scheme
        and "other-edition" not in tag.get("class", [])
    ]


@pytest.fixture(scope="module")
def links(documents):
    return {path: set(addresses_in(path, d)) for path, d in documents.items()}


@pytest.fixture(scope="module")
def ids(documents):
    return {
        path: {tag["id"] for tag in document.find_all(id=True)} | {""}
        for path, document in documents.items()
    }


def test_every_link_leads_somewhere(links, ids):
    broken = [
        (path.name, address)
        for path in links
        for _, address in links[path]
        if not (target := path_of(address)).is_file()
        or unquote(urldefrag(address)[1]) not in ids.get(target, [""])
    ]
    assert broken == []


def test_every_file_is_used(edition_site, links):
    files = {path for path in edition_site.rglob("[!.]*") if path.is_file()}
    files -= set((edition_site / "en").rglob("*"))
    used = {address for own in links.values() for _, address in own}
    assert files - set(map(path_of, used)) == set()


def test_pages_with_all_their_frames_are_light(edition_site, links):
    for path, own in links.items():
        loaded = {path_of(to) for tag, to in own if tag not in ("a", "form")}
        assert edition_site / "_static" / "text.css" in loaded
        weight = sum(file.stat().st_size for file in {path, *loaded})
        assert weight <= WEIGHT_LIMIT, path.name


def test_headings_and_terms_are_not_counted(documents):
    for path, document in documents.items():
        for tag in document.find_all(["section", "dt"], id=True):
            assert not re.fullmatch(r"(id|term-)\d+", tag["id"]), path.name


def test_every_page_offers_the_pdf(documents):
    for path, document in documents.items():
        assert document.header.select("a[href$='book.pdf']"), path.name


def test_a_download_is_saved_under_its_editions_name(documents, language):
    for document in documents.values():
        for link in document.select("a[href]:not([href*='://'])"):
            file = path_of(link["href"])
            if file.suffix == ".whl":  # pip reads its name
                assert not link.get("download")
            elif file.suffix in (".pdf", ".zip", ".ipynb", ".pptx", ".xml"):
                name = f"{file.stem}-{language.code}{file.suffix}"
                assert link["download"] == name


def test_some_figure_is_driven(documents):
    """Or the tests of their height would try nothing."""
    assert any(d.find("figure", "driven") for d in documents.values())


def test_only_the_search_page_loads_the_search(edition_site, documents):
    assert not (edition_site / "searchindex.js").exists()
    for path in documents:
        text = path.read_text(encoding="utf-8")
        assert "searchtools" not in text
        assert ("_static/search/" in text) == (path.name == "search.html")


def searched_prose(article):
    left_out = {
        id(text) for tag in article.select(UNSEARCHED) for text in tag.strings
    }
    return " ".join(
        "".join(text for text in block.strings if id(text) not in left_out)
        for block in article.select("section > p, dd p, details p")
    )


def test_the_index_covers_the_pages_and_points_into_them(
    edition_site, language, documents, ids
):
    script = (edition_site / "_static/search/index.js").read_text("utf-8")
    sections = json.loads(script.partition("=")[2].rstrip(";\n"))
    word = re.compile(f"[{language.rules.alphabet}]{{4,}}")
    for name in set(PAGES) - {"search.html"}:
        path = edition_site / name
        own = [s for s in sections if s["url"].split("#")[0] == name]
        assert own, name
        assert {s["url"].partition("#")[2] for s in own} <= ids[path]
        indexed = word.findall(str(own).replace("\\n", " "))
        written = word.findall(searched_prose(documents[path].article))
        assert set(written) <= set(indexed), name


def test_no_pages_own_content_hinders_a_screen_reader(documents):
    found = {path.name: [*content_faults(d)] for path, d in documents.items()}
    assert {name: faults for name, faults in found.items() if faults} == {}


def digest_of_chapters(documents):
    pages = [d for p, d in documents.items() if p.parent.name == "chapters"]
    outlined = [page for page in pages if page.find("nav", "outline")]
    return digest(min(outlined, key=lambda page: len(page.text)), pages)


def test_every_construct_loads_under_a_sub_path_and_passes_axe(
    edition_site, language, documents, new_page, serve
):
    # The editions have the same markup, so they share the screens and modes.
    mode, screen = ("dark", PHONE) if language is UK else ("light", WIDE)
    base, page = serve(edition_site), new_page(color_scheme=mode, **screen)
    faults = watch_loading(page, base)
    page.route(lambda url: not url.startswith(base), lambda to: to.abort())
    html, kind = str(digest_of_chapters(documents)), "text/html; charset=utf-8"
    page.route(
        "**/digest.html", lambda to: to.fulfill(body=html, content_type=kind)
    )
    for name in ("index.html", "search.html", "chapters/digest.html"):
        page.goto(f"{base}/{name}")
        unfold(page)
        faults += violations(page)
    # The digest's headings are in no order; the pages' are checked above.
    assert [fault for fault in faults if fault[0] != "heading-order"] == []


def page_with(blocks):
    html = f"<article><section><h1>T</h1>{blocks}</section></article>"
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize(
    ("block", "fault"),
    [
        ('<img src="a.svg" alt=" ">', "no name"),
        ('<a href="#"> </a>', "no name"),
        ("<table><tr><th></th></tr></table>", "no name"),
        ("<h2></h2>", "no name"),
        ("<h1>Again</h1>", "not one h1"),
        ("<h3>Deep</h3>", "a level is skipped"),
        ('<p id="a"></p><p id="a"></p>', "id repeats"),
        ("<details>Text</details>", "no summary"),
    ],
)
def test_a_fault_of_content_would_be_noticed(block, fault):
    [found] = content_faults(page_with(block))
    assert found.startswith(fault)


@pytest.mark.parametrize(
    ("block", "is_new"),
    [
        ('<p><a href="other">new</a></p>', False),
        ('<p><a href="#">new</a>, <a href="#">b</a></p>', True),
        ('<p class="faint">new</p>', True),
        ('<p role="note">new</p>', True),
        ('<p><b style="color: #eee">new</b></p>', True),
        ('<div><p><a href="#">new</a></p></div>', True),
    ],
)
def test_only_a_new_construct_joins_the_digest(block, is_new):
    first = '<p><a href="#">a</a><b style="color: red">b</b></p>'
    first += "<div><p></p></div>"
    other = page_with(f"<section>{block}</section>")
    assert ("new" in digest(page_with(first), [other]).text) == is_new
