"""Questions, synonyms and right words: on a small text, then on the book."""

import pytest

from tests.cvbook.markup.rendering import rendered
from tests.cvbook.site.reader import ask, follow, open_file
from tests.cvbook.site.results import addresses_found

RULE = "Open the sealed envelope only once."
PAGES = {
    # It comes first and is shorter, yet only repeats.
    "rules": ("All the rules", "```{rules}\n```"),
    "one": (
        "1. Basics",
        f"""
## Chatter

Should I use a model? I can use it, and I should use it before long.
See Chapter 2, as Chapter 2 says in Section 2.1 of Chapter 2.

## More chatter

A model comes before a score.

## Rare

SMOTE makes rows.

## Envelopes

There is much to say about paper, glue and stamps, before any model.

:::{{rule}}
{RULE}
:::

## Stopping

Stopping a computation before its end is worse on a balanced map or model.
""",
    ),
    "two": (
        "2. Time",
        """
## Waiting

Before the model comes some talk.

Leave a gap between the sets.

## Peeking

The answer sits in a column.

## Rivals

A comparison of forests, before one model is kept.
""",
    ),
}
SEARCH = """\
synonyms:
  - gap, embargo, quiet period
worries:
  chapters/two.html#peeking:
    - It is too good to be true
"""


@pytest.fixture(scope="module")
def small_site(make_tiny):
    book = make_tiny()
    book.config["sphinx"]["config"]["language"] = "en"
    for name, (title, text) in PAGES.items():
        book.page(text, name, title, header="")
    book.write("search.yml", SEARCH)
    return rendered(book, "html")


@pytest.fixture(scope="module")
def small(browser, small_site):
    with open_file(browser, small_site / "search.html") as page:
        yield page


@pytest.fixture
def own_tab(new_page, small_site):
    page = new_page()
    page.goto((small_site / "search.html").as_uri())
    return page


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("should I use SMOTE before a model", "1.3. Rare"),
        ("how do I compare forests of giraffes", "2.3. Rivals"),
        ("compare", "2.3. Rivals"),
        ("embargoes", "2.1. Waiting"),
        ("is a quiet period needed", "2.1. Waiting"),
        ("my result looks too good", "2.2. Peeking"),
        ("chapter 2", "2. Time"),
        ("Section 2.1", "2.1. Waiting"),
        ("2.3", "2.3. Rivals"),
        ("envelopes", "1.4. Envelopes"),
        ("open the sealed envelope", "1.4. Envelopes"),
        ("іещззштп", "1.5. Stopping"),
    ],
)
def test_the_section_that_answers_comes_first(small, query, first):
    assert ask(small, query)[0] == first


def test_a_part_of_a_synonym_is_not_one(small):
    assert ask(small, "period") == []


def test_a_synonym_quotes_and_marks_the_books_word(own_tab):
    ask(own_tab, "embargo")
    assert "Leave a gap" in own_tab.text_content("#search-results")
    follow(own_tab, own_tab.locator("#search-results a").click)
    assert own_tab.locator(":target mark").all_text_contents() == ["gap"]


def test_a_worry_is_shown_and_opens_its_section(own_tab):
    ask(own_tab, "too good to be true")
    text = own_tab.text_content("#search-results")
    assert "It is too good to be true" in text
    assert "The answer sits in a column." in text
    follow(own_tab, own_tab.locator("#search-results a").click)
    assert own_tab.get_attribute(":target", "id") == "peeking"


@pytest.mark.parametrize(
    ("word", "near"),
    [
        ("snooping", "Stopping"),
        ("unbalanced", "balanced"),
        ("horse", "worse"),
        ("MAE", "map"),
    ],
)
def test_a_right_word_gets_only_a_suggestion(small, word, near):
    assert ask(small, word) == []
    assert small.text_content("#search-other") == f"Did you mean “{near}”?"


def test_a_suggestion_can_be_taken(own_tab):
    ask(own_tab, "horse")
    follow(own_tab, own_tab.locator("#search-other a").click)
    assert own_tab.text_content("#search-results h2") == "1.5. Stopping"
    assert own_tab.is_hidden("#search-other")


def test_a_correction_can_be_refused(own_tab):
    assert ask(own_tab, "stoping & colunm")
    follow(own_tab, own_tab.get_by_role("link", name="as typed").click)
    assert own_tab.input_value("#search-page-query") == "stoping & colunm"
    assert "instead" not in own_tab.text_content("#search-status")
    assert "2.2. Peeking" not in own_tab.text_content("#search-results")
    assert ask(own_tab, "colunm") == ["2.2. Peeking"]  # the next is mended


def test_anothers_parameter_outlives_the_marks(new_page, small_site):
    page, address = new_page(), f"{small_site.as_uri()}/chapters/two.html"
    page.goto(f"{address}?utm_source=x&mark=gap&in=waiting#waiting")
    page.click(".unmark")
    assert page.url == f"{address}?utm_source=x#waiting"


# Each query, and how the address of one of its first three results starts.
BOOK = {
    "en": {
        "how many folds should I use": "07-",
        "can I use SMOTE before cross validation": "13-hidden-choices.html#h",
        "should I scale before splitting": "00-data-and-model.html#why",
        "how do I compare two models": "10-",
        "my model scores 0.99 and I do not believe it": "04-",
        "too good to be true": "04-",
        "data snooping": "04-",
        "imputation": "16-",
        "unbalanced": "03-",
        "OOF": "03-stratification.html#pool",
        "PCA": "04-",
        "embargo": "08-time-series.html#the-gap",
        "backtesting": "08-",
        "undersampling": "12-",
        "exercises": "tasks",
        "cheat sheet": ("rules", "11-your-data.html#checklist"),
        "LeaveOneGroupOut": "05-",
        "chapter 4": "04-",
        "task 6": "tasks.html#task-fix-leak",
    },
    "uk": {
        "як порівняти дві моделі": "10-",
        "моя модель дає 0,99 і я їй не вірю": "04-",
        "надто гарний результат": "04-",
        "data snooping": "04-",
        "OOF": "03-",
        "PCA": "04-",
        "оверфітинг": "00-",
        "датасет": "glossary.html#term-nabir",
        "тестовий набір": "06-grid-search.html#testova",
        "purged": "08-time-series.html#promizhok",
        "шпаргалка": ("rules", "11-your-data.html#checklist"),
        "розділ 4": "04-",
    },
}
RIGHT = {"en": ["horse", "poster"], "uk": ["моя", "гарний", "ложка", "horse"]}


@pytest.fixture(scope="module")
def book(browser, edition_site):
    with open_file(browser, edition_site / "search.html") as page:
        yield page


def test_the_book_is_found_in_its_readers_words(book, language):
    missed = {}
    for query, start in BOOK[language.code].items():
        found = addresses_found(book, query)[:3]
        names = [address.removeprefix("chapters/") for address in found]
        is_mended = book.is_visible("#search-other")
        if is_mended or not any(name.startswith(start) for name in names):
            missed[query] = names
    assert missed == {}


def test_the_book_mends_no_right_word(book, language):
    for word in RIGHT[language.code]:
        ask(book, word)
        assert book.locator("#search-other a[href*=literal]").count() == 0


def test_the_book_forgives_the_other_layout(book):
    assert ask(book, "дуфлфпу") == ask(book, "leakage") != []
