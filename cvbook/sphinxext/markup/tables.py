"""Shows a cell's DataFrame as a table, in every output."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from cvbook.languages import Language
from cvbook.run.tables import Entry, Table, read_table
from cvbook.sphinxext.internals import result_of
from cvbook.sphinxext.myst import TABLE_CLASS, html_outputs

NUMBER = re.compile(r"[<>≈≤≥]? ?[-−+±\[(]*\d.*|\W*|NaN|nan|None")
MINUS = re.compile(r"(?<![\w%])-(?=\d)")


class Tables(SphinxTransform):
    default_priority = 200  # before Sphinx gives ids to what has a caption

    def apply(self, **_: Any) -> None:
        for output, html in list(html_outputs(self.document)):
            if table := read_table(html):
                language = result_of(self.app).edition.language
                self._replace(output, _table(table, language))

    def _replace(self, output: nodes.Element, table: nodes.table) -> None:
        table.source, table.line = output.source, output.line
        figure = output.parent
        if TABLE_CLASS not in figure["classes"]:
            figure.replace(output, table)
            return
        # myst-nb has parsed the caption, and noted the name, as a figure's.
        if caption := figure.next_node(nodes.caption):
            table[:-1] = [nodes.title("", "", *caption.children)]
        table["ids"], table["names"] = figure["ids"], figure["names"]
        self.document.ids |= dict.fromkeys(table["ids"], table)
        figure.parent.replace(figure, table)


def _table(table: Table, language: Language) -> nodes.table:
    first = table.body[0]
    width = first[-1].column + first[-1].width
    stubs = sum(entry.width for entry in first if entry.is_header)
    entries = [entry for row in table.body for entry in row]
    worded = {e.column for e in entries if not NUMBER.fullmatch(e.text)}
    numeric = set(range(stubs, width)) - worded
    group = nodes.tgroup(cols=width)
    group += [
        nodes.colspec(colwidth=1, stub=column < stubs)
        for column in range(width)
    ]
    for kind, rows in ((nodes.thead, table.head), (nodes.tbody, table.body)):
        if rows:
            group += kind("", *(_row(row, numeric, language) for row in rows))
    title = [nodes.title(text=table.caption)] if table.caption else []
    classes = [TABLE_CLASS, "colwidths-auto"]
    return nodes.table(
        "", *title, group, classes=classes, support_smartquotes=False
    )


def _row(
    entries: list[Entry], numeric: set[int], language: Language
) -> nodes.row:
    row = nodes.row()
    for entry in entries:
        # A row's head may be the id of a record.
        text = entry.text if entry.is_header else language.group(entry.text)
        cell = nodes.entry()
        if entry.width > 1:
            cell["morecols"] = entry.width - 1
            cell["classes"].append("text-center")
        elif entry.column in numeric:
            cell["classes"].append("text-right")
            text = MINUS.sub("\N{MINUS SIGN}", text)
        if entry.height > 1:
            cell["morerows"] = entry.height - 1
        cell += nodes.paragraph(text=text)
        row += cell
    return row


def _sign_glued_numbers(app: Sphinx, doctree: nodes.document, _: str) -> None:
    """A sentence shows the same minus as the table beside it."""
    language = result_of(app).edition.language
    for node in doctree.findall(nodes.inline):
        is_glued = "pasted-text" in node["classes"]
        if is_glued and NUMBER.fullmatch(node.astext()):
            text = language.group(node.astext())
            node[:] = [nodes.Text(MINUS.sub("\N{MINUS SIGN}", text))]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _sign_glued_numbers)
    app.add_transform(Tables)
