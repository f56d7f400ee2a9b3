"""The accepted values of each page, as files in `tests/baseline/`."""

import json
from dataclasses import dataclass
from typing import Any

from cvbook.book import Book
from cvbook.files import read_text, visible_files, write_whole
from cvbook.problems import BookError, Place
from cvbook.run.outputs import last_frame
from cvbook.run.values import Values

FORMAT = 2
FOLDER = "tests/baseline"


@dataclass(frozen=True)
class Baseline:
    values: Values
    # Format 1 knew no assertions and figures, and kept no file for a page
    # that had nothing else.
    is_complete: bool


def stored_docnames(book: Book) -> list[str]:
    folder = book.root / FOLDER
    return [
        path.relative_to(folder).with_suffix("").as_posix()
        for path in visible_files(folder)
        if path.suffix == ".json"
    ]


def load(book: Book, docname: str) -> Baseline:
    """A page with no file has no accepted values."""
    name = f"{FOLDER}/{docname}.json"
    if not (book.root / name).exists():
        return Baseline(Values(), is_complete=False)
    try:
        stored = json.loads(
            read_text(book.root / name, name),
            object_pairs_hook=_refuse_repeated_keys,
        )
        return _parse(stored, name)
    except ValueError as error:
        raise BookError(
            f"the baseline is damaged ({error}). Restore it from git, or "
            "delete it and run `cvbook accept`.",
            Place(name),
        ) from None


def save(book: Book, docname: str, values: Values) -> None:
    path = book.root / FOLDER / f"{docname}.json"
    if not values:
        path.unlink(missing_ok=True)
        return
    stored = {
        "format": FORMAT,
        "printed": values.printed,
        "glued": values.glued,
        "assertions": values.assertions,
        "figures": values.figures,
    }
    text = json.dumps(stored, ensure_ascii=False, indent=2)
    write_whole(path, text + "\n")


def _parse(stored: Any, name: str) -> Baseline:
    version = stored.get("format") if isinstance(stored, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError('it has no "format" number')
    if version > FORMAT:
        raise BookError(
            f"the baseline has format {version}, and this cvbook reads up to "
            f"{FORMAT}. Upgrade cvbook.",
            Place(name),
        )
    values = Values(_part(stored, "printed", list), _part(stored, "glued"))
    listed: list[Any] = []
    if version > 1:
        values.assertions = _part(stored, "assertions")
        values.figures = _part(stored, "figures")
        listed = [*values.assertions.values(), *values.figures.values()]
    for lines in (values.printed, [*values.glued.values()], *listed):
        if type(lines) is not list or set(map(type, lines)) - {str}:
            raise ValueError("a value is not a string")
    if version == 1:  # it kept every frame of a progress counter
        values.printed = list(map(last_frame, values.printed))
    return Baseline(values, is_complete=version > 1)


def _part(stored: dict[str, Any], key: str, kind: type = dict) -> Any:
    if not isinstance(stored.get(key), kind):
        raise ValueError(f'it has no "{key}" of the right kind')
    return stored[key]


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A bad merge can leave both sides in the file."""
    if len(dict(pairs)) != len(pairs):
        raise ValueError("a key stands twice")
    return dict(pairs)
