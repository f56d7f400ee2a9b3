"""Tables. The template measures their columns, and splits a wide one."""

from docutils import nodes

from cvbook.outputs.pdf.page import Page, typeset
from cvbook.outputs.pdf.syntax import array, call, string
from cvbook.outputs.spacing import is_short_phrase, tied
from cvbook.outputs.tables import Cell, grid_of

LONGEST_WHOLE_TABLE = 10  # rows
LONGEST_WHOLE_VALUE = 20  # characters of a computed cell that never wrap
MEASURED_WORDS = 3  # the longest of each cell


@typeset.register
def _table(node: nodes.table, page: Page) -> str:
    grid = grid_of(node)
    is_computed = "dataframe" in node["classes"]
    title = node[0] if isinstance(node[0], nodes.title) else None
    return call(
        "book-table",
        array(
            _cell(cell, page, is_computed and cell.rows.start >= grid.head)
            for cell in grid.cells
        ),
        columns=grid.width,
        head=grid.head,
        stubs=grid.stubs,
        caption=page.render_all(title.children) if title else None,
        number=page.number(node),
        breakable=grid.height - grid.head > LONGEST_WHOLE_TABLE,
        origin=string(page.origin(node)),
    )


def _cell(cell: Cell, page: Page, is_value: bool) -> str:
    entry = cell.entry
    body = page.render_all(entry.children)
    is_whole = is_value and len(entry.astext()) <= LONGEST_WHOLE_VALUE
    # Set a second time, a footnote's mark only points to the first.
    has_footnote = entry.next_node(nodes.footnote_reference)
    return call(
        "table-entry",
        body,
        x=cell.columns.start,
        y=cell.rows.start,
        colspan=len(cell.columns),
        rowspan=len(cell.rows),
        side=cell.side,
        words=None if is_whole else array(_unbreakable(entry, page)),
        again=page.render_all(entry.children) if has_footnote else None,
    )


def _unbreakable(node: nodes.Node, page: Page) -> list[str]:
    """The pieces of a cell that set its column's least width."""
    is_phrase = isinstance(node, nodes.literal) and is_short_phrase(node)
    if is_phrase or isinstance(node, nodes.math):
        return [page.render(node)]
    if isinstance(node, nodes.Text):
        text = tied(node, page.book.edition.language).replace("\n", " ")
        words = sorted(text.split(" "), key=len)[-MEASURED_WORDS:]
        if isinstance(node.parent, nodes.literal):
            return [call("raw", string(word)) for word in words]
        return list(map(string, words))
    if isinstance(node, nodes.raw | nodes.math_block | nodes.Invisible):
        return []
    return [word for n in node.children for word in _unbreakable(n, page)]
