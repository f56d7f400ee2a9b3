"""Tables, guesses, claims, counts and scaffolds, in each output."""

import nbformat
import pdfplumber
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from cvbook.cells import glue_guess
from cvbook.problems import BookError
from tests.conftest import UK, TinyBook
from tests.cvbook.markup.rendering import rendered

cell = TinyBook.cell
GUESS = """\
:::{guess}
:key: size

Скільки рядків?

- Один.
- Два.

Таємне пояснення.
:::

"""
GLUE = """\
from cvbook.cells import glue_guess, glue_text
glue_text(n=str(len(scores)), low=str(min(scores)))
glue_guess(size=[len(scores) == 1, len(scores) == 2])"""
TABLE = """\
names = pd.Index(["<b>*а*</b>", "б | в"], name="спосіб")
pd.DataFrame({"оцінка": scores}, names).style.format("{:.2f}").format_index(
    escape="html"
)"""
CAPTION = ":mystnb: {table: {name: tab-one, caption: Дві оцінки}}"
PAGE = (
    cell("import pandas as pd", ":tags: [scaffold]")
    + GUESS
    + cell("scores = [0.5, -0.25]")
    + cell(TABLE, f":tags: [hide-input]\n{CAPTION}")
    + cell("pd.DataFrame({'гола': scores})")
    + cell('assert max(scores) > 0.1, "high"', ":tags: [claims]")
    + cell(GLUE, ":tags: [remove-cell]")
    + "Ось як. Маємо {count}`n: рядок, рядки, рядків`.{claim}`high` "
    + "Найменша {glue:text}`low`. Див. {numref}`табл. %s <tab-one>`."
)


@pytest.fixture(scope="module")
def built(make_tiny):
    tiny = make_tiny()
    tiny.page(PAGE)
    return rendered(tiny, "html", "typst", "notebooks")


def test_the_site(built):
    html = (built / "chapters/one.html").read_bytes()
    page = BeautifulSoup(html, "html.parser")
    named, bare = page.select("table.dataframe")
    assert " ".join(named.caption.text.split()) == "Таблиця 1.1 Дві оцінки"
    rows = [[p.text for p in row("p")] for row in named("tr")]
    assert rows == [
        ["спосіб", "оцінка"],
        ["<b>*а*</b>", "0.50"],
        ["б | в", "−0.25"],
    ]
    assert "гола" in bare.text
    assert page.select_one(".came-true").text.strip() == "Два."
    assert "2\N{NO-BREAK SPACE}рядки" in page.article.text
    assert "Найменша \N{MINUS SIGN}0.25." in page.article.text
    assert "assert" not in page.article.text
    assert "import" in page.select_one("details.hidden-code").text
    card = page.find(id=page.select_one("button.claim")["popovertarget"])
    assert card.pre.text.strip() == "assert max(scores) > 0.1"
    assert card.blockquote.text.split() == ["Маємо", "2", "рядки."]
    assert card.select_one(".values").text.split() == ["0.5", ">", "0.1"]
    assert "scores = " in page.select_one(card.a["href"]).text


def test_a_card_quotes_back_as_far_as_its_numbers_go(tiny):
    tiny.page(
        cell("a, b = 0.25, 0.75", ":tags: [remove-input, remove-output]")
        + cell('assert a < b, "less"\nassert a, "some"')
        + "Ні: {given}`0.75`.{claim}`some` Теж ні. Перше — *{given}`0.25`*, "
        + "див. [тут](one.md). Друге *більше.{claim}`less`*"
    )
    html = (rendered(tiny, "html") / "chapters/one.html").read_bytes()
    quote = BeautifulSoup(html, "html.parser").select("blockquote")[1]
    said = "Перше — 0.25, див. тут. Друге більше."
    assert quote.text.split() == said.split()
    assert quote.em
    assert not quote.a


def test_search_does_not_give_a_guess_away(built):
    index = "".join(p.read_text("utf-8") for p in built.rglob("*index*.js"))
    assert "Скільки рядків" in index
    assert "Таємне" not in index


def test_the_pdf_sends_answers_and_scaffolds_to_the_back(built):
    with pdfplumber.open(built / "book.pdf") as pdf:
        pages = [page.extract_text() for page in pdf.pages]
    [chapter] = [text for text in pages if "Скільки рядків" in text]
    assert "<b>*а*</b> 0.50" in chapter
    assert "Таблиця 1.1" in chapter
    number = next(n for n, t in enumerate(pages, 1) if "import pandas" in t)
    last_line = chapter.splitlines()[-2]  # above the page's number
    assert last_line == f"Імпорти й допоміжний код: с. {number}"
    back = "\n".join(pages[pages.index(chapter) + 1 :])
    for text in ("Справдився варіант 2. Таємне", "import pandas"):
        assert text in back
        assert text not in chapter
    assert "assert" not in "".join(pages)


def test_the_notebook_keeps_the_assertion_with_its_sentence(built):
    notebook = nbformat.read(built / "notebooks/one.ipynb", 4)
    [check] = [c for c in notebook.cells if "assert max" in c.source]
    assert "Маємо 2 рядки." in check.source
    assert check.metadata.jupyter.source_hidden
    NotebookClient(notebook).execute()


def test_each_mistake_is_named(tiny):
    tiny.page(
        GUESS.replace("- Два.", "- Два.\n- Три.")
        + GUESS.replace("- Два.\n", "")
        + "Маємо {count}`n: рядків`, найменша {glue:text}`low`.\n\n"
        + cell(f"scores = [0.5, -0.25]\n{GLUE}", ":tags: [remove-cell]")
    )
    with pytest.raises(BookError) as failure:
        rendered(tiny, "html")
    failure.match(r"one.md:9: .*no cell decides this guess")
    failure.match(r"one.md:21: .*a list of 2 to 4 options")
    failure.match(r"one.md:31: .*after each of 1, 2, 5")


@pytest.mark.parametrize("outcomes", [[True, True], [False, False]])
def test_a_guess_has_one_true_option(outcomes):
    with pytest.raises(ValueError, match="one option of the guess size"):
        glue_guess(size=outcomes)


@pytest.mark.parametrize(
    ("number", "noun"),
    [
        (0, "рядків"),
        (1, "рядок"),
        (3, "рядки"),
        (11, "рядків"),
        (121, "рядок"),
    ],
)
def test_a_noun_agrees_with_its_number(number, noun):
    assert UK.plural(number, ["рядок", "рядки", "рядків"]) == noun
