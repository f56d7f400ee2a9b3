"""Goes through the splits and decides what is a fault and what is a note."""

import numpy as np

from cvutils.diagnosis import checks
from cvutils.diagnosis.data import Data
from cvutils.diagnosis.findings import Diagnosis, Finding
from cvutils.diagnosis.scheme import Markers, Relatives, Repeats, Texts
from cvutils.diagnosis.wording import CHECKED, KINDS, NOTES, UNCHECKED

LACKING = "class_not_in_validation"


class Survey:
    """Collects findings and notes without storing the splits."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self.n_splits = 0
        self.is_forward = True
        self.is_unexplained = data.is_chained
        self.validated: set[int] = set()
        self.findings: list[Finding] = []
        self.notes = dict.fromkeys(data.notes)
        self.watchers: list[Repeats | Relatives | Texts | Markers] = [
            Repeats(data),
            *(Relatives(data, neighbors) for neighbors in data.neighbors),
        ]
        if data.texts is not None:
            self.watchers.append(Texts(data, data.texts))
        if data.markers:
            self.watchers.append(Markers(data.markers))

    def add(self, training: np.ndarray, validation: np.ndarray) -> None:
        """Check the next split."""
        split = training, validation
        for finding in checks.inspect_split(self.data, self.n_splits, *split):
            is_lacking = finding.kind == LACKING
            if is_lacking and checks.cannot_stratify(self.data, *split):
                self._note("sparse_folds")
            else:
                self.findings.append(finding)
        if checks.find_repeats(training).size:
            self._note("repeated_training")
        if self.is_unexplained and checks.is_interleaved(*split):
            self._note("chained")
            self.is_unexplained = False
        for watcher in self.watchers:
            watcher.add(self.n_splits, *split)
        self.validated.update(validation.tolist())
        self.is_forward &= bool(training.max() < validation.min())
        self.n_splits += 1

    def conclude(self) -> Diagnosis:
        """Draw up the report on all the splits seen."""
        found: dict[tuple[int, int], Finding] = {}
        late = [item for w in self.watchers for item in w.conclude()]
        # Without times, the order of the positions reveals TimeSeriesSplit.
        is_series = self.is_forward and self.n_splits > 1
        for item in [*self.findings, *late]:
            if isinstance(item, str):
                self.notes[item] = None
            elif item.kind == LACKING and is_series:
                self._note("sparse_folds")
            else:
                found.setdefault((item.split, [*KINDS].index(item.kind)), item)
        checked, unchecked = self.data.checked, self.data.unchecked
        return Diagnosis(
            tuple(found[place] for place in sorted(found)),
            self.n_splits,
            tuple(CHECKED[key] for key in CHECKED if key in checked),
            tuple(UNCHECKED[key] for key in UNCHECKED if key in unchecked),
            tuple(self.notes),
            len(self.validated),
            self.data.n_objects,
        )

    def _note(self, key: str) -> None:
        self.notes[NOTES[key]] = None
