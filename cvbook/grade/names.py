"""The global names that a statement defines, changes and reads."""

import ast
from collections.abc import Iterator

DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
IMPORTS = ast.Import | ast.ImportFrom
SCOPES = DEFINITIONS | ast.Lambda | ast.comprehension


def bound(statement: ast.AST) -> set[str]:
    names = set()
    for node in _at_top_level(statement):
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).split(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def changed(statement: ast.AST) -> set[str]:
    """As `cases` is by `cases[0] = 1` and by `cases.append(1)`."""
    targets = []
    for node in _at_top_level(statement):
        match node:
            case (
                ast.Subscript(value=ast.Name() as target, ctx=ast.Store())
                | ast.Attribute(value=ast.Name() as target, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(ast.Name() as target)))
            ):
                targets.append(target.id)
    return set(targets)


def mentioned(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


def called(call: ast.Call) -> str:
    """`check` for both `check(...)` and `tasks.check(...)`."""
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def _at_top_level(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _at_top_level(child)
