"""What myst-nb does not document: how it takes a page, and leaves a cell."""

import json
from collections.abc import Iterator
from typing import Any

from docutils import nodes

from cvbook.source.pages import Cell, Page, Prose, Role

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
METADATA = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
# Has myst-nb take a Markdown page's text for a notebook's.
READ_AS_NOTEBOOK = {".md": "myst_nb.core.read.standard_nb_read"}

TABLE_CLASS = "dataframe"
# Our roles, in myst-nb's words.
TAGS = {Role.SCAFFOLD: ["hide-input"], Role.CLAIMS: ["remove-input"]}


def as_notebook(page: Page) -> str:
    """The only form in which myst-nb takes outputs."""
    cells: list[dict[str, Any]] = []
    starts, numbers = list[int](), iter(range(len(page.cells)))
    follows = None  # the place at which the last prose ended
    for row, block in page.rows:
        is_prose = not isinstance(block, Cell)
        if isinstance(block, Cell):
            cells.append(_code(block, next(numbers)))
        elif block.kind == "myst_block_break" or block.place != follows:
            cells.append(_markdown(block))
        else:
            cells[-1]["source"] += block.text
        starts += [row - 2] * (len(cells) - len(starts))  # it adds two
        follows = is_prose and block.place.down(block.text.count("\n"))
    metadata = page.header | METADATA | {"source_map": starts}
    version = {"nbformat": 4, "nbformat_minor": 4}
    return json.dumps(version | {"metadata": metadata, "cells": cells})


def _markdown(block: Prose) -> dict[str, Any]:
    """After `+++`, the prose may have options of its own."""
    is_break = block.kind == "myst_block_break"
    metadata = json.loads(block.name or "{}") if is_break else {}
    text = "\n" * block.text.count("\n") if is_break else block.text
    return {"cell_type": "markdown", "metadata": metadata, "source": text}


def _code(cell: Cell, number: int) -> dict[str, Any]:
    tags = sorted({*cell.tags, *TAGS.get(cell.role, [])})
    metadata = cell.options | {
        "tags": tags,
        "cvbook_number": number,
        "cvbook_role": cell.role.name,
    }
    options = metadata.get("mystnb")
    if isinstance(options, dict) and isinstance(options.get("table"), dict):
        # myst-nb captions only figures; `markup/tables.py` does the rest.
        figure = options["table"] | {"classes": TABLE_CLASS}
        metadata["mystnb"] = options | {"figure": figure}
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": metadata,
        "source": cell.code,
        "outputs": cell.outputs,
    }


def code_cells(tree: nodes.Node) -> list[nodes.container]:
    return [node for node in tree.findall(nodes.container) if role_of(node)]


def role_of(node: nodes.Node | None) -> Role | None:
    """None if the node is no code cell."""
    if isinstance(node, nodes.container) and "cell_index" in node:
        return Role[node["cell_metadata"]["cvbook_role"]]
    return None


def number_of_cell(node: nodes.Element) -> int:
    """Among its page's `cells`."""
    return node["cell_metadata"]["cvbook_number"]


def cell_parts(
    cell: nodes.Element,
) -> tuple[list[nodes.Node], list[nodes.Node]]:
    """Its code and its outputs."""
    parts = {
        part.get("nb_element"): part.children
        for part in cell.children
        if isinstance(part, nodes.container)
    }
    return parts.get("cell_code_source", []), parts.get("cell_code_output", [])


def folded_parts(cell: nodes.Element) -> list[str]:
    """Of "input" and "output"; or else "all"."""
    return cell.get("hide_mode", "").split("+")


def html_outputs(tree: nodes.Node) -> Iterator[tuple[nodes.Element, str]]:
    """Each output of a cell that has an HTML form, and that form."""
    for node in tree.findall(nodes.container):
        if node.get("mime_type") == "text/html":
            yield node.parent, node.astext()
