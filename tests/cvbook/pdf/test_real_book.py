"""The PDF that the class gets: what must hold whatever the book says.

How well the pages are filled depends on the text: see `test_page_fill.py`.
"""

import re
from collections import Counter

import pytest
import yaml
from bs4 import BeautifulSoup, SoupStrainer
from pdfminer.utils import decode_text

from cvbook.book import Book
from cvbook.edition import Edition
from tests.conftest import UK
from tests.cvbook.pdf.fill import (
    IMPRINT_PAGE,
    broken_code,
    code_frames,
    lines_by_page,
)
from tests.cvbook.pdf.reading import LEFT, RIGHT, Pdf
from tests.cvbook.pdf.skimming import skim_pages

BLOCKS = re.compile(r"^(p|li|dt|dd|td|th|pre|summary|caption|h[1-5])$")
ARTICLE = SoupStrainer("article")
# With `html.baseurl`, only the site's command has the wheel's address.
UNCOMPARED = ["site-only", "formula", "math", "install-wheel"]
PAGE_REFERENCE = re.compile(r"\([сp]\. ?\d+\)|, ?[сp]\. ?\d+(?=[),;])")


def letters(text):
    return "".join(re.findall(r"[^\W_]", text))


@pytest.fixture(scope="module")
def real(edition_site):
    return Pdf(edition_site / "book.pdf", skim_pages)


@pytest.fixture(scope="module")
def toc(root):
    return yaml.safe_load((root / "_toc.yml").read_bytes())


@pytest.fixture(scope="module")
def articles(edition_site, toc):
    """Each printed page of the site, less its interface and its formulas."""
    names = [c["file"] for part in toc["parts"] for c in part["chapters"]]
    found = {}
    for name in names:
        html = (edition_site / f"{name}.html").read_text(encoding="utf-8")
        found[name] = BeautifulSoup(html, "html.parser", parse_only=ARTICLE)
        for extra in found[name].find_all(class_=UNCOMPARED):
            extra.extract()
    return found


def test_carries_every_sentence_of_the_site(real, articles):
    running = real.root.text(without=("Formula", "Note"))
    notes = "".join(note.text() for note in real.tags("Note"))
    printed = letters(PAGE_REFERENCE.sub("", running) + notes)
    sentences = [
        (name, sentence)
        for name, article in articles.items()
        for block in article.find_all(BLOCKS)
        if not block.find(BLOCKS)
        for sentence in re.split(r"(?<=[.?!])\s", block.get_text())
    ]
    assert {name for name, _ in sentences} == set(articles)
    assert [s for s in sentences if letters(s[1]) not in printed] == []


def test_has_every_formula_of_the_site(real, edition_site):
    on_site = sum(
        re.search("(?s)<article.*</article>", html)[0].count("<math ")
        for page in edition_site.glob("chapters/*.html")
        for html in [page.read_text(encoding="utf-8")]
    )
    assert len(real.tags("Formula")) == on_site > 0


def test_bookmarks_follow_the_contents(real, toc, articles, root, language):
    expected, words = [], Edition.of(Book.at(root), language.code).words
    for part in toc["parts"]:
        if "caption" in part:
            expected.append((1, words.get(part["caption"], part["caption"])))
        for chapter in part["chapters"]:
            title = articles[chapter["file"]].h1.get_text().strip()
            expected.append((2 if "caption" in part else 1, title))
    found = [
        (level, re.sub(r"^[IVX]+\. ", "", title))
        for level, title, page in real.bookmarks
    ]
    # The answers at the back repeat the chapters' titles.
    assert [m for m in found if m in expected][: len(expected)] == expected
    for _, title, page in real.bookmarks:
        text = "".join(char["text"] for char in real.pages[page]["char"])
        assert letters(re.sub(r"^\w+\. ", "", title)) in letters(text)


def test_printed_page_references_are_where_their_links_lead(real):
    references = [
        (int(match[1]), target)
        for text, target in real.links
        if (match := re.fullmatch(r"[сp]\. ?(\d+)", text.strip()))
    ]
    assert references
    assert [pair for pair in references if pair[0] != pair[1]] == []


def test_sources_link_to_their_dois(real, articles):
    links = articles["chapters/bibliography"].select("a[href*='doi.org']")
    assert links
    assert {a["href"] for a in links} <= {target for _, target in real.links}


def test_is_tagged_and_declares_pdf_ua(real, language):
    assert b"pdfuaid:part>1<" in real.path.read_bytes()
    assert real.catalog["Lang"] == language.code.encode()
    assert all(tag.alt for tag in real.tags("Formula"))
    assert not {"Author", "CreationDate", "ModDate"} & set(real.metadata)


def test_figures_are_all_there_as_vectors(real, articles, edition_site):
    files = [
        (edition_site / name).parent / image["src"]
        for name, article in articles.items()
        for image in article.find_all("img")
    ]
    described = [tag for tag in real.tags("Figure") if tag.alt]
    assert len(described) == len(files) > 0
    assert {file.suffix for file in files} == {".svg"}
    # A figure may rasterize a cloud of dots; the PDF adds no bitmap to those.
    embedded = sum(file.read_bytes().count(b"<image ") for file in files)
    printed = sum(len(page.get("image", [])) for page in real.pages.values())
    assert printed == embedded


def test_figures_are_lettered_in_the_typeface_of_the_text(real):
    figures = [tag for tag in real.tags("Figure") if tag.alt]
    for figure in figures:
        fonts = Counter(char["fontname"] for char in figure.chars())
        assert "Libertinus" in max(fonts, key=fonts.get), figure.alt


def test_an_unsolved_task_prints_no_verdict(real):
    printed = "".join(tag.text() for tag in code_frames(real))
    assert "✓" in printed
    assert "●" not in printed


def test_only_the_ukrainian_edition_has_cyrillic(real, language):
    alts = [tag.alt for tag in real.tags("Figure") if tag.alt]
    texts = [real.root.text(), *map(decode_text, alts), str(real.bookmarks)]
    assert {UK.has_letters(text) for text in texts} == {language is UK}


def test_every_page_of_a_chapter_shows_its_number(real):
    for number in real.pages:
        if not real.pages[number].get("char"):
            assert number % 2 == 0 and real.opens_chapter(number + 1)
        elif not real.opens_chapter(number) and number != IMPRINT_PAGE:
            head = real.head(number)
            assert head.startswith(str(number)) or head.endswith(str(number))
            assert len(head) > len(str(number))


def test_nothing_runs_into_the_margins(real):
    overhang = 4  # punctuation hangs a little
    outside = {
        number
        for number, objects in real.pages.items()
        for char in objects["char"]
        if char["text"].strip()
        and not LEFT - overhang < char["x0"] <= char["x1"] < RIGHT + overhang
    }
    assert outside == set()


def test_no_line_of_code_is_wrapped(real, articles):
    rows = {}
    for number, objects in real.pages.items():
        for char in objects["char"]:
            if "Mono" in char["fontname"]:
                row = number, round(char["matrix"][5])
                rows[row] = rows.get(row, "") + char["text"]
    printed = {letters(row) for row in rows.values()} | {""}
    lines = [
        line
        for article in articles.values()
        for listing in article.find_all("pre")
        for line in listing.get_text().splitlines()
    ]
    assert lines
    assert [line for line in lines if letters(line) not in printed] == []


def test_broken_code_leaves_four_lines_on_either_page(real):
    assert code_frames(real)
    scraps = [
        page
        for tag in broken_code(real)
        for page, lines in lines_by_page(tag).items()
        if lines < 4
    ]
    assert scraps == []


def test_taught_functions_are_never_split(real, root):
    names = {
        name
        for page in root.glob("chapters/*.md")
        for name in re.findall(r":pyobject: (\w+)", page.read_text("utf-8"))
    }
    starts = tuple(f"def{name}(" for name in names)

    def is_taught(tag):
        return tag.text().replace(" ", "").startswith(starts)

    assert any(map(is_taught, real.tags("Code")))
    assert [tag.page for tag in broken_code(real) if is_taught(tag)] == []
