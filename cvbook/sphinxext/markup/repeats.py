"""`{rules}` and `{repeat}`: what other pages hold, shown once more.

Unlike other markup, these are filled in when the page is written: only then
have all the others been read.
"""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from cvbook.sphinxext.internals import NUMBERED, number_of, result_of, warn
from cvbook.sphinxext.markup import around
from cvbook.sphinxext.markup.roles import claim

# Each leads to something that only the original's page has.
LEFT_BEHIND = claim | nodes.footnote_reference | addnodes.index


class repeated(nodes.container):
    """Copies: of the figure or the table `label`, or else of all rules."""


class Rules(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        node = repeated(label="".join(self.arguments), classes=["repeated"])
        self.set_source_info(node)
        return [node]


class Repeat(Rules):
    required_arguments = 1


class Copies(SphinxPostTransform):
    default_priority = 3  # before outputs, glued values and links are settled

    def run(self, **_: Any) -> None:
        for node in list(self.document.findall(repeated)):
            node += self._labelled(node) if node["label"] else [*self._rules()]

    def _labelled(self, node: repeated) -> list[nodes.Element]:
        labels = self.env.domaindata["std"]["anonlabels"]
        home, name = labels.get(node["label"].lower(), ("", ""))
        found = self.env.get_doctree(home).ids.get(name) if home else None
        if isinstance(found, nodes.figure | nodes.table):
            return [self._adopt(found, home)]
        warn(node, f"no figure or table has the name {node['label']}.")
        return []

    def _rules(self) -> Iterator[nodes.Element]:
        for home in result_of(self.app).pages:
            boxes = self.env.get_doctree(home).findall(nodes.admonition)
            rules = [box for box in boxes if "rule" in box["classes"]]
            if rules:
                yield self._heading(home, self.env.titles[home])
            for rule in rules:
                # The last of them is the page itself.
                sections = list(around(rule, nodes.section))[:-1]
                if sections and len(rules) > 1:
                    top = sections[-1]
                    yield self._heading(home, top[0], top["ids"][0])
                yield from self._adopt(rule, home).children[1:]

    def _heading(
        self, home: str, title: nodes.Node, anchor: str = ""
    ) -> nodes.rubric:
        """A link to a page, or in italics to its section."""
        style = nodes.emphasis if anchor else nodes.inline
        here, words = self.env.docname, style(text=title.astext())
        link = make_refnode(self.app.builder, here, home, anchor, words)
        return nodes.rubric("", "", link)

    def _adopt(self, copy: nodes.Element, home: str) -> Any:
        """Has a part of the page `home` work on this one."""
        here = self.env.docname
        for node in list(copy.findall(nodes.Element)):
            self._keep_number(node, home)
            if isinstance(node, LEFT_BEHIND):
                node.parent.remove(node)
            elif isinstance(node, addnodes.pending_xref):
                if node["reftype"] == "doc":
                    path = docname_join(home, node["reftarget"])
                    node["reftarget"] = f"/{path}"
                node["refdoc"] = here
            elif isinstance(node, nodes.reference) and "refid" in node:
                page = self.app.builder.get_relative_uri(here, home)
                node["refuri"] = f"{page}#{node.attributes.pop('refid')}"
        return copy

    def _keep_number(self, node: nodes.Element, home: str) -> None:
        """Sphinx finds a number by an id. Other ids could only clash here."""
        kind = NUMBERED.get(type(node), "")
        number = kind and number_of(self.env, home, node)
        node["ids"] = []
        if number:
            node["ids"] = [name := nodes.make_id(f"{kind}-{home}-{number}")]
            own = self.env.toc_fignumbers[self.env.docname]
            own.setdefault(kind, {})[name] = (*map(int, number.split(".")),)


def setup(app: Sphinx) -> None:
    app.add_node(repeated)
    app.add_directive("rules", Rules)
    app.add_directive("repeat", Repeat)
    app.add_post_transform(Copies)
