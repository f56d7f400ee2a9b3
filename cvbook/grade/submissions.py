"""Finds the files that were handed in, and reads the notebooks among them."""

import json
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from cvbook.grade.archive import MB, open_zip
from cvbook.languages import Language
from cvbook.problems import BookError

File = Path | zipfile.Path

LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
NOT_A_NOTEBOOK = (OSError, ValueError, TypeError, KeyError, RuntimeError)
DAMAGED_IN_A_ZIP = (zipfile.BadZipFile, zlib.error, EOFError)


class Unmarked(Exception):
    """Its argument is the key of the words that say why."""


@dataclass(frozen=True)
class Notebook:
    code: dict[int, str]  # by the cell's place among all cells, from 1
    prose: str

    def language(self, languages: list[Language], package: str) -> Language:
        """By its text, as a service may drop metadata; or else the first."""

        def likeness(language: Language) -> tuple[bool, int]:
            letters = sum(map(self.prose.count, language.rules.alphabet))
            return bool(self._titled(language, package)), letters

        return max(languages, key=likeness)

    def package_cells(self, language: Language, package: str) -> set[int]:
        """Those that carry the student's copy of the book's package."""
        mark = f'_files["{package}/__init__.py"]'
        marked = {n for n, cell in self.code.items() if mark in cell}
        return marked | self._titled(language, package)

    def _titled(self, language: Language, package: str) -> set[int]:
        title = language.words.package_cell.format(package)
        return {n for n, c in self.code.items() if title in c.split("\n")[0]}


@contextmanager
def open_files(
    path: Path, but: set[Path]
) -> Iterator[Mapping[PurePosixPath, File]]:
    """Those of a folder or a zip, by their names within it."""
    is_zip = path.is_file()
    with open_zip(path) if is_zip else nullcontext(_walk(path, but)) as found:
        names = [n for n in found if not any(map(_is_litter, n.parts))]
        if not any(name.parts for name in names):
            raise BookError(f"{path} has no files to mark, or cannot be read.")
        yield {name: found[name] for name in names}


def _walk(folder: Path, but: set[Path]) -> dict[PurePosixPath, Path]:
    """Also what cannot be looked into, so that it gets a row."""
    if not folder.is_dir():
        raise BookError(f"{folder} is not a folder or a zip.")
    found: list[Path] = []
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        paths = [Path(parent, name) for name in (*folders, *names)]
        kept = [p for p in paths if not _is_litter(p.name) and p not in but]
        folders[:] = [p.name for p in kept if _is_plain_folder(p)]
        found += [path for path in kept if not _is_plain_folder(path)]
    found += [Path(error.filename) for error in errors]
    return {PurePosixPath(path.relative_to(folder)): path for path in found}


def read_notebook(path: File) -> Notebook:
    """As plain JSON: nbformat refuses a notebook that lacks its metadata."""
    try:
        cells = json.loads(_content(path))["cells"]
        texts = [(c["cell_type"], "".join(c.get("source", ""))) for c in cells]
    except DAMAGED_IN_A_ZIP:
        raise Unmarked("grade_damaged") from None
    except NOT_A_NOTEBOOK:
        is_damaged = _is_named_notebook(path)
        raise Unmarked(
            "grade_damaged" if is_damaged else "grade_not_notebook"
        ) from None
    return Notebook(
        {n: text for n, (kind, text) in enumerate(texts, 1) if kind == "code"},
        "".join(text for kind, text in texts if kind == "markdown"),
    )


def _content(path: File) -> bytes:
    """A download may lose a notebook's suffix, but a video is not read."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        start = file.read(16)
        if not (_is_named_notebook(path) or b"{" in start):
            return b""
        # In pieces: read whole, a zip's file swells before its size is tested.
        return start + b"".join(iter(lambda: file.read(MB), b""))


def _is_named_notebook(path: File) -> bool:
    return path.name.lower().endswith(".ipynb")


def _is_litter(name: str) -> bool:
    if name in LITTER or name.startswith(("._", "~$", ".~")):
        return True
    return name.startswith(".") and ".ipynb" not in Path(name).suffixes


def _is_plain_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir() and not path.is_symlink()
    return False
