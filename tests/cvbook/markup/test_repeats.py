"""`{rules}` and `{repeat}`, on a page in another folder than its sources."""

import zipfile

import pdfplumber
import pytest
from bs4 import BeautifulSoup

from cvbook.problems import BookError
from tests.cvbook.markup.rendering import rendered
from tests.cvbook.pdf.conftest import SOURCES, SQUARE

CODE = """\
from cvbook.cells import glue_text

mean = 4 / 5
glue_text(mean=f"{mean:.2f}")
"""
ONE = """\
(start)=
## Початок

:::{rule}
Середнє {glue:text}`mean`.{claim}`holds` Див. {doc}`two`, [початок](#start),
{define}`фолд`, {cite}`stone1974` і виноску[^note].

$$ x^2 $$ (eq-square)
:::

[^note]: Виноска.

```{figure} square.svg
:alt: Квадрат.
:name: fig-square

Підпис.
```
"""
TWO = """\
## Перше

:::{rule}
Одне.
:::

## Друге

### Глибше

:::{rule}
Інше.
:::

:::{table} Назва.
:name: Tab-Two

| a |
|---|
| b |
:::

```{glossary}
фолд
  Частина.
```

```{bibliography}
```
"""
DIGEST = """\
# Книжка

```{rules}
```

```{repeat} fig-square
```

```{repeat} Tab-Two
```
"""


@pytest.fixture(scope="module")
def site(make_tiny):
    tiny = make_tiny()
    tiny.config["bibtex_bibfiles"] = ["chapters/references.bib"]
    tiny.write("chapters/references.bib", SOURCES)
    tiny.write("chapters/square.svg", SQUARE)
    cells = tiny.cell(CODE, ":tags: [remove-cell]")
    cells += tiny.cell('n = 1\nassert n < 2, "holds"', ":tags: [claims]")
    tiny.page(cells + ONE)
    tiny.page(TWO, "two", "2. Далі")
    tiny.write("index.md", DIGEST)
    return rendered(tiny, "typst", "html", "notebooks")


@pytest.fixture(scope="module")
def page(site):
    html = (site / "index.html").read_bytes()
    return BeautifulSoup(html, "html.parser").article


@pytest.fixture(scope="module")
def printed(site):
    with pdfplumber.open(site / "book.pdf") as pdf:
        return [page.extract_text() for page in pdf.pages]


def words(node):
    return " ".join(node.text.split())


def test_a_rule_stands_under_its_page_and_one_of_several_its_section(page):
    assert [(words(a), a["href"]) for a in page.select(".rubric a")] == [
        ("1. Розділ", "chapters/one.html"),
        ("2. Далі", "chapters/two.html"),
        ("2.1. Перше", "chapters/two.html#pershe"),
        ("2.2. Друге", "chapters/two.html#druhe"),
    ]


def test_a_copy_has_its_values_and_links_but_no_marks(page):
    copy = page.select_one(".rubric + p")
    assert words(copy).startswith("Середнє 0.80. Див.")
    assert [a["href"] for a in copy.select("a")] == [
        "chapters/two.html",
        "chapters/one.html#start",
        "chapters/two.html#term-fold",
        "chapters/two.html#cite-stone1974",
    ]
    assert not page.select(".claim")


def test_copies_keep_their_numbers(page, printed):
    numbers = page.select(".caption-number, .formula-number")
    assert list(map(words, numbers)) == ["(1.1)", "Рис. 1.1", "Таблиця 2.1"]
    text = " ".join(" ".join(printed).split())
    for caption in ("Рис. 1.1. Підпис.", "Таблиця 2.1. Назва."):
        assert text.count(caption) == 2


def test_the_index_search_and_downloads_pass_over_copies(site, printed):
    [entry] = [line for line in printed[-1].splitlines() if "фолд" in line]
    assert sum(map(str.isdigit, entry)) == 1
    scripts = (path.read_text(encoding="utf-8") for path in site.rglob("*.js"))
    assert "".join(scripts).count("Інше.") == 1
    assert len(zipfile.ZipFile(site / "figures.zip").namelist()) == 2
    assert not list(site.glob("slides/index*"))


def test_each_mistake_is_reported_with_its_place(tiny):
    blocks = ["{repeat} gone", "{repeat} here", "{repeat}", "{rules} all"]
    body = "".join(f"```{block}\n```\n\n" for block in blocks)
    tiny.page(f"{body}(here)=\n## Тут")
    with pytest.raises(BookError) as refusal:
        rendered(tiny, "html")
    said = {each.place.line: each.text for each in refusal.value.problems}
    assert said[9] == "no figure or table has the name gone."
    assert said[12] == "no figure or table has the name here."
    assert "1 argument(s) required" in said[15]
    assert "none permitted" in said[18]
