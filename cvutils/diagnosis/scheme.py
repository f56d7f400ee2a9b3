"""Conclusions that need all the splits to have been seen.

The splits themselves are not stored: for leave-one-out they would take memory
proportional to the square of the number of observations.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import compress

import numpy as np
from scipy import special

from cvutils.diagnosis.data import Data
from cvutils.diagnosis.findings import Finding, summarise
from cvutils.diagnosis.markers import Marker
from cvutils.diagnosis.neighbours import Neighbors
from cvutils.diagnosis.wording import NOTES, name_columns

# Any data have a few close rows, so a sizable share is required.
LEAST_HITS = 5
COPY_SHARE = 0.04
GROUP_SHARE = 0.2
TORN_SHARE = 0.5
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

    def __init__(self, data: Data, neighbors: Neighbors) -> None:
        self.neighbors = neighbors
        self.is_structured = data.is_structured
        self.strangers = np.ones(neighbors.nearest.shape, bool)
        if data.groups:  # another check reports on the named groups
            group_of_point = np.empty_like(data.groups.codes)
            group_of_point[neighbors.points] = data.groups.codes
            own = data.groups.codes[neighbors.probes, np.newaxis]
            self.strangers = group_of_point[neighbors.nearest] != own
        self.asked, self.copied, self.close = np.zeros(
            (3, len(neighbors.probes)), bool
        )
        self.found: list[Finding] = []

    def add(
        self, number: int, training: np.ndarray, validation: np.ndarray
    ) -> None:
        probes, nearest, points, is_copy, is_close = self.neighbors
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
        if _is_many(self.copied.sum(), COPY_SHARE, n_asked):
            yield from self.found
            n_probes = len(self.neighbors.probes)
            if n_probes < len(self.neighbors.points):
                yield NOTES["sampled"].format(n_rows=n_probes)
        elif not self.is_structured and _is_many(
            n_close, GROUP_SHARE, n_asked
        ):
            yield NOTES["hidden_groups"].format(share=n_close / n_asked)


class Texts:
    """Counts validation texts with near copies in the training set."""

    def __init__(self, data: Data, families: np.ndarray) -> None:
        self.families = families
        self.classes = data.classes
        # Other checks report on exact copies and on the named groups.
        self.known = [way.rows for way in data.twins if way.is_sure]
        if data.groups:
            self.known.append(data.groups.codes)
        self.asked, self.copied = np.zeros((2, len(families)), bool)
        self.found: list[Finding] = []

    def add(
        self, number: int, training: np.ndarray, validation: np.ndarray
    ) -> None:
        is_copied = _has_relative(self.families, training, validation)
        for codes in [np.arange(len(self.families)), *self.known]:
            is_copied &= ~_has_relative(codes, training, validation)
        self.asked[validation] = self.copied[validation[is_copied]] = True
        self.found += summarise(
            "near_duplicates", number, validation[is_copied]
        )

    def conclude(self) -> Iterator[Finding | str]:
        counts = [(self.copied.sum(), self.asked.sum())]
        if self.classes:  # the copies may all be in a rare class, such as spam
            codes = self.classes.codes
            copied = np.bincount(codes, self.copied)
            counts += zip(copied, np.bincount(codes, self.asked), strict=True)
        if any(_is_many(hits, COPY_SHARE, total) for hits, total in counts):
            yield from self.found


class Markers:
    """Notices that the splits divide the groups that columns seem to mark."""

    def __init__(self, markers: list[Marker]) -> None:
        self.markers = markers
        self.n_asked = 0
        self.n_torn = np.zeros(len(markers))

    def add(
        self, number: int, training: np.ndarray, validation: np.ndarray
    ) -> None:
        self.n_asked += len(validation)
        self.n_torn += [
            _has_relative(marker.codes, training, validation).sum()
            for marker in self.markers
        ]

    def conclude(self) -> Iterator[Finding | str]:
        torn = compress(self.markers, self.n_torn > TORN_SHARE * self.n_asked)
        if names := dict.fromkeys(n for way in torn for n in way.names):
            yield name_columns("marked_groups", list(names))


def _has_relative(
    codes: np.ndarray, training: np.ndarray, validation: np.ndarray
) -> np.ndarray:
    is_taught = np.zeros(len(codes), bool)
    is_taught[codes[training]] = True
    return is_taught[codes[validation]]


def _is_many(count: int, share: float, total: int) -> bool:
    return count >= max(LEAST_HITS, share * total)
