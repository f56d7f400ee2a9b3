"""`{install}`: the command that installs the book's wheel, and its link."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from cvbook.sphinxext.internals import result_of, words_of


class Install(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        edition = result_of(self.env.app).edition
        if not (name := edition.wheel):
            raise self.error("{install} needs cvbook_wheel in _config.yml.")
        words = edition.language.words
        if not edition.address:
            path = relative_uri(self.env.docname, name)
            link = nodes.reference("", name, refuri=path, internal=True)
            return self._blocks(name, link, words.wheel_save_first)
        address = f"{edition.address.rstrip('/')}/{name}"
        link = nodes.reference("", name, refuri=address)
        direct = self._blocks(f'"{address}"', link, words.wheel_if_unreached)
        # A listing in the PDF has no room for an address, and cannot wrap.
        spelled = nodes.reference("", address, refuri=address)
        printed = self._blocks(name, spelled, words.wheel_save_first)
        return [
            addnodes.only("", *direct, expr="not typst"),
            addnodes.only("", *printed, expr="typst"),
        ]

    def _blocks(
        self, target: str, link: nodes.reference, advice: str
    ) -> list[nodes.Node]:
        """The site's `page.js` puts in the address at which it is read."""
        command = f"pip install {target}"
        listing = nodes.literal_block(command, command, language="text")
        self.set_source_info(listing)
        note = nodes.paragraph("", f"{words_of(self.env).wheel_file} ", link)
        note += nodes.Text(". ")
        note += nodes.inline("", advice, classes=["advice"])
        for block in (listing, note):
            block["classes"].append("install-wheel")
        return [listing, note]


def setup(app: Sphinx) -> None:
    app.add_directive("install", Install)
