"""Conclusions that need all the splits to have been seen.

The splits themselves are not stored: for leave-one-out they would take memory
proportional to the square of the number of observations.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy import special

from cvutils.diagnosis.data import Data
from cvutils.diagnosis.findings import Finding, summarise
from cvutils.diagnosis.neighbours import Neighbours
from cvutils.diagnosis.wording import NOTES

# Any data have a few close rows, so a sizable share is required.
LEAST_HITS = 5
COPY_SHARE = 0.04
GROUP_SHARE = 0.2
ODD = np.uint64(0x9E3779B97F4A7C15)


class Repeats:
    """Notices splits that have occurred before."""

    def __init__(self, data: Data) -> None:
        self.groups = data.groups
        self.first: dict[tuple[int, int], int] = {}
        self.found: list[Finding] = []
        self.uses: Counter[int] = Counter()
        self.choices = 0.0

    def add(
        self, number: int, training: np.ndarray, validation: np.ndarray
    ) -> None:
        key = _fingerprint(training), _fingerprint(validation)
        first = self.first.setdefault(key, number)
        self.uses[first] += 1
        if first != number:
            self.found.append(Finding("repeated_split", number, 1, (first,)))
            sizes = [len(training), len(validation)]
            if self.groups:
                codes = self.groups.codes
                sizes = [len(set(codes[p])) for p in (training, validation)]
            self.choices = special.comb(sum(sizes), sizes[1])

    def conclude(self) -> Iterator[Finding | str]:
        """When few splits are possible, they repeat by chance too."""
        is_uneven = len(set(self.uses.values())) > 1
        if is_uneven and self.choices < 1000 * self.uses.total() ** 2:
            yield NOTES["chance_repeats"]
        else:
            yield from self.found


def _fingerprint(rows: np.ndarray) -> int:
    """A sum of scrambled bits, the same for any order of positions."""
    bits = rows.astype(np.uint64) + ODD
    for _ in range(2):
        bits *= ODD
        bits ^= bits >> np.uint64(32)
    return int(bits.sum())


class Relatives:
    """Counts validation observations with relatives in the training set."""

    def __init__(self, data: Data, neighbours: Neighbours) -> None:
        self.neighbours = neighbours
        self.strangers = np.ones(neighbours.nearest.shape, bool)
        if data.groups:  # another check reports on the named groups
            group_of_point = np.empty_like(data.groups.codes)
            group_of_point[neighbours.points] = data.groups.codes
            own = data.groups.codes[neighbours.probes, np.newaxis]
            self.strangers = group_of_point[neighbours.nearest] != own
        self.asked, self.copied, self.close = np.zeros(
            (3, len(neighbours.probes)), bool
        )
        self.found: list[Finding] = []

    def add(
        self, number: int, training: np.ndarray, validation: np.ndarray
    ) -> None:
        probes, nearest, points, is_copy, is_close = self.neighbours
        asked = np.flatnonzero(np.isin(probes, validation))
        if not asked.size:
            return
        taught = np.zeros(len(points), bool)
        taught[points[training]] = True
        across = taught[nearest[asked]] & self.strangers[asked]
        copied = asked[(across & is_copy[asked]).any(axis=1)]
        self.asked[asked] = self.copied[copied] = True
        self.close[asked] |= (across & is_close[asked]).any(axis=1)
        self.found += summarise("near_duplicates", number, probes[copied])

    def conclude(self) -> Iterator[Finding | str]:
        n_asked, n_close = self.asked.sum(), self.close.sum()
        if self.copied.sum() >= max(LEAST_HITS, COPY_SHARE * n_asked):
            yield from self.found
            n_probes = len(self.neighbours.probes)
            if n_probes < len(self.neighbours.points):
                yield NOTES["sampled"].format(n_rows=n_probes)
        elif n_close >= max(LEAST_HITS, GROUP_SHARE * n_asked):
            yield NOTES["hidden_groups"].format(share=n_close / n_asked)
