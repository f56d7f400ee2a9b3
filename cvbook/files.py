"""Reading and writing text so that nothing is garbled or half-written."""

import hashlib
import json
import os
import re
import zipfile
from pathlib import Path
from typing import Any

from cvbook.problems import BookError, Place, Problem


def read_text(path: Path, name: str) -> str:
    """Read UTF-8, with or without a BOM, and with any line endings."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except (UnicodeDecodeError, OSError) as error:
        raise BookError(str(error), Place(name)) from None


def read_record(path: Path) -> dict[str, Any]:
    """Of a build's own. Empty if it is absent or damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def find_conflicts(text: str, name: str) -> list[Problem]:
    """What git leaves of an unfinished merge."""
    if not (marker := re.search(r"^(<{7}|>{7})( |$)", text, re.MULTILINE)):
        return []
    place = Place(name, text.count("\n", 0, marker.start()) + 1)
    remedy = "Keep one side, and delete the markers."
    return [Problem(place, f"a merge conflict. {remedy}")]


def fingerprint(*values: object) -> str:
    """Of values whose `repr` says all that matters of them."""
    return hashlib.sha256(repr(values).encode(errors="replace")).hexdigest()


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one step, so a killed build leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_archive(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # its date is fixed, unlike a file's
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def without_colours(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def visible_files(folder: Path) -> list[Path]:
    """Less what editors and systems leave about, such as `._one.md`."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, n) for n in names if not n.startswith(".")]
    return sorted(found)
