"""A rebuild reuses what still holds, and gives the bytes of a fresh build."""

import pytest

from cvbook.errors import BookError
from tests.cvbook.conftest import Author, snapshot
from tests.cvbook.translation.bilingual import edit

ONE = """\
(first)=
## Перший

Про {term}`фолд` і $x^2$; див. {ref}`second`.

```{literalinclude} ../kit.py
```

```{api} ../kit.py
```
"""
TWO = "(second)=\n## Другий\n\n```{glossary}\nфолд\n  Частина.\n```\n"
EDITS = [
    ("chapters/two.md", "Другий", "Інший"),
    ("chapters/two.md", "Частина", "Шматок"),
    ("kit.py", "Одиниця", "Число"),
    ("_static/own.css", "red", "blue"),
    ("_config.yml", "timeout: 300", "timeout: 300\nyear: 2031"),
]


@pytest.fixture(scope="module")
def author(make_tiny):
    return Author(make_tiny())


@pytest.fixture(scope="module")
def book(author):
    """Each test leaves it building."""
    tiny = author.tiny
    tiny.config.pop("year", None)
    tiny.write("kit.py", '"""Набір."""\n\n\ndef one():\n    """Одиниця."""\n')
    tiny.write("_static/own.css", "p {color: red}")
    tiny.page(ONE)
    tiny.page(TWO, "two", "2. Далі")
    author.build()
    return tiny


def test_every_kind_of_edit_reaches_the_pages_that_it_bears_on(author, book):
    for name, old, new in EDITS:
        before = snapshot(book.site)
        edit(book, name, old, new)
        author.build()
        assert snapshot(book.site) != before, name
        if name == "chapters/two.md":
            page = book.site / "chapters/one.html"
            assert new in page.read_text(encoding="utf-8")
    book.write("_static/more.css", "p {color: green}")
    edit(book, "chapters/one.md", "x^2", "y^3")
    author.build()
    edit(book, "chapters/one.md", "Про", "Ще про")
    author.build()
    rebuilt = snapshot(book.site)
    assert book.cvbook("build", "--fresh").returncode == 0
    assert snapshot(book.site) == rebuilt


def test_an_unchanged_book_is_not_rendered_and_a_damaged_copy_is(author, book):
    author.build()
    clean = snapshot(book.site)
    [pdf] = book.root.glob("_build/work/outputs/**/book.pdf")
    states = sorted(book.root.glob("_build/work/outputs/*/*/state.json"))
    made = [path.stat().st_mtime_ns for path in states]
    author.build()
    assert [path.stat().st_mtime_ns for path in states] == made
    assert len(states) == 3
    pdf.write_bytes(b"")
    for entry in book.root.glob("_build/work/memory/*/*"):
        entry.write_bytes(entry.read_bytes()[:20])
    assert book.cvbook("build").returncode == 0
    assert snapshot(book.site) == clean


def test_an_edit_that_breaks_another_page_fails_every_time(author, book):
    edit(book, "chapters/two.md", "(second)=", "(third)=")
    for _ in range(2):
        with pytest.raises(BookError, match="one.md:12: undefined label"):
            author.build()
    edit(book, "chapters/two.md", "(third)=", "(second)=")
