"""The code behind a claim: its assertions, and what makes their names."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from cvbook.languages import Language
from cvbook.source.assertions import called, condition_of, reword
from cvbook.source.names import bound, changed, reads
from cvbook.source.pages import Cell, Check, Page, Role

COMMENT = re.compile(r"\s*#(?! %)")  # `Cell.source` so hides an idle magic


def comment_on(page: Page, check: Check, language: Language) -> str:
    """The author's words for an assertion stand right above it."""
    lines = _comment_above(check.cell, check.assertion.node)
    words = " ".join(line.strip(" #") for line in lines)
    is_checker = called(condition_of(check.assertion.node)).startswith("check")
    is_task = is_checker and any(c.role is Role.STARTER for c in page.cells)
    return words or (language.words.task_checked if is_task else "")


def code_of(page: Page, checks: list[Check]) -> tuple[str, dict[str, Cell]]:
    """Also the names that it leaves to cells on the page, with those cells.

    Of the cells of claims it has all that the checks need, and of a removed
    cell nothing: that may hold what the author keeps to themselves.
    """
    wanted = {check.assertion.node for check in checks}
    code: list[str] = []
    missing: set[str] = set()
    elsewhere: dict[str, Cell] = {}
    for cell, statement in reversed(list(_statements(page))):
        binds, changes, inner = _effects(statement)
        is_unseen = cell.role is Role.CLAIMS
        own = sorted(wanted & inner, key=lambda node: -node.lineno)
        if is_unseen and (own or missing & (binds | changes)):
            code.append(
                _text(cell, statement, has_comment=statement not in own)
            )
            missing = (missing - binds) | _needs(statement)
            continue
        for node in [] if is_unseen else own:
            code.append(ast.unparse(node))
            missing |= _needs(node)
        if not isinstance(statement, ast.Import):  # everyone knows `np`
            elsewhere |= dict.fromkeys(missing & binds, cell)
        missing -= binds
    text = reword("\n".join(reversed(code)), lambda _: "")
    return text, dict(sorted(elsewhere.items(), key=lambda e: text.find(e[0])))


def _statements(page: Page) -> Iterator[tuple[Cell, ast.stmt]]:
    return ((cell, each) for cell in page.cells for each in cell.tree.body)


@lru_cache(maxsize=2048)
def _effects(statement: ast.stmt) -> tuple[set[str], set[str], set[ast.AST]]:
    return bound(statement), changed(statement), set(ast.walk(statement))


@lru_cache(maxsize=2048)
def _needs(statement: ast.stmt) -> set[str]:
    found = reads(statement)
    return found.at_once | (found.later - bound(statement))


def _text(cell: Cell, statement: ast.stmt, has_comment: bool) -> str:
    comment = _comment_above(cell, statement) if has_comment else []
    decorators = getattr(statement, "decorator_list", [])
    code = ast.get_source_segment(cell.source, statement) or ""
    above = [f"@{ast.unparse(each)}" for each in decorators]
    return "\n".join([*comment, *above, code])


def _comment_above(cell: Cell, statement: ast.stmt) -> list[str]:
    above = reversed(cell.source.split("\n")[: statement.lineno - 1])
    return list(takewhile(COMMENT.match, above))[::-1]
