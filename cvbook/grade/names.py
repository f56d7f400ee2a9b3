"""The global names that a statement defines, changes and reads."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType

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


def _changed(statement: ast.AST) -> set[str]:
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


def needed(
    statements: list[ast.stmt], names: set[str], but: set[str]
) -> list[ast.stmt]:
    """Those that make `names`, and those that make what these read."""
    makers: dict[str, list[ast.stmt]] = {}
    for each in statements:
        for name in (bound(each) | _changed(each)) - but:
            makers.setdefault(name, []).append(each)
    chosen: set[ast.stmt] = set()
    queue = [*names, "*"]
    for name in queue:
        for each in set(makers.pop(name, [])) - chosen:
            chosen.add(each)
            queue += _globals_read(compiled(each))
    return [each for each in statements if each in chosen]


def compiled(statement: ast.stmt, file: str = "", flags: int = 0) -> CodeType:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    module = ast.Module([statement], [])
    return compile(module, file, "exec", flags, optimize=0)


def _globals_read(code: CodeType) -> Iterator[str]:
    """A function's own variables must not bring in their global namesakes."""
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_read(instruction.argval)


def called(call: ast.Call) -> str:
    """`check` for both `check(...)` and `tasks.check(...)`."""
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def _at_top_level(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _at_top_level(child)
