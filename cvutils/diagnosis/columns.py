"""Labels and groups in a form that suits checking splits."""

import unicodedata
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from cvutils.diagnosis.table import encode, read_columns, simplify
from cvutils.guards import as_column, as_ids

# Latin capitals, and the Cyrillic and Greek letters that look the same.
LOOK_ALIKES = {
    "A": ["CYRILLIC A", "GREEK ALPHA"],
    "B": ["CYRILLIC VE", "GREEK BETA"],
    "C": ["CYRILLIC ES"],
    "E": ["CYRILLIC IE", "GREEK EPSILON"],
    "H": ["CYRILLIC EN", "GREEK ETA"],
    "I": ["CYRILLIC BYELORUSSIAN-UKRAINIAN I", "GREEK IOTA"],
    "J": ["CYRILLIC JE"],
    "K": ["CYRILLIC KA", "GREEK KAPPA"],
    "M": ["CYRILLIC EM", "GREEK MU"],
    "N": ["GREEK NU"],
    "O": ["CYRILLIC O", "GREEK OMICRON"],
    "P": ["CYRILLIC ER", "GREEK RHO"],
    "S": ["CYRILLIC DZE"],
    "T": ["CYRILLIC TE", "GREEK TAU"],
    "X": ["CYRILLIC HA", "GREEK CHI"],
    "Y": ["CYRILLIC U", "GREEK UPSILON"],
    "Z": ["GREEK ZETA"],
}
TO_LATIN = {
    ord(unicodedata.lookup(name.replace(" ", " SMALL LETTER ", 1))): latin
    for latin, names in LOOK_ALIKES.items()
    for name in names
}


class Categories(NamedTuple):
    """Each observation's category number, and the names by number."""

    codes: np.ndarray
    names: list[Any]


def read_groups(groups: Any) -> Categories:
    """Number the groups in order of appearance."""
    return _number(as_ids(groups))


def read_classes(y: Any) -> Categories | None:
    """Return the classes, or None if the labels don't look like classes."""
    if _has_many_columns(y):
        return _read_one_hot(y)
    labels = _number(as_column("y", y))
    is_categorical = str(getattr(y, "dtype", "")) == "category"
    is_text = isinstance(labels.names[0], str | bytes)
    is_time = np.asarray(y).dtype.kind in "mM"
    if is_categorical or (is_text and not is_time):
        return labels
    return labels if _are_class_numbers(labels) else None


def read_target(y: Any) -> np.ndarray | None:
    """Return the labels of a regression, if they are one numeric column."""
    if _has_many_columns(y):
        return None
    numbers = read_columns(as_column("y", y))[0].numbers
    return None if numbers is None else numbers.astype(float)


def find_namesakes(categories: Categories) -> tuple[Any, Any] | None:
    """Return two names that differ only in spacing, case, or alphabet."""
    seen: dict[Any, Any] = {}
    for name in categories.names:
        if not isinstance(name, str):
            continue
        look = simplify(name).translate(TO_LATIN).lower()
        if (first := seen.setdefault(look, name)) != name:
            return first, name
    return None


def join_padded(groups: Categories) -> Categories:
    """Merge groups whose names differ only in surrounding spaces."""
    names = [n.strip() if isinstance(n, str) else n for n in groups.names]
    return Categories(encode(names)[groups.codes], list(dict.fromkeys(names)))


def _number(column: np.ndarray) -> Categories:
    keys = (
        column.astype(str) if column.dtype.kind in "mM" else column
    ).tolist()
    return Categories(encode(keys), list(dict.fromkeys(keys)))


def _has_many_columns(y: Any) -> bool:
    if hasattr(y, "shape"):
        return y.shape[1:] not in [(), (1,)]
    return any(
        isinstance(row, list | tuple | np.ndarray) and len(row) != 1
        for row in y
    )


def _read_one_hot(y: Any) -> Categories | None:
    try:
        table = sparse.csr_array(
            y if sparse.issparse(y) else np.asarray(y, float), copy=True
        )
    except (TypeError, ValueError):  # text, or lists of unequal length
        return None
    table.eliminate_zeros()
    if (np.diff(table.indptr) != 1).any() or (table.data != 1).any():
        return None
    titles = getattr(y, "column_names", getattr(y, "columns", None))
    titles = range(table.shape[1]) if titles is None else list(titles)
    codes, used = _number(table.indices)
    return Categories(codes, [titles[position] for position in used])


def _are_class_numbers(labels: Categories) -> bool:
    """Tell class numbers from integer regression labels: age, price, points.

    Classes are few and they repeat; when there are many, they are numbered
    almost consecutively from zero or one.
    """
    values, n_objects = labels.names, len(labels.codes)
    try:
        if any(value != int(value) for value in values):
            return False
    except (TypeError, ValueError, OverflowError):  # not numbers, or infinity
        return False
    n_values, first = len(values), min(values)
    in_a_row = first in (0, 1) and max(values) - first + 1 == n_values
    if n_values <= 20:
        repeated = n_values <= 2 or 2 * n_values <= n_objects
        return repeated or (in_a_row and n_values < n_objects)
    # A count may skip numbers too, but only among its rare values.
    is_dense = first >= 0 and n_values >= 0.8 * max(values)
    has_tail = (np.bincount(labels.codes) < 3).mean() > 0.1
    is_numbered = in_a_row or (is_dense and not has_tail)
    return is_numbered and 5 * n_values <= n_objects
