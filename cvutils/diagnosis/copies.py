"""Identical rows: exact copies, and copies with another ID or letter case."""

from typing import Any, NamedTuple

import numpy as np

from cvutils.diagnosis.chance import match_by_chance, match_by_chance_in_sparse
from cvutils.diagnosis.columns import Categories
from cvutils.diagnosis.oversampling import find_oversampled
from cvutils.diagnosis.table import (
    Column,
    encode,
    encode_rows,
    encode_sparse_rows,
    rank,
    simplify,
)

FEW = 20  # a smaller dataset is too small to estimate how often rows match
# Different items from one batch have different IDs too, so more evidence is
# needed. Without it, the report only voices a suspicion.
ID_MARGIN = 10


class Copies(NamedTuple):
    """Row numbers that copies of one kind have in common."""

    kind: str
    rows: np.ndarray
    by_chance: bool
    ignored: tuple[Any, ...] = ()
    in_doubt: bool = False

    @property
    def is_sure(self) -> bool:
        """Whether these are copies, and not rows that happen to match."""
        return not (self.by_chance or self.in_doubt)


def find_sparse_copies(table: Any) -> list[Copies]:
    """Look for exact copies in a wide sparse matrix."""
    rows = encode_sparse_rows(table)
    if rows.max() + 1 == len(rows):
        return []
    by_chance = len(rows) >= FEW and match_by_chance_in_sparse(table, rows)
    return [Copies("duplicates", rows, by_chance)]


def find_copies(
    columns: list[Column], ids: list[int], classes: Categories | None
) -> list[Copies]:
    """Compare rows ever more loosely; keep the ways that add matches."""
    names = tuple(columns[position].name for position in ids)
    rest = without(columns, ids)
    ways: list[tuple[str, list[Column], tuple[Any, ...]]]
    ways = [("duplicates", columns, ())]
    if ids:
        ways.append(("duplicates", rest, names))
    plain = list(map(_simplify, rest))
    if any(a is not b for a, b in zip(plain, rest, strict=True)):
        ways.append(("near_duplicates", plain, names))
    found, n_distinct = [], len(columns[0].keys)
    for kind, compared, ignored in ways:
        rows = encode_rows(compared)
        if rows.max() + 1 < n_distinct:
            n_distinct = rows.max() + 1
            by_chance = len(rows) >= FEW and match_by_chance(compared, rows)
            in_doubt = bool(ignored) and not by_chance
            in_doubt = in_doubt and match_by_chance(compared, rows, ID_MARGIN)
            found.append(Copies(kind, rows, by_chance, ignored, in_doubt))
            if classes and not found[-1].is_sure:
                found += _keep_oversampled(found[-1], compared, classes)
    return found


def _keep_oversampled(
    way: Copies, columns: list[Column], classes: Categories
) -> list[Copies]:
    is_copied = find_oversampled(columns, way.rows, classes.codes)
    if not is_copied.any():
        return []
    shared = way.rows * len(classes.names) + classes.codes
    rows = rank(np.where(is_copied, shared, -1 - np.arange(len(shared))))
    return [Copies(way.kind, rows, False, way.ignored)]


def find_ids(columns: list[Column]) -> list[int]:
    """Return the positions of integer or text columns with no repeats."""
    if len(columns[0].keys) < FEW:
        return []
    ids = [at for at, column in enumerate(columns) if _is_id(column)]
    return ids if len(ids) < len(columns) else []


def without(columns: list[Column], ids: list[int]) -> list[Column]:
    """Drop the columns at these positions."""
    return [column for at, column in enumerate(columns) if at not in ids]


def _is_id(column: Column) -> bool:
    n_objects = len(column.keys)
    if column.values:
        if len(column.values) < n_objects:
            return False
        texts = [value for value in column.values if isinstance(value, str)]
        return len(set(map(simplify, texts))) == n_objects
    numbers = column.numbers
    if numbers is None or not np.isfinite(numbers).all():
        return False
    is_whole = numbers.dtype.kind != "f" or (numbers == numbers.round()).all()
    return bool(is_whole and np.diff(np.sort(column.keys)).all())


def _simplify(column: Column) -> Column:
    if not column.values:
        return column
    texts = list(map(simplify, column.values))
    if len(set(texts)) == len(texts):
        return column
    keys = encode(texts)[column.keys]
    return Column(column.name, keys, values=list(dict.fromkeys(texts)))
