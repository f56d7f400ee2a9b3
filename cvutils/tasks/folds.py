"""Tasks in which the reader builds the splits."""

from typing import Any

import numpy as np

from cvutils.guards import Split
from cvutils.language import N_, _
from cvutils.tasks.answers import (
    as_folds,
    as_splits,
    require_whole_groups,
)
from cvutils.tasks.runner import (
    Function,
    Mistake,
    call,
    checker,
    require,
    trying,
)
from cvutils.tasks.shortcuts import Ban, forbidding

WRONG_SIZE = {
    "training": N_(
        "In split {number}, the training set has size {found} instead of "
        "{size}."
    ),
    "validation": N_(
        "In split {number}, the validation set has size {found} instead of "
        "{size}."
    ),
}
BROKEN = {
    "training": N_("In split {number}, the training set is not contiguous."),
    "validation": N_(
        "In split {number}, the validation set is not contiguous."
    ),
}


def _shuffles(arguments: dict[str, Any]) -> bool:
    """Without shuffling, a scheme does no more than `make_folds`."""
    setting = getattr(arguments["self"], "shuffle", True)
    return bool(arguments.get("shuffle", setting))


SHUFFLING_SCHEMES = Ban(
    {
        "KFold",
        "GroupKFold",
        "StratifiedKFold",
        "StratifiedGroupKFold",
        "RepeatedKFold",
        "RepeatedStratifiedKFold",
        "ShuffleSplit",
        "GroupShuffleSplit",
        "StratifiedShuffleSplit",
    },
    N_(
        "Shuffle the positions yourself, and divide them into folds with "
        "make_folds."
    ),
    _shuffles,
)
BALANCING_SCHEMES = Ban(
    {"StratifiedGroupKFold"},
    N_("Assign the groups to folds yourself, one class at a time."),
)


@checker
def check_shuffled_folds(function: Function) -> None:
    """Check `make_shuffled_folds(n_objects, n_folds, seed)`."""
    for n_objects, n_folds in [(20, 4), (23, 5), (7, 7), (9, 2)]:
        with trying(f"n_objects={n_objects}, n_folds={n_folds}, seed=1"):
            sizes = np.bincount(_shuffle(function, n_objects, n_folds, 1))
            require(
                np.ptp(sizes) <= 1,
                _(
                    "The fold sizes {sizes} differ by more than one "
                    "observation."
                ).format(sizes=sizes.tolist()),
            )
    together = []
    for seed in (0, 1):
        with trying(f"n_objects=200, n_folds=5, seed={seed}"):
            folds = _shuffle(function, 200, 5, seed)
            require(
                np.mean(folds[1:] == folds[:-1]) < 0.5,
                _(
                    "Neighboring observations mostly stayed in the same fold: "
                    "shuffling did not change what the folds contain."
                ),
            )
            require(
                np.array_equal(folds, _shuffle(function, 200, 5, seed)),
                _("Two calls with the same seed gave different splits."),
            )
            together.append(folds[:, np.newaxis] == folds)
    with trying(_("n_objects=200, n_folds=5, seed=0 and seed=1")):
        require(
            not np.array_equal(*together),
            _(
                "Different seeds gave the same folds: what the folds contain "
                "does not depend on seed."
            ),
        )


def _shuffle(
    function: Function, n_objects: int, n_folds: int, seed: int
) -> np.ndarray:
    with forbidding(SHUFFLING_SCHEMES):
        answer = call(
            function, n_objects=n_objects, n_folds=n_folds, seed=seed
        )
    return as_folds(answer, n_objects, n_folds)


@checker
def check_sliding_window(function: Function) -> None:
    """Check the function `make_sliding_folds`."""
    names = ("n_objects", "train_size", "test_size", "gap")
    cases = [(20, 8, 4, 0), (30, 10, 4, 3), (47, 5, 7, 2), (12, 6, 4, 2)]
    for case in cases:
        sizes = dict(zip(names, case, strict=True))
        with trying(", ".join(f"{k}={v}" for k, v in sizes.items())):
            splits = as_splits(call(function, **sizes), sizes["n_objects"])
            require(
                splits,
                _("There are no splits, although there is room for them."),
            )
            for number, split in enumerate(splits, 1):
                _check_window(number, split, *case[1:])
            _check_slide(splits, sizes["n_objects"], sizes["test_size"])
    with trying("n_objects=11, train_size=6, test_size=4, gap=2"):
        try:
            call(function, n_objects=11, train_size=6, test_size=4, gap=2)
        except Mistake as mistake:
            if isinstance(mistake.__cause__, ValueError):
                return
            raise
        raise Mistake(
            _("No split fits here, so the function must raise ValueError.")
        )


def _check_window(
    number: int, split: Split, train_size: int, test_size: int, gap: int
) -> None:
    training, validation = split
    require(
        training[-1] < validation[0],
        _(
            "In split {number}, the model is trained on observation {last} "
            "but validated on the earlier observation {first}."
        ).format(number=number, last=training[-1], first=validation[0]),
    )
    for side, rows, size in [
        ("training", training, train_size),
        ("validation", validation, test_size),
    ]:
        require(
            len(rows) == size,
            _(WRONG_SIZE[side]).format(
                number=number, found=len(rows), size=size
            ),
        )
        require(
            np.ptp(rows) == size - 1, _(BROKEN[side]).format(number=number)
        )
    require(
        validation[0] - training[-1] - 1 == gap,
        _(
            "In split {number}, training ends at observation {last} and "
            "validation starts at {first}, so the gap is not {gap}."
        ).format(
            number=number, last=training[-1], first=validation[0], gap=gap
        ),
    )


def _check_slide(splits: list[Split], n_objects: int, test_size: int) -> None:
    ends = np.sort([validation[-1] for _training, validation in splits])
    require(
        np.all(np.diff(ends) == test_size),
        _(
            "The validation sets must follow one another with no overlaps or "
            "holes, but they end at observations {ends}."
        ).format(ends=ends[:5].tolist()),
    )
    require(
        ends[-1] == n_objects - 1,
        _("The newest observation, {row}, is never validated.").format(
            row=n_objects - 1
        ),
    )
    require(
        min(training[0] for training, _validation in splits) < test_size,
        _("There is room for one more split at the start of the series."),
    )


@checker
def check_stratified_groups(function: Function) -> None:
    """Check `make_balanced_group_folds(y, groups, n_folds)`."""
    rng = np.random.default_rng(0)
    cases = [((34, 6), 5), ((20, 40), 4), ((30, 12, 3), 3), ((50, 25), 2)]
    for groups_per_class, n_folds in cases * 3:
        y, groups = _make_clinic(rng, groups_per_class)
        with trying(
            _(
                "n_folds={n_folds}, groups per class {counts}, text group "
                "names, shuffled rows"
            ).format(n_folds=n_folds, counts=groups_per_class)
        ):
            with forbidding(BALANCING_SCHEMES):
                answer = call(function, y=y, groups=groups, n_folds=n_folds)
            folds = as_folds(answer, len(y), n_folds)
            require_whole_groups(folds, groups)
            for label in np.unique(y):
                counts = np.bincount(folds[y == label], minlength=n_folds)
                _check_class(label, counts, groups[y == label])


def _check_class(label: int, counts: np.ndarray, groups: np.ndarray) -> None:
    largest = np.unique(groups, return_counts=True)[1].max()
    require(
        counts.all(),
        _(
            "Observations of class {label} per fold: {counts}. Every fold "
            "must have this class."
        ).format(label=label, counts=counts.tolist()),
    )
    require(
        np.ptp(counts) <= largest,
        _(
            "Observations of class {label} per fold: {counts}. The difference "
            "exceeds the size of this class's largest group ({largest})."
        ).format(label=label, counts=counts.tolist(), largest=largest),
    )


def _make_clinic(
    rng: np.random.Generator, groups_per_class: tuple[int, ...]
) -> tuple[np.ndarray, np.ndarray]:
    """Groups of very different sizes, each with a single label."""
    classes = np.arange(len(groups_per_class))
    labels = rng.permutation(np.repeat(classes, groups_per_class))
    sizes = rng.choice([1, 2, 3, 10, 12], len(labels))
    owners = rng.permutation(np.repeat(np.arange(len(labels)), sizes))
    return labels[owners], np.array([f"p{owner:02}" for owner in owners])
