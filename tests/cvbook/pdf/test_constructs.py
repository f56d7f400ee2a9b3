"""Everything that a page may hold, on the specimen."""

import re

import pytest
from bs4 import BeautifulSoup


@pytest.mark.parametrize(
    "text",
    [
        "#set $5 @ref <a>",
        "// ні коментар ~ ✓ ✗ ●",
        "КВ (крос-валідація)",
        "Текст виноски.",
        "Цитата з давньої книжки.",
        "Ще глибший.",
        "3.Третій.",
        "Його означення.",
        "Таблиця 1.1. Розміри фолдів",
        "Глибокий заголовок",
        "Рубрика",
        "Підпис лістингу",
        "Вивід у Markdown.",
        "рядок 89",
        "Рис. 2.1. Підпис прямої.",
        "Легенда квадрата.",
        "ПриміткаТекст примітки.",
        "Почніть з одиниці.",
    ],
)
def test_shows(specimen, text):
    assert text in specimen.root.text()


@pytest.mark.parametrize(
    "text", ["hidden_drawing", "Лише для сайту", "Коментар", "Ще коментар"]
)
def test_omits(specimen, text):
    assert text not in specimen.root.text()


def test_formulas_hold_their_own_signs_and_no_others(specimen):
    letter, accented, fraction, _ = specimen.tags("Formula")
    assert (letter.text(), fraction.text()) == ("𝐾", "𝑎𝑏")
    assert sorted(accented.text()) == sorted("𝑦\u0302𝑖")


def test_pictures_keep_their_alt_texts(specimen):
    assert len([tag for tag in specimen.tags("Figure") if tag.alt]) == 5


def test_page_references_go_only_where_they_help(specimen):
    text = specimen.root.text(without=("Note",))
    two, formula = specimen.page_with("Дивіться"), specimen.page_with("Вино")
    assert f"інший розділ (с. {two})" in text
    assert f"(там, с. {specimen.page_with('Додайте числа.')})" in text
    assert f"Дивіться (1.1) (с. {formula})" in text
    assert "Термін фолди, джерела [1, 2], " in text
    assert "рис. 1.1, Таблиця 1.1, формула (1.1) для" in text


def test_a_web_address_is_spelled_out_once(specimen):
    text = specimen.root.text()
    assert text.count("https://example.org/docs") == 1
    assert text.count("https://example.org/plain") == 1


@pytest.mark.parametrize(
    ("asked", "given", "forth", "back"),
    [
        ("Чому саме так?", "Бо інакше", "Відповідь: ", "Запитання 1.1"),
        ("Додайте числа.", "Пояснення розвʼязку.", "Розвʼязок: ", "Умова: "),
    ],
)
def test_answers_go_to_the_back_with_references_both_ways(
    specimen, asked, given, forth, back
):
    question, answer = specimen.page_with(asked), specimen.page_with(given)
    assert answer > specimen.page_with("Дивіться")
    assert f"{forth}с. {answer}" in specimen.root.text()
    assert re.search(rf"{back} ?с\. {question}", specimen.root.text())


def test_bibliography_has_numbers_dois_and_no_english(specimen, specimen_book):
    html = (specimen_book.site / "chapters/one.html").read_bytes()
    page = BeautifulSoup(html, "html.parser")
    doi = "10.1111/j.2517-6161.1974.tb00994.x"
    for text in (specimen.root.text(), page.get_text().replace("\xa0", " ")):
        assert (
            "Stone M., Other A. B. та ін. Choice. Journal, 1974, 36(2), "
            f"111–147. doi:{doi}"
        ) in text
        assert "Коваль О. Підручник. Вид. 2, Видавництво, 2020." in text
    assert page.find("a", href=f"https://doi.org/{doi}")
    assert f"https://doi.org/{doi}" in dict(specimen.links).values()


def test_a_second_build_is_the_same_and_publishes_no_scratch(
    specimen_book, specimen, tmp_path
):
    """The command has made nothing yet, so it has nothing to reuse."""
    result = specimen_book.cvbook("build", "--out", tmp_path)
    assert result.returncode == 0, result.output
    assert (tmp_path / "book.pdf").read_bytes() == specimen.path.read_bytes()
    assert not list(tmp_path.rglob("*.typ"))
