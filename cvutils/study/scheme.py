"""The splits of a study: by row, by group, forward in time, or both."""

from dataclasses import dataclass

import numpy as np

from cvutils.guards import Split, check_integer
from cvutils.language import _
from cvutils.splitters import splits_from_folds
from cvutils.study.inputs import Rows
from cvutils.study.metric import Metric
from cvutils.study.windows import FEWEST_WINDOWS, find_windows, split_forward

N_FOLDS = 5
MANY_UNITS = 10_000  # with more, another shuffle changes next to nothing


@dataclass(frozen=True)
class Repetition:
    """Splits that validate no row twice.

    Each array in `blocks` gives every row a block, and the blocks are taken to
    be independent: they hold different groups, or different windows.
    """

    splits: list[Split]
    blocks: list[np.ndarray]

    @property
    def validated(self) -> np.ndarray:
        return np.concatenate([split[1] for split in self.splits])


@dataclass(frozen=True)
class Scheme:
    repetitions: list[Repetition]
    is_nested: bool
    n_windows: int = 0
    has_short_windows: bool = False

    @property
    def splits(self) -> list[Split]:
        return [split for each in self.repetitions for split in each.splits]


def make_scheme(
    rows: Rows,
    metric: Metric,
    depth: int,
    n_repeats: int | None,
    random_state: int,
) -> Scheme:
    """Choose the scheme by what the reader said will be new in use."""
    check_integer("random_state", random_state, 0)
    if n_repeats is None:
        n_repeats = 2 if rows.units.max() >= MANY_UNITS else 4
    check_integer("n_repeats", n_repeats, 1)
    rng = np.random.default_rng(random_state)
    if rows.dates is None:
        shuffles = [_shuffle(rows, metric, rng) for n in range(n_repeats)]
        return Scheme(shuffles, depth > 0)
    most = 16 if rows.count_rarest() >= 100 else 8
    windows, n_long = find_windows(rows, most, depth)
    folds, blocks = None, [windows]
    if rows.groups is not None:
        # Pooled answers can be cut into more blocks than there were fits.
        blocks = [deal_folds(rows, 2 * N_FOLDS, rng, False), windows]
        folds = deal_folds(rows, N_FOLDS, rng)
        windows = find_windows(rows, 4, depth)[0]
        blocks = [folds, windows] if metric.is_averaged else blocks
    splits = _keep_scorable(split_forward(rows, windows, folds), rows, metric)
    n_windows = len({windows[split[1][0]] for split in splits})
    are_short = n_long < FEWEST_WINDOWS
    return Scheme(
        [Repetition(splits, blocks)], depth > 0, n_windows, are_short
    )


def _shuffle(
    rows: Rows, metric: Metric, rng: np.random.Generator
) -> Repetition:
    folds = deal_folds(rows, N_FOLDS, rng)
    splits = _keep_scorable(splits_from_folds(folds), rows, metric)
    if metric.is_averaged:
        return Repetition(splits, [folds])
    # Stratified folds would hide how much the class proportions could vary.
    return Repetition(splits, [deal_folds(rows, N_FOLDS, rng, False)])


def deal_folds(
    rows: Rows, n_folds: int, rng: np.random.Generator, stratify: bool = True
) -> np.ndarray:
    """Return each row's fold; the rows of one group get the same."""
    distinct, unit_of_row = np.unique(rows.units, return_inverse=True)
    if len(distinct) < 2:
        raise ValueError(
            _(
                "All the rows belong to one group, so none can be held out. "
                "Check groups, or collect more of them."
            )
        )
    order = rng.permutation(len(distinct))
    if stratify and rows.classes is not None:
        # A group stands for the rarest class that it has.
        by_rarity = np.bincount(rows.classes).argsort(kind="stable").argsort()
        stratum = np.full(len(distinct), len(by_rarity))
        np.minimum.at(stratum, unit_of_row, by_rarity[rows.classes])
        order = order[np.argsort(stratum[order], kind="stable")]
    return (order.argsort() % n_folds)[unit_of_row]


def _keep_scorable(
    splits: list[Split], rows: Rows, metric: Metric
) -> list[Split]:
    """ROC AUC does not exist on a validation set that lacks a class."""
    if metric.function != "roc_auc_score" or rows.classes is None:
        return splits
    classes, n_classes = rows.classes, rows.classes.max() + 1
    kept = [s for s in splits if len(np.unique(classes[s[1]])) == n_classes]
    if not kept:
        raise ValueError(
            _(
                "No validation set has all the classes, so ROC AUC cannot be "
                "computed. Choose another metric, or merge the rare classes."
            )
        )
    return kept
