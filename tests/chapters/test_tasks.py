"""A task can be done alone, as soon as its chapters are read."""

import ast
import re
from itertools import permutations
from typing import NamedTuple

import pytest

from cvbook.outputs.notebooks.unavailable import find_unavailable
from cvbook.source.names import IMPORTS, bound, changed, reads
from cvbook.source.pages import Cell, Role
from cvbook.source.parsing import parse_page
from tests.chapters.pages import BOOK, MODULES, PAGES, terms
from tests.conftest import ROOT, TinyBook

PAGE = PAGES["tasks"]
TEXT = (ROOT / PAGE.name).read_text(encoding="utf-8")
# Of a section, a formula, a table or a figure.
LABEL = re.compile(r"^(?:\(|\$\$ \(|:name: | {4}name: )([\w-]+)", re.M)
LINK = re.compile(r"\{(?:ref|numref|eq)\}`(?:[^`<]*<)?([\w-]+)>?`")


class Chapter(NamedTuple):
    label: str
    text: str


def read_chapters():
    """In reading order, with the primer, and up to the tasks."""
    for name in BOOK.contents().files.values():
        if name == PAGE.name:
            return
        text = (ROOT / name).read_text(encoding="utf-8")
        yield Chapter(next(iter(LABEL.findall(text)), name), text)


def section(label):
    """From under its heading to the next one."""
    body = TEXT.split(f"({label})=\n")[1].split("\n", 1)[1]
    return re.split(r"^##+ ", body, flags=re.M)[0]


def needed_chapters(task):
    first = re.match(
        r"\s*(```\{index\}[^`]*```\s*)?\*([^*]+)\*", section(task)
    )
    return LINK.findall(first[2])


def cells_by_task(page):
    """Their numbers; those before the first task go under None."""
    found, task = {None: []}, None
    for block in page.blocks:
        if isinstance(block, Cell):
            found.setdefault(task, []).append(page.cells.index(block))
        elif block.kind == "label" and block.name.startswith("task-"):
            task = block.name
    return found


def names_from_other_cells(cell):
    """A function looks its names up when called, so they all count."""
    names, own = set(), set()
    for statement in cell.tree.body:
        _, at_once, later = reads(statement)
        names |= at_once - own | later
        own |= bound(statement)
    return names


def names_set(cell):
    """Two tasks may make the same import."""
    return {
        name
        for statement in cell.tree.body
        if not isinstance(statement, IMPORTS)
        for name in bound(statement) | changed(statement) - MODULES
    }


def find_clashes(page):
    """(a task, another, a name that the first sets and the other needs)"""
    cells = cells_by_task(page)
    del cells[None]
    for setter, user in permutations(cells, 2):
        names = {n for at in cells[setter] for n in names_set(page.cells[at])}
        for at in cells[user]:
            for name in names & names_from_other_cells(page.cells[at]):
                yield setter, user, name


CHAPTERS = list(read_chapters())
ORDER = [chapter.label for chapter in CHAPTERS]
NUMBERED = [chapter for chapter in CHAPTERS if chapter.label.startswith("ch-")]
TASKS = re.findall(r"^\((task-[\w-]+)\)=", TEXT, re.M)


@pytest.mark.parametrize("task", TASKS)
def test_a_task_starts_with_its_chapters_in_reading_order(task):
    places = [ORDER.index(label) for label in needed_chapters(task)]
    assert places and places == sorted(set(places))


@pytest.mark.parametrize("task", TASKS)
def test_a_task_needs_no_later_chapter(task):
    """Only a solution may point ahead, and not for a term."""
    later = CHAPTERS[ORDER.index(needed_chapters(task)[-1]) + 1 :]
    ahead = "\n".join(chapter.text for chapter in later)
    problem, solution = section(task).split("{solution-start}")
    problem += section(task.replace("task-", "hints-"))
    assert set(LINK.findall(problem)) & set(LABEL.findall(ahead)) == set()
    used = set(terms("term", problem + solution))
    assert used & set(terms("define", ahead)) == set()


def test_the_table_lists_each_task_under_its_last_chapter():
    table = TEXT.split(":name: table-tasks-by-chapter")[1].split(":::")[0]
    rows = [links for row in table.split("\n") if (links := LINK.findall(row))]
    listed = [(chapter, task) for chapter, *tasks in rows for task in tasks]
    wanted = [(needed_chapters(task)[-1], task) for task in TASKS]
    assert listed == sorted(wanted, key=lambda pair: ORDER.index(pair[0]))
    numbers = re.findall(r"`(\d+) <(task-[\w-]+)>`", table)
    assert [task for n, task in numbers if TASKS[int(n) - 1] != task] == []


@pytest.mark.parametrize("chapter", NUMBERED, ids=lambda each: each.label)
def test_a_chapter_offers_only_tasks_that_it_is_the_last_for(chapter):
    """The opening chapter has none, and announces that of the next."""
    last = NUMBERED[1] if chapter is NUMBERED[0] else chapter
    offered = set(LINK.findall(chapter.text)) & set(TASKS)
    assert {
        t for t in offered if needed_chapters(t)[-1] != last.label
    } == set()


def test_only_imports_and_the_style_come_before_the_tasks():
    first = [PAGE.cells[at] for at in cells_by_task(PAGE)[None]]
    assert [cell.role for cell in first] == [Role.SCAFFOLD, Role.GLUE]
    assert [names_set(cell) for cell in first] == [set(), set()]


@pytest.mark.parametrize("task", TASKS)
def test_a_task_needs_no_cell_of_another(task):
    cells = cells_by_task(PAGE)
    kept = {*cells[None], *cells[task]}
    in_notebook = {at for at in kept if PAGE.cells[at].role is not Role.GLUE}
    assert find_unavailable(PAGE, in_notebook) == []


def test_no_task_rebinds_a_name_that_another_needs():
    assert set(find_clashes(PAGE)) == set()


def test_an_imported_name_means_the_same_in_every_task():
    sources = {}
    for cell in PAGE.cells:
        for node in cell.tree.body:
            for alias in node.names if isinstance(node, IMPORTS) else []:
                source = ast.dump(alias), getattr(node, "module", None)
                name = alias.asname or alias.name
                assert sources.setdefault(name, source) == source, cell.place


def test_a_rebound_name_is_noticed():
    cell = TinyBook.cell
    first = cell("a = b = 1\nprint(b)") + cell("print(a)")
    text = f"(task-one)=\n# One\n\n{first}(task-two)=\n# Two\n\n"
    page = parse_page("one.md", text + cell("a = b = 2"))
    assert list(find_clashes(page)) == [("task-two", "task-one", "a")]
