"""Shows the package's code briefly, and in the edition's language."""

import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from cvbook.sphinxext.internals import result_of
from cvbook.translation.package import translate_source, without_sections

TERMS = re.compile(r"\{(term|define|glossary)\}")


def in_language(app: Sphinx, path: Path, code: str) -> str:
    """Code from the file `path`, with the edition's comments."""
    if not _is_ours(app, path):
        return code
    root, edition = result_of(app).book.root, result_of(app).edition
    return translate_source(code, root, edition.package, edition.language.code)


def _is_ours(app: Sphinx, path: Path) -> bool:
    package = result_of(app).book.root / result_of(app).edition.package
    return path.suffix == ".py" and path.resolve().is_relative_to(package)


def _prepare_listings(app: Sphinx, doctree: nodes.document) -> None:
    for listing in doctree.findall(nodes.literal_block):
        if _is_ours(app, path := Path(listing.get("source", ""))):
            code = in_language(app, path, listing.astext())
            # A cut would move the emphasis to other lines.
            if "hl_lines" not in listing.get("highlight_args", {}):
                code = without_sections(code)
            listing.rawsource, listing[:] = code, [nodes.Text(code)]


def _forgive_term(
    app: Sphinx,
    env: BuildEnvironment,
    link: addnodes.pending_xref,
    words: nodes.Element,
) -> nodes.Element | None:
    """A section in the original's language names the original's terms."""
    result = result_of(app)
    is_mixed = (
        link["reftype"] == "term"
        and result.edition.folder
        and any(
            block.place.file == page.name and TERMS.search(block.text)
            for page in result.pages.values()
            for block in page.blocks
        )
    )
    return words if is_mixed else None


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _prepare_listings, priority=100)
    app.connect("missing-reference", _forgive_term)
