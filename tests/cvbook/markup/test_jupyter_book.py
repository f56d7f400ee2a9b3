"""What a Jupyter Book's chapter may hold reaches all three outputs."""

import re

import pytest

from cvbook.sphinxext.markup.amsmath import inner_form
from tests.cvbook.conftest import snapshot

SHOWN = {
    "design": """Власноруч; Перша вкладка; Бібліотекою; Друга вкладка; пітон;
        оболонка; Шапка картки; Ліва картка; Тіло картки; Підвал картки;
        Права картка; Клітинка на всю ширину; значок; example.org/bare;
        Кнопка назовні; Кнопка всередину; Видно одразу; Сховано перемикачем;
        Примітка; Сховано в примітці; На полі; Нотатка з назвою;
        Нотатка без назви""",
    "prose": """Усі моделі хибні; Джордж Бокс; Врізка; Підзаголовок;
        Текст врізки; Текст теми; Виносна цитата; розбити дані;
        навчити модель; звичайний пункт; нумероване завдання;
        Див. формулу (2.1); Ctrl+C; Пуск; Зберегти; дані.csv; малюнок;
        перший стовпець; другий стовпець; Перший рядок вірша;
        другий рядок вірша; Посередині; Дивіться також це; Нова можливість;
        Підпис лістингу; дослівний текст; Таблиця зі списку; праве;
        Підпис рисунка; Легенда рисунка; Його означення; Stone M.""",
}


@pytest.mark.parametrize("name", SHOWN)
def test_every_output_shows_it_all_in_order(name, html, pdf, markdown):
    for text in (html[name].get_text(), pdf.root.text(), markdown[name]):
        rest = " ".join(text.split())
        for words in map(str.strip, SHOWN[name].split(";")):
            assert words in rest
            rest = rest.partition(words)[2]
        assert "Коментар" not in text


def test_a_fold_starts_open_only_if_asked(html, markdown):
    folds = html["design"].select(".folded")
    assert [fold.has_attr("open") for fold in folds] == [True, False, False]
    assert folds[0]["id"] == "fold-open"
    assert folds[0].summary.text == "Відкрита <згортка>"
    starts = re.findall("<details.*>", markdown["design"])
    assert starts == ["<details open>", "<details>", "<details>"]


def test_a_cards_title_is_its_link(html, pdf, markdown):
    address = "https://example.org/card"
    assert html["design"].find("a", href=address).text == "Права картка"
    assert ("Права картка", address) in pdf.links
    assert f"[Права картка]({address})" in markdown["design"]


def test_a_task_shows_whether_it_is_done(html, pdf, markdown):
    marks = [m["aria-label"] for m in html["prose"].select(".task-mark")]
    assert marks == ["Не виконано", "Виконано", "Не виконано"]
    for text in (pdf.root.text(), markdown["prose"]):
        assert re.findall("([☐☑]) ?(...)", text) == [
            ("☐", "роз"),
            ("☑", "нав"),
            ("☐", "нум"),
        ]


def test_a_footnote_is_raised_and_a_source_is_bracketed(html, pdf, markdown):
    [sentence] = [p for p in html["prose"]("p") if "виноскою" in p.text]
    assert sentence.text == "Речення з виноскою1,2 і джерелом\xa0[1]."
    assert [mark.text for mark in sentence("sup")] == ["1", ",", "2"]
    assert "<sup>2</sup> і джерелом [1]." in markdown["prose"]
    [printed] = [p for p in pdf.tags("P") if "виноскою" in p.text()]
    assert printed.text(without=("Note",)).endswith(" і джерелом [1].")
    assert printed.text().count("[") == 1


def test_an_environment_takes_one_number_unless_starred(html, pdf, markdown):
    numbers = ["2.1", "2.2", "2.3", "2.4"]
    assert re.findall(r"\\tag\{(.*?)\}", markdown["prose"]) == numbers
    for text in (html["prose"].get_text(), pdf.root.text()):
        assert re.findall(r"\((2\.\d)\)", text) == [*numbers, "2.1"]
    assert html["prose"].find(id="equation-eq-sum")


def test_bare_rows_get_an_environment_in_a_notebook(markdown):
    rows = r"$$\begin{aligned}m &= n \\ k &= l\end{aligned}$$"
    assert rows in markdown["prose"]


@pytest.mark.parametrize(
    ("name", "body", "inner", "expected"),
    [
        ("align*", r"a &= b \notag", "aligned", "a &= b "),
        ("alignat", "{2}a &= b", "aligned", "a &= b"),
        ("eqnarray", r"a &\le& b\\c &=& d", "aligned", r"a &\le b\\c &= d"),
        ("multline", r"a\label{x}\\b", "gathered", r"a\\b"),
    ],
)
def test_an_environment_becomes_its_inner_form(name, body, inner, expected):
    tex = inner_form(rf"\begin{{{name}}}{body}\end{{{name}}}")
    assert tex == rf"\begin{{{inner}}}{expected}\end{{{inner}}}"


def test_the_site_and_the_pdf_tie_the_same_words(html, pdf):
    tied = [
        "Так~— у розділі~3, де 5~×~2~дає 7~±~1, а a ± b є кодом.",
        "дав~би 12~фолдів і ROC~AUC для X[:, 0], а 0.5 бути може.",
    ]
    printed = "".join(char["text"] for char in pdf.root.chars())
    for text in (html["prose"].get_text(), printed):
        assert [t for t in tied if t not in text.replace("\xa0", "~")] == []


def test_short_code_a_range_and_a_one_letter_compound_stay_whole(html):
    whole = {part.text for part in html["prose"].select(".whole")}
    assert {"K-Fold", "X[:, 0]", "3–5"} <= whole


def test_a_second_build_is_the_same(book, tmp_path):
    """myst-parser gives each environment a random label.

    The command has made nothing yet, so it has nothing to reuse.
    """
    result = book.cvbook("build", "--out", tmp_path)
    assert result.returncode == 0, result.output
    first = snapshot(book.site)
    assert "book.pdf" in first
    assert first.items() <= snapshot(tmp_path).items()
