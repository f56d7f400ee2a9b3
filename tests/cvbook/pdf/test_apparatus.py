"""The imprint, the index and page references, on a small book."""

import pytest
import sklearn
import yaml
from bs4 import BeautifulSoup

from cvbook.problems import BookError
from tests.conftest import HEADER, UK
from tests.cvbook.markup.rendering import rendered
from tests.cvbook.pdf.reading import Pdf

FIRST = """
Вступ згадує {term}`фолд` і `KFold`.

(folds)=
## Поділ

Тут пояснено {define}`фолди <фолд>`.

```{index} single: витік; через групи
```

```{index} see: протікання; витік
```

```{index} see: fold; фолд
```

Абзац про групи.

:::{dropdown} Підказка
Скористайтеся `LeaveOneOut`.
:::
"""
SECOND = """
Знову {term}`фолд`, а також {define}`ґратка`.

## Посилання

Див. {ref}`розділ 1 <ch-one>`,
{ref}`розділ 1.1 <folds>` і {ref}`поділ <folds>`.

Ще раз {ref}`той поділ <folds>`.

## Далі

І {ref}`знову поділ <folds>`.

$$a = b$$ (near)

:::{dropdown} Підказка
Поруч стоїть {eq}`near`.
:::

::::{question}
Чому?

:::{answer}
$$c = d$$ (own)

Своя тут {eq}`own`, а далека там: {eq}`near`.
:::
::::
"""
GLOSSARY = """
```{glossary}
фолд
  *fold, split part.* Одна з частин.

ґратка
  *grid.* Усі сполучення.

дірка
  Її ніде не вжито.
```
"""


@pytest.fixture(scope="module")
def book(make_tiny):
    book = make_tiny()
    book.config["sphinx"]["config"]["cvbook_summary"] = "Анотація книжки."
    book.write("index.md", "---\nsite_only: true\n---\n\n# Книжка\n\nВітаємо.")
    cell = book.cell("from sklearn.model_selection import KFold, LeaveOneOut")
    book.page(cell + FIRST, header=f"{HEADER}(ch-one)=\n")
    book.page(SECOND, "two", "2. Далі", "")
    book.page(GLOSSARY, "glossary", "Глосарій", "")
    rendered(book, "html", "typst")
    return book


@pytest.fixture(scope="module")
def pdf(book):
    return Pdf(book.site / "book.pdf")


@pytest.fixture(scope="module")
def index(pdf):
    start = next(p for _, title, p in pdf.bookmarks if title == "Покажчик")
    return [tag for tag in pdf.tags("P") if tag.page >= start]


def test_page_two_is_an_imprint_with_the_libraries_used(pdf):
    text = " ".join(tag.text() for tag in pdf.tags("P") if tag.page == 2)
    assert "Анотація книжки." in text
    assert f"scikit-learn {sklearn.__version__}" in text
    assert "pandas" not in text
    assert pdf.head(2) == ""


def test_a_page_for_the_site_alone_is_not_printed(book, pdf):
    assert "Вітаємо." in (book.site / "index.html").read_text("utf-8")
    assert "Вітаємо." not in pdf.root.text()


def test_the_index_lists_terms_topics_and_code_in_order(pdf, index):
    one, two = pdf.page_with("Тут пояснено"), pdf.page_with("Знову фолд")
    entries = [tag.text() for tag in index if len(tag.text()) > 1]
    assert entries == [
        "витік",
        f"через групи, {one}",
        f"ґратка, {two}",
        "протікання, див. витік",
        f"фолд, {one}, {two}",
        "fold, див. фолд",
        "grid, див. ґратка",
        f"KFold, {one}",
        "split part, див. фолд",
    ]


def test_the_page_that_teaches_a_term_is_bold(pdf, index):
    [entry] = [tag for tag in index if tag.text().startswith("фолд,")]
    bold = [c["text"] for c in entry.chars() if "Bold" in c["fontname"]]
    assert "".join(bold) == str(pdf.page_with("Тут пояснено"))


def test_the_alphabet_is_not_the_order_of_code_points():
    words = ["гру", "ґанок", "ера", "єдність", "зʼїзд", "зя", "ім", "я", "Ab"]
    assert sorted(set(words), key=UK.sort_key) == words


def test_a_glossary_entry_leads_to_the_section_that_teaches_it(book, pdf):
    html = (book.site / "chapters/glossary.html").read_bytes()
    links = BeautifulSoup(html, "html.parser").select(".taught-in a")
    assert [(a.text.split(), a["href"]) for a in links] == [
        (["розділ", "1.1"], "one.html#folds"),
        (["розділ", "2"], "two.html#2-dali"),
    ]
    assert "Одна з частин. Див. розділ 1.1." in pdf.root.text()


def test_a_page_is_given_once_in_a_section_and_never_with_a_number(pdf):
    page = f"(с. {pdf.page_with('Тут пояснено')})"
    text = pdf.root.text()
    assert f"Див. розділ 1, розділ 1.1 і поділ {page}." in text
    assert "Ще раз той поділ." in text
    assert f"І знову поділ {page}." in text


def test_a_formula_gets_a_page_only_from_an_answer_at_the_back(pdf):
    text, page = pdf.root.text(), pdf.page_with("Поруч стоїть")
    assert "Поруч стоїть (2.1)." in text
    assert f"Своя тут (2.2), а далека там: (2.1) (с. {page})." in text


def test_links_within_the_book_have_the_colour_of_the_text(pdf):
    [links] = [t for t in pdf.tags("P") if t.text().startswith("Див. розділ")]
    assert len({char["non_stroking_color"] for char in links.chars()}) == 1


def test_a_term_is_defined_only_once(tiny):
    tiny.page("{define}`фолд`\n\n{define}`фолд`\n" + GLOSSARY, header="")
    with pytest.raises(BookError, match=r"one\.md:5: .*фолд is already def"):
        rendered(tiny, "html")


def test_a_part_starts_on_a_right_hand_page(tiny):
    for name in "abc":
        tiny.page("Текст.", name, "Розділ", "")
    parts = [
        {"caption": f"Про {name}", "chapters": [{"file": f"chapters/{name}"}]}
        for name in "abc"
    ]
    toc = {"format": "jb-book", "root": "index", "parts": parts}
    tiny.write("_toc.yml", yaml.safe_dump(toc))
    # The second part would fall on a left-hand page.
    long = "Абзац.\n\n" * 45
    tiny.write("chapters/a.md", f"# Розділ\n\n{long}")
    pdf = Pdf(rendered(tiny, "typst") / "book.pdf")
    starts = [page for _, title, page in pdf.bookmarks if "Про " in title]
    assert starts == [5, 9, 11]
    assert pdf.pages[8] == {}
    assert pdf.head(7) == "Розділ7"
