"""Compute once, show apart: a visible cell is the experiment and no more."""

import ast
import inspect
import re

import pytest

from cvbook.outputs.notebooks.names import find_unavailable
from cvbook.source.lint import check_page
from cvutils.fixes import PlainStyle
from tests.chapters.pages import PAGES, is_visible, shows
from tests.conftest import UK

USUAL_CELL, LONGEST_CELL = 15, 22  # lines, less the blank ones
RECIPES = "evaluate"
LESSONS = [name for name in PAGES if name != RECIPES]
EXPERIMENTS = re.compile(r"fit\w*|evaluate|cross_val\w+|nested_\w+")


@pytest.fixture(params=PAGES)
def page(request):
    return PAGES[request.param]


def length(cell):
    return sum(bool(line.strip()) for line in cell.source.split("\n"))


def calls(cell):
    return [node for node in ast.walk(cell.tree) if isinstance(node, ast.Call)]


def is_styling(call):
    """It calls a method of `table.style`, or of what such a call returns."""
    match call:
        case ast.Call(ast.Attribute(ast.Attribute(owner, "style"))):
            return ast.unparse(owner) != "plt"
        case ast.Call(ast.Attribute(earlier)):
            return is_styling(earlier)
    return False


def scaffolding(cell):
    """The lines of its imports, prints and assertions."""
    nodes = [each.node for each in cell.assertions]
    nodes += [c for c in calls(cell) if ast.unparse(c.func) == "print"]
    kinds = ast.Import | ast.ImportFrom
    nodes += [node for node in ast.walk(cell.tree) if isinstance(node, kinds)]
    return {
        n for node in nodes for n in range(node.lineno, node.end_lineno + 1)
    }


def test_a_recipe_needs_no_other_cell():
    page = PAGES[RECIPES]
    recipes = list(filter(is_visible, page.cells))
    assert [find_unavailable(page, {c.index}) for c in recipes] == [[]] * 3
    assert max(map(length, recipes)) <= LONGEST_CELL


@pytest.mark.parametrize("page", LESSONS, indirect=True)
def test_a_tenth_of_the_visible_lines_at_most_is_scaffolding(page):
    cells = list(filter(is_visible, page.cells))
    lines = sum(len(scaffolding(cell)) for cell in cells)
    assert lines <= sum(map(length, cells)) / 10


@pytest.mark.parametrize("page", LESSONS, indirect=True)
def test_a_visible_cell_is_short(page):
    lengths = {
        cell.line: length(cell) for cell in page.cells if is_visible(cell)
    }
    long = {line: n for line, n in lengths.items() if n > USUAL_CELL}
    assert len(long) <= max(1, len(lengths) // 10), long
    assert max(long.values(), default=0) <= LONGEST_CELL, long


def test_a_cell_that_computes_has_words_only_in_comments(page):
    worded = [
        cell.line
        for cell in page.cells
        if not shows(cell)
        and re.search("[а-яіїєґ]", ast.unparse(cell.tree), re.I)
    ]
    assert worded == []


def test_a_cell_that_computes_needs_none_that_shows(page):
    computing = {cell.index for cell in page.cells if not shows(cell)}
    assert find_unavailable(page, computing) == []


def test_a_cell_that_shows_neither_experiments_nor_asserts(page):
    for cell in filter(shows, page.cells):
        names = [ast.unparse(c.func).split(".")[-1] for c in calls(cell)]
        assert list(filter(EXPERIMENTS.fullmatch, names)) == [], cell.line
        assert cell.assertions == [], cell.line


def test_a_cell_knows_nothing_of_other_versions(page):
    """That is for cvutils/fixes.py, which only a first cell loads."""
    knowing = re.compile(r"__version__|\bfixes\b")
    assert [c.line for c in page.cells if knowing.search(c.source)] == []


def test_a_table_is_styled_only_in_ways_that_need_no_jinja(page):
    for cell in page.cells:
        for call in calls(cell) if ".style" in cell.source else []:
            if is_styling(call):
                method = getattr(PlainStyle, call.func.attr)
                named = dict.fromkeys(each.arg for each in call.keywords)
                inspect.signature(method).bind(None, *call.args, **named)


@pytest.mark.thorough
def test_every_check_is_cited_and_no_number_is_typed(page):
    assert check_page(page, UK, is_strict=True) == []
