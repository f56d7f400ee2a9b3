"""The search page, as a reader uses it."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import (
    PHONE,
    ask,
    follow,
    open_file,
    sideways_scroll,
    violations_in_both_modes,
)

CHAPTER = """\
Вступ про оцінку.

## Перший підрозділ

Через витік ми маємо пʼять обʼєктів і багато схем. Крос-валідація та
K-Fold. Знак `<img src=x onerror=alert(1)>` тут лише текст.

## Другий підрозділ

Класифікатор бачить рівень, кінець, вікно й критерій. Стратифікація. Поріг
{glue:text}`limit`.

```{code-cell} ipython3
def make_group_folds(): ...
class StratifiedKFold: ...
def cross_val_score(): ...
```

```{code-cell} ipython3
:tags: [remove-cell]

from cvbook.cells import glue_text

glue_text(limit=str(17))
bookkeeping = 1
```

(task-one)=
## Завдання

Один клас між іншими.

```{solution-start} task-one
```

Тут допоможе таємниця.

```{solution-end}
```
"""
FIRST, SECOND, TASK = (
    "1.1. Перший підрозділ",
    "1.2. Другий підрозділ",
    "1.3. Завдання",
)


@pytest.fixture(scope="module")
def small_site(make_tiny):
    book = make_tiny()
    book.page(CHAPTER)
    return rendered(book, "html")


@pytest.fixture(scope="module")
def small(browser, small_site):
    with open_file(browser, small_site / "search.html") as page:
        yield page


@pytest.mark.parametrize(
    ("title", "queries"),
    [
        ("1. Розділ", "оцінок|оцінці|ОЦІНКАМИ|оцiнка|оці\u0301нка"),
        (FIRST, "витоку|витоків|схемою|що таке витік|витік схема"),
        (FIRST, "обʼєкт|об'єкт|об’єктом|об`єкти|обєкт|ОБ’ЄКТ"),
        (FIRST, "кросвалідація|крос-валідації|крос валідацію|Крос‑Валідація"),
        (FIRST, "валідація|витік-схема"),
        (SECOND, "рівня|кінці|вікон|критеріїв|стратиф|17|бачити"),
        (SECOND, "make_group_folds()|group_folds|make_gr|MAKE_GROUP_FOLDS"),
        (SECOND, "StratifiedKFold|stratifiedkf|stratified"),
        (TASK, "класів"),
    ],
    ids=range(9),
)
def test_every_spelling_finds_the_one_section(small, title, queries):
    for query in queries.split("|"):
        assert ask(small, query) == [title], query
        assert small.text_content("#search-status").startswith("Знайдено")


@pytest.mark.parametrize(
    ("typed", "meant", "title"),
    [
        ("стратефікація", "Стратифікація", SECOND),
        ("тратифікація", "Стратифікація", SECOND),
        ("стротефікація", "Стратифікація", SECOND),
        ("витик", "витік", FIRST),
        ("ивтік", "витік", FIRST),
        ("витокуф", "витоку", FIRST),
        ("багато схкм", "багато схем", FIRST),
        ("cros_val_score", "cross_val_score", SECOND),
        ("dbnsr", "витік", FIRST),
        ("dbnbr", "витік", FIRST),
        ("витык", "витік", FIRST),
        (",fufnj c[tv", "багато схем", FIRST),
        ("скщіі_мфд_ісщку", "cross_val_score", SECOND),
    ],
    ids=range(13),
)
def test_a_typo_is_mended_and_the_page_says_how(small, typed, meant, title):
    assert ask(small, typed) == [title]
    status = small.text_content("#search-status")
    assert status.startswith(f"Замість «{typed}» шукали «{meant}».")
    assert small.input_value("#search-page-query") == typed


def test_part_of_a_name_is_enough(small):
    for query in ("kfold", "k fold", "K-Fold"):
        assert ask(small, query) == [FIRST, SECOND]


def test_a_preposition_is_not_a_form_of_a_noun(small):
    assert ask(small, "межа") == []


@pytest.mark.parametrize("query", ["стратифікувати", "стратифікація жирафа"])
def test_a_near_match_says_that_it_is_one(small, query):
    assert ask(small, query) == [SECOND]
    assert "Точного збігу немає" in small.text_content("#search-status")


@pytest.mark.parametrize(
    "query",
    [
        "жирафа",
        "bookkeeping",
        "(*\\",
        "ʼ",
        "__proto__",
        "<b>ю</b>",
        "я" * 5000,
    ],
    ids=lambda query: query[:12],
)
def test_nothing_found_is_said_so(small, query):
    assert ask(small, query) == []
    assert "нічого не знайдено" in small.text_content("#search-status")


def test_a_snippet_marks_the_form_that_the_book_uses(small):
    ask(small, "витоку обʼєкт")
    marks = small.locator("#search-results mark").all_text_contents()
    assert marks == ["витік", "обʼєктів"]


def test_the_books_text_is_never_read_as_html(small):
    ask(small, "onerror")
    assert "<img src=x" in small.text_content("#search-results")
    assert small.locator("#search-results img").count() == 0


def test_a_solution_is_found_but_not_given_away(small):
    assert ask(small, "таємниці") == [TASK]
    assert "допоможе" not in small.text_content("#search-results")


def test_from_a_page_to_a_result_and_back(new_page, serve, small_site):
    for base in (small_site.as_uri(), serve(small_site)):
        page = new_page()
        errors = []
        page.on("pageerror", errors.append)
        page.goto(f"{base}/chapters/one.html")
        page.fill("[name=q]", "витоку")
        follow(page, partial(page.press, "[name=q]", "Enter"))
        results = page.locator("#search-results h2 a")
        expect(results).to_have_text([FIRST])
        page.fill("#search-page-query", "вікна")  # with no Enter
        expect(results).to_have_text([SECOND])
        follow(page, results.click)
        expect(page.locator(":target")).to_have_count(1)
        page.go_back()
        expect(results).to_have_text([SECOND])
        assert errors == []


def test_a_missing_index_is_explained(new_page, serve, small_site):
    page = new_page()
    page.route("**/search/index.js*", lambda route: route.abort())
    page.goto(f"{serve(small_site)}/search.html?q=a")
    assert "Не вдалося" in page.text_content("#search-status")


def test_results_suit_a_phone_and_a_screen_reader(new_page, edition_site):
    page = new_page(**PHONE)
    page.goto((edition_site / "search.html").as_uri())
    ask(page, "cross_validate_by_hand")
    assert page.locator("#search-results mark").count() > 1
    assert sideways_scroll(page) == 0
    assert violations_in_both_modes(page) == []


def test_english_search_finds_the_entry(new_page, site):
    page = new_page()
    page.goto((site / "en/search.html").as_uri())
    for query, title in [
        ("what is data leakage", "leakage"),
        ("stratified sampling", "stratification"),
        ("hyperparamters", "hyperparameter"),
        ("McNemar's test", "McNemar’s test"),
        ("crossvalidation", "cross-validation"),
        ("generalisation performance", "true performance"),
        ("make_group_folds", "make_group_folds"),
    ]:
        assert title in ask(page, query)[:3], query
