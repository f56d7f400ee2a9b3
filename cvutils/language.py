"""The language of messages: errors, warnings, reports, plots, verdicts."""

import gettext
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

DOMAIN = "cvutils"
LOCALE = Path(__file__).with_name("locale")
SOURCE = "en"  # the language of the code itself, so it needs no catalog

Entry = TypeVar("Entry")

_language = "uk"


def set_language(code: str) -> None:
    """Set the language of messages: `"uk"` (Ukrainian) or `"en"` (English).

    The default is Ukrainian, and you can switch at any time. Reports and
    verdicts that already exist keep their language.
    """
    global _language
    if code not in (known := list_languages()):
        raise ValueError(
            _(
                "There is no language {code!r:.60}. The languages are: "
                "{known}."
            ).format(code=code, known=", ".join(known))
        )
    _language = code


def get_language() -> str:
    """Return the code of the current language."""
    return _language


def list_languages() -> list[str]:
    """Return the codes of all the languages that messages come in."""
    found = LOCALE.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
    return sorted({SOURCE, *(path.parents[1].name for path in found)})


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Switch the language for the `with` block only."""
    global _language
    before, _language = _language, code
    try:
        yield
    finally:
        _language = before


def _(message: str) -> str:
    """Translate into the current language; never call at import time."""
    return _load(_language).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Translate a message whose form depends on a number."""
    return _load(_language).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate a word that is translated differently elsewhere."""
    return _load(_language).pgettext(context, message)


def N_(message: str) -> str:
    """Only mark a text for the catalog: `_` will translate it later."""
    return message


def in_every_language(message: str) -> set[str]:
    """Return all translations of a word, to recognize it in an answer."""
    return {_load(code).gettext(message) for code in list_languages()}


class Translated(Mapping[str, Entry]):
    """A dictionary that `build` makes separately for each language."""

    def __init__(self, build: Callable[[], dict[str, Entry]]) -> None:
        self._build = build
        self._built: dict[str, dict[str, Entry]] = {}

    def _current(self) -> dict[str, Entry]:
        if _language not in self._built:
            self._built[_language] = self._build()
        return self._built[_language]

    def __getitem__(self, key: str) -> Entry:
        return self._current()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._current())

    def __len__(self) -> int:
        return len(self._current())

    def __repr__(self) -> str:
        return repr(self._current())


@cache
def _load(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE, [code], fallback=True)
