"""From a page to its translation. Nothing runs, and nothing is rendered."""

import re

import pytest

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.problems import Problems
from cvbook.source.pages import Cell, of_kind
from cvbook.source.parsing import read_page
from cvbook.translation.files import draft_page, translate_book
from tests.conftest import EN, TinyBook, text_of
from tests.cvbook.conftest import Author
from tests.cvbook.translation.bilingual import (
    CATALOGUE,
    ENGLISH,
    PAGE,
    edit,
    write_book,
)


@pytest.fixture
def files(tmp_path):
    write_book(Author(book := TinyBook(tmp_path)))
    return book


def translated(files, name=PAGE):
    """The English page, and what is said of it."""
    book, problems = Book.at(files.root), Problems()
    edition, pages = Edition.of(book, "en"), [read_page(book, name)]
    [page] = translate_book(book, edition, pages, problems)
    return page, problems


def line_at(files, place):
    text = (files.root / place.file).read_text(encoding="utf-8")
    return text.split("\n")[place.line - 1]


def test_each_block_knows_the_file_and_the_line_that_it_came_from(files):
    page, problems = translated(files)
    assert (problems, page.is_stale) == ([], False)
    titles = [line_at(files, b.place) for b in of_kind(page.blocks, "heading")]
    assert titles == ["# 1. Chapter", "## An experiment", "## Summary"]
    [drawing] = [cell for cell in page.cells if cell.label]
    assert line_at(files, drawing.place) == "```{cell} fig-line"
    assert line_at(files, drawing.code_place).startswith("import matplotlib")
    assert drawing.texts == {"alt": "A line.", "caption": "Scores on a line."}
    assert 'name = "mean"' in drawing.code
    for row, block in page.rows:  # as Sphinx names them
        assert page.place_of(row) == block.place


def test_a_claim_in_a_caption_has_the_captions_sentence_alone(files):
    edit(files, PAGE, "на прямій.}", "на прямій.{claim}`half`'}")
    edit(files, PAGE, "caption: Оцінки", "caption: 'Оцінки")
    edit(files, ENGLISH, "on a line.", "on a line.{claim}`half`")
    use, _ = translated(files)[0].uses("claim")
    assert use.sentence == "Scores on a line."


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("`1,000`", "`100`", "lacks the number 1000; adds the number 100"),
        ("{glue:text}`mean`", "{glue:text}`n`", "lacks the value mean"),
        ("{claim}`half`", "", "lacks the claim half"),
        (" {cite}`stone`", "", "lacks the citation stone"),
        ("(trial)=\n", "", "lacks the label trial"),
        ("<fig-line>", "<trial>", "lacks the link fig-line"),
        ("```{cell} imports\n```", "", "must have the cells: imports, fig"),
        ("The mean is", "The mean, 0.83, is", '"0.83" is a typed result'),
        ("% original: trial", "% trial", "needs one line `% original:"),
        ("{cell} imports", "{code-cell} ipython3", "only in the original"),
        ("caption: >-", "title: >-", "holds only `alt: >-` and"),
    ],
)
def test_a_current_section_that_differs_fails(files, old, new, said):
    edit(files, ENGLISH, old, new)
    place, text, is_notice = translated(files)[1][0]
    assert (place.file, is_notice) == (ENGLISH, False)
    assert place.line
    assert said in text


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("{1}, and {2}", "{1}", "must have the same fields in braces"),
        ('"mean"', '"mean of 5"', "adds the number 5"),
        ('msgstr "mean"', 'msgtsr "mean"', "not a line of a .po file"),
    ],
)
def test_a_word_that_differs_fails(files, old, new, said):
    edit(files, CATALOGUE, old, new)
    assert re.match(f"{CATALOGUE}.*{said}", str(translated(files)[1][0]))


def test_wrapping_a_paragraph_anew_outdates_nothing(files):
    edit(files, PAGE, "рядків, як у", "рядків,\nяк   у")
    assert translated(files)[1] == []


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("`1000`", "`2000`", "Беремо {given}`2000`"),
        (" {cite}`stone`", " інших", "як у інших"),
        ("(trial)=", "(test)=", "(test)="),
        ("- Мале.\n- Велике.", "- Велике.\n- Мале.", "- Велике.\n- Мале."),
    ],
    ids=["number", "citation", "label", "options"],
)
def test_a_stale_section_that_would_disagree_gives_way(files, old, new, shown):
    edit(files, PAGE, old, new)
    page, [notice] = translated(files)
    assert notice.is_notice
    assert "has changed too much" in notice.text
    assert shown in text_of(page)
    assert text_of(page).count(EN.words.not_translated) == 1
    assert "All about" in text_of(page)


def test_a_new_cell_follows_the_one_before_it(files):
    edit(files, PAGE, "Середнє дор", files.cell("new = 1") + "Середнє дор")
    page, _ = translated(files)
    kinds = [
        b.code[:3] if isinstance(b, Cell) else b.text[:3] for b in page.blocks
    ]
    assert kinds[kinds.index("new") - 1 :][:3] == ["imp", "new", "The"]


def test_a_forgotten_draft_of_an_older_text_is_not_shown(files):
    files.page("У розділі 3.2 сказано про перше.", "two", "2. Далі")
    book, name = Book.at(files.root), "chapters/two.md"
    draft_page(book, Edition.of(book, "en"), read_page(book, name))
    edit(files, name, "перше", "друге")
    page, [notice] = translated(files, name)
    assert "друге" in text_of(page)
    assert notice.is_notice


def test_a_stale_translation_keeps_no_old_bounds_of_a_solution(files):
    start, end = "```{solution-start} a\n```\n\n", "```{solution-end}\n```"
    files.page(f"Умова.\n\n{start}Так.\n\n{end}", "two", "2. Далі")
    book, name = Book.at(files.root), "chapters/two.md"
    draft_page(book, Edition.of(book, "en"), read_page(book, name))
    words = "Далі", "Next", "Умова", "Task", "Так", "Yes"
    edit(files, f"editions/en/{name}", *words)
    assert "Task" in text_of(translated(files, name)[0])
    edit(files, name, start, "", "Умова", f"{start}Умова")
    assert "Task" not in text_of(translated(files, name)[0])
