"""The English edition is whole, current, and English."""

import json
import re
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from cvbook import pipeline
from cvbook.edition import Edition
from cvbook.source.catalogue import read_words
from cvbook.translation.code import WIDTH
from tests.chapters import spelling
from tests.chapters.pages import BOOK, PAGES, is_visible, terms
from tests.conftest import ROOT, translated_run
from tests.cvbook.slides.reading import read_deck

TERMS = Path(__file__).with_name("terms_en.txt")
SOURCES = sorted((ROOT / "editions/en").rglob("*.md"))
CYRILLIC = re.compile("[\u0400-\u04ff]+")
# A word by itself: no part of a name, a path or a field.
WORD = re.compile(
    r"(?<![\w.{`/’'-])[A-Za-z][a-z]+(?:[’'][a-z]+)?(?![\w(`}=]|\.\w)"
)
# Most of a page's tags are in these, so they go before it is parsed.
LISTING = re.compile(r"<(pre|code|math|script|style)\b.*?</\1>", re.S)
# An example, or the names before a type.
CODE_IN_DOCSTRING = re.compile(r"^>>> .*(?:\n.+)*|^[\w, ]+ : ", re.M)
NOT_PROSE = ".citation, .claim-card .values, a.other-edition"


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def prose(site):
    """What each page says in words, alt texts included."""
    texts = {}
    for path in (site / "en").rglob("*.html"):
        page = BeautifulSoup(LISTING.sub("_", read(path)), "html.parser")
        for tag in page.select(NOT_PROSE):
            tag.replace_with("_")
        alts = [image["alt"] for image in page.select("img")]
        for block in page.select(
            "td, th, li, dt, summary, caption, a, button"
        ):
            block.append(
                " " * (block.name != "a" or "class" not in block.attrs)
            )
        texts[path.name] = "\n".join([page.get_text(), *alts])
    return texts


def test_no_section_and_no_word_is_stale_or_missing(site):
    said = []
    with BOOK.locked(print):
        pipeline.check(BOOK, Edition.chosen(BOOK), said.append)
    assert [line for line in said if not line.startswith("reused")] == []


def test_no_cell_that_experiments_runs_twice(results):
    for name, page in results["uk"].pages.items():
        again = translated_run(results["uk"], page).get("cells", [])
        cells = [page.cells[number] for number, *_ in again]
        # What these print, a report or a verdict, is in the reader's language.
        speaks = re.compile(
            r"diagnose_splits|check_\w+\(|plot_folds|evaluate\("
        )
        assert [
            (name, cell.place)
            for cell in cells
            if is_visible(cell) and not speaks.search(cell.source)
        ] == []


def test_english_pages_hold_no_code_and_no_line_of_it():
    code = {
        line.strip()
        for page in PAGES.values()
        for cell in page.cells
        for line in cell.source.split("\n")
        if len(line.strip()) > 50
    }
    for path in [*SOURCES, *(ROOT / "editions/en").rglob("*.po")]:
        assert code.isdisjoint(map(str.strip, read(path).split("\n"))), path


def test_a_translated_comment_fits_its_line(results):
    assert [
        line
        for each in results["en"].pages.values()
        for cell in filter(is_visible, each.cells)
        for line in cell.source.split("\n")
        if len(line) > WIDTH
    ] == []


def test_every_term_of_the_glossary_is_defined_exactly_once():
    text = "".join(map(read, SOURCES))
    defined = Counter(terms("define", text))
    glossary = read(ROOT / "editions/en/chapters/glossary.md")
    entries = re.findall(r"^(\w.*)\n  ", glossary, re.M)
    assert len(entries) > 40
    assert defined == Counter(entry.lower() for entry in entries)


def test_both_editions_have_the_same_files(site):
    def names(folder):
        paths = (path.relative_to(folder) for path in folder.rglob("[!.]*"))
        return {p for p in paths if p.parts[0] not in ("en", "_images")}

    assert names(site / "en") == names(site)


def test_no_cyrillic_is_left_but_the_link_to_the_other_edition(site):
    found = {}
    for path in (site / "en").rglob("*.*"):
        if path.suffix in (".zip", ".whl"):
            with zipfile.ZipFile(path) as archive:
                text = " ".join(archive.namelist())
        elif path.suffix == ".pptx":
            text = repr(read_deck(path))
        elif path.suffix == ".pdf" or path.name == "keyboard.js":
            # test_real_book.py reads the one, and the other lists the keys
            # of a layout that a reader may have left on.
            continue
        else:
            text = re.sub(
                r'<a class="tool other-edition".*?</a>', "", read(path)
            )
        if words := CYRILLIC.findall(text):
            found[path.name] = words[:5]
    assert found == {}


def test_every_section_has_its_counterpart(site):
    def outline(path):
        tags = re.findall(
            r'<(?:section|a class="tool other-edition")[^>]*>', read(path)
        )
        return BeautifulSoup("".join(tags), "html.parser")

    for path in [*site.glob("*.html"), *site.glob("chapters/*.html")]:
        paths = [path, site / "en" / path.relative_to(site)]
        pages = list(map(outline, paths))
        ids = [[s["id"] for s in page.select("section")] for page in pages]
        for own, other in [(0, 1), (1, 0)]:
            link = pages[own].select_one("a.other-edition")
            assert (paths[own].parent / link["href"]).resolve() == paths[other]
            anchors = json.loads(link["data-anchors"])
            assert [anchors.get(id, id) for id in ids[own]] == ids[other]


def test_the_checker_tells_right_from_wrong():
    words = ["hyperparameters", "model’s", "colour", "splitt"]
    assert spelling.misspelt(words, "en_US", TERMS) == ["colour", "splitt"]


def test_every_word_is_in_the_dictionary_or_among_our_terms(prose):
    texts = list(prose.values())
    for path in (ROOT / "editions/en").rglob("*.po"):
        texts += read_words(path, path.name).values()
    for path in (ROOT / "cvutils/locale/uk").rglob("*.po"):
        english = read_words(path, path.name)
        texts += [CODE_IN_DOCSTRING.sub("", text) for text in english]
    words = {word for text in texts for word in WORD.findall(text)}
    assert len(words) > 1000
    assert spelling.misspelt(sorted(words), "en_US", TERMS) == []


@pytest.mark.parametrize(
    "fault",
    [r"[a-z]'[a-z]", r"[«»ʼ]", r"[a-z] - [a-z]", r"\b(the|a|of|to|and) \1\b"],
    ids=["apostrophe", "Ukrainian signs", "hyphen for a dash", "doubled word"],
)
def test_typography(prose, fault):
    found = {
        n: re.findall(rf".{{0,20}}(?:{fault})", t) for n, t in prose.items()
    }
    assert {name: places for name, places in found.items() if places} == {}
