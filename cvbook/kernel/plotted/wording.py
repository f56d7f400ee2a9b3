"""Writes data as short lines in which CPU noise moves one last digit at most.

`cvbook.run.values.agree` forgives that digit from four decimals on, so every
number is either whole or has at least four.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

Columns = dict[str, Any]  # numbers or words by name; words go by ""
Fact = tuple[str, Columns]

NOISE = 1e-9  # a smaller difference is the CPU's, not the author's
LISTED = 8  # so many values fit on a line; more numbers are summarised
FULL_WEIGHT = 1000  # a longer series has lighter weights in its checksum


def write(head: str, columns: Columns) -> Iterator[str]:
    # Lines break by a count of values: a width would depend on the noise.
    arrays = {key: flat(values) for key, values in columns.items()}
    facts = [
        f"{key} {text}".lstrip()
        for key, array in arrays.items()
        for text in _texts(array)
    ]
    if not facts:
        yield head
    elif sum(array.size for array in arrays.values()) <= LISTED:
        yield f"{head}: {'; '.join(facts)}"
    else:
        yield from (f"{head}: {fact}" for fact in facts)


def flat(values: Any) -> np.ndarray:
    """Words, or floats with NaN for whatever is masked."""
    array = np.ma.ravel(values) if np.ma.isMA(values) else np.ravel(values)
    if array.dtype.kind == "U":
        return array
    return np.ma.filled(array.astype(float), np.nan)


def quote(text: str) -> str:
    return '"' + r"\n".join(text.splitlines()) + '"'


def _texts(array: np.ndarray) -> list[str]:
    if array.dtype.kind != "U":
        return [_numbers(array)]
    words = [quote(word) for word in array.tolist()]
    starts = range(0, len(words), LISTED)
    return [" ".join(words[start : start + LISTED]) for start in starts]


def _numbers(array: np.ndarray) -> str:
    finite = array[np.isfinite(array)]
    if not finite.size:
        return f"{array.size} not finite" if array.size else "none"
    # The odd factor keeps round numbers away from the step between powers.
    power = int(np.floor(np.log10(1.0737 * max(np.abs(finite).max(), NOISE))))
    if power >= 5:  # noise grows with the number, and would reach 0.0001
        return f"{_numbers(array / 10.0 ** (power - 2))} (×1e{power - 2})"
    is_whole = np.abs(finite - finite.round()).max() < NOISE
    decimals = 4 if is_whole else int(np.clip(2 - power, 4, 9))
    each = f"z.{0 if is_whole else decimals}f"
    if finite.size == array.size > 2 and np.ptp(finite) < NOISE:
        return f"{finite[0]:{each}} ×{array.size}"
    if array.size <= LISTED:
        return " ".join(f"{value:{each}}" for value in array)
    gaps = array.size - finite.size
    return (
        f"{array.size} values{f' ({gaps} not finite)' if gaps else ''} "
        f"in [{finite.min():{each}}, {finite.max():{each}}], "
        f"check {_checksum(array):z.{decimals}f}"
    )


def _checksum(array: np.ndarray) -> float:
    """A sum with scrambled weights: unlike a hash, it forgives noise.

    No weight is near zero, so any one moved value shows. Their signs are
    mixed, so noise adds up as the root of the length; past FULL_WEIGHT that
    is divided out, and the sum's noise stays near 50 times a value's.
    """
    prime = 1_000_003
    place = np.arange(1, array.size + 1, dtype=np.int64) % prime
    shares = 2 * (place * place % prime * 618_041 % prime) / prime - 1
    filled = np.nan_to_num(array, nan=np.e, posinf=np.pi, neginf=-np.pi)
    total = np.sum((shares + np.sign(shares)) * filled)
    return float(total / np.sqrt(max(1, array.size / FULL_WEIGHT)))
