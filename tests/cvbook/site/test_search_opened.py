"""What a result quotes, and what the page that it opens shows."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import (
    PHONE,
    WIDE,
    ask,
    follow,
    settle,
    violations_in_both_modes,
)

FILLER = "Звичайний абзац, який лише займає місце.\n\n" * 40
CHAPTER = f"""\
Вступ згадує маяк.

## Довгий підрозділ

Спершу тут стоїть сам якір.

{FILLER}
Далеко внизу маяк і **як**ір, а ще [обʼєкти](#task-one).

{FILLER}
```{{code-cell}} ipython3
:tags: [hide-input]

oversampling = "folded"
```

{FILLER}
```{{code-cell}} ipython3
:tags: [remove-cell]

from cvbook.cells import glue_guess

glue_guess(colour=[True, False])
```

:::{{guess}}
:key: colour

Який колір?

- Синій.
- Жовтий.

Пояснення згадує веселку.
:::

(task-one)=
## Завдання

Напишіть функцію.

{FILLER}
:::{{dropdown}} Підказка 1
Візьміть `SelectKBest`, секрете.
:::

::::{{question}}
Чому так?

:::{{answer}}
Через кореляцію, секрете.
:::
::::

```{{solution-start}} task-one
```

Допоможе таємниця, секрете.

```{{code-cell}} ipython3
:tags: [hide-input]

solved = "секрете"
```

```{{solution-end}}
```

## Відбір

Ознаки відбирає `SelectKBest`.

{FILLER}
"""
LONG, TASK, OPEN = "1.1. Довгий підрозділ", "1.2. Завдання", "1.3. Відбір"
IS_UNCOVERED = """element => {
    const {left, top, width, height} = element.getClientRects()[0];
    const met = document.elementFromPoint(left + width / 2, top + height / 2);
    return element.contains(met);
}"""


@pytest.fixture(scope="module")
def long_site(make_tiny):
    book = make_tiny()
    book.page(CHAPTER)
    return rendered(book, "html")


@pytest.fixture
def search(new_page, long_site):
    def open_results(query, base=None, **options):
        page = new_page(**options)
        page.goto(f"{base or long_site.as_uri()}/search.html?q={quote(query)}")
        return page

    return open_results


def titles(page):
    return page.locator("#search-results h2").all_text_contents()


def open_result(page, title):
    follow(page, page.get_by_role("link", name=title).click)
    settle(page)
    return page


def is_in_sight(locator):
    """In the window, and under neither the bar nor a button."""
    return locator.first.evaluate(IS_UNCOVERED)


def marks(page, selector="mark.found"):
    return page.locator(selector).all_text_contents()


@pytest.mark.parametrize(
    ("is_served", "screen"),
    [(False, WIDE), (True, PHONE)],
    ids=["file, wide", "sub-path, phone"],
)
def test_a_result_opens_at_its_match(
    search, serve, long_site, is_served, screen
):
    base = serve(long_site) if is_served else None
    page = open_result(search("маяка", base, **screen), LONG)
    assert marks(page) == ["маяк"]  # not the one of another section
    assert is_in_sight(page.locator("mark.found"))
    assert not is_in_sight(page.locator(":target > h2"))


def test_the_heading_stays_in_sight_over_a_near_match(search):
    page = open_result(search("відбирає"), OPEN)
    assert is_in_sight(page.locator("mark.found"))
    assert is_in_sight(page.locator(":target > h2"))


def test_of_several_matches_the_quoted_one_is_shown(search):
    page = open_result(search("якір обʼєкт"), LONG)
    assert marks(page) == ["якір", "як", "ір", "обʼєкти"]
    assert marks(page, "mark.quoted") == ["як", "ір"]
    assert is_in_sight(page.locator("mark.quoted"))


def test_a_match_in_folded_code_is_unfolded(search):
    page = open_result(search("oversampling"), LONG)
    assert marks(page, "details[open] mark.found") == ["oversampling"]
    assert is_in_sight(page.locator("mark.found"))


def test_a_mistyped_word_is_marked_as_the_book_has_it(search):
    assert marks(open_result(search("vfzr"), LONG)) == ["маяк"]


def test_marks_can_be_removed_for_good(search):
    page = open_result(search("якір"), LONG)
    text = page.text_content("article")
    assert marks(page)
    page.get_by_role("button", name="Прибрати виділення").click()
    expect(page.locator("mark, .unmark")).to_have_count(0)
    assert page.text_content("article") == text
    page.reload()
    assert marks(page) == []


@pytest.mark.parametrize(
    ("query", "title"), [("обʼєкт", LONG), ("кореляція", TASK)], ids=range(2)
)
def test_marks_suit_a_phone_and_a_screen_reader(search, query, title):
    page = open_result(search(query, **PHONE), title)
    assert is_in_sight(page.locator(".unmark"))
    assert violations_in_both_modes(page) == []


@pytest.mark.parametrize(
    "query", ["mark=&in=", "mark=.*+(&in=", "mark=жирафа&in=&from=ж"]
)
def test_a_spoilt_address_marks_nothing(new_page, long_site, query):
    page = new_page()
    errors = []
    page.on("pageerror", errors.append)
    page.goto(f"{long_site.as_uri()}/chapters/one.html?{query}")
    assert page.locator("mark, .unmark").count() == 0
    assert errors == []


@pytest.mark.parametrize(
    ("query", "fold"),
    [
        ("SelectKBest", "Підказка 1"),
        ("кореляція", "Відповідь"),
        ("таємниця", "Розвʼязок"),
        ("solved", "Розвʼязок"),
    ],
    ids=["hint", "answer", "solution", "solution's code"],
)
def test_a_fold_is_pointed_at_but_neither_quoted_nor_opened(
    search, query, fold
):
    page = search(query)
    assert "Збіг у згорнутій" in page.text_content("#search-results")
    assert "секрете" not in page.text_content("#search-results")
    open_result(page, TASK)
    assert marks(page, ".found-inside") == [fold]
    assert is_in_sight(page.locator(".found-inside"))
    expect(page.locator("mark.quoted")).to_be_hidden()
    page.click(".found-inside")
    expect(page.locator("mark.quoted")).to_be_visible()


def test_a_hint_comes_after_the_text_that_shows_the_word(search):
    assert titles(search("SelectKBest")) == [OPEN, TASK]


def test_a_tasks_own_words_bring_no_hint_along(search):
    page = search("напишіть SelectKBest")
    assert titles(page) == [TASK, OPEN]
    assert "секрете" not in page.text_content("#search-results")


def test_the_answer_to_a_guess_is_not_searched(search):
    page = search("колір")
    assert titles(page) == [LONG]
    assert ask(page, "веселка") == []
