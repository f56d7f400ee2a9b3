import re

import numpy
import pytest

from tests.cvbook.markup.rendering import rendered

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
MODULE = '''"""Про модуль."""


def shown(size: int, *, gap: int = 0) -> int:
    """Про `size`."""


def _hidden():
    pass
'''


def figure(name):
    return (
        f"```{{figure}} a.svg\n:name: {name}\n:alt: Квадрат.\n\nПідпис.\n```\n"
    )


@pytest.fixture(scope="module")
def text(make_tiny):
    book = make_tiny()
    book.write("chapters/a.svg", SQUARE)
    book.write("module.py", MODULE)
    book.page(
        f"## Перший\n\n{figure('a')}\n## Другий\n\n{figure('b')}\n"
        "$$\nx = \\given{1.96}\n$$ (eq-x)\n\nПоріг {given}`0.5`.\n\n"
        "::::{question}\nЧому?\n:::{answer}\nБо так.\n:::\n::::",
        name="zero",
        title="0. Нульовий",
    )
    book.page(
        "```{versions}\nnumpy\n```\n\n## Модуль\n\n```{api} ../module.py\n```",
        name="between",
        title="Без номера",
    )
    book.page(
        f"## Третій\n\n{figure('c')}\n"
        "```{code-block} python\n:caption: Код.\n\nx = 1\n```\n\n"
        "Див. {numref}`рис. %s <b>` і {eq}`eq-x`.",
        name="seven",
        title="7. Сьомий",
    )
    site = rendered(book, "html")

    def read(name):
        html = (site / f"chapters/{name}.html").read_text(encoding="utf-8")
        return re.sub(r"\s+", " ", re.sub(r"<[^>]+>", "", html))

    return read


def test_everything_carries_its_chapters_number(text):
    for words in ("0.1. Перший", "0.2. Другий", "Рис. 0.2", "Запитання 0.1"):
        assert words in text("zero")
    for words in (
        "7.1. Третій",
        "Рис. 7.1",
        "Лістинг 7.1",
        "Див. рис. 0.2 і (0.1)",
    ):
        assert words in text("seven")


def test_the_mark_of_a_given_is_not_shown(text):
    assert "Поріг 0.5." in text("zero")
    assert "given" not in text("zero")


def test_versions_are_this_environments(text):
    assert f"numpy {numpy.__version__}" in text("between")


def test_the_reference_shows_public_docstrings(text):
    assert "Про модуль." in text("between")
    assert "shown(size, *, gap=0) Про size." in text("between")
    assert "_hidden" not in text("between")
