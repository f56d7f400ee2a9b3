"""Solutions that are held back are checked, and published nowhere."""

import io
import zipfile

import pytest
from PIL import Image

from cvbook import pipeline
from cvbook.edition import Edition
from cvbook.errors import BookError
from cvbook.solutions import find_solutions, held_tasks, hold_back
from tests.chapters.pages import PAGES
from tests.conftest import UK, TinyBook
from tests.cvbook.conftest import Author, snapshot
from tests.cvbook.pdf.reading import Pdf
from tests.cvbook.translation.bilingual import edit

cell = TinyBook.cell
TASK = """
(task-{name})=
## Завдання {number}. Умова

Напишіть функцію.

```{{solution-start}} task-{name}
```

Таємниця prose{name}.{{claim}}`{name}-solved`

{cells}
```{{solution-end}}
```
"""
CODE = """\
import matplotlib.pyplot as plt
from_{name} = 7{number}
print("output" + "{name}")
assert from_{name} > 70, "{name}-solved"
plt.title("title" + "{name}")
plt.show()"""
FIGURE = """---
mystnb:
  image: {{alt: alt{name}}}
  figure: {{name: fig-{name}, caption: caption{name}}}
---"""
GLUE = 'from cvbook.cells import glue_text\nglue_text(n=f"{from_beta}")'
SECRETS = ["prose", "from_", "output", "title", "alt", "caption", "fig-"]
PAGE = "chapters/one.md"


def task(name, number, more=""):
    fields = {"name": name, "number": number}
    cells = cell(CODE.format(**fields), FIGURE.format(**fields)) + more
    return TASK.format(cells=cells, **fields)


def published(site):
    """All the text in every file, archives and PDFs unpacked."""
    texts = []
    for name, content in snapshot(site).items():
        if name.endswith(".pdf"):
            texts.append(Pdf(site / name).root.text())
        elif name.endswith(".zip"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            texts += [f"{n} {archive.read(n)!r}" for n in archive.namelist()]
        else:
            texts.append(content.decode())
    return "\n".join(texts)


def leaked(site, name):
    text = published(site)
    return [secret for secret in SECRETS if secret + name in text]


@pytest.fixture(scope="module")
def course(make_tiny):
    author = Author(make_tiny())
    second = task("beta", 2, cell(GLUE, ":tags: [remove-cell]"))
    author.tiny.page(task("alpha", 1) + second + "\nЦе {glue:text}`n`.")
    pipeline.translate(author.book, "en", author.lines.append, only=[])
    edit(
        author.tiny,
        f"editions/en/{PAGE}",
        *("Напишіть функцію", "Write it", "Таємниця", "The secret is"),
        *("Завдання", "Task", "Умова", "Statement"),
    )
    author.accept()
    return author.tiny


def build(book, *options):
    result = book.cvbook("build", *options)
    assert result.returncode == 0, result.output


def test_solutions_leave_every_file_of_both_editions_and_return(course):
    build(course)
    whole = snapshot(course.site)
    assert leaked(course.site / "en", "beta") == SECRETS

    build(course, "--solutions", "1")
    assert leaked(course.site, "beta") == []
    assert leaked(course.site / "en", "alpha") == SECRETS
    printed = Pdf(course.site / "book.pdf").root.text()
    assert printed.count(UK.words.solution_held) == 1
    assert "Це 72." in printed

    build(course, "--solutions", "none")
    assert leaked(course.site, "alpha") + leaked(course.site, "beta") == []
    assert UK.words.solutions not in Pdf(course.site / "book.pdf").root.text()

    build(course, "--solutions", "all")
    assert snapshot(course.site) == whole


def test_figures_come_under_their_numbers_as_svg_and_png(course):
    build(course)
    for folder in (course.site, course.site / "en"):
        archive = zipfile.ZipFile(folder / "figures.zip")
        assert archive.namelist() == [
            f"{name}.{suffix}"
            for name in ("1.1-fig-alpha", "1.2-fig-beta")
            for suffix in ("svg", "png")
        ]
        assert b"titlebeta" in archive.read("1.2-fig-beta.svg")
        picture = Image.open(archive.open("1.2-fig-beta.png")).convert("RGBA")
        assert picture.width > 1500
        assert picture.getpixel((0, 0)) == (255, 255, 255, 255)
        assert picture.convert("L").getextrema()[0] == 0


def test_a_held_solution_is_still_checked(author):
    author.tiny.config["sphinx"]["config"]["cvbook_solutions"] = "none"
    author.tiny.page(task("alpha", 1))
    author.accept()
    [result] = pipeline.check(author.book, [Edition.of(author.book)], print)
    assert "from_alpha" not in result.pages["chapters/one"].source.text
    edit(author.tiny, PAGE, "= 71", "= 61")
    author.fails_twice("AssertionError: alpha-solved")


@pytest.mark.parametrize(
    ("choice", "held"),
    [("all", 0), ("None", 20), ("1, 2,5", 17), ("1-10,20", 9), ("3–4", 18)],
)
def test_tasks_are_chosen_by_their_numbers(choice, held):
    tasks = held_tasks(choice, [PAGES["tasks"]])
    assert len(tasks) == held
    assert ("task-shuffled-folds" in tasks) == (choice in ("None", "3–4"))


@pytest.mark.parametrize("choice", ["", "some", "1;2", "5-2", "1,", "21", "0"])
def test_a_wrong_choice_is_refused(choice):
    with pytest.raises(BookError, match="1,2,5-8|has solutions to: 1, 2, "):
        held_tasks(choice, [PAGES["tasks"]])


def test_the_real_book_can_go_without_any(results):
    for result in results.values():
        page = result.pages["chapters/tasks"].source
        held = held_tasks("none", [page])
        bare = hold_back(result, held).pages["chapters/tasks"].source
        assert (len(held), list(find_solutions(bare))) == (20, [])
        assert [c.line for c in bare.cells] == [c.line for c in page.cells]
        assert "assert check_" in page.text
        assert "assert check_" not in bare.text
        asserted = {a.claim for c in bare.cells for a in c.assertions}
        assert {use.key for use in bare.uses("claim")} == asserted
