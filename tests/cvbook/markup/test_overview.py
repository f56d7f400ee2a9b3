"""A chapter's opening box, and the reading time in its title."""

import pytest
from bs4 import BeautifulSoup

from cvbook.sphinxext.markup.overview import reading_time
from tests.cvbook.markup.rendering import rendered


@pytest.mark.parametrize(
    ("signs", "code_lines", "minutes"),
    [(0, 0, 5), (18_000, 0, 20), (18_000, 75, 25), (20_000, 0, 20)],
)
def test_the_time_is_rounded_to_five_minutes(signs, code_lines, minutes):
    assert reading_time(signs, code_lines) == minutes


def test_the_title_counts_the_prose_and_only_the_visible_code(tiny):
    code = "x = 1\n" * 75
    tiny.page(
        ":::{overview}\n- Перше.\n:::\n\n"
        + "Слово за словом. " * 530
        + "\n\n"
        + tiny.cell(code)
        + tiny.cell(code, ":tags: [scaffold]")
    )
    html = (rendered(tiny, "html") / "chapters/one.html").read_bytes()
    box = BeautifulSoup(html, "html.parser").select_one(".overview")
    said = " ".join(box.text.split())
    assert said == "У цьому розділі · близько 15 хв читання Перше."
