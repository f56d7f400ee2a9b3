"""Finds the tasks in a book's pages: a starter, its check, its heading."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from cvbook.book import Book, Report
from cvbook.choices import parse_numbers
from cvbook.grade.records import Task
from cvbook.problems import BookError
from cvbook.source.assertions import called
from cvbook.source.names import IMPORTS, bound, mentioned, needed
from cvbook.source.pages import Cell, Page, Role, of_kind
from cvbook.source.parsing import read_page


def find_tasks(book: Book, report: Report) -> list[Task]:
    pages = [read_page(book, name) for name in book.contents().files.values()]
    tasks = [task for page in pages for task in _tasks_of(page, report)]
    if not tasks:
        raise BookError(
            f"The book in {book.root} has no tasks. A task is a cell tagged "
            "starter, and after it a cell such as check_sum(add)."
        )
    return _with_distinct_numbers(tasks)


def choose_tasks(book: Book, tasks: list[Task], choice: str) -> list[Task]:
    """By an assignment's name, or by numbers as the columns have them."""
    known, assignments = [task.number for task in tasks], book.assignments()
    advice = f"--tasks {choice}: give numbers such as 1,2,5-8"
    advice += "".join(f", or {name}" for name in assignments) + "."
    wanted: list[str] = []
    for part in map(str, assignments.get(choice) or choice.split(",")):
        if part.strip() in known:
            wanted.append(part.strip())
        else:
            wanted += map(str, sorted(parse_numbers(part, advice)))
    if unknown := [number for number in wanted if number not in known]:
        raise BookError(
            f"--tasks {choice}: the book has no task {unknown[0]}. It has "
            f"{', '.join(known)}."
        )
    return [task for task in tasks if task.number in wanted]


def _tasks_of(page: Page, report: Report) -> Iterator[Task]:
    for index, cell in enumerate(page.cells):
        if cell.role is not Role.STARTER:
            continue
        if task := _read_task(page, index):
            yield task
        else:
            report(
                f"{cell.place}: this starter is not marked: the "
                "next cell passes nothing that it defines to a checker."
            )


def _read_task(page: Page, index: int) -> Task | None:
    starter = _statements(page.cells[index : index + 1])
    check = _statements(page.cells[index + 1 : index + 2])
    defined = {
        name
        for each in starter
        if not isinstance(each, IMPORTS)
        for name in bound(each)
    }
    call = _find_call(check, defined)
    if call is None:
        return None
    answers = _arguments(call) & defined
    before = _statements(page.cells[: index + 2])
    scaffold = [cell for cell in page.cells if cell.role is Role.SCAFFOLD]
    return Task(
        number=_number(page, page.cells[index]) or min(answers),
        page=page.name,
        checker=called(call),
        call=ast.unparse(call),
        answers=tuple(sorted(answers)),
        starters=frozenset(ast.dump(s) for s in starter if bound(s) & answers),
        setup=_code(needed(before, mentioned(call), answers)),
        imports=_code(
            [s for s in _statements(scaffold) if isinstance(s, IMPORTS)]
        ),
    )


def _statements(cells: list[Cell]) -> list[ast.stmt]:
    found = []
    for cell in cells:
        try:
            found += cell.tree.body
        except SyntaxError as error:
            raise BookError(f"{error.msg}.", cell.place) from None
    return found


def _find_call(check: list[ast.stmt], defined: set[str]) -> ast.Call | None:
    """The last call of a `check...` that takes an answer."""
    calls = [
        node
        for statement in reversed(check)
        for node in ast.walk(statement)
        if isinstance(node, ast.Call) and _arguments(node) & defined
    ]
    return next((c for c in calls if called(c).startswith("check")), None)


def _arguments(call: ast.Call) -> set[str]:
    return {n for a in (*call.args, *call.keywords) for n in mentioned(a)}


def _number(page: Page, starter: Cell) -> str:
    above = of_kind(page.blocks[: page.blocks.index(starter)], "heading")
    found = re.search(r"\d+(\.\d+)*", above[-1].name) if above else None
    return found[0] if found else ""


def _code(statements: list[ast.stmt]) -> str:
    return "\n".join(map(ast.unparse, statements))


def _with_distinct_numbers(tasks: list[Task]) -> list[Task]:
    """Two pages may each have a task 1: the second becomes "1 (2)"."""
    seen: Counter[str] = Counter()
    distinct = []
    for task in tasks:
        seen[task.number] += 1
        suffix = f" ({seen[task.number]})" if seen[task.number] > 1 else ""
        distinct.append(replace(task, number=task.number + suffix))
    return distinct
