"""Lists."""

from docutils import nodes

from cvbook.outputs.pdf import tables  # noqa: F401 (registers its node)
from cvbook.outputs.pdf.page import Page, typeset
from cvbook.outputs.pdf.syntax import NOTHING, array, call, join, string
from cvbook.sphinxext.markup.prose import mark_of, task_mark

NUMERALS = {
    "loweralpha": "a",
    "upperalpha": "A",
    "lowerroman": "i",
    "upperroman": "I",
}


@typeset.register
def _bullets(node: nodes.bullet_list, page: Page) -> str:
    items = list(map(page.render, node.children))
    marks = list(map(mark_of, node.children))
    if all(mark is None for mark in marks):
        return call("list", *items)
    signs = ["none" if m is None else string(m.astext()) for m in marks]
    return call("tasks", array(signs), *items)


@typeset.register
def _task_mark(node: task_mark, page: Page) -> str:
    if isinstance(node.parent.parent.parent, nodes.bullet_list):
        return NOTHING  # it stands in place of the bullet
    return call("task-box", string(node.astext()))


@typeset.register
def _numbered(node: nodes.enumerated_list, page: Page) -> str:
    numeral = NUMERALS.get(node.get("enumtype", ""), "1")
    return call(
        "enum",
        *map(page.render, node.children),
        start=node.get("start"),
        numbering=string(numeral + node.get("suffix", ".")),
    )


@typeset.register(nodes.definition_list | nodes.field_list)
def _definitions(node: nodes.Element, page: Page) -> str:
    items = []
    for item in node.children:
        names: list[str] = []
        meanings: list[str] = []
        for part in item.children:
            is_name = isinstance(part, nodes.term | nodes.field_name)
            (names if is_name else meanings).append(page.render(part))
        term = array(names) + '.join(", ")' if names else "[]"
        items.append(call("terms.item", term, join(meanings)))
    return call("api" if "api" in node["classes"] else "terms", *items)
