"""A gettext catalogue of the words in code."""

import io
from collections.abc import Iterable
from pathlib import Path

from babel.messages import Catalog, pofile

from cvbook.files import find_conflicts, read_text, write_whole
from cvbook.memory import remembered
from cvbook.problems import BookError, Place, raise_if_any

# msgfmt needs the character set; dates would only make noise in a diff.
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def read_words(path: Path, name: str) -> dict[str, str]:
    """The finished translations. A file that is not there has none."""
    return _parse(read_text(path, name), name) if path.exists() else {}


@remembered
def _parse(text: str, name: str) -> dict[str, str]:
    raise_if_any(find_conflicts(text, name))
    try:
        catalogue = pofile.read_po(io.StringIO(text), abort_invalid=True)
    except pofile.PoFileError as error:
        raise BookError(
            'not a line of a .po file. Write msgid "…", and under it '
            'msgstr "…".',
            Place(name, error.lineno + 1),
        ) from None
    return {
        str(message.id): str(message.string)
        for message in catalogue
        if message.id and message.string and not message.fuzzy
    }


def update_words(
    path: Path,
    name: str,
    wanted: Iterable[tuple[str, str]],
    *,
    even_if_empty: bool = False,
) -> None:
    """List each (phrase, place), and keep the rest as obsolete entries."""
    catalogue, old = Catalog(), Catalog()
    if path.exists():
        read_words(path, name)  # refuses a damaged file
        old = pofile.read_po(io.StringIO(read_text(path, name)))
    known = {str(m.id): m for m in (*old.obsolete.values(), *old)}
    for text, place in wanted:
        message = catalogue.add(text, "", auto_comments=[place])
        message.flags = set()  # Babel takes «40% of» for a format
        if before := known.get(text):
            message.string = before.string
            message.user_comments = before.user_comments
            message.flags = before.flags & {"fuzzy"}
    catalogue.obsolete = {
        text: message
        for text, message in known.items()
        if text and message.string and text not in catalogue
    }
    if len(catalogue) or even_if_empty or path.exists():
        saved = io.BytesIO()
        pofile.write_po(saved, catalogue, width=79, omit_header=True)
        write_whole(path, (HEADER + saved.getvalue().decode()).strip() + "\n")
