"""The title page, and the imprint on its back."""

import sys
from collections.abc import Mapping
from importlib import metadata

from cvbook.edition import Edition
from cvbook.memory import remembered
from cvbook.outputs.notebooks import ARCHIVE
from cvbook.outputs.pdf.syntax import array, call, string


def title_pages(edition: Edition, imported: set[str]) -> str:
    """`imported` are the dotted names that the book's cells import."""
    words = edition.language.words
    addresses = []
    if address := edition.address:
        archive = f"{address.rstrip('/')}/{ARCHIVE}"
        addresses = [f"{words.address}: {address}"]
        addresses += [f"{words.notebooks_at}: {archive}"] if imported else []
    made = [_computed_with(edition, imported), words.typeset_with]
    return call(
        "title-pages",
        name=string(edition.title),
        subtitle=string(edition.subtitle),
        author=string(edition.author),
        publisher=string(edition.publisher),
        summary=string(edition.language.tie(edition.summary)),
        making=array(map(string, filter(None, made))),
        rights=array(map(string, [*addresses, *edition.rights])),
    )


@remembered
def _owners() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


def _computed_with(edition: Edition, imported: set[str]) -> str:
    """A reader whose numbers differ can compare the versions."""
    if not imported:
        return ""
    modules = {name.partition(".")[0] for name in imported}
    modules -= {edition.package, "cvbook"}
    owners = _owners()
    libraries = {name for module in modules for name in owners.get(module, [])}
    versions = [("Python", "{}.{}".format(*sys.version_info))] + [
        (name, metadata.version(name))
        for name in sorted(libraries, key=str.lower)
    ]
    listed = ", ".join(map("\N{NO-BREAK SPACE}".join, versions))
    return edition.language.words.computed_with.format(listed)
