"""A rebuild reuses what still holds, and gives the bytes of a fresh build."""

from unittest.mock import Mock, patch

import pytest
import sphinx.locale

from cvbook.outputs import writing
from cvbook.outputs.render import Order
from cvbook.problems import BookError
from cvbook.sphinxext import myst
from tests.cvbook.conftest import Author, snapshot
from tests.cvbook.markup.rendering import accepted
from tests.cvbook.pdf.conftest import SQUARE
from tests.cvbook.translation.bilingual import edit

ONE = """\
(first)=
## Перший

Про {term}`фолд` і $x^2$; див. {ref}`second`.

```{literalinclude} ../kit.py
```

```{api} ../kit.py
```

```{rules}
```
"""
TWO = "(second)=\n## Другий\n\n```{glossary}\nфолд\n  Частина.\n```\n"
TWO += "\n:::{rule}\nДіліть.\n:::\n"
EDITS = [
    ("chapters/two.md", "Другий", "Інший"),
    ("chapters/two.md", "Частина", "Шматок"),
    ("chapters/two.md", "Діліть", "Множте"),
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


def written(author):
    """The files that a build makes again."""
    out = author.book.work / "outputs/uk/out"
    before = {path: path.stat().st_mtime_ns for path in out.rglob("*.*")}
    author.build()
    now = (path for path in out.rglob("*.*") if "_static" not in path.parts)
    return {p.name for p in now if before.get(p) != p.stat().st_mtime_ns}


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
    assert written(author) == set()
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


def test_an_edit_of_running_text_leaves_other_pages_as_they_are(make_tiny):
    author = Author(tiny := make_tiny())
    tiny.write("chapters/square.svg", SQUARE)
    text = "Слово за словом. " * 70 + "\n\n"
    figure = "```{{figure}} square.svg\n:alt: А\n:name: {}\n:width: 70%\n"
    figure += "Підпис.\n```\n\n"
    for number, name in enumerate(["one", "two"], start=1):
        body = "".join(
            text * n + figure.format(f"{name}-{n}") for n in (1, 2, 3)
        )
        tiny.page(
            f"Вступ.\n\n{body}{tiny.cell('x = 1')}", name, f"{number}. Ще"
        )
    author.build()
    edit(tiny, "chapters/one.md", "Вступ.", text * 2)
    pages = {
        name for name in written(author) if name.startswith(("one", "two"))
    }
    assert pages == {"one.html", "one.ipynb", "one.pptx"}
    rebuilt = snapshot(tiny.site)
    author.build(fresh=True)
    assert snapshot(tiny.site) == rebuilt


TASK = """\
(task-{0})=
## Завдання {0}

```{{solution-start}} task-{0}
```

{1}Кінець {0}.

```{{solution-end}}
```"""
LINE = "Це звичайний абзац розвʼязку, який займає один рядок.\n\n"


@pytest.mark.parametrize(
    ("one", "two", "old", "new"),
    [
        (
            "(a)=\nВступ.\n\n## Тема\n\nЦе {define}`фолд`.",
            *(TWO, "Вступ.\n", ""),
        ),
        ("Було.", "```{literalinclude} one.md\n```", "Було", "Стало"),
        (
            *(TASK.format(1, LINE * 30), TASK.format(2, "")),
            *("Кінець 2", f"{LINE * 10}Кінець 2"),
        ),
    ],
    ids=["a label's heading", "a listed page", "the PDF's solutions"],
)
def test_text_that_bears_on_another_page(make_tiny, one, two, old, new):
    author = Author(tiny := make_tiny())
    tiny.page(one)
    tiny.page(two, "two", "2. Далі")
    author.build()
    edit(tiny, f"chapters/{'one' if old in one else 'two'}.md", old, new)
    author.build()
    rebuilt = snapshot(tiny.site)
    author.build(fresh=True)
    assert snapshot(tiny.site) == rebuilt


def test_a_first_style_sheet_is_published(make_tiny):
    author = Author(tiny := make_tiny())
    author.build()
    tiny.write("_static/own.css", "p {color: red}")
    author.build()
    assert b"own.css" in (tiny.site / "index.html").read_bytes()


def test_sphinx_reads_each_page_once_for_all_outputs(make_tiny, monkeypatch):
    (tiny := make_tiny()).page("Було.")
    result = accepted(tiny)
    monkeypatch.setattr(
        myst, "as_notebook", spy := Mock(wraps=myst.as_notebook)
    )
    order = Order(result, tiny.site, list(result.pages), True, False, False)
    with patch.dict(sphinx.locale.translators, clear=True):
        assert writing._write_all(order) == []
    assert spy.call_count == len(result.pages)
    assert (tiny.site / "out/book.pdf").is_file()


def test_an_authors_extension_sees_each_builder_and_every_page(make_tiny):
    author = Author(tiny := make_tiny())
    tiny.config["sphinx"]["local_extensions"] = {"signing": "."}
    tiny.write(
        "signing.py",
        "from docutils.nodes import paragraph\n"
        "def sign(app, tree):\n"
        "    tree[0].append(paragraph(text=f'read-by-{app.builder.name}'))\n"
        "def setup(app):\n"
        "    app.connect('doctree-read', sign)",
    )
    tiny.page("Було.")
    tiny.page("Інша.", "two")
    author.build()
    tiny.page("Стало.")
    assert "two.html" in written(author)
    page = (tiny.site / "chapters/one.html").read_text(encoding="utf-8")
    assert "read-by-html" in page
    assert "Стало" in page
