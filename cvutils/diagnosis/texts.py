"""Texts that differ in a few words, such as a name or a phone number.

A text is the set of its pairs of adjacent words. MinHash proposes which texts
to compare, so the time is proportional to their total length.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse

from cvutils.diagnosis.table import Column, encode, join, simplify

LEAST_WORDS = 6  # different people write the same short phrases
SIMILARITY = 0.5
COMMON = 0.8
MANY_TEXTS = 20
# A pair at the threshold is proposed with probability 1 - (1 - 0.5**3) ** 40.
N_BANDS = 40
BAND = 3
# Chinese and Japanese have no spaces, so there each character is a word.
WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
NUMBER = re.compile(r"\d(?:[\W\d]*\d)?")


def group_texts(columns: list[Column]) -> np.ndarray | None:
    """Number the rows by their texts; return None if there are no texts."""
    prose = [c for c in columns if _is_prose(c, is_alone=len(columns) == 1)]
    if not prose:
        return None
    cells = zip(*map(_spell, prose), strict=True)
    texts = [" ".join(row) for row in cells]
    rows = encode(texts)
    pairs = _read_pairs(list(dict.fromkeys(texts)))
    # A short or missing text says nothing about the rest of its row.
    is_short = np.diff(pairs.indptr)[rows] == 0
    own = len(rows) + np.arange(len(rows))
    return encode(np.where(is_short, own, _link(pairs)[rows]).tolist())


def _is_prose(column: Column, is_alone: bool) -> bool:
    """Tell free text from the names of categories, which repeat."""
    texts = [value for value in column.values or [] if isinstance(value, str)]
    if not texts or is_alone:
        return bool(texts)
    sample = texts[:: len(texts) // 100 + 1]
    n_words = np.mean([len(_split(text)) for text in sample])
    return bool(n_words >= LEAST_WORDS and 10 * len(texts) >= len(column.keys))


def _spell(column: Column) -> list[str]:
    texts = [v if isinstance(v, str) else "" for v in column.values or []]
    return [texts[key] for key in column.keys.tolist()]


def _split(text: str) -> list[str]:
    return WORD.findall(NUMBER.sub("0", simplify(text)))


def _read_pairs(texts: list[str]) -> Any:
    """Return a sparse matrix: which text has which pairs of words."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    found = []
    for words in map(_split, texts):
        is_long = len(words) - words.count("0") >= LEAST_WORDS
        ends = ["", *words, ""] if is_long else []
        codes = np.fromiter(map(numbers.__getitem__, ends), np.int64)
        found.append(codes[:-1] << 32 | codes[1:])
    names, positions = np.unique(np.concatenate(found), return_inverse=True)
    starts = np.cumsum([0, *map(len, found)])
    pairs = sparse.csr_array(
        (np.ones(len(positions), bool), positions, starts),
        shape=(len(texts), len(names)),
    )
    pairs.sum_duplicates()
    # What nearly all the texts have, such as a prompt, makes no copies.
    n_texts = np.bincount(pairs.indices)
    return pairs[:, n_texts < max(COMMON * len(texts), MANY_TEXTS)]


def _link(pairs: Any) -> np.ndarray:
    """Join the texts whose Jaccard similarity reaches the threshold."""
    groups = np.arange(pairs.shape[0])
    sizes = np.diff(pairs.indptr)
    for first, second in _propose(pairs):
        is_new = groups[first] != groups[second]
        first, second = first[is_new], second[is_new]
        shared = pairs[first].multiply(pairs[second]).sum(axis=1)
        alike = shared >= SIMILARITY * (sizes[first] + sizes[second] - shared)
        if alike.any():
            groups = join(groups, first[alike], second[alike])
    return groups


def _propose(pairs: Any) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Pair the texts whose first word pairs agree in a few random orders."""
    rng = np.random.default_rng(0)
    filled = np.flatnonzero(np.diff(pairs.indptr))
    for _ in range(N_BANDS if filled.size else 0):
        texts = rng.permutation(len(filled))
        keys = np.zeros(len(filled), np.uint64)
        for _ in range(BAND):
            places = rng.integers(2**64, size=pairs.shape[1], dtype=np.uint64)
            keys += np.minimum.reduceat(
                places[pairs.indices], pairs.indptr[filled]
            )
        # Each text meets only the next one with its key, a new one each time.
        texts = texts[np.argsort(keys[texts])]
        agree = keys[texts[1:]] == keys[texts[:-1]]
        yield filled[texts[1:][agree]], filled[texts[:-1][agree]]
