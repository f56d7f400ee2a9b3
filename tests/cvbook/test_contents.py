"""Which files are pages: `_toc.yml` as Jupyter Book's authors write it."""

import json
import re
import shutil
from pathlib import Path

import jupyter_book
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cvbook.book import Book
from cvbook.problems import BookError
from tests.cvbook.markup.rendering import rendered


def list_pages(tiny, *entries):
    toc = {"format": "jb-book", "root": "index", "chapters": list(entries)}
    tiny.write("_toc.yml", json.dumps(toc))
    return Book.at(tiny.root).contents()


def write_lab(tiny, *cells):
    path = tiny.write("chapters/lab.ipynb", "")
    title = new_markdown_cell("# 2. Робота\n\nВступ.")
    nbformat.write(new_notebook(cells=[title, *cells]), path)
    list_pages(tiny, {"file": "chapters/lab"})


def test_a_glob_keeps_its_baselines_and_repeats_no_page(tiny, author):
    for name in ("b", "a", "last"):
        tiny.page(tiny.cell(f"print({name!r})"), name=name, title=name)
    author.accept()
    tiny.write("appendix.md", "# Додаток\n")
    entries = [{"file": "chapters/last"}, {"file": "appendix.md"}]
    contents = list_pages(tiny, {"glob": "chapters/*"}, *entries)
    order = ["index", "chapters/a", "chapters/b", "chapters/last", "appendix"]
    assert list(contents.files) == order
    assert author.refusal() == ""
    page = (rendered(tiny, "html") / "chapters/last.html").read_text(
        encoding="utf-8"
    )
    assert 'rel="prev" href="b.html"' in page
    assert 'rel="next" href="../appendix.html"' in page


def test_what_editors_leave_about_is_no_page_and_no_baseline(tiny, author):
    tiny.page("Текст.")
    for name in ("._one", ".draft", ".ipynb_checkpoints/one-checkpoint"):
        tiny.write(f"chapters/{name}.md", "\0")
        tiny.write(f"tests/baseline/chapters/{name}.json", "\0")
    tiny.write("chapters/one.ipynb", "the pair that jupytext keeps")
    tiny.write("README.md", "Вийшло 0.83.")
    assert author.refusal() == ""
    pages = (rendered(tiny, "html") / "chapters").iterdir()
    assert [path.name for path in pages] == ["one.html"]


@pytest.mark.parametrize(
    "setting",
    [
        {"only_build_toc_files": True},
        {"exclude_patterns": ["chapters/drafts"]},
        {"exclude_patterns": ["chapters/drafts/"]},
        {"exclude_patterns": "**/new.md"},
    ],
)
def test_a_draft_can_be_left_out(tiny, setting):
    tiny.page("Текст.")
    tiny.write("chapters/drafts/new.md", "Чернетка")
    [problem] = Book.at(tiny.root).contents().unlisted()
    assert str(problem).startswith("chapters/drafts/new.md: not in _toc.yml")
    tiny.config |= setting
    tiny.save_settings()
    assert list(Book.at(tiny.root).contents().unlisted()) == []


def test_what_the_menu_does_not_show_is_named(tiny):
    link = {"url": "https://example.org"}
    contents = list_pages(tiny, {"file": "one", "title": "Інша"}, link)
    assert [n.text.split()[0] for n in contents.notices] == ["url", "title"]


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([{"glob": "none/*"}], "no page matches glob: none/"),
        ([{"file": "one"}, {"file": "one.md"}], "lists one twice"),
        ([{"file": "../one"}], "keep the page inside"),
    ],
)
def test_a_list_that_cannot_be_followed(tiny, entries, words):
    with pytest.raises(BookError, match=words):
        list_pages(tiny, *entries)


def test_a_notebook_is_a_chapter(tiny, author):
    glue = "from cvbook.cells import glue_text\nglue_text(x=f'{x}')"
    stale = nbformat.v4.new_output("stream", text="застаріле")
    write_lab(
        tiny,
        new_code_cell("x = 6 * 7\nprint('```', x)", outputs=[stale]),
        new_code_cell(""),
        new_code_cell(glue, metadata={"tags": ["remove-cell"]}),
        new_markdown_cell("Вийшло {glue:text}`x`."),
    )
    author.fails_twice(r"lab.ipynb, cell 5, line 1: Вийшло \{x\}")
    rendered(tiny, "html", "notebooks")
    page = (tiny.site / "chapters/lab.html").read_text(encoding="utf-8")
    assert "``` 42" in page
    assert "застаріле" not in page
    assert "glue_text" not in page
    assert (tiny.site / "notebooks/lab.ipynb").is_file()


def test_a_notebooks_problems_are_placed_by_cell(tiny, author):
    write_lab(
        tiny,
        new_markdown_cell("Так.\n\nВийшло 0.83.\n\nДив. {ref}`nowhere`."),
        new_code_cell("x = 1", metadata={"tags": ["skip-execution"]}),
        new_code_cell("x = 1\nassert x > 2"),
    )
    with pytest.raises(BookError) as failure:
        author.build()
    for words in (
        'cell 2, line 3: "0.83"',
        "cell 2, line 5: undefined label",
        "cell 3, line 1: `skip-execution`",
        "cell 4, line 2: AssertionError",
    ):
        assert f"chapters/lab.ipynb, {words}" in str(failure.value)


@pytest.mark.parametrize("text", ["", '{"cells": [', "[]", '{"nbformat": 4}'])
def test_a_damaged_notebook(tiny, author, text):
    write_lab(tiny)
    tiny.write("chapters/lab.ipynb", text)
    with pytest.raises(BookError, match="lab.ipynb: not a whole notebook"):
        author.accept()


def test_jupyter_books_own_template_builds_at_the_second_try(tiny):
    template = Path(jupyter_book.__file__).with_name("book_template")
    shutil.copytree(template, tiny.root, dirs_exist_ok=True)
    assert tiny.cvbook("accept").returncode == 0
    said = tiny.cvbook("build").output
    # A screen reader needs words for a picture, and the PDF needs its file.
    assert said.count("the image has no alt text") == 2, said
    assert said.count("Keep the image in the book") == 1, said

    path = tiny.root / "notebooks.ipynb"
    notebook = nbformat.read(path, 4)
    text, _, plot, _ = notebook.cells
    text.source = re.sub(r"!\[\]\(.*?\)", "![Logo](logo.png)", text.source)
    plot.metadata.mystnb = {"image": {"alt": "Ten rising curves."}}
    nbformat.write(notebook, path)
    assert (tiny.publish() / "notebooks.html").is_file()
