"""The global names that a statement imports, binds, changes and reads."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
IMPORTS = ast.Import | ast.ImportFrom
SCOPES = DEFINITIONS | ast.Lambda | ast.comprehension
LOADS = ("LOAD_GLOBAL", "LOAD_NAME")


class Reads(NamedTuple):
    every: set[str]
    at_once: set[str]  # before it binds them itself, and not in a function
    later: set[str]  # in a function, whenever that is called


def imports(code: str, package: str = "") -> Iterator[str]:
    """Every dotted name that the code imports; some are not modules."""
    if "import" not in code:
        return
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parent = package.rsplit(".", node.level - 1)[0]
            parts = [parent if node.level else "", node.module]
            module = ".".join(filter(None, parts))
            yield from (f"{module}.{alias.name}" for alias in node.names)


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
    """As `cases` is by `cases[0] = 1` and by `cases[0].append(1)`."""
    targets = []
    for node in _at_top_level(statement):
        match node:
            case (
                ast.Subscript(target, ctx=ast.Store())
                | ast.Attribute(target, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(target)))
            ):
                while isinstance(target, ast.Subscript | ast.Attribute):
                    target = target.value
                targets.append(target)
    return {each.id for each in targets if isinstance(each, ast.Name)}


def reads(statement: ast.stmt) -> Reads:
    """By the bytecode, which tells a function's own variables apart."""
    found, stored = Reads(set(), set(), set()), set()
    for step in dis.get_instructions(compiled(statement)):
        if isinstance(step.argval, CodeType):
            found.later.update(_loaded(step.argval))
        elif step.opname == "STORE_NAME":
            stored.add(step.argval)
        elif step.opname in LOADS:
            found.every.add(step.argval)
            found.at_once.update({step.argval} - stored)
    found.every.update(found.later)
    return found


def mentioned(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


def needed(
    statements: list[ast.stmt], names: set[str], but: set[str]
) -> list[ast.stmt]:
    """Those that make `names`, and those that make what these read."""
    makers: dict[str, list[ast.stmt]] = {}
    for each in statements:
        for name in (bound(each) | changed(each)) - but:
            makers.setdefault(name, []).append(each)
    chosen: set[ast.stmt] = set()
    queue = [*names, "*"]
    for name in queue:
        for each in set(makers.pop(name, [])) - chosen:
            chosen.add(each)
            queue += reads(each).every
    return [each for each in statements if each in chosen]


def compiled(statement: ast.stmt, file: str = "", flags: int = 0) -> CodeType:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    module = ast.Module([statement], [])
    return compile(module, file, "exec", flags, optimize=0)


def _loaded(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in LOADS:
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _loaded(step.argval)


def _at_top_level(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _at_top_level(child)
