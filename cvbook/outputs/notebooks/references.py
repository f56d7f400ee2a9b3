"""What a page's labels and references become in its notebook."""

from docutils import nodes
from sphinx.environment import BuildEnvironment

from cvbook.sphinxext.internals import NUMBERED, citations, number_of


class References:
    def __init__(
        self, env: BuildEnvironment, docname: str, doctree: nodes.document
    ) -> None:
        self.env = env
        self.docname = docname
        self.cited: dict[str, nodes.paragraph] = {}
        self._citations = citations(env)
        # A notebook travels alone, so only its own headings can be linked.
        headings = {
            name
            for section in doctree.findall(nodes.section)
            for name in section["ids"]
        }
        self.anchors = headings & {
            node.get("refid") for node in doctree.findall(nodes.reference)
        }

    def number(self, node: nodes.Element) -> str:
        """Such as "3.1", or nothing for an unnumbered node."""
        return number_of(self.env, self.docname, node) or ""

    def label(self, node: nodes.Element) -> str:
        """Such as "Fig. 3.1"."""
        number = self.number(node)
        formats = self.env.config.numfig_format
        return formats[NUMBERED[type(node)]] % number if number else ""

    def follow(self, node: nodes.reference) -> str:
        """Where a reference leads, if anywhere. Notes a cited source."""
        here = f"{self.docname}#{node.get('refid')}"
        if citation := self._citations.get(node.get("refuri", here)):
            label, text = citation
            self.cited[label] = text
            return ""
        if node.get("refid") in self.anchors:
            return f"#{node['refid']}"
        return "" if node.get("internal") else str(node.get("refuri", ""))
