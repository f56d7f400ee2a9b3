"""Reads the table that pandas shows for a DataFrame or a Styler."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cvbook.memory import remembered

PANDAS = re.compile(r'<table [^<>]*(class="dataframe[" ]|id="T_)')


@dataclass
class Entry:
    text: str
    is_header: bool
    column: int
    width: int
    height: int


@dataclass
class Table:
    head: list[list[Entry]]
    body: list[list[Entry]]
    caption: str

    def lines(self) -> list[str]:
        rows = [[e.text for e in row] for row in (*self.head, *self.body)]
        return [*filter(None, [self.caption]), *map(" | ".join, rows)]


def read_table(html: str) -> Table | None:
    """The table is shared, so leave it as it is."""
    return _read(html) if PANDAS.search(html) else None


@remembered
def _read(html: str) -> Table | None:
    from bs4 import BeautifulSoup  # late: most builds of a page need none

    table: Any = BeautifulSoup(html, "html.parser").table
    head, body = (
        list(_rows(table.select(f"{part} > tr")))
        for part in ("thead", "tbody")
    )
    if not body or not body[0]:
        return None  # "Empty DataFrame" says more
    caption = table.caption.get_text() if table.caption else ""
    return Table(_raise_index_names(head), body, caption)


def _rows(rows: list[Any]) -> Iterator[list[Entry]]:
    free_from: dict[int, int] = {}  # the row at which a column's span ends
    for number, row in enumerate(rows):
        entries, column = [], 0
        for cell in row.find_all(["th", "td"], recursive=False):
            while free_from.get(column, 0) > number:
                column += 1
            width, height = (
                int(cell.get(f"{k}span", 1)) for k in ("col", "row")
            )
            text = re.sub(r"\s+", " ", cell.get_text(), flags=re.A).strip()
            entries.append(
                Entry(text, cell.name == "th", column, width, height)
            )
            columns = range(column, column := column + width)
            free_from |= dict.fromkeys(columns, number + height)
        yield entries


def _raise_index_names(head: list[list[Entry]]) -> list[list[Entry]]:
    """pandas gives the index's name a row of its own, under the columns'."""
    if len(head) < 2 or len(head[-1]) != len(head[-2]):
        return head
    pairs = list(zip(*head[-2:], strict=True))
    if any(above.text and below.text for above, below in pairs):
        return head
    return [*head[:-2], [b if b.text else a for a, b in pairs]]
