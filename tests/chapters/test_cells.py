"""Compute once, show apart: a visible cell is the experiment and no more."""

import ast
import inspect
import re

import pytest

from cvbook.outputs.notebooks.unavailable import find_unavailable
from cvbook.source.lint import check_page
from cvbook.source.names import bound, changed, reads
from cvbook.source.pages import Cell, Role
from cvbook.source.parsing import parse_page
from cvutils.fixes import PlainStyle
from tests.chapters.pages import MODULES, PAGES, is_visible
from tests.conftest import ROOT, UK, TinyBook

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
    recipes = {n: c for n, c in enumerate(page.cells) if is_visible(c)}
    assert [find_unavailable(page, {n}) for n in recipes] == [[]] * 3
    assert max(map(length, recipes.values())) <= LONGEST_CELL


@pytest.mark.parametrize("page", LESSONS, indirect=True)
def test_a_tenth_of_the_visible_lines_at_most_is_scaffolding(page):
    cells = list(filter(is_visible, page.cells))
    lines = sum(len(scaffolding(cell)) for cell in cells)
    assert lines <= sum(map(length, cells)) / 10


@pytest.mark.parametrize("page", LESSONS, indirect=True)
def test_a_visible_cell_is_short(page):
    lengths = {
        cell.place: length(cell) for cell in page.cells if is_visible(cell)
    }
    long = {line: n for line, n in lengths.items() if n > USUAL_CELL}
    assert len(long) <= max(1, len(lengths) // 10), long
    assert max(long.values(), default=0) <= LONGEST_CELL, long


def test_a_cell_that_computes_has_words_only_in_comments(page):
    worded = [
        cell.place
        for cell in page.cells
        if not cell.shows
        and re.search("[а-яіїєґ]", ast.unparse(cell.tree), re.I)
    ]
    assert worded == []


def test_a_cell_that_computes_needs_none_that_shows(page):
    computing = {n for n, cell in enumerate(page.cells) if not cell.shows}
    assert find_unavailable(page, computing) == []


def test_a_cell_that_shows_neither_experiments_nor_asserts(page):
    for cell in (cell for cell in page.cells if cell.shows):
        names = [ast.unparse(c.func).split(".")[-1] for c in calls(cell)]
        assert list(filter(EXPERIMENTS.fullmatch, names)) == [], cell.place
        assert cell.assertions == [], cell.place


def stray_glue(page):
    """Glued things that prose parts from the last cell that they read."""
    stretch, made_in = 0, {}  # of adjoining cells; by name
    for block in page.blocks:
        if not isinstance(block, Cell):
            stretch += 1
        elif block.role is not Role.GLUE:
            names = bound(block.tree) | changed(block.tree) - MODULES
            made_in |= dict.fromkeys(names, stretch)
        else:
            for thing, binds in glued_things(block):
                last = max(
                    made_in.get(n, -1) for n in {"", *reads(thing).every}
                )
                made_in |= dict.fromkeys(binds, last)
                if not binds and last != stretch:
                    yield f"{block.place}: {ast.unparse(thing)[:40]}"


def glued_things(cell):
    """Each value, and each statement that helps, with the names it binds."""
    for statement in cell.tree.body:
        match statement:
            case ast.Expr(ast.Call(ast.Name("glue_frames"))):
                yield statement, set()
            case ast.Expr(
                ast.Call(ast.Name("glue_text" | "glue_guess")) as call
            ):
                for each in call.keywords:
                    yield ast.copy_location(ast.Expr(each.value), call), set()
            case _:
                yield statement, bound(statement) | changed(statement) | {"_"}


def test_a_glue_cell_stands_beside_the_cell_that_computes_its_values(page):
    assert list(stray_glue(page)) == []


def test_glue_that_stands_far_is_noticed():
    cell = TinyBook.cell
    glue = cell("c = a\nglue_text(far=c, near=a + b)", ":tags: [remove-cell]")
    page = parse_page(
        "one.md", f"{cell('a = 1')}Text.\n\n{cell('b = 2')}{glue}"
    )
    assert list(stray_glue(page)) == ["one.md:11: c"]


def test_a_cell_knows_nothing_of_other_versions(page):
    """That is for cvutils/fixes.py, which only a first cell loads."""
    knowing = re.compile(r"__version__|\bfixes\b")
    assert [c.place for c in page.cells if knowing.search(c.source)] == []


def test_a_table_is_styled_only_in_ways_that_need_no_jinja(page):
    for cell in page.cells:
        for call in calls(cell) if ".style" in cell.source else []:
            if is_styling(call):
                method = getattr(PlainStyle, call.func.attr)
                named = dict.fromkeys(each.arg for each in call.keywords)
                inspect.signature(method).bind(None, *call.args, **named)


@pytest.mark.thorough
def test_every_check_is_cited_and_no_number_is_typed(page):
    text = (ROOT / page.name).read_text(encoding="utf-8")
    assert check_page(page.name, text, UK, True)[1] == []
