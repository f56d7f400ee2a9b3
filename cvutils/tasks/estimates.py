"""Tasks in which the right number must be obtained from splits."""

from numbers import Real

import numpy as np

from cvutils.language import N_, _, ngettext
from cvutils.splitters import splits_from_folds
from cvutils.tasks.answers import (
    as_list,
    as_number,
    as_numbers,
    is_close,
    require_value,
)
from cvutils.tasks.runner import (
    Function,
    call,
    checker,
    describe,
    require,
    trying,
)
from cvutils.tasks.shortcuts import Ban, forbidding
from cvutils.tasks.spies import (
    Journal,
    Spy,
    deal,
    find_fit,
    find_honest_fits,
    require_used,
)

POOLED_PREDICTIONS = Ban(
    {"cross_val_predict"},
    N_(
        "Train a copy of the model on each split, and collect the predictions "
        "yourself."
    ),
)


@checker
def check_spread(function: Function) -> None:
    """Check `measure_spread(model, draw_sample, n_samples)`."""
    for n_samples in (8, 13):
        with trying(
            _("n_samples={n_samples}, 50 observations per sample").format(
                n_samples=n_samples
            )
        ):
            _try_sd(function, n_samples)


def _try_sd(function: Function, n_samples: int) -> None:
    rng = np.random.default_rng(n_samples)
    known = rng.random((n_samples, 50)) < rng.random((n_samples, 1))
    journal = Journal(np.arange(known.size) % 2, lambda fit: known.ravel())
    drawn: list[np.ndarray] = []

    def draw_sample() -> tuple[np.ndarray, np.ndarray]:
        rows = len(drawn) % n_samples * 50 + np.arange(50)
        drawn.append(rows)
        return journal.X[rows], journal.y[rows]

    draw_sample.__qualname__ = "draw_sample"  # as errors will quote it
    model = Spy.keeping(journal=journal)
    answer = as_number(
        call(
            function, model=model, draw_sample=draw_sample, n_samples=n_samples
        )
    )
    require(
        len(drawn) == n_samples,
        ngettext(
            "You drew {found} fresh sample instead of {n_samples}.",
            "You drew {found} fresh samples instead of {n_samples}.",
            len(drawn),
        ).format(found=len(drawn), n_samples=n_samples),
    )
    require_used(journal)
    require(
        len(journal.fits) == 5 * n_samples,
        ngettext(
            "The given model was trained {found} time, but five folds on each "
            "sample make {right}.",
            "The given model was trained {found} times, but five folds on "
            "each sample make {right}.",
            len(journal.fits),
        ).format(found=len(journal.fits), right=5 * n_samples),
    )
    require(
        all(fit.asked.difference(fit.rows) for fit in journal.fits),
        _("The model was not validated on observations that it had not seen."),
    )
    sds = np.array([known.mean(axis=1).std(ddof=d) for d in (0, 1)])
    if is_close(answer, sds[1]):
        return
    folds = np.reshape(
        [journal.accuracy(fit, fit.asked) for fit in journal.fits], (-1, 5)
    )
    slips = {
        _(
            "You got {value:.4f}: that is the mean of the estimates, not "
            "their standard deviation."
        ): known.mean(),
        _(
            "You got {value:.4f}: that is the variance, not the standard "
            "deviation."
        ): sds**2,
        _(
            "You got {value:.4f}: that is the standard error of the mean of "
            "all the estimates, not the standard deviation of one."
        ): sds / np.sqrt(n_samples),
        _(
            "You got {value:.4f}: that is the standard deviation of "
            "individual fold scores, not of the samples' estimates."
        ): [
            (folds.std(ddof=d), folds.std(axis=1, ddof=d).mean())
            for d in (0, 1)
        ],
    }
    require_value(answer, sds[0], slips)


@checker
def check_empty_folds(function: Function) -> None:
    """Check `find_empty_folds(y, splits)`."""
    rng = np.random.default_rng(0)
    for counts in [(2, 0, 1, 0, 3), (0, 4, 0), (1, 1, 2, 1), (0, 0, 6, 1, 0)]:
        order = rng.permutation(6 * len(counts))
        y = np.concatenate([np.arange(6) < n for n in counts]).astype(int)
        splits = splits_from_folds(order // 6)
        with trying(
            _("positive observations per fold {counts}").format(
                counts=list(counts)
            )
        ):
            answer = call(function, y=y[order], splits=splits)
            numbers = as_list(answer, _("a list of fold numbers"))
            for item in numbers:
                require(
                    isinstance(item, Real),
                    _(
                        "The list must consist of fold numbers. Found: "
                        "{found}."
                    ).format(found=describe(item)),
                )
            _check_fold_numbers([as_number(n) for n in numbers], counts)


def _check_fold_numbers(numbers: list[float], counts: tuple[int, ...]) -> None:
    for number in numbers:
        require(
            number in range(1, len(counts) + 1),
            _(
                "There is no fold {number:g}: folds are numbered from 1 to "
                "{n_folds}."
            ).format(number=number, n_folds=len(counts)),
        )
        require(
            numbers.count(number) == 1,
            _("Fold {number:g} is listed twice.").format(number=number),
        )
        require(
            counts[int(number) - 1] == 0,
            _(
                "Fold {number:g} is listed, although it has positive "
                "observations. Folds are numbered from one."
            ).format(number=number),
        )
    for number, count in enumerate(counts, 1):
        require(
            count or number in numbers,
            _(
                "Fold {number} has no positive observations, but it is not "
                "listed."
            ).format(number=number),
        )


@checker
def check_learning_curve(function: Function) -> None:
    """Check `trace_learning_curve(model, X, y, splits, sizes)`."""
    for n_folds, sizes in [(4, [10, 25, 45]), (3, [5, 12, 20, 33])]:
        with trying(
            _("60 observations, {n_folds} folds, sizes={sizes}").format(
                n_folds=n_folds, sizes=sizes
            )
        ):
            _try_learning_curve(function, n_folds, sizes)


def _try_learning_curve(
    function: Function, n_folds: int, sizes: list[int]
) -> None:
    rng = np.random.default_rng(n_folds)
    difficulty = rng.integers(0, 55, 60)
    journal = Journal(deal(rng, 60, 2), lambda fit: difficulty < len(fit.rows))
    splits = splits_from_folds(deal(rng, 60, n_folds))
    data = {
        "model": Spy.keeping(journal=journal),
        "X": journal.X,
        "y": journal.y,
    }
    answer = call(function, **data, splits=splits, sizes=sizes)
    curve = as_numbers(
        answer, len(sizes), N_("one number per size, {count} in all")
    )
    require_used(journal)
    seen = sorted({len(set(fit.rows)) for fit in journal.fits})
    for size, score in zip(sizes, curve, strict=True):
        fits = [fit for fit in journal.fits if len(set(fit.rows)) == size]
        require(
            fits,
            _(
                "No model was trained on a set of size {size}. The numbers of "
                "distinct training observations were {seen}."
            ).format(size=size, seen=seen),
        )
        for number, split in enumerate(splits, 1):
            find_honest_fits(fits, number, split)
        require(
            is_close(score, np.mean(difficulty < size)),
            _(
                "For size {size} you got {score:.4f}, which is not the mean "
                "score on the validation sets."
            ).format(size=size, score=score),
        )


@checker
def check_pooled_recall(function: Function) -> None:
    """Check `pooled_recall(model, X, y, splits)`."""
    # For each fold: how many positives it has, and how many are found.
    cases = [
        ([4, 0, 1, 2], [3, 0, 0, 2]),
        ([1, 5, 3], [1, 1, 2]),
        ([0, 6, 0, 2, 3], [0, 5, 0, 0, 1]),
    ]
    for positives, found in cases:
        with trying(
            _("positives per fold {positives}, found {found}").format(
                positives=positives, found=found
            )
        ):
            _try_pooled_recall(function, np.array(positives), np.array(found))


def _try_pooled_recall(
    function: Function, positives: np.ndarray, found: np.ndarray
) -> None:
    order = np.random.default_rng(0).permutation(12 * len(found))
    fold, seat = np.divmod(order, 12)
    y = (seat < positives[fold]).astype(int)
    known = np.where(y == 1, seat < found[fold], seat < 10)
    # The model remembers its training rows, so asking about them shows.
    rows = np.arange(len(y))
    journal = Journal(y, lambda fit: known | np.isin(rows, fit.rows))
    splits = splits_from_folds(fold)
    data = {"X": journal.X, "y": y, "splits": splits}
    with forbidding(POOLED_PREDICTIONS):
        answer = as_number(
            call(function, model=Spy.keeping(journal=journal), **data)
        )
    for number, split in enumerate(splits, 1):
        if y[split[1]].any():
            find_fit(journal.fits, number, split, spared=rows[y == 0])
    predicted = np.where(known, y, 1 - y)
    recalls = found / np.maximum(positives, 1)
    slips = {
        _(
            "You got {value:.4f}: that is the mean of the folds' recalls, but "
            "the folds have different numbers of positive observations."
        ): [recalls.mean(), recalls[positives > 0].mean()],
        _("You got {value:.4f}: that is accuracy, not recall."): known.mean(),
        _("You got {value:.4f}: that is precision, not recall."): y[
            predicted == 1
        ].mean(),
        _(
            "You got {value:.4f}: the predictions seem to be in a different "
            "order from the labels."
        ): predicted[np.argsort(fold, kind="stable")][y == 1].mean(),
        _(
            "You got {value:.4f}: some predictions seem to come from a model "
            "that was trained on those very observations."
        ): [journal.accuracy(fit, rows[y == 1]) for fit in journal.fits],
    }
    require_value(answer, found.sum() / positives.sum(), slips)
