"""A page is parsed into blocks that know their place."""

import json

import pytest
from nbformat import v4

from cvbook.problems import Place
from cvbook.source.pages import Role
from cvbook.source.parsing import parse_page
from cvbook.sphinxext.myst import as_notebook
from tests.chapters.pages import PAGES
from tests.conftest import HEADER, ROOT, TinyBook

cell = TinyBook.cell


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_the_blocks_are_the_file_line_for_line(page):
    lines = (ROOT / page.name).read_text(encoding="utf-8").split("\n")
    own = "".join(block.text for block in page.blocks).split("\n")[:-1]
    assert own == lines[page.blocks[0].place.line - 1 :]
    assert all(row == block.place.line for row, block in page.rows)
    for each in page.cells:
        assert lines[each.code_place.line - 1] == each.code.split("\n")[0]


def test_a_links_target_under_a_cell_is_a_block_of_its_own():
    page = parse_page("a.md", f"{HEADER}{cell('x = 1')}[Home]: https://a.org")
    assert (page.blocks[1].kind, page.blocks[1].name) == ("definition", "HOME")
    assert "[Home]: " in json.loads(as_notebook(page))["cells"][1]["source"]


def test_a_notebooks_blocks_are_placed_by_cell_and_line():
    cells = [
        v4.new_markdown_cell("---\n\n# Назва\n\n---"),
        v4.new_code_cell("x = 1\ny = 2", metadata={"tags": ["scaffold"]}),
    ]
    page = parse_page("a.ipynb", json.dumps(v4.new_notebook(cells=cells)))
    assert page.blocks[1].place == Place("a.ipynb", line=3, cell=1)
    assert str(page.cells[0].place_of(2)) == "a.ipynb, cell 2, line 2"


def test_a_box_may_span_two_cells_of_a_notebook():
    cells = list(map(v4.new_markdown_cell, [":::{note}\nТак.", "Ні.\n:::"]))
    page = parse_page("a.ipynb", json.dumps(v4.new_notebook(cells=cells)))
    assert [(b.kind, b.reading.losses) for b in page.blocks] == [
        ("{note}", [])
    ]


def test_prose_after_a_break_keeps_its_options():
    page = parse_page("a.md", 'Так.\n\n+++ {"tags": ["remove-cell"]}\n\nНі.')
    shown, removed = json.loads(as_notebook(page))["cells"]
    assert (shown["metadata"], removed["source"].strip()) == ({}, "Ні.")
    assert removed["metadata"] == {"tags": ["remove-cell"]}


@pytest.mark.parametrize(
    ("tags", "role"),
    [
        ("remove-output", Role.EXPERIMENT),
        ("hide-cell", Role.DISPLAY),
        ("remove-input", Role.DISPLAY),
        ("hide-input, scaffold", Role.SCAFFOLD),
        ("claims, remove-cell", Role.GLUE),
    ],
)
def test_a_cell_has_one_role(tags, role):
    [only] = parse_page("a.md", cell("x = 1", f":tags: [{tags}]")).cells
    assert only.role is role


@pytest.mark.parametrize(
    ("text", "is_text"),
    [
        ("Це *так*, `x` і $y$: {glue:text}`n`.{claim}`a`", True),
        ("- Один\n- {term}`два`", True),
        ("## Назва", False),
        ("Як у {cite}`stone`.", False),
        ("- Це {define}`фолд`.", False),
        ("![Схема](a.svg)", False),
        ("[Дані](a.csv)", False),
        ("[Слово]{#label}", False),
        ("- (label)=\n  Слово", False),
        ("- :::{rule}\n  Так.\n  :::", False),
    ],
)
def test_text_is_what_no_other_page_can_show(text, is_text):
    [block] = parse_page("a.md", text).blocks
    assert (block.kind == "text") == is_text
