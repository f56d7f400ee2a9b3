"""Brings the catalogues of `cvutils` up to date with its source.

`make messages` runs it; see docs/translating.md.
"""

import io
import sys
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, extract, mofile, pofile

from cvbook.source.catalogue import update_words
from cvbook.translation.code import find_phrases
from cvbook.translation.package import KINDS, catalogue_name
from cvutils.language import DOMAIN, SOURCE

ROOT = Path(__file__).parents[1]
PACKAGE = "cvutils"
HEADERS = {"Language", "Plural-Forms", "Content-Type"}


class Undated(Catalog):
    """Has no dates or tool versions, so the same words give the same bytes."""

    def __init__(self, code: str) -> None:
        super().__init__(code, header_comment="", fuzzy=False)

    @property  # type: ignore[misc]  # nothing here sets them
    def mime_headers(self) -> list[tuple[str, str]]:
        return [pair for pair in super().mime_headers if pair[0] in HEADERS]


def catalogue_path(root: Path, code: str) -> Path:
    return root / PACKAGE / "locale" / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def extract_messages(root: Path) -> Catalog:
    template = Catalog()
    for path in sorted((root / PACKAGE).rglob("*.py")):
        place = path.relative_to(root).as_posix()
        found = extract.extract_from_file("python", path)
        for line, text, _, context in found:
            template.add(text, locations=[(place, line)], context=context)
    return template


def updated_catalogue(root: Path, code: str) -> Catalog:
    """A reworded message keeps its translation, marked as fuzzy."""
    catalogue, path = Undated(code), catalogue_path(root, code)
    if path.exists():
        old = pofile.read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)
        for message in [*old.obsolete.values(), *old]:
            if message.id:
                catalogue[message.id] = message
    catalogue.update(extract_messages(root))
    for message in catalogue:
        # Babel takes "5% on" for a format, and its versions guess differently.
        message.flags &= {"fuzzy"}
    return catalogue


def as_po(catalogue: Catalog) -> bytes:
    saved = io.BytesIO()
    pofile.write_po(saved, catalogue, width=79, include_lineno=False)
    return saved.getvalue().strip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    saved = io.BytesIO()
    mofile.write_mo(saved, catalogue)
    return saved.getvalue()


def source_phrases(root: Path) -> list[tuple[str, str]]:
    """Each docstring and comment, and the module that has it."""
    return [
        (phrase.text, path.relative_to(root).as_posix())
        for path in sorted((root / PACKAGE).rglob("*.py"))
        for phrase in find_phrases(path.read_text(encoding="utf-8"))
        if phrase.kind in KINDS
    ]


def update(root: Path, code: str) -> None:
    catalogue, path = updated_catalogue(root, code), catalogue_path(root, code)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_po(catalogue))
    path.with_suffix(".mo").write_bytes(as_mo(catalogue))
    name = catalogue_name(PACKAGE, code)
    update_words(root / name, name, source_phrases(root))


def check_code(code: str) -> None:
    if code == SOURCE:
        sys.exit(f"{code} is the language of the source: it has no catalogue.")
    try:
        Locale.parse(code)
    except (ValueError, UnknownLocaleError):
        sys.exit(f"{code!r} is not a language code such as pl or pt_BR.")


def main(new_codes: list[str], root: Path = ROOT) -> None:
    for code in new_codes:
        check_code(code)
    found = (root / PACKAGE).glob(f"locale/*/LC_MESSAGES/{DOMAIN}.po")
    for code in sorted({*new_codes, *(p.parents[1].name for p in found)}):
        update(root, code)


if __name__ == "__main__":
    main(sys.argv[1:])
