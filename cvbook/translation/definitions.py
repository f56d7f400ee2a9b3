"""Footnotes and link targets, which may stand in another section."""

from typing import Any

from cvbook.sphinxext.myst import PARSER

Line = tuple[str, str]  # its text, and the "file:line" that it came from


def lacking_definitions(
    merged: list[Line], sources: dict[str, str]
) -> list[Line]:
    """Those that `merged` uses, from the first file that has them."""
    page, defined = _text(merged), _definitions(_text(merged))
    spare: dict[str, list[Line]] = {}
    for file, text in sources.items():
        lines = text.split("\n")
        for label, rows in _definitions(text).items():
            if label not in defined:
                own = [(lines[row], f"{file}:{row + 1}") for row in rows]
                spare.setdefault(label, [("", own[0][1]), *own])
    added: list[Line] = []
    while used := [label for label in spare if _uses(page, label)]:
        added += [line for label in used for line in spare.pop(label)]
        page = _text(added)  # a note may use others
    return added


def _text(lines: list[Line]) -> str:
    return "\n".join(line for line, _ in lines)


def _uses(text: str, label: str) -> bool:
    return f"[{label.upper()}]" in " ".join(text.upper().split())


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
