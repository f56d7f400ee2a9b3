"""Tasks in which the splits must suit the structure of the data."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from cvutils.guards import Split
from cvutils.language import N_, _
from cvutils.tasks.answers import (
    as_folds,
    as_splits,
    first,
    require_whole_groups,
)
from cvutils.tasks.library_bugs import is_broken, split_mended
from cvutils.tasks.runner import (
    Function,
    Mistake,
    Unfinished,
    call,
    checker,
    describe,
    require,
    trying,
)


class Dataset(NamedTuple):
    """Data built from the description in the task."""

    y: np.ndarray
    groups: np.ndarray | None = None


def _flats(rng: np.random.Generator) -> Dataset:
    return Dataset(np.sort(rng.lognormal(size=300)))


def _defects(rng: np.random.Generator) -> Dataset:
    return Dataset((rng.permutation(400) < 8).astype(int))


def _voices(rng: np.random.Generator) -> Dataset:
    speakers = rng.permutation(np.repeat(np.arange(30), 10))
    return Dataset(rng.integers(0, 2, 300), speakers)


def _patients(rng: np.random.Generator) -> Dataset:
    patients = np.repeat(np.arange(40), rng.integers(3, 7, 40))
    return Dataset((rng.permutation(40) < 6).astype(int)[patients], patients)


def _letters(rng: np.random.Generator) -> Dataset:
    return Dataset(rng.integers(0, 3, 300), np.repeat(np.arange(10), 30))


def _mixed_prices(folds: np.ndarray, data: Dataset) -> None:
    cheap = np.bincount(folds[data.y < np.median(data.y)], minlength=5)
    require(
        cheap.all(),
        _(
            "Fold {number} has only expensive apartments, unlike the listings "
            "that the model will see in use."
        ).format(number=cheap.argmin() + 1),
    )


def _positives_everywhere(folds: np.ndarray, data: Dataset) -> None:
    counts = np.bincount(folds[data.y == 1], minlength=5)
    require(
        counts.all(),
        _("Fold {number} has no positive observations.").format(
            number=counts.argmin() + 1
        ),
    )


def _strangers(folds: np.ndarray, data: Dataset) -> None:
    require_whole_groups(folds, np.asarray(data.groups))


def _acquaintances(folds: np.ndarray, data: Dataset) -> None:
    for person in np.unique(np.asarray(data.groups)):
        own = np.bincount(folds[data.groups == person])
        require(
            own.max() <= 0.7 * own.sum(),
            _(
                "The handwriting of employee {person} is validated on a model "
                "that has seen little or none of it. That will not happen in "
                "real use."
            ).format(person=person),
        )


Demand = Callable[[np.ndarray, Dataset], None]
CASES: dict[str, tuple[Callable[..., Dataset], list[Demand]]] = {
    "flats": (_flats, [_mixed_prices]),
    "defects": (_defects, [_positives_everywhere]),
    "voices": (_voices, [_strangers]),
    "patients": (_patients, [_strangers, _positives_everywhere]),
    "letters": (_letters, [_acquaintances]),
}


@checker
def check_choose_splitter(schemes: Any) -> str | None:
    """Check a dictionary that maps each case to a splitting scheme."""
    require(
        isinstance(schemes, Mapping) and set(schemes) == set(CASES),
        _("Expected a dictionary with the keys {names}.").format(
            names=", ".join(CASES)
        ),
    )
    # Check the finished answers even if the rest are still missing.
    left = [name for name in CASES if schemes[name] is ...]
    done = [name for name in CASES if name not in left]
    for name in done:
        with trying(_("the {name} case").format(name=name)):
            _try_scheme(schemes[name], *CASES[name])
    if left:
        praise = _("Correct so far: {names}.").format(names=", ".join(done))
        request = _("Choose schemes for {names}.").format(
            names=", ".join(left)
        )
        raise Unfinished(f"{praise} {request}" if done else request)
    return _warn_of_bug() if any(map(is_broken, schemes.values())) else None


def _warn_of_bug() -> str:
    return _(
        "Your choice is right, but your version of scikit-learn has a bug: "
        "with shuffle=True, StratifiedGroupKFold does not stratify. In your "
        "own work, leave shuffling off or update the library."
    )


def _try_scheme(
    cv: Any, make_data: Callable[..., Dataset], demands: list[Demand]
) -> None:
    require(
        hasattr(cv, "split") and not isinstance(cv, type | str),
        _(
            "Expected an instance of a scheme with a split method, such as "
            "KFold(5). Got: {found}."
        ).format(found=describe(cv)),
    )
    split = partial(split_mended, cv) if is_broken(cv) else cv.split
    rng = np.random.default_rng(0)
    # On a single dataset, a wrong scheme might get lucky.
    for _attempt in range(12):
        data = make_data(rng)
        X = rng.normal(size=(len(data.y), 2))
        try:
            splits = call(split, X=X, y=data.y, groups=data.groups)
        except Mistake as mistake:
            raise Mistake(
                _("The scheme does not suit these data. {mistake}").format(
                    mistake=mistake
                )
            ) from None
        folds = as_folds(splits, len(X), 5)
        for demand in demands:
            demand(folds, data)


class Ledger(NamedTuple):
    """Data for the audit."""

    X: np.ndarray
    groups: np.ndarray | None
    times: np.ndarray | None


LEDGERS = {
    (True, True): N_("48 observations, with groups and times"),
    (True, False): N_("48 observations, with groups but no times"),
    (False, True): N_("48 observations, with times but no groups"),
    (False, False): N_("48 observations, no groups or times"),
}


@checker
def check_audit(function: Function) -> None:
    """Check `repair_splits(splits, X, groups, times)`."""
    rng = np.random.default_rng(0)
    for has_groups, has_times in [*LEDGERS] * 3:
        # Individual feature values and moments in time often repeat.
        X = rng.integers(0, 5, (48, 3)).astype(float)
        groups = np.array([f"p{n:02}" for n in rng.integers(0, 30, 48)])
        times = rng.integers(0, 16, 48)
        splits = _make_faulty_splits(rng, times)
        ledger = Ledger(
            X, groups if has_groups else None, times if has_times else None
        )
        with trying(_(LEDGERS[has_groups, has_times])):
            answer = call(function, splits=splits, **ledger._asdict())
            _check_repairs(as_splits(answer, len(X)), splits, ledger)


def _make_faulty_splits(
    rng: np.random.Generator, times: np.ndarray
) -> list[Split]:
    """The first split validates the oldest rows; some rows are left out."""
    splits = []
    by_time = np.argsort(times, kind="stable")
    for start in (0, 20, 30, 40):
        validation = rng.permutation(by_time[start : start + 8])
        others = rng.permutation(np.setdiff1d(by_time, validation))
        splits.append((np.append(others[3:], validation[0]), validation))
    return splits


def _check_repairs(
    repaired: list[Split], splits: list[Split], ledger: Ledger
) -> None:
    kept = {frozenset(part): set(training) for training, part in repaired}
    require(
        len(kept) == len(repaired)
        and set(kept) <= {frozenset(part) for _training, part in splits},
        _("The validation sets must stay as they were."),
    )
    for number, (training, validation) in enumerate(splits, 1):
        left = kept.get(frozenset(validation), set())
        added = first(left.difference(training))
        require(
            added is None,
            _(
                "In split {number}, observation {row} was added to the "
                "training set, where it had not been."
            ).format(number=number, row=added),
        )
        for row in sorted(training):
            fault = _find_fault(number, row, validation, ledger)
            require(not fault or row not in left, fault)
            require(
                fault or row in left,
                _(
                    "In split {number}, training observation {row} was "
                    "removed for no reason."
                ).format(number=number, row=row),
            )


def _find_fault(
    number: int, row: int, validation: np.ndarray, ledger: Ledger
) -> str:
    X, groups, times = ledger
    for other in validation:
        if np.array_equal(X[row], X[other]):
            return _(
                "In split {number}, training observation {row} has the same "
                "features as validation observation {other}."
            ).format(number=number, row=row, other=other)
        if groups is not None and groups[row] == groups[other]:
            return _(
                "In split {number}, training observation {row} belongs to "
                "group “{group}”, which is also in the validation set."
            ).format(number=number, row=row, group=groups[row])
        if times is not None and times[row] >= times[other]:
            return _(
                "In split {number}, training observation {row} (time {time}) "
                "is no earlier than validation observation {other} (time "
                "{other_time})."
            ).format(
                number=number,
                row=row,
                time=times[row],
                other=other,
                other_time=times[other],
            )
    return ""
