"""The assertions in a cell's code, and the claims that they are named for."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeGuard

NAME = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")
ARITHMETIC = ast.Add | ast.Sub | ast.Mult | ast.Div
# Calls that compare their first two arguments.
CLOSE = ("isclose", "allclose", "assert_allclose")
EQUAL = ("array_equal", "assert_equal", "assert_array_equal")


class Assertion(NamedTuple):
    node: ast.Assert | ast.Expr
    claim: str  # empty if it names none

    @property
    def test(self) -> str:
        return ast.unparse(condition_of(self.node))


class Comparison(NamedTuple):
    sides: list[ast.expr]
    signs: list[str]  # between them: "Close", "NotClose", or as in `ast`


def is_assertion(node: ast.AST) -> TypeGuard[ast.Assert | ast.Expr]:
    """`assert`, or a call such as `np.testing.assert_allclose`."""
    if isinstance(node, ast.Expr):
        return called(node.value).startswith("assert_")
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


def comparisons(condition: ast.expr) -> list[Comparison]:
    """Those that hold if it does: so none of those under an `or`."""
    match condition, called(condition):
        case ast.Compare(left, signs, others), _:
            names = [type(sign).__name__ for sign in signs]
            return [Comparison([left, *others], names)]
        case ast.BoolOp(ast.And(), parts), _:
            return [each for part in parts for each in comparisons(part)]
        case ast.BinOp(left, ast.BitAnd(), right), _:
            return comparisons(left) + comparisons(right)
        case (
            ast.Call(args=[ast.GeneratorExp(each)] | [each])
            | ast.Call(ast.Attribute(each), []),
            "all",
        ):
            return comparisons(each)
        case ast.UnaryOp(ast.Not(), each), _ if called(each) in CLOSE:
            return [
                Comparison(c.sides, ["NotClose"]) for c in comparisons(each)
            ]
        case ast.Call(args=[a, b, *_]), name if name in CLOSE + EQUAL:
            if not isinstance(a, ast.Starred) and not isinstance(
                b, ast.Starred
            ):
                return [
                    Comparison([a, b], ["Close" if name in CLOSE else "Eq"])
                ]
    return []


def operands_of(node: ast.expr) -> list[ast.expr]:
    """Of arithmetic that a reader can follow; anything else has none."""
    match node:
        case ast.BinOp(left, sign, right) if isinstance(sign, ARITHMETIC):
            return [left, right]
        case ast.UnaryOp(ast.USub(), operand):
            return [operand]
        case ast.Call(args=[operand]) if called(node) == "abs":
            return [] if isinstance(operand, ast.Starred) else [operand]
    return []


def within(node: ast.expr) -> Iterator[ast.expr]:
    """It, and all that goes into its arithmetic."""
    yield node
    for operand in operands_of(node):
        yield from within(operand)


def quantities(condition: ast.expr) -> list[ast.expr]:
    """What is compared, or goes into that arithmetic, but for constants."""
    sides = (side for each in comparisons(condition) for side in each.sides)
    return [
        node
        for side in sides
        for node in within(side)
        if not (operands_of(node) or isinstance(node, ast.Constant))
    ]


def called(node: ast.expr) -> str:
    """`check` for both `check(...)` and `tasks.check(...)`."""
    function = getattr(node, "func", None)
    return getattr(function, "id", "") or getattr(function, "attr", "")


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
