"""The book's package alone, as a wheel in each edition's folder."""

import json
import tempfile
from pathlib import Path

from cvbook.book import Book
from cvbook.config import WHEEL
from cvbook.edition import Edition
from cvbook.memory import remembered
from cvbook.problems import BookError
from cvbook.walk import book_files

# Every file that it is given, and metadata that old installers can read.
TARGET = {"include": ["*"], "ignore-vcs": True, "core-metadata-version": "2.1"}
HATCH = {"build": {"targets": {"wheel": TARGET}}}


def write_wheels(book: Book, editions: list[Edition], site: Path) -> None:
    config = book.config()
    for edition in (each for each in editions if each.wheel):
        files = tuple(
            (path.relative_to(book.root).as_posix(), path.read_bytes())
            for path in sorted(book_files(book.root / edition.package))
        )
        try:
            wheel = _build(json.dumps(config.values[WHEEL]), files)
        except (OSError, TypeError, ValueError) as error:
            raise BookError(f"{WHEEL}: {error}", config.place(WHEEL)) from None
        (site / edition.folder).mkdir(parents=True, exist_ok=True)
        (site / edition.folder / edition.wheel).write_bytes(wheel)


@remembered
def _build(project: str, files: tuple[tuple[str, bytes], ...]) -> bytes:
    """From a copy, so that no file's mode or `.gitignore` has a say."""
    # Imported late: a build that remembers the wheel need not wait for it.
    from hatchling.builders.wheel import WheelBuilder

    with tempfile.TemporaryDirectory() as root:
        for name, content in files:
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_bytes(content)
        config = {"project": json.loads(project), "tool": {"hatch": HATCH}}
        builder = WheelBuilder(root, config=config)
        [wheel] = builder.build(versions=["standard"])
        return Path(wheel).read_bytes()
