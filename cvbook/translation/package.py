"""Shows the book's package with its comments in an edition's language."""

import re
import textwrap
from pathlib import Path
from tokenize import TokenError

from cvbook.memory import remembered
from cvbook.source.catalogue import read_words
from cvbook.translation.code import find_phrases, translate

KINDS = {"comment", "docstring"}  # the package translates its own strings
# numpydoc's, in any language: a line of words with hyphens under it.
HEADING = re.compile(r"\n\n(\w.*)\n-{3,}\n")


def catalogue_name(package: str, code: str) -> str:
    return f"{package}/locale/{code}/source.po"


def translate_source(text: str, root: Path, package: str, code: str) -> str:
    """A module or a part of one. The package's own language has no file."""
    name = catalogue_name(package, code)
    if not (package and (words := read_words(root / name, name))):
        return text
    return _translate(text, words)


@remembered
def without_sections(text: str) -> str:
    """The code with each docstring cut off at its first heading."""
    try:
        texts = [phrase.text for phrase in find_phrases(textwrap.dedent(text))]
    except (SyntaxError, TokenError):  # a listing of some lines only
        return text
    cuts = {t: HEADING.split(t)[0] for t in texts if HEADING.search(t)}
    return _translate(text, cuts) if cuts else text


@remembered
def _translate(text: str, words: dict[str, str]) -> str:
    bare = textwrap.dedent(text)
    indent = " " * (text.find(text.strip()[:1]) - bare.find(text.strip()[:1]))
    try:
        return textwrap.indent(translate(bare, words, KINDS), indent)
    except (SyntaxError, TokenError):  # a listing of some lines only
        return text
