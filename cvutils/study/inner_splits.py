"""The splitter that a search or a calibration gets in place of its `cv`."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.model_selection import BaseCrossValidator

from cvutils.guards import Split
from cvutils.language import N_, _
from cvutils.scoring import count_rows
from cvutils.splitters import splits_from_folds
from cvutils.study.inputs import Rows
from cvutils.study.scheme import deal_folds
from cvutils.study.windows import find_windows, split_forward

LOST = N_(
    "An inner split could not be told the groups or times of its rows. Keep "
    "one search or calibration, around the whole model. TargetEncoder needs "
    "scikit-learn 1.9 for this."
)


class InnerSplits(BaseCrossValidator):
    """Splits the training rows by their groups, dates, and delay.

    Inside another split (`is_deep`) it gets only some of those rows. Metadata
    routing then tells it which: their positions travel as `groups`. `depth` is
    how many levels of splits lie inside it.
    """

    __metadata_request__split = {"groups": True}

    def __init__(
        self, rows: Rows, n_folds: int, is_deep: bool, depth: int
    ) -> None:
        self.rows: Rows | None = rows
        self.n_folds, self.is_deep, self.depth = n_folds, is_deep, depth

    def __repr__(self) -> str:
        return f"InnerSplits({self.n_folds})"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # every clone of the model can then forget the rows

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator:
        rows = self._find_rows(groups)
        is_lost = self.is_deep and groups is None
        if is_lost or len(rows.y) != count_rows("X", X):
            raise ValueError(_(LOST))
        return iter(self._split(rows))

    def get_n_splits(
        self, X: Any = None, y: Any = None, groups: Any = None
    ) -> int:
        return len(self._split(self._find_rows(groups)))

    def _find_rows(self, positions: Any) -> Rows:
        if self.rows is None:
            raise ValueError(
                _(
                    "This model’s inner splits belonged to the rows of its "
                    "study. To train on other rows, call evaluate and refit."
                )
            )
        return self.rows if positions is None else self.rows.take(positions)

    def _split(self, rows: Rows) -> list[Split]:
        # One validation set with a single class, or a single row, would make
        # every candidate's score NaN.
        n_folds = max(2, min(self.n_folds, rows.count_rarest()))
        rng = np.random.default_rng(0)
        if rows.dates is None:
            return splits_from_folds(deal_folds(rows, n_folds, rng))
        folds = None if rows.groups is None else deal_folds(rows, n_folds, rng)
        most = min(n_folds if folds is None else 2, max(1, len(rows.y) // 6))
        windows = find_windows(rows, most, self.depth)[0]
        splits = split_forward(rows, windows, folds)
        return [s for s in splits if _is_varied(s, rows)] or splits


def _is_varied(split: Split, rows: Rows) -> bool:
    return all((rows.y[part] != rows.y[part[0]]).any() for part in split)
