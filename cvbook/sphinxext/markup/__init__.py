"""The book's own roles and directives, and its numbering.

All of it is settled while a page is read, so every builder gets the same.
"""

from collections.abc import Iterator
from types import UnionType
from typing import Any

from docutils import nodes


def around(node: nodes.Node, kind: type | UnionType) -> Iterator[Any]:
    """The elements of that kind that hold the node, the nearest first."""
    while (node := node.parent) is not None:
        if isinstance(node, kind):
            yield node


def is_inside(node: nodes.Node, kind: type | UnionType) -> bool:
    return next(around(node, kind), None) is not None
