"""Each use of what Sphinx and its extensions do not document, and why.

`driver.py`, `html_builder.py`, `myst.py` and `markup/` hold the rest.
"""

from types import SimpleNamespace
from typing import Any

from docutils import nodes
from myst_nb.ext.glue.utils import PendingGlueReference as PendingGlueReference
from myst_nb.sphinx_ import HideCodeCellNode as HideCodeCellNode
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from cvbook.result import Result
from cvbook.source.pages import Page

logger = logging.getLogger(__name__)

Location = str | tuple[str, int | None] | None  # a docname or "file:line"
NUMBERED = {
    nodes.figure: "figure",
    nodes.table: "table",
    nodes.math_block: "displaymath",
    nodes.container: "code-block",
}


def result_of(app: Sphinx) -> Result:
    """It rides on the application, because a setting would be pickled."""
    return vars(app)["cvbook_result"]


def page_of(env: BuildEnvironment, docname: str = "") -> Page:
    return result_of(env.app).pages[docname or env.docname]


def words_of(env: BuildEnvironment) -> SimpleNamespace:
    return result_of(env.app).edition.language.words


def gathered(env: BuildEnvironment, key: str) -> list[Any]:
    """What all pages noted under `key`, though some were read earlier."""
    pages = (env.metadata[docname] for docname in sorted(env.metadata))
    return [each for page in pages for each in page.get(key, [])]


def row_of(node: nodes.Node, page: Page) -> int:
    """A listing's own line is one of the file that it was taken from."""
    while node.parent and not (
        node.line and str(node.source).endswith(page.name)
    ):
        node = node.parent
    return node.line or 0


def warn(where: nodes.Node | Location, problem: str) -> None:
    """It fails the build, but Sphinx goes on, so one build lists them all."""
    logger.warning("%s", problem, location=where)


def refuse(page: Page, node: nodes.Node, problem: str) -> None:
    """What an output cannot show."""
    warn((page.docname, row_of(node, page)), problem)


def book_parts(env: BuildEnvironment) -> list[tuple[str, list[str]]]:
    """The caption and the docnames of each part."""
    trees = env.tocs[env.config.root_doc].findall(addnodes.toctree)
    return [(tree["caption"] or "", tree["includefiles"]) for tree in trees]


def expand_contents(app: Sphinx, config: Config) -> None:
    """sphinx-external-toc would list a page again where a glob matches it."""
    contents = result_of(app).book.contents()
    words = result_of(app).edition.words
    for tree in contents.trees():
        tree.caption = words.get(tree.caption or "", tree.caption)
    config.external_site_map = contents.site_map


class QuickDomain(StandardDomain):
    """Sphinx would load a whole page for each `{numref}`, to find one node."""

    def process_doc(self, env: Any, docname: str, document: Any) -> None:
        super().process_doc(env, docname, document)
        env.metadata[docname]["cvbook_ids"] = {
            name: {
                "ids": node["ids"],
                "type": self.get_enumerable_node_type(node),
            }
            for name, node in document.ids.items()
        }

    def get_enumerable_node_type(self, node: Any) -> str | None:
        is_ours = isinstance(node, dict)
        return (
            node["type"] if is_ours else super().get_enumerable_node_type(node)
        )

    def _resolve_numref_xref(self, env: Any, *rest: Any) -> Any:
        def outline(docname: str) -> SimpleNamespace:
            return SimpleNamespace(ids=env.metadata[docname]["cvbook_ids"])

        lean: Any = SimpleNamespace(**vars(env), get_doctree=outline)
        return super()._resolve_numref_xref(lean, *rest)


def skip_numbering(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Sphinx would load every page, for numbers that we then replace."""
    app.config.numfig = False
    return []


def replace_numbers(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """`{numref}` and captions read this table, and no hook fills it."""
    app.config.numfig = True
    env.toc_fignumbers = {
        docname: metadata.get("cvbook_numbers", {})
        for docname, metadata in env.metadata.items()
    }
    return []


def number_of(
    env: BuildEnvironment, docname: str, node: nodes.Element
) -> str | None:
    """Such as "3.1", for a node of one of the kinds in `NUMBERED`."""
    numbers = env.toc_fignumbers.get(docname, {}).get(NUMBERED[type(node)], {})
    found = [numbers[name] for name in node["ids"] if name in numbers]
    return ".".join(map(str, found[0])) if found else None


def move_glossary_terms(env: BuildEnvironment, ids: dict[str, str]) -> None:
    """The glossary tells Sphinx where its terms are while it is parsed."""
    known = env.domaindata["std"]
    for places in (known["objects"], known.get("terms", {})):
        for key, (docname, anchor) in places.items():
            if docname == env.docname and anchor in ids:
                places[key] = (docname, ids[anchor])


def citations(env: BuildEnvironment) -> dict[str, tuple[str, nodes.paragraph]]:
    """The label and the text of each source, by its address."""
    domain: Any = env.domains["cite"]
    return {
        f"{each.bibliography_key.docname}#{each.citation_id}": (
            each.formatted_entry.label,
            domain.backend.paragraph(each.formatted_entry),
        )
        for each in domain.data["citations"]
    }


def switch_off_search(app: Sphinx) -> bool:
    """Whether the builder had one. No setting stops Sphinx's own index."""
    had_search = getattr(app.builder, "search", False)
    vars(app.builder)["search"] = False
    return had_search
