"""Footnotes and link targets, which may stand in another section."""

from collections.abc import Iterator
from typing import Any

from cvbook.sphinxext.myst import PARSER

Line = tuple[str, str]  # its text, and the "file:line" that it came from


def lacking_definitions(
    merged: list[Line], sources: dict[str, str]
) -> Iterator[Line]:
    """Those that `merged` uses, from the first file that has them."""
    page = "\n".join(line for line, _ in merged)
    defined, used = set(_definitions(page)), " ".join(page.upper().split())
    for file, text in sources.items():
        lines = text.split("\n")
        for label, rows in _definitions(text).items():
            if label not in defined and f"[{label.upper()}]" in used:
                defined.add(label)
                yield "", f"{file}:{rows.start + 1}"
                yield from ((lines[r], f"{file}:{r + 1}") for r in rows)


def _definitions(text: str) -> dict[str, range]:
    """The rows of each, by its label."""
    if "]:" not in text:
        return {}
    found: dict[str, Any] = {}
    notes = {
        f"^{token.meta['label']}": range(*token.map)
        for token in PARSER.parse(text, found)
        if token.type == "footnote_reference_open" and token.map
    }
    links = found.get("references", {}).items()
    return notes | {label: range(*link["map"]) for label, link in links}
