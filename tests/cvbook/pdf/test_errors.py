"""One build names all that its outputs cannot show, each with its line."""

import re

import pytest

from cvbook.problems import BookError
from tests.conftest import TinyBook
from tests.cvbook.markup.rendering import accepted, rendered

LIST = "- Перевірка.\n" * 60
WIDE = " + ".join(["x_i"] * 60)
UNKNOWN = "```{productionlist} sum: term\n```"
# What is written, and what is said of it.
FAULTS = [
    (UNKNOWN, "the PDF cannot show a <production>.*site-only"),
    ("![](dot.svg)", "the image has no alt text. Give"),
    ("<u>сире</u>", "the PDF cannot show raw HTML.*Markdown"),
    (f"| {'a' * 140} |\n|---|", "column 1 of the table is too wide.*Shorten"),
    ("Усмішка 😀.", "the PDF's fonts have no 😀. Use"),
    ("Кіт 🐈.", "the PDF's fonts have no 🐈. Use"),
    (f"```\n{'x' * 100}\n```", "this line is too long for the PDF: xxx"),
    (f"$$\n{WIDE}\n$$", "the formula is too wide. Break"),
    (r"$\nonsense$", r".*unexpected control sequence \\nonsense"),
    (
        f":::{{admonition}} Список\n:class: checklist\n\n{LIST}:::",
        "the checklist is longer than a page. Shorten",
    ),
    ("{octicon}`gear`", ".* have no icons. Write a word"),
    (
        "\\begin{align}\na \\label{a} \\\\ b \\tag{b}\n\\end{align}",
        "an environment takes one number",
    ),
    ("![Малюнок](torn.png)", "the image is damaged"),
    ("![Малюнок](torn.svg)", "the image is damaged"),
    ("## Заголовок[^1]\n\nТекст.\n\n[^1]: Виноска.", ".*out of the heading"),
]
BODY = "\n\n".join(text for text, _ in FAULTS)
NAMES = ("one", "two")


def line_of(text):
    return 9 + BODY[: BODY.index(text)].count("\n")


@pytest.fixture(scope="module")
def output(make_tiny):
    book = make_tiny()
    book.write(
        "chapters/dot.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>',
    )
    for name in ("torn.png", "torn.svg"):
        book.write(f"chapters/{name}", "not a picture")
    book.config["bibtex_bibfiles"] = ["references.bib"]
    book.write("references.bib", "\n@misc{bare, year = {2020}}\n")
    for name in NAMES:
        body = BODY.replace("label{a}", f"label{{{name}}}")
        body = body.replace("sum:", f"{name}:")
        book.page(f"{body}\n\n{TinyBook.cell('x = 1')}", name, name)
    book.page("{cite}`bare`\n\n```{bibliography}\n```", "sources", "Джерела")
    accepted(book)
    result = book.cvbook("build")
    assert result.returncode == 1
    assert "Traceback" not in result.output
    assert not book.site.exists()
    return result.output


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("text", "message"), FAULTS, ids=map(str, range(len(FAULTS)))
)
def test_names_the_line_and_the_way_out(output, name, text, message):
    place = rf"chapters/{name}\.md:{line_of(text)}(, \S+)*: "
    assert re.search(place + message, output), output


@pytest.mark.parametrize("name", NAMES)
def test_the_notebooks_are_heard_in_the_same_build(output, name):
    place = f"chapters/{name}.md:{line_of(UNKNOWN)}"
    assert f"{place}: a notebook cannot show a <production>" in output


def test_a_source_without_a_title_is_named(output):
    assert "references.bib:2: the entry bare has no title. Add" in output


def test_typsts_own_error_is_traced_to_its_line(tiny):
    tiny.write("chapters/other.svg", "<no-drawing/>")
    tiny.page("![Малюнок](other.svg)")
    with pytest.raises(BookError, match=r"chapters/one\.md:9: Typst: "):
        rendered(tiny, "typst")
