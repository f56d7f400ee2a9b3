"""Nothing in `_config.yml` is ignored in silence."""

import json
import re

import pdfplumber
import pytest
from bs4 import BeautifulSoup

from cvbook.book import Book
from cvbook.config import read_config
from cvbook.edition import Edition
from cvbook.problems import BookError
from cvbook.source.myst import PARSER
from tests.conftest import ROOT

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
IMPRINT = {
    "title": "Курс <b>*ML*</b> #1",
    "author": 'Кафедра "А" & <i>$Б$</i>',
    "institution": "Університет_№_2",
    "year": 2031,
    "copyright": "Власник [прав]",
    "licence": "CC BY 4.0",
}
ADDRESS = "https://example.org/book/"


def read(tiny, text):
    return read_config(tiny.write("_config.yml", text))


def test_our_own_config_has_no_notice_and_only_a_title():
    book = Book.at(ROOT)
    edition = Edition.of(book)
    assert book.config().notices + edition.notices == []
    assert book.contents().notices == []
    assert edition.title
    assert (edition.credits(), edition.address) == ([], "")


def test_the_imprint_reaches_every_output_as_text(tiny, author):
    tiny.config |= IMPRINT | {"logo": "logo.svg"}
    tiny.config["repository"] = {"url": "https://example.org/source"}
    tiny.config["html"] |= {
        "baseurl": ADDRESS,
        "favicon": "icon.svg",
        "extra_footer": "<p id='own'>Підвал</p>",
    }
    tiny.write("logo.svg", SVG)
    tiny.write("icon.svg", SVG)
    tiny.page(tiny.cell("x = 1"))
    author.build()
    assert [line for line in author.lines if "notice" in line] == []

    html = (tiny.site / "chapters/one.html").read_bytes()
    page = BeautifulSoup(html, "html.parser")
    notebook = json.loads((tiny.site / "notebooks/one.ipynb").read_bytes())
    last = PARSER.render("".join(notebook["cells"][-1]["source"]))
    with pdfplumber.open(tiny.site / "book.pdf") as pdf:
        cover = " ".join(pdf.pages[1].extract_text().split())
        assert IMPRINT["author"] in pdf.pages[0].extract_text()
        assert pdf.metadata["Author"] == IMPRINT["author"]
    for text in (page.text, BeautifulSoup(last, "html.parser").text, cover):
        shown = [*map(str, IMPRINT.values()), ADDRESS]
        assert [value for value in shown if value not in text] == []
    assert page.select_one("footer #own").text == "Підвал"
    assert page.select("footer a")[-1]["href"] == "https://example.org/source"
    canonical = page.select_one("[rel=canonical]")["href"]
    assert canonical == f"{ADDRESS}chapters/one.html"
    for link in (
        page.select_one(".brand img")["src"],
        page.find(rel="icon")["href"],
    ):
        assert (tiny.site / "chapters" / link).read_text("utf-8") == SVG


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("title: А\nlaunch_buttons: {thebe: true}", "2: launch_buttons is"),
        ("html:\n  use_issues_button: true", "2: html.use_issues_button is"),
        ("execute: {allow_errors: true}", "1: execute.allow_errors is"),
        ("autor: Кафедра", "1: autor is ignored: perhaps you meant author"),
        ("colour: red", "1: colour is ignored"),
        ("sphinx: {config: {html_theme: furo}}", "1: sphinx.config.html_th"),
        ("author: А\ntitle: Б\nauthor: В", "1: author stands again on line 3"),
    ],
)
def test_a_key_that_does_nothing_is_named(tiny, text, notice):
    [said] = read(tiny, text).notices
    assert str(said).startswith(f"notice: _config.yml:{notice}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('title: А\nexecute: "off"', "2: execute is 'off'. Give a group"),
        ("execute: {timeout: довго}", "1: execute.timeout .* whole number"),
        ("title: [А, Б]", "1: title .* Give text"),
        ("title: Курс: вступ", "1: not valid YAML.*quote"),
        ("html: {baseurl: example.org}", "1: html.baseurl .*https://"),
    ],
)
def test_a_value_of_the_wrong_kind(tiny, text, words):
    tiny.write("_config.yml", text)
    with pytest.raises(BookError, match=f"_config.yml:{words}"):
        Edition.of(Book.at(tiny.root))


@pytest.mark.parametrize(
    "text",
    [
        "sphinx:\n  config:\n    cvbook_solutions:",
        "sphinx:\n  config:\n    cvbook_solutions: []",
        "sphinx:\n  config:\n    cvbook_solutions: ''",
        "sphinx:\n  config:\n    cvbook_solution: none",
        "sphinx:\n  config:\n    CVBook-Soluitons: none",
        "sphinx:\n  config:\n    solutions: none",
        "sphinx:\n  confg:\n    cvbook_solutions: none",
        "\nsphinx:\n  cvbook_solutions: none",
        "title: А\n\ncvbook_solutions: none",
        "sphinx:\n config:\n  cvbook_solutions: 1\n  cvbook_solutions: all",
        "sphinx:\n  config:\n    cvbook_solutions: 1\nsphinx: {config: {}}",
    ],
)
def test_a_choice_of_solutions_that_would_be_lost_is_refused(tiny, text):
    with pytest.raises(BookError, match="^_config.yml:3: .*hold no solution"):
        read(tiny, text)


def test_the_authors_own_names_are_no_such_choice(tiny):
    text = "parse: {myst_substitutions: {solutions: Відповіді}}\n"
    text += "sphinx:\n local_extensions: {solutions: _ext}\n"
    text += " config: {cvbook_solutions: [1, 2], book_options: {solutions: 1}}"
    assert read(tiny, text).notices == []
    assert Book.at(tiny.root).solutions() == "1,2"


def test_a_bom_and_crlf_change_nothing(tiny):
    plain = read(tiny, "title: А\nexecute:\n  timeout: -1\n")
    assert (
        read(tiny, "\ufefftitle: А\r\nexecute:\r\n  timeout: -1\r\n") == plain
    )
    assert Book.at(tiny.root).cell_timeout() is None


def test_extensions_are_loaded_or_named_and_the_build_goes_on(tiny, author):
    tiny.write(
        "tools/own.py",
        "from docutils import nodes\n"
        "def setup(app):\n"
        "    app.add_config_value('word', '', '')\n"
        "    text = lambda *_: ([nodes.Text(app.config.word)], [])\n"
        "    app.add_role('word', text)\n",
    )
    tiny.config["sphinx"] = {
        "extra_extensions": ["no_such", "sphinx_design", "sphinx_thebe"],
        "local_extensions": {"own": "tools"},
        "config": {"word": "власне", "no_setting": 1, "language": "pl"},
    }
    tiny.page("Це {word}`x`.")
    result = tiny.cvbook("build")
    assert result.returncode == 0, result.output
    notices = [x for x in result.output.split("\n") if x.startswith("notice")]
    named = ["language", "no_such", "sphinx_thebe", "no_setting"]
    assert all(map(str.__contains__, notices, named))
    assert len(notices) == len(named)
    assert "Це власне" in (tiny.site / "chapters/one.html").read_text("utf-8")


def test_a_missing_logo(tiny, author):
    tiny.config["logo"] = "lost.png"
    tiny.save_settings()
    said = author.build_refusal()
    assert re.match(r"_config.yml:\d+: logo: there is no file lost.png", said)


def test_jupyter_book_hands_on_another_config_and_toc(tiny):
    tiny.page("Текст.")
    tiny.page("Текст.", name="two")
    config = (tiny.root / "_config.yml").read_text(encoding="utf-8")
    tiny.write(
        "short.yml", config + "title: Коротко\nonly_build_toc_files: on"
    )
    toc = "format: jb-book\nroot: index\nchapters: [{file: chapters/two}]"
    tiny.write("two.yml", toc)
    flags = ["--config", "short.yml", "--toc", tiny.root / "two.yml"]
    result = tiny.run("jupyter-book", "build", ".", *flags)
    assert result.returncode == 0, result.output
    [page] = (tiny.root / "_build/html/chapters").iterdir()
    assert page.name == "two.html"
    assert "Коротко" in page.read_text(encoding="utf-8")
