"""Parses a cell so that a statement with bad syntax costs only itself."""

import ast
import re
from bisect import bisect_left

# A line that may begin a statement at the top level.
START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
MOST_ERRORS = 50  # after so many, the rest is not taken for Python


def parse_cell(source: str) -> tuple[list[ast.stmt], list[SyntaxError]]:
    lines = source.split("\n")
    starts = [
        number
        for number, line in enumerate(lines)
        if number and START.match(line) and lines[number - 1][:1] != "@"
    ]
    statements: list[ast.stmt] = []
    errors: list[SyntaxError] = []
    starts = [0, *starts, len(lines)]
    while len(starts) > 1 and len(errors) < MOST_ERRORS:
        found, count, error = _parse_beginning(lines, starts)
        statements += found
        errors += [error] if error else []
        starts = starts[count + 1 :]
    return statements, errors


def _parse_beginning(
    lines: list[str], starts: list[int]
) -> tuple[list[ast.stmt], int, SyntaxError | None]:
    """Also how many of `starts` it covers, and the error that stopped it."""
    count, first_error = len(starts) - 1, None
    while True:
        text = "\n" * starts[0] + "\n".join(lines[starts[0] : starts[count]])
        try:
            return ast.parse(text).body, count, first_error
        except SyntaxError as error:
            first_error = first_error or error
            count = max(
                bisect_left(starts, error.lineno or 0, hi=count) - 1, 0
            )
