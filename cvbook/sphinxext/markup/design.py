"""Tabs, grids, cards, badges and buttons, as sphinx-design reads them.

The extension itself is not loaded: it would put its style sheet and script
on every page. Its parts are set up one by one, which it does not document,
and the theme's `design.css` draws them.
"""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole
from sphinx_design.badges_buttons import setup_badges_and_buttons
from sphinx_design.cards import setup_cards
from sphinx_design.extension import Div
from sphinx_design.grids import setup_grids
from sphinx_design.shared import PassthroughTextElement, is_component
from sphinx_design.tabs import setup_tabs

from cvbook.sphinxext.internals import warn

MATERIAL = ("regular", "outlined", "round", "sharp", "twotone")
ICONS = ["octicon", "fa", "fas", "fab", "far"]
ICONS += [f"material-{style}" for style in MATERIAL]
GRID_COLUMNS = 12


class panel(nodes.container):
    """A card or a tab. Outside the site they stand one after another."""


class column(nodes.container):
    """A grid's item that asks for a `share` of its row's width."""


class Icon(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        problem = "the PDF and the notebooks have no icons. Write a word."
        warn(self.get_location(), f"{{{self.name}}}: {problem}")
        return [], []


def _settle(app: Sphinx, doctree: nodes.document) -> None:
    # Inner parts first, so that a card holds no other card's loose ends.
    for node in reversed(list(doctree.findall(nodes.container))):
        match node.get("design_component"):
            case "card-title":
                words = node[0].children
                node.replace_self(nodes.rubric("", "", *words))
            case "card":
                _show_link(node)
                node.parent.replace(node, _recast(node, panel))
            case "tab-set":
                # sphinx-design has reported anything else, and would crash.
                tabs = [n for n in node if is_component(n, "tab-item")]
                node[:] = [_recast(tab, panel) for tab in tabs]
            case "grid-item" if share := _share(node):
                node["share"] = share
                node.parent.replace(node, _recast(node, column))


def _recast(node: nodes.Node, kind: type[nodes.Element]) -> nodes.Element:
    assert isinstance(node, nodes.Element)
    new = kind("", *node.children, **node.attributes)
    new.source, new.line = node.source, node.line
    return new


def _show_link(card: nodes.container) -> None:
    """A card's link has no visible text, and paper cannot be clicked."""
    holder = card.next_node(PassthroughTextElement)
    if holder is None:
        return
    link = holder[0]
    assert isinstance(link, nodes.Element)
    link["classes"] = []
    title = card.next_node(lambda n: "sd-card-title" in _classes(n))
    if not isinstance(title, nodes.Element) or title.next_node(_is_link):
        holder.replace_self(nodes.paragraph("", "", link, classes=["more"]))
        return
    link[:] = [nodes.inline("", "", *title.children)]
    link["refexplicit"] = True
    title[:] = [link]
    holder.parent.remove(holder)


def _classes(node: nodes.Node) -> list[str]:
    return node["classes"] if isinstance(node, nodes.Element) else []


def _is_link(node: nodes.Node) -> bool:
    return isinstance(node, nodes.reference | addnodes.pending_xref)


def _share(item: nodes.container) -> float | None:
    """Of the row's width. The text is as wide as their "md" screen."""
    if own := re.search(r"sd-col-md-(\d+)", " ".join(item["classes"])):
        return int(own[1]) / GRID_COLUMNS
    if row := re.search(r"cols-md-(\d+)", " ".join(item.parent["classes"])):
        return 1 / int(row[1])
    return None


def setup(app: Sphinx) -> None:
    app.add_config_value("sd_custom_directives", {}, "")  # each part reads it
    setup_badges_and_buttons(app)
    setup_cards(app)
    setup_grids(app)
    setup_tabs(app)
    app.add_directive("div", Div)
    for name in ICONS:
        app.add_role(name, Icon())
    app.add_node(panel)
    app.add_node(column)
    app.add_css_file("design.css")
    app.connect("doctree-read", _settle, priority=200)
