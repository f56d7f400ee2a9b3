"""``{count}`key: noun, its other forms` ``: a glued number with its noun."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole

from cvbook.sphinxext.internals import result_of

logger = logging.getLogger(__name__)


class Count(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        try:
            return [nodes.inline(self.rawtext, self._words())], []
        except ValueError as error:
            logger.warning("%s", error, location=self.get_location())
            return [], []

    def _words(self) -> str:
        result = result_of(self.env.app)
        key, _, nouns = self.text.partition(":")
        if (page := result.pages[self.env.docname]).has_failed:
            return self.text  # the failure is the thing to report
        if (value := page.values.glued.get(key.strip())) is None:
            raise ValueError(f"this page glues no `{key}`.")
        edition = result.edition
        if edition.lags and edition.original.has_letters(nouns):
            return edition.original.count(value, nouns)
        return edition.language.count(value, nouns)


def setup(app: Sphinx) -> None:
    app.add_role("count", Count())
