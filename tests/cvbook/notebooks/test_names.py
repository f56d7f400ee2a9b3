"""A notebook's cell may not lean on a cell that the notebook lacks."""

import pytest

from cvbook.outputs.notebooks.unavailable import find_unavailable
from cvbook.source.parsing import parse_page
from tests.conftest import TinyBook


def problems(*cells):
    """A cell that starts with "-" is dropped from the notebook."""
    text = "".join(TinyBook.cell(code.removeprefix("-")) for code in cells)
    page = parse_page("page.md", text)
    kept = {index for index, code in enumerate(cells) if code[0] != "-"}
    return find_unavailable(page, kept)


@pytest.mark.parametrize(
    "cells",
    [
        ["-n = 1", "print(n)"],
        ["-import numpy as n", "n.zeros(1)"],
        ["-def n(): pass", "n()"],
        ["-for n in [1]: pass", "print(f'{n}')"],
        ["-n = 1", "n += 1"],
        ["-n = 1", "n = n + 1"],
        ["-n = [1]", "n[0] = 2"],
        ["-n = 1", "print(n)\nn = 2"],
        ["-n = 1", "print(n)", "n = 2"],
        ["-n = 1", "def f(): return n"],
        ["-n = 1", "def f(a=n): pass"],
        ["-n = 1", "[n + k for k in [1]]"],
    ],
)
def test_a_name_from_a_dropped_cell_is_refused(cells):
    [problem] = problems(*cells)
    assert problem.place.line == 5
    assert "`n`" in problem.text


@pytest.mark.parametrize(
    "cells",
    [
        ["n = 1", "-n = 2", "print(n)"],
        ["-n = 1", "n = 2\nprint(n)"],
        ["-n = 1", "for n in [1]: print(n)"],
        ["-n = 1", "def f(n): return n"],
        ["-n = 1", "squares = [n * n for n in [1]]"],
        ["-n = 1", "def f(): return n", "n = 2"],
        ["-n = 1", "print(dict(n=1).n)"],
        ["-import cvbook", "import cvbooks"],
    ],
)
def test_a_name_of_the_notebooks_own_is_allowed(cells):
    assert problems(*cells) == []


@pytest.mark.parametrize(
    "code",
    [
        "import cvbook",
        "from cvbook.cells import glue_text",
        "def f():\n    import cvbook.cells as cells",
    ],
)
def test_importing_the_build_is_refused(code):
    [problem] = problems(code)
    assert "imports cvbook" in problem.text
