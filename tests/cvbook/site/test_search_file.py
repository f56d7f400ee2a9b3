"""`search.yml`: what is refused, what a build does with it, what is copied."""

import pytest
import yaml

from cvbook.adapt.settings import search_text
from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.problems import BookError
from cvbook.search_file import read_search_file
from tests.conftest import ROOT
from tests.cvbook.adapt.test_command import run
from tests.cvbook.conftest import Author

ENGLISH = "editions/en/search.yml"


def worries(address, text):
    return f"worries:\n  {address}:\n    - {text}\n"


def read(root, code=None):
    book = Book.at(root)
    return read_search_file(book, Edition.of(book, code))


def index(site):
    return (site / "_static/search/index.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("synonyms:\n  - a\nworry:\n", ":3: expected `synonyms:` or"),
        ("synonyms: a, b\n", ":1: expected a list"),
        ("worries:\n  - a\n", ":2: expected lines such as"),
        (worries("one.html", "Error: no fold"), ":3: .* Quote one"),
        ("synonyms:\n\t- a\n", ":2: not valid YAML"),
        ("- a\n", ": expected a YAML mapping"),
    ],
)
def test_a_malformed_file_is_refused_at_its_place(tiny, text, said):
    tiny.write("editions/en/book.po", "")
    tiny.write(ENGLISH, text)
    with pytest.raises(BookError, match=ENGLISH + said):
        read(tiny.root, "en")


def test_the_file_and_its_parts_are_optional(tiny):
    assert read(tiny.root) == ([], [])
    tiny.write("search.yml", "synonyms:\nworries:\n")
    assert read(tiny.root) == ([], [])


def test_a_worry_is_text_whatever_it_looks_like(tiny):
    tiny.write("search.yml", worries("a.html", "no\n    - 0.90"))
    assert read(tiny.root).entries[0].worries == ["no", "0.90"]


@pytest.fixture(scope="module")
def lecturer(make_tiny):
    author = Author(make_tiny())
    author.tiny.page("(trial)=\n## Дослід\n\nТекст.", header="")
    author.tiny.write("editions/en/book.po", "")
    author.accept()
    return author


def test_each_edit_reaches_the_next_build(lecturer):
    tiny, address = lecturer.tiny, "chapters/one.html#trial"
    lecturer.build()
    for text in ("Перша тривога", "Друга тривога"):  # a new file, an edit
        tiny.write("search.yml", worries(address, text))
        lecturer.build()
        assert text in index(tiny.site)
    assert "тривога" not in index(tiny.site / "en")


def test_a_lost_section_is_a_notice_in_either_edition(lecturer):
    tiny, lost = lecturer.tiny, worries("chapters/one.html#trail", "Why?")
    tiny.write("search.yml", lost)
    lecturer.build()
    said = "".join(lecturer.lines)
    assert (
        "notice: search.yml:2: the book has no chapters/one.html#trail" in said
    )
    assert "the nearest is chapters/one.html#trial" in said
    assert "delete this entry" in said
    (tiny.root / "search.yml").rename(tiny.root / ENGLISH)
    lecturer.build()
    assert f"notice: {ENGLISH}:2: the book has no" in "".join(lecturer.lines)


def test_a_cut_takes_its_languages_worries_for_what_it_keeps(site, tmp_path):
    run(Book.at(ROOT), tmp_path, language="en", chapters="4")
    copy, full = read(tmp_path), read(ROOT, "en")
    assert copy.synonyms == full.synonyms
    kept = {entry.address: entry.worries for entry in copy.entries}
    assert kept.items() <= {e.address: e.worries for e in full.entries}.items()
    assert "chapters/04-leakage.html#who-has-seen-the-answers" in kept
    assert "chapters/tasks.html" in kept
    assert "chapters/tasks.html#task-sliding-window" not in kept
    assert not any("05-groups" in address for address in kept)


def test_a_whole_copy_loses_no_worry(results, language):
    """So the sources give each section the address that the site does."""
    book, edition = Book.at(ROOT), results[language.code].edition
    text = search_text(book, edition, [*results[language.code].pages.values()])
    entries = read_search_file(book, edition).entries
    assert [*yaml.safe_load(text)["worries"]] == [e.address for e in entries]
