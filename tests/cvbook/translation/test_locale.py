"""A page speaks its edition's language, whatever the author's locale."""

import shutil

import pytest

from cvbook import pipeline
from cvbook.edition import Edition
from tests.cvbook.translation.bilingual import edit

SPEAK = "from cvutils.language import get_language\nprint(get_language())"
# The Ukrainian word makes the cell run again in English.
WORKERS = """\
from joblib import Parallel, delayed
from cvutils.language import get_language
[theirs] = Parallel(2)([delayed(get_language)()])
print("мова", get_language(), theirs)"""
# As release 1.1.0's: Ukrainian until it is told otherwise.
OLD_PACKAGE = """\
language = "uk"
def set_language(code):
    global language
    language = code
"""


def printed(author):
    """By each edition's only cell."""
    author.accept()
    book = author.book
    return [
        result.pages["chapters/one"].cells[0].outputs[0]["text"].split()
        for result in pipeline.check(book, Edition.chosen(book), print)
    ]


def set_locale(monkeypatch, name):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(variable, name)


@pytest.fixture
def settings(tiny):
    return tiny.config["sphinx"]["config"]


def test_each_edition_and_its_workers(author, settings, root, monkeypatch):
    book = author.tiny
    settings["cvbook_package"] = "cvutils"
    book.page(book.cell(WORKERS))
    shutil.copytree(root / "cvutils", book.root / "cvutils")
    pipeline.translate(author.book, "en", print, only=[])
    edit(book, "editions/en/chapters/one.po", 'msgstr ""', 'msgstr "tongue"')
    set_locale(monkeypatch, "en_US.UTF-8")
    assert printed(author) == [["мова", "uk", "uk"], ["tongue", "en", "en"]]
    set_locale(monkeypatch, "uk_UA.UTF-8")
    assert author.due() == []


def test_a_book_in_one_language(author, settings, monkeypatch):
    set_locale(monkeypatch, "de_DE.UTF-8")
    settings["language"] = "pl"  # which cvbook lacks, so labels are Ukrainian
    author.tiny.page(author.tiny.cell(SPEAK))
    assert printed(author) == [["uk"]]
    set_locale(monkeypatch, "uk_UA.UTF-8")
    settings["language"] = "en"
    author.tiny.save_settings()
    assert printed(author) == [["en"]]


def test_an_older_package_prints_what_it_did(author, settings):
    settings |= {"language": "en", "cvbook_package": "kit"}
    author.tiny.write("kit/__init__.py", OLD_PACKAGE)
    author.tiny.page(author.tiny.cell("import kit\nprint(kit.language)"))
    assert printed(author) == [["uk"]]
