"""A docstring's sections are set out in the reference, and cut in listings."""

import pytest
from bs4 import BeautifulSoup

from cvbook.translation.package import without_sections
from tests.cvbook.markup.rendering import rendered
from tests.cvbook.pdf.reading import Pdf

MODULE = '''"""Про модуль."""


def scale(size, unit="m"):
    """Множить.

    Докладніше.

    Параметри
    ---------
    size : int
        Розмір, `size`.

        Другий абзац.
    unit : {"m", "km"}

    Приклади
    --------
    Найпростіший:

    >>> for size in [1]:
    ...     scale(size)
    2
    """
    return 2 * size


class Ruler:
    """Лінійка."""

    def measure(self, thing, *, twice=False):
        """Міряє.

        Повертає
        --------
        float
            Довжина.

        Приклади
        --------
        ```pycon
        >>> 1
        ```
        """

    @property
    def length(self):
        """Властивість."""

    def bare(self):
        pass

    def _own(self):
        """Своє."""
'''
PAGE = """(lesson)=
## Урок

```{literalinclude} ../kit/__init__.py
:pyobject: scale
```

```{literalinclude} ../kit/__init__.py
:pyobject: scale
:emphasize-lines: 6
```

```{literalinclude} ../other.py
:pyobject: scale
```

## Модуль

```{api} ../kit/__init__.py
scale: Див. {ref}`урок <lesson>`.
Ruler
```
"""


@pytest.fixture(scope="module")
def built(make_tiny):
    book = make_tiny()
    book.config["sphinx"]["config"]["cvbook_package"] = "kit"
    book.write("kit/__init__.py", MODULE)
    book.write("other.py", MODULE)
    book.page(PAGE)
    return rendered(book, "html", "typst")


@pytest.fixture(scope="module")
def page(built):
    html = (built / "chapters/one.html").read_text(encoding="utf-8")
    return BeautifulSoup(html, "html.parser")


def texts(page, selector):
    return [tag.get_text().strip() for tag in page.select(selector)]


def test_the_summary_ends_with_the_pages_own_words(page):
    assert texts(page, "#scale > p") == ["Множить. Див. урок.", "Докладніше."]
    assert page.select_one("#scale > p a")["href"] == "#lesson"


def test_parameters_are_a_list_and_an_example_is_code(page):
    assert texts(page, "#scale .api > dt") == ["Параметри:", "Приклади:"]
    assert texts(page, "#scale dd dt") == ["size int", 'unit {"m", "km"}']
    assert texts(page, "#scale dd dd p") == ["Розмір, size.", "Другий абзац."]
    assert texts(page, "#scale .api > dd > p") == ["Найпростіший:"]
    assert texts(page, "#scale .api pre") == [
        ">>> for size in [1]:\n...     scale(size)\n2"
    ]


def test_a_class_has_its_documented_public_methods(page):
    assert texts(page, "#ruler pre") == [
        "Ruler.measure(thing, *, twice=False)",
        ">>> 1",
    ]
    assert texts(page, "#ruler-measure dd :is(dt, p)") == ["float", "Довжина."]


def test_the_pdf_has_the_sections(built):
    text = "".join(Pdf(built / "book.pdf").root.text().split())
    assert "ПараметриsizeintРозмір,size.Другийабзац.unit" in text
    assert "ПрикладиНайпростіший:>>>forsizein[1]:" in text


def test_only_a_plain_listing_of_the_package_is_cut(page):
    plain, emphasized, foreign = texts(page, "#lesson pre")
    assert plain.endswith('    Докладніше.\n    """\n    return 2 * size')
    assert "Приклади" in emphasized
    assert "Приклади" in foreign


def test_a_method_keeps_its_indent_and_a_summary_its_one_line():
    start = '    def f():\n        """A.'
    section = "\n\n        B\n        ---\n        c\n        "
    assert without_sections(f'{start}{section}"""') == f'{start}"""'


@pytest.mark.parametrize(
    "code",
    ['report = """A.\n\nB\n---\nc"""\n', "f(1,\n", 'def f():\n    """A.\n'],
)
def test_other_strings_and_fragments_are_not_cut(code):
    assert without_sections(code) == code
