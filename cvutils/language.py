"""The language of messages: errors, warnings, reports, plots, verdicts."""

import gettext
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

DOMAIN = "cvutils"
LOCALE = Path(__file__).with_name("locale")
SOURCE = "en"  # the language of the code itself, so it needs no catalog

Entry = TypeVar("Entry")


def _language_of_locale() -> str:
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wishes = next(filter(None, map(os.getenv, variables)), "").split(":")
    # English has no catalog, so gettext alone would read `en:uk` as `uk`.
    first = takewhile(lambda wish: not wish.startswith(SOURCE), wishes)
    catalog = gettext.find(DOMAIN, LOCALE, list(first))
    return Path(catalog).parents[1].name if catalog else SOURCE


_language = _language_of_locale()


def set_language(code: str) -> None:
    """Set the language of errors, warnings, reports, plots, and verdicts.

    Until you call this, the language is that of your locale, or English if
    there is no such translation. Reports and verdicts that already exist keep
    their language.

    Parameters
    ----------
    code : str
        `"en"` for English or `"uk"` for Ukrainian. It also goes into the
        environment variable `LANGUAGE`, so that processes started later, such
        as the workers of `n_jobs`, use the same language.

    Examples
    --------
    >>> from cvutils.language import get_language, set_language
    >>> before = get_language()
    >>> set_language("uk")
    >>> get_language()
    'uk'
    >>> set_language(before)
    """
    global _language
    if code not in (known := list_languages()):
        raise ValueError(
            _(
                "There is no language {code!r:.60}. The languages are: "
                "{known}."
            ).format(code=code, known=", ".join(known))
        )
    _language = os.environ["LANGUAGE"] = code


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
