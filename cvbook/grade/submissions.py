"""Finds the files that were handed in, and reads the notebooks among them."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cvbook.languages import Language
from cvbook.problems import BookError

LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}


class Unmarked(Exception):
    """Its argument is the key of the words that say why."""


@dataclass(frozen=True)
class Notebook:
    code: dict[int, str]  # by the cell's place among all cells, from 1
    prose: str

    def language(self, languages: list[Language], package: str) -> Language:
        """By its text, since a hosted service may drop the metadata."""

        def likeness(language: Language) -> tuple[bool, int]:
            title = language.words.package_cell.format(package)
            return (
                any(title in _first_line(cell) for cell in self.code.values()),
                sum(map(self.prose.count, language.rules.alphabet)),
            )

        return max(languages, key=likeness)

    def package_cells(self, language: Language, package: str) -> set[int]:
        """Those that carry the student's copy of the book's package."""
        title = language.words.package_cell.format(package)
        return {
            number
            for number, cell in self.code.items()
            if title in _first_line(cell)
            or f'_files["{package}/__init__.py"]' in cell
        }


def find_files(folder: Path, but: set[Path]) -> list[Path]:
    """Also what cannot be looked into, so that it gets a row."""
    if not folder.is_dir():
        raise BookError(f"{folder} is not a folder.")
    found: list[Path] = []
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        paths = [Path(parent, name) for name in (*folders, *names)]
        kept = [p for p in paths if not _is_litter(p) and p not in but]
        folders[:] = [p.name for p in kept if _is_plain_folder(p)]
        found += [path for path in kept if not _is_plain_folder(path)]
    found += [Path(error.filename) for error in errors]
    if found in ([], [folder]):
        raise BookError(f"{folder} has no files to mark, or cannot be read.")
    return sorted(found)


def read_notebook(path: Path) -> Notebook:
    """As plain JSON: nbformat refuses a notebook that lacks its metadata."""
    try:
        cells = json.loads(_content(path))["cells"]
        texts = [(c["cell_type"], "".join(c.get("source", ""))) for c in cells]
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        is_damaged = _is_named_notebook(path)
        raise Unmarked(
            "grade_damaged" if is_damaged else "grade_not_notebook"
        ) from None
    return Notebook(
        {n: text for n, (kind, text) in enumerate(texts, 1) if kind == "code"},
        "".join(text for kind, text in texts if kind == "markdown"),
    )


def _content(path: Path) -> bytes:
    """A download may lose a notebook's suffix, but a video is not read."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        start = file.read(16)
        is_likely = _is_named_notebook(path) or b"{" in start
        return start + file.read() if is_likely else b""


def _is_named_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def _is_litter(path: Path) -> bool:
    if path.name in LITTER or path.name.startswith(("._", "~$", ".~")):
        return True
    return path.name.startswith(".") and ".ipynb" not in path.suffixes


def _is_plain_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir() and not path.is_symlink()
    return False


def _first_line(cell: str) -> str:
    return cell.partition("\n")[0]
