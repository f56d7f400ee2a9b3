"""Notes what each assertion compared."""

import ast
import numbers
import re
import reprlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from cvbook.kernel.measures import MOST, Measures, call_recorder
from cvbook.source.assertions import condition_of, is_assertion, quantities


class Recorder(ast.NodeTransformer):
    """One of IPython's `ast_transformers`, which sees each cell in turn."""

    def __init__(self) -> None:
        self.cell = -1
        # By "cell:line", and then by an operand's code: a value for each pass.
        self.passed: dict[str, dict[str, list[str]]] = {}
        self.measures = Measures(show)
        self.failed: list[Any] = []  # its cell, its line and its operands
        self._passes: Counter[str] = Counter()
        self._open: list[list[tuple[str, Any]]] = []

    def visit(self, node: ast.AST) -> ast.AST:
        self.cell += isinstance(node, ast.Module)
        if not is_assertion(node):
            return self.generic_visit(node)
        measured = quantities(condition_of(node))
        # In this order: an operand is known by the code that was typed.
        _watch_condition(condition_of(node))
        self.measures.plant(f"{self.cell}:{node.lineno}", node, measured)
        watch = call_recorder(
            "watch", *map(ast.Constant, (self.cell, node.lineno))
        )
        return ast.copy_location(ast.With([ast.withitem(watch)], [node]), node)

    @contextmanager
    def watch(self, cell: int, line: int) -> Iterator[None]:
        operands: list[tuple[str, Any]] = []
        self._open.append(operands)
        try:
            yield
        except AssertionError:
            self.failed = [cell, line, _shown(operands)]
            self.measures.of[f"{cell}:{line}"] = []  # if caught, it goes on
            raise
        finally:
            self._open.pop()
        self._passes[key := f"{cell}:{line}"] += 1
        if self._passes[key] <= MOST:
            kept = self.passed.setdefault(key, {})
            for code, value in _shown(operands).items():
                kept.setdefault(code, []).append(value)

    def note(self, code: str, value: Any) -> Any:
        self._open[-1].append((code, value))
        return value


def _shown(operands: list[tuple[str, Any]]) -> dict[str, str]:
    return {
        code: show(value) for code, value in operands if not callable(value)
    }


def _watch_condition(node: ast.expr) -> bool:
    """Have it note its operands, if it is made of any."""
    match node:
        case ast.Compare():
            node.left = _noted(node.left)
            node.comparators = list(map(_noted, node.comparators))
        case ast.BoolOp():
            node.values = list(map(_part, node.values))
        case ast.UnaryOp(op=ast.Not() | ast.Invert()):
            node.operand = _part(node.operand)
        case ast.BinOp(op=ast.BitAnd() | ast.BitOr()):
            node.left, node.right = _part(node.left), _part(node.right)
        case ast.Call(args=[ast.GeneratorExp(generators=[loop, *_])]):
            loop.iter = _noted(loop.iter)
        case ast.Call(
            func=ast.Attribute(attr="all" | "any") as method, args=[]
        ):
            method.value = _part(method.value)
        case ast.Call():
            node.args = list(map(_part, node.args))
        case _:
            return False
    return True


def _part(node: ast.expr) -> ast.expr:
    is_value = isinstance(node, ast.Call) and not re.search(
        r"\b(all|any|is\w+|allclose|\w*equal\w*)$", ast.unparse(node.func)
    )
    return _noted(node) if is_value or not _watch_condition(node) else node


def _noted(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Starred):
        node.value = _noted(node.value)
    elif any(isinstance(part, ast.Name) for part in ast.walk(node)):
        code = ast.Constant(ast.unparse(node))
        return ast.copy_location(call_recorder("note", code, node), node)
    return node


def show(value: Any) -> str:
    """Short, and with the four decimals in which processors may differ."""
    if hasattr(type(value), "__array__") and np.ndim(value):
        return _show_many(np.asarray(value))
    if isinstance(value, bool | np.bool_ | numbers.Integral):
        return str(value)
    if isinstance(value, numbers.Real):
        return f"{float(value):z.4f}"
    if isinstance(value, dict):
        return _list([f"{show(k)}: {show(v)}" for k, v in value.items()], "{}")
    if isinstance(value, set | frozenset):
        return _list(sorted(map(show, value)), "{}")
    if isinstance(value, list | tuple | type({}.values())):
        return _list(list(map(show, value)))
    text = repr(str(value)) if isinstance(value, str) else reprlib.repr(value)
    return f"<{type(value).__name__}>" if text[:1] == "<" else text[:200]


def _show_many(array: np.ndarray) -> str:
    if array.size <= MOST or array.dtype.kind not in "fiu":
        return show(array.ravel()[: MOST + 1].tolist())
    size = "×".join(map(str, array.shape))
    return f"[{size}: {show(array.min())} … {show(array.max())}]"


def _list(items: list[str], brackets: str = "[]") -> str:
    shown = items if len(items) <= MOST else [*items[:3], "…"]
    return ", ".join(shown).join(brackets)
