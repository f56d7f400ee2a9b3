"""The order of results, on a text that no edit of the book can move."""

import pytest

from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import ask, open_file

# Each wrong answer comes earlier in the index than the right one, and most
# use the query's words more often.
PAGES = {
    "a-mentions": (
        "1. Згадки",
        """
## Повтори

Витік, знову витік і ще раз витік. Стандартна похибка мала, бо стандартна
похибка спадає. Скільки фолдів, стільки й оцінок: скільки фолдів, стільки й
моделей. Вкладена крос-валідація повільна, бо вкладена крос-валідація довга.
Функція `make_folds` проста, тож кличте `make_folds`.

## Код

```python
shuffle
```

## Проза

Тут діє shuffle.

## Нарізно

Випадковий вибір дає ліс.

## Поруч

Вибір дає випадковий ліс.

## Побіжно

Поріг, дерево, гілка.

## Докладно

Поріг, поріг, поріг.

## Англійською

Слово bootstrap англійське, і bootstrap означає ремінець.
""",
    ),
    "b-leakage": ("2. Витік даних", "Оцінка виходить завищеною."),
    "c-folds": ("3. Скільки фолдів брати", "Зазвичай пʼять."),
    "d-nested": ("4. Вкладена крос-валідація", "Два цикли."),
    "e-intervals": (
        "5. Інтервали",
        "Вступ.\n\n## Повернення\n\nЗвуть {define}`бутстрепом <бутстреп>`.",
    ),
    "f-strata": ("6. Про стратифікацію", "Частки класів однакові."),
    "glossary": (
        "Словник",
        """
```{glossary}
бутстреп
  *bootstrap, resampling.* Вибір із поверненням.

вкладена крос-валідація
  *nested cross-validation.* Цикл у циклі.

крос-валідація
  *cross-validation.* Перевірка частинами.

стратифікація
  *stratification.* Збереження часток.

витік
  *data leakage.* Шлях, яким модель дізнається зайве.

стандартна похибка
  Розкид середнього.
```
""",
    ),
    "reference": ("Довідник", "## Функції\n\n```{api} ../folds.py\n```"),
}
NESTED, NESTED_TERM = "4. Вкладена крос-валідація", "вкладена крос-валідація"


@pytest.fixture(scope="module")
def page(browser, make_tiny):
    book = make_tiny()
    book.write(
        "folds.py", '"""Фолди."""\ndef make_folds():\n    """Ділить."""'
    )
    for name, (title, text) in PAGES.items():
        book.page(text, name, title, header="")
    with open_file(browser, rendered(book, "html") / "search.html") as tab:
        yield tab


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        # A chapter named after the term says more than its definition.
        ("витоку", ["2. Витік даних", "витік", "1.1. Повтори"]),
        ("що таке стандартна похибка", ["стандартна похибка", "1.1. Повтори"]),
        ("скільки фолдів", ["3. Скільки фолдів брати", "1.1. Повтори"]),
        (
            "вкладена кросвалідація",
            [NESTED, NESTED_TERM, "1.1. Повтори"],
        ),
        ("data leakage", ["витік", "2. Витік даних", "1.1. Повтори"]),
        ("leackage", ["витік", "2. Витік даних"]),
        ("nested", [NESTED_TERM, NESTED]),
        ("туіеув", [NESTED_TERM, NESTED]),
        ("stratification", ["стратифікація", "6. Про стратифікацію"]),
        (
            "cross-validation",
            ["крос-валідація", NESTED_TERM, NESTED, "1.1. Повтори"],
        ),
        ("bootstrap", ["бутстреп", "5.1. Повернення", "1.8. Англійською"]),
        ("resampling", ["бутстреп", "5.1. Повернення", "1.8. Англійською"]),
        ("make_folds", ["make_folds", "1.1. Повтори"]),
        ("cvutils.make_folds", ["make_folds", "1.1. Повтори"]),
        ("shuffle", ["1.3. Проза", "1.2. Код"]),
        ("випадковий ліс", ["1.5. Поруч", "1.4. Нарізно"]),
        ("поріг", ["1.7. Докладно", "1.6. Побіжно"]),
    ],
)
def test_the_best_answer_comes_first(page, query, expected):
    assert ask(page, query) == expected


def test_an_english_term_marks_the_books_own_word(page):
    ask(page, "bootstrap")
    lesson = page.locator("#search-results li", has_text="5.1. Повернення")
    assert lesson.locator("mark").all_text_contents() == ["бутстрепом"]
