"""Features from any table, in a form that lets rows be compared.

Rows become dictionary keys. A dictionary compares the keys themselves, not
just their hashes, so different rows are never taken for copies.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from itertools import count
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cvutils.guards import is_missing
from cvutils.language import _

NARROW = 64  # a sparse matrix up to this wide is read as a dense one


class Column(NamedTuple):
    """A feature column. Equal values have equal bytes in `keys`."""

    name: Any
    keys: np.ndarray
    numbers: np.ndarray | None = None
    values: list[Any] | None = None  # non-numeric, indexed by `keys`


def encode(keys: Iterable[Hashable]) -> np.ndarray:
    """Number values in order of appearance; equal ones share a number."""
    codes: dict[Hashable, int] = defaultdict(count().__next__)
    return np.fromiter(map(codes.__getitem__, keys), np.intp)


def encode_rows(columns: list[Column]) -> np.ndarray:
    """Number the rows; copies share a number."""
    first = columns[0].keys
    if len(np.unique(first)) == len(first):  # no two rows are alike
        return np.arange(len(first))
    cells = np.hstack([c.keys[:, np.newaxis].view(np.uint8) for c in columns])
    rows = np.ascontiguousarray(cells).view(f"V{cells.shape[1]}")
    return encode(rows.ravel().tolist())


def encode_sparse_rows(table: Any) -> np.ndarray:
    """Do the same for a matrix from `read_sparse`."""
    ends = table.indptr.tolist()
    return encode(
        table.indices[start:stop].tobytes() + table.data[start:stop].tobytes()
        for start, stop in zip(ends[:-1], ends[1:], strict=True)
    )


def rank(values: np.ndarray) -> np.ndarray:
    """Number values in ascending order; equal ones share a number."""
    return np.unique(values, return_inverse=True)[1]


def join(
    groups: np.ndarray, first: np.ndarray, second: np.ndarray
) -> np.ndarray:
    """Merge the groups of the rows that `first` and `second` pair up."""
    links = np.ones(len(first), bool), (groups[first], groups[second])
    graph = sparse.coo_array(links, shape=(len(groups), len(groups)))
    return connected_components(graph, directed=False)[1][groups]


def find_missing(column: Column) -> np.ndarray:
    """Mark the rows that have no value in this column."""
    if column.numbers is not None:
        return np.isnan(column.numbers)
    if column.values is None:  # dates, in which NaT is the smallest number
        return column.keys == np.iinfo(np.int64).min
    return np.array([v is None for v in column.values])[column.keys]


def simplify(text: Any) -> Any:
    """Remove differences of case and spacing from a text."""
    if not isinstance(text, str):
        return text
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_wide_sparse(X: Any) -> bool:
    """Recognize a matrix that might not fit in memory if made dense."""
    return sparse.issparse(X) and X.ndim == 2 and X.shape[1] > NARROW


def read_sparse(X: Any) -> Any:
    """Return a matrix in which equal rows are equal byte for byte."""
    table = sparse.csr_array(X, copy=True)
    table.sum_duplicates()
    table.eliminate_zeros()
    table.data = _read_column(None, table.data).keys
    return table


def read_columns(X: Any) -> list[Column]:
    """Read columns one by one: a common type would round large integers."""
    if 0 in getattr(X, "shape", ()):
        raise ValueError(
            _(
                "X has shape {shape}, so it holds no values. Pass a table of "
                "features, or leave this argument out."
            ).format(shape=X.shape)
        )
    return [_read_column(name, values) for name, values in _name_columns(X)]


def _name_columns(X: Any) -> Iterable[tuple[Any, np.ndarray]]:
    if hasattr(X, "iloc") and X.ndim == 2:
        return (
            (
                name,
                c.to_numpy(None if isinstance(c.dtype, np.dtype) else object),
            )
            for name, c in X.items()
        )
    if hasattr(X, "column_names"):  # pyarrow
        return zip(X.column_names, map(np.asarray, X.columns), strict=True)
    if hasattr(X, "get_columns"):  # polars
        return ((c.name, np.asarray(c)) for c in X.get_columns())
    cells = _as_array(X.toarray() if sparse.issparse(X) else X)
    if cells.dtype.names:
        return ((name, cells[name]) for name in cells.dtype.names)
    return enumerate(cells.reshape(len(cells), -1).T)


def _as_array(X: Any) -> np.ndarray:
    if hasattr(X, "shape"):
        return np.asarray(X)
    try:  # without dtype=object, a 1 next to text would become the string “1”
        cells = np.array(X, dtype=object)
    except ValueError:  # arrays of different shapes
        return np.fromiter(X, object)
    return cells if cells.size else np.fromiter(X, object)


def _read_column(name: Any, values: np.ndarray) -> Column:
    kind = values.dtype.kind if values.ndim == 1 else "O"
    if kind in "mM":
        return Column(name, values.astype(np.int64))
    if kind in "biu":
        return Column(name, values, values)
    if kind == "f" and values.itemsize <= 8:
        # Zero has two byte patterns, 0.0 and -0.0, and NaN has a great many.
        numbers = np.where(values == 0, 0, values)
        numbers[np.isnan(numbers)] = np.nan
        return Column(name, numbers, numbers)
    cells = values.tolist()
    if set(map(type, cells)) != {str}:
        cells = list(map(_as_key, cells))
    keys, distinct = encode(cells), list(dict.fromkeys(cells))
    if all(isinstance(value, Real | Decimal | None) for value in distinct):
        return Column(name, keys, np.array(distinct, float)[keys])
    return Column(name, keys, values=distinct)


def _as_key(value: Any) -> Hashable:
    """Make a dictionary key of any cell; all missing values are equal."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return None if value != value else value
    if sparse.issparse(value):
        value = value.toarray()
    if hasattr(value, "tolist") and np.ndim(value):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return tuple(map(_as_key, value))
    if isinstance(value, Mapping):
        return frozenset((key, _as_key(item)) for key, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    if not isinstance(value, Hashable):
        raise TypeError(
            _(
                "X holds a value of type {kind}, which cannot be searched for "
                "copies. Pass numbers or text."
            ).format(kind=type(value).__name__)
        )
    return None if is_missing(value) else value
