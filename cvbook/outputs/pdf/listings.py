"""Sets coloured lines of code as Typst."""

from itertools import groupby

from cvbook.outputs.listings import Piece, colour
from cvbook.outputs.pdf.breaks import split_into_runs
from cvbook.outputs.pdf.syntax import array, call, join, string


def set_lines(lines: list[str], language: str = "text") -> str:
    """A Typst array of runs, each of which stays on one page."""
    coloured = colour(lines, language)
    return array(
        _set_run([piece for index in run for piece in coloured[index]])
        for run in split_into_runs(lines, language)
    )


def _set_run(pieces: list[Piece]) -> str:
    parts = []
    for style, group in groupby(pieces, key=lambda piece: piece[0]):
        if text := "".join(text for _, text in group):
            parts.append(call(style, string(text)) if style else string(text))
    return join(parts)
