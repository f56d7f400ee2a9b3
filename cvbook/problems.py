"""What a build has to tell the author: records of a place and a text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Place(NamedTuple):
    file: str = ""  # from the book's folder
    line: int = 0
    cell: int = 0  # of a Jupyter notebook, in which `line` then counts

    def __str__(self) -> str:
        if self.cell:
            return f"{self.file}, cell {self.cell}, line {max(self.line, 1)}"
        return f"{self.file}:{self.line}" if self.line else self.file

    def down(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines, self.cell)


NOWHERE = Place()


class Problem(NamedTuple):
    place: Place
    text: str
    is_notice: bool = False  # which fails no build

    def __str__(self) -> str:
        kind = "notice: " if self.is_notice else ""
        return kind + ": ".join(filter(None, [str(self.place), self.text]))


def notice(place: Place, text: str) -> Problem:
    return Problem(place, text, is_notice=True)


class BookError(Exception):
    """Something the author can mend. It is reported without a traceback."""

    def __init__(self, text: str, place: Place = NOWHERE) -> None:
        self.problems = [Problem(place, text)]

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Problems(list[Problem]):
    """What the steps of a build have found. Each goes on past a problem."""

    @contextmanager
    def collected(self) -> Iterator[None]:
        try:
            yield
        except BookError as error:
            self.extend(error.problems)


def raise_if_any(problems: Iterable[Problem]) -> None:
    """Report every problem at once, so that one build shows them all."""
    error = BookError("")
    error.problems = [p for p in dict.fromkeys(problems) if not p.is_notice]
    if error.problems:
        raise error
