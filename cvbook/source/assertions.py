"""The assertions in a cell's code, and the claims that they are named for."""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple, TypeGuard

NAME = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")


class Assertion(NamedTuple):
    node: ast.Assert | ast.Expr
    claim: str  # empty if it names none

    @property
    def test(self) -> str:
        return ast.unparse(condition_of(self.node))


def is_assertion(node: ast.AST) -> TypeGuard[ast.Assert | ast.Expr]:
    """`assert`, or a call such as `np.testing.assert_allclose`."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        name = ast.unparse(node.value.func).rpartition(".")[2]
        return name.startswith("assert_")
    return isinstance(node, ast.Assert)


def condition_of(node: ast.Assert | ast.Expr) -> ast.expr:
    return node.test if isinstance(node, ast.Assert) else node.value


def find_assertions(tree: ast.AST, default: str = "") -> list[Assertion]:
    """A message such as "leak-inflates" names a claim, as `default` does."""
    found = []
    for node in filter(is_assertion, ast.walk(tree)):
        message = getattr(getattr(node, "msg", None), "value", None)
        is_name = isinstance(message, str) and NAME.fullmatch(message)
        found.append(Assertion(node, str(message) if is_name else default))
    return sorted(found, key=lambda each: each.node.lineno)


def reword(code: str, message: Callable[[str], str | None]) -> str:
    """Give each claim's name the `message`: none if empty, same if None."""
    lines = code.split("\n")
    found = find_assertions(ast.parse(code)) if "assert" in code else []
    for node, claim in reversed(found):
        words = message(claim) if claim else None
        first, last = node.lineno - 1, node.end_lineno or node.lineno
        indent = lines[first][: node.col_offset]
        if words is None or indent.strip():  # it shares its line
            continue
        if (own := getattr(node, "msg", None)) and ast.unparse(own) != repr(
            claim
        ):
            continue  # the author's own message stays
        test = ast.get_source_segment(code, condition_of(node)) or ""
        test = f"({test})" if _needs_brackets(test) else test
        rest = lines[last - 1].encode()[node.end_col_offset :].decode()
        tail = f", (\n{indent}    {words!r}\n{indent})" if words else ""
        lines[first:last] = [f"{indent}assert {test}{tail}{rest}"]
    return "\n".join(lines)


def _needs_brackets(test: str) -> bool:
    try:
        ast.parse(f"assert {test}")
    except SyntaxError:
        return True
    return False
