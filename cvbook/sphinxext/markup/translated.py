"""What a page needs in an edition whose language is not its package's own."""

from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from cvbook.sphinxext.internals import result_of
from cvbook.translation.package import translate_source


def in_language(app: Sphinx, path: Path, code: str) -> str:
    """Code from the file `path`, with the edition's comments."""
    root, edition = result_of(app).book.root, result_of(app).edition
    is_ours = path.resolve().is_relative_to(root / edition.package)
    if not (is_ours and path.suffix == ".py"):
        return code
    return translate_source(code, root, edition.package, edition.language.code)


def _translate_listings(app: Sphinx, doctree: nodes.document) -> None:
    for listing in doctree.findall(nodes.literal_block):
        path = Path(listing.get("source", ""))
        if (
            code := in_language(app, path, listing.astext())
        ) != listing.astext():
            listing.rawsource, listing[:] = code, [nodes.Text(code)]


def _forgive_term(
    app: Sphinx,
    env: BuildEnvironment,
    link: addnodes.pending_xref,
    words: nodes.Element,
) -> nodes.Element | None:
    """A section in the original's language names the original's terms."""
    lags = result_of(app).edition.lags
    return words if lags and link["reftype"] == "term" else None


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _translate_listings, priority=100)
    app.connect("missing-reference", _forgive_term)
