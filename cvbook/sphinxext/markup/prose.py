"""Margin notes, lists of tasks or in columns, and footnotes side by side."""

from docutils import nodes
from docutils.parsers.rst.directives.body import Sidebar
from sphinx import addnodes
from sphinx.application import Sphinx

# myst-parser writes a task's box as raw HTML that starts so.
CHECKBOX = '<input class="task-list-item-checkbox"'
BOXES = {True: "\N{BALLOT BOX WITH CHECK}", False: "\N{BALLOT BOX}"}


class task_mark(nodes.inline):
    """The box that starts a task's paragraph; `done` says if it is ticked."""


def mark_of(item: nodes.Node) -> task_mark | None:
    """The box of a list's item, if the item is a task."""
    start = item.children[0].children[:1] if item.children else []
    return start[0] if start and isinstance(start[0], task_mark) else None


def _mark_tasks(app: Sphinx, doctree: nodes.document) -> None:
    for raw in list(doctree.findall(nodes.raw)):
        if raw.astext().startswith(CHECKBOX):
            done = "checked=" in raw.astext()
            raw.replace_self(task_mark(text=BOXES[done], done=done))


def _join_columns(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx would set an {hlist} as a table, which no phone can reflow."""
    for hlist in list(doctree.findall(addnodes.hlist)):
        items = [item for part in hlist for item in part.children[0].children]
        classes = ["hlist", f"hlist-{len(hlist)}"]
        hlist.replace_self(nodes.bullet_list("", *items, classes=classes))


def _part_footnotes(app: Sphinx, doctree: nodes.document) -> None:
    """Their marks have no brackets, so 1 and 2 would read as 12."""
    for mark in list(doctree.findall(nodes.footnote_reference)):
        if isinstance(mark.previous_sibling(), nodes.footnote_reference):
            comma = nodes.superscript(text=",")
            mark.parent.insert(mark.parent.index(mark), comma)


def setup(app: Sphinx) -> None:
    app.add_node(task_mark)
    app.add_directive("margin", Sidebar)  # our pages have no margin to spare
    for step in (_mark_tasks, _join_columns, _part_footnotes):
        app.connect("doctree-read", step, priority=200)
