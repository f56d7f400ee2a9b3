"""What each kind of markup becomes, on tiny books."""

import zipfile

import pytest
from markdown_it import MarkdownIt

from cvbook.problems import BookError
from tests.cvbook.conftest import Author
from tests.cvbook.notebooks import student

BIBLIOGRAPHY = """\
@book{cited, author={Ann Able}, title={Cited}, publisher={P}, year={2001}}
@book{other, author={Bob Baker}, title={Uncited}, publisher={P}, year={2002}}
"""
BACK = """\
```{glossary}
фолд
  Частина.
```

{cite}`other`

```{bibliography}
```
"""
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'
PLAIN = r"2 * 3 * 4, a_b_c, _d_, <b>, 5$ і 6$, [a](b), &amp;, ~~e~~, `f`, \g"
PAGE = r"""
Середнє {glue:text}`mean`, поріг {given}`0.9`, {term}`фолди <фолд>`,
{ref}`кінець <back>`, {numref}`рис. %s <fig-line>`, {eq}`eq-sum`,
{cite}`cited`, {ref}`далі <task-one>`, [сайт](https://example.org/a_(b)),
*курсив*, **жирний**, ``a`b``, $K_1$.[^note]

[^note]: Виноска.

2 \* 3 \* 4, a\_b\_c, \_d\_, \<b>, 5\$ і 6\$, \[a\](b), \&amp;, \~\~e\~\~,
\`f\`, \\g

1\. Не список.

\# Не заголовок.

$$
a = \given{1.96}
  + b
$$ (eq-sum)

3. три
   - вкладений
4. чотири

:::{table} Підпис таблиці
:name: table-one

| Ліво | Право |
|---|--:|
| $\left\|V\right\|$ | `a\|b` |
:::

:::{rule}
Так треба.

$$
c =
d
$$
:::

:::{note}
Збоку.
:::

::::{question}
Чому?

:::{answer}
Бо *так*.
:::
::::

термін
: Означення.

```{literalinclude} ../taught.py
:pyobject: taught
```

```{figure} dot.svg
:alt: Крапка

Готовий рисунок.
```

```{code-cell} ipython3
mean = 1 / 4
print("надруковано")
```

```{code-cell} ipython3
:tags: [remove-cell]

from cvbook.cells import glue_text

glue_text(mean=f"{mean:.2f}")
```

```{code-cell} ipython3
---
tags: [hide-input]
mystnb:
  image:
    alt: Пряма.
  figure:
    name: fig-line
    caption: Пряма до {glue:text}`mean`.
---
import matplotlib.pyplot as plt

plt.plot([0, mean])
plt.show()
```

```{code-cell} ipython3
:tags: [remove-input]

print("без коду")
```

(task-one)=
## Завдання

:::{dropdown} Підказка 1
Натяк.
:::

```{solution-start} task-one
```

Таємниця {cite}`other`.

```{code-cell} ipython3
secret = 42
```

```{solution-end}
```
"""


@pytest.fixture(scope="module")
def book(make_tiny):
    book = make_tiny()
    book.config["bibtex_bibfiles"] = ["chapters/references.bib"]
    book.write("chapters/references.bib", BIBLIOGRAPHY)
    book.write("chapters/dot.svg", PICTURE)
    book.write("taught.py", "def taught():\n    return 1\n")
    book.page(PAGE, title="3. Розділ")
    book.page(BACK, name="back", title="Кінець", header="(back)=\n")
    author = Author(book)
    author.accept()
    author.build()
    return book


@pytest.fixture(scope="module")
def notebook(book):
    return student.read(book.site / "notebooks" / "one.ipynb")


@pytest.mark.parametrize(
    "expected",
    [
        "# 3. Розділ\n",
        "Середнє 0.25, поріг 0.9, фолди, кінець, рис. 3.2, (3.1), [",
        "[далі](#task-one)",
        '## <a id="task-one" name="task-one"></a>3.1. Завдання',
        "[сайт](https://example.org/a_%28b%29)",
        "*курсив*, **жирний**, `` a`b ``, $K_1$.<sup>1</sup>",
        "<sup>1</sup> Виноска.",
        r"$$a = 1.96 + b \tag{3.1}$$",
        "3. три\n\n   - вкладений\n\n4. чотири",
        "**Таблиця 3.1.** Підпис таблиці\n\n| Ліво | Право |\n| :-- | --: |",
        r"| $\left\vert V\right\vert$ | `a\|b` |",
        "> **Правило**\n>\n> Так треба.\n>\n> $$c = d$$",
        "> **Примітка**\n>\n> Збоку.",
        "> **Запитання 3.1**\n>\n> Чому?\n>\n> <details>\n"
        "> <summary>Відповідь</summary>\n>\n> Бо *так*.\n>\n> </details>",
        "<summary>Підказка 1</summary>\n\nНатяк.\n\n</details>",
        "**термін**\n\nОзначення.",
        "```python\ndef taught():\n    return 1\n```",
        "![Крапка](data:image/svg+xml;base64,",
        "**Рис. 3.1.** Готовий рисунок.",
        "**Рис. 3.2.** Пряма до 0.25.",
        "Розвʼязків тут немає",
    ],
)
def test_markup_becomes_plain_markdown(notebook, expected):
    assert expected in student.prose(notebook)


@pytest.mark.parametrize("text", [PLAIN, "1. Не список.", "# Не заголовок."])
def test_text_is_not_read_as_markup(notebook, text):
    tokens = MarkdownIt("gfm-like").parse(student.prose(notebook))
    assert [text] in [[t.content for t in b.children or []] for b in tokens]


def test_only_what_the_notebook_cites_is_listed(notebook):
    [cell] = [c for c in notebook.cells if c.source.startswith("## Джерела")]
    _, *entries = cell.source.split("\n\n")
    assert len(entries) == 1
    label, text = entries[0].split(" ", 1)
    assert "Cited" in text
    assert f"(3.1), {label}," in student.prose(notebook)


def test_code_cells_come_in_order_and_drawing_is_collapsed(notebook):
    plain, drawing, unseen = student.code_cells(notebook)
    assert (plain.source.split("\n")[0], plain.metadata) == (
        "mean = 1 / 4",
        {},
    )
    assert drawing.source.startswith("# @title Рис. 3.2: код побудови\nimport")
    assert unseen.source.endswith('print("без коду")')
    for cell in (drawing, unseen):
        assert cell.metadata == {
            "jupyter": {"source_hidden": True},
            "cellView": "form",
        }
    after_drawing = notebook.cells[notebook.cells.index(drawing) + 1]
    assert after_drawing.source.startswith("**Рис. 3.2.**")


def test_solutions_and_outputs_are_left_out(notebook):
    assert "Таємниця" not in str(notebook)
    assert "secret" not in str(notebook)
    assert "надруковано" not in student.prose(notebook)


def test_a_page_without_code_has_no_notebook(book):
    with zipfile.ZipFile(book.site / "notebooks.zip") as archive:
        assert archive.namelist() == ["one.ipynb"]


def test_a_second_build_gives_the_same_archive(book):
    first = (book.site / "notebooks.zip").read_bytes()
    result = book.cvbook("build", env={"PYTHONHASHSEED": "7", "TZ": "UTC-9"})
    assert result.returncode == 0, result.output
    assert (book.site / "notebooks.zip").read_bytes() == first


def test_what_a_notebook_cannot_hold_fails_the_build_by_name(tiny, author):
    removed = tiny.cell("hidden = 1", ":tags: [remove-cell]")
    tiny.page(removed + tiny.cell("shown = hidden"), name="one")
    tiny.page(tiny.cell("x = 1") + "```{productionlist} a: b\n```", name="two")
    with pytest.raises(BookError) as failure:
        author.build()
    said = str(failure.value)
    assert (
        "chapters/one.md:15: in the notebook, this cell uses `hidden`, which "
        "only a removed cell or a solution (chapters/one.md:9) defines."
    ) in said
    assert "chapters/two.md:13: a notebook cannot show a <production>" in said
