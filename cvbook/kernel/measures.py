"""Notes the values that a claim's card puts into its condition."""

import ast
import datetime
import numbers
from collections.abc import Callable
from typing import Any

import numpy as np

from cvbook.kernel.formats import SESSION

MOST = 8  # passes of one assertion that are kept, and items of one value
Item = float | str  # empty for what cannot be quoted


class Measures:
    def __init__(self, show: Callable[[Any], str]) -> None:
        self.show = show
        # By "cell:line": each quantity, over all passes. Empty if unknown.
        self.of: dict[str, list[dict[str, Any]]] = {}

    def plant(self, key: str, node: ast.AST, parts: list[ast.expr]) -> None:
        """Have the assertion `node` call `note` for each of its `parts`."""
        blank = {"is_list": False, "count": 0, "items": []}
        shares_line = key in self.of
        self.of[key] = [] if shares_line else [{**blank} for _ in parts]
        _Planting(key, parts).visit(node)

    def note(self, key: str, index: int, value: Any) -> Any:
        try:
            self._add(self.of[key][index], value)
        except Exception:  # noqa: BLE001  # a card must not fail an assertion
            self.of[key] = []
        return value

    def _add(self, so_far: dict[str, Any], value: Any) -> None:
        """Of more than `MOST` numbers, the least and the greatest stay."""
        if hasattr(type(value), "__array__"):
            value = np.asarray(value)
            value = value.ravel() if value.ndim else value[()]
        so_far["is_list"] = isinstance(value, list | tuple | np.ndarray)
        many = value if so_far["is_list"] else [value]
        so_far["count"] += len(many)
        if len(many) <= MOST:
            new = list(map(self._item, many))
        elif isinstance(self._item(many[0]), str):
            new = [""]
        else:
            new = [self._item(np.min(many)), self._item(np.max(many))]
        items = so_far["items"] + new
        if so_far["count"] > MOST:
            has_text = any(isinstance(item, str) for item in items)
            items = [""] if has_text else [min(items), max(items)]
        so_far["items"] = items

    def _item(self, value: Any) -> Item:
        if isinstance(value, datetime.date | np.datetime64 | np.timedelta64):
            return str(value)
        if isinstance(value, numbers.Real) and not isinstance(value, bool):
            number = float(value)  # an int may be too large for it
            is_whole = isinstance(value, numbers.Integral)
            return int(value) if is_whole else number  # type: ignore[call-overload]
        if isinstance(value, set | frozenset | dict) and len(value) > MOST:
            return ""
        text = self.show(value)
        return "" if "…" in text or "..." in text or text[0] == "<" else text


class _Planting(ast.NodeTransformer):
    def __init__(self, key: str, parts: list[ast.expr]) -> None:
        self.key, self.parts = key, parts

    def visit(self, node: ast.AST) -> ast.AST:
        if not (isinstance(node, ast.expr) and node in self.parts):
            return self.generic_visit(node)
        where = ast.Constant(self.key), ast.Constant(self.parts.index(node))
        call = call_recorder("measures.note", *where, node)
        return ast.copy_location(call, node)


def call_recorder(method: str, *arguments: ast.expr) -> ast.Call:
    """The code that calls a method of the session's `asserts`."""
    function: ast.expr = ast.Name(SESSION, ast.Load())
    for name in ("asserts", *method.split(".")):
        function = ast.Attribute(function, name, ast.Load())
    return ast.Call(function, [*arguments], [])
