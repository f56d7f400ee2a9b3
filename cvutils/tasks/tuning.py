"""Tasks on choosing among candidates and on evaluating that choice."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np

from cvutils.guards import Split
from cvutils.language import N_, _, ngettext
from cvutils.splitters import splits_from_folds
from cvutils.tasks.answers import (
    as_list,
    as_number,
    as_numbers,
    first,
    is_close,
    require_value,
)
from cvutils.tasks.library_bugs import routing_loses_weights
from cvutils.tasks.runner import (
    Function,
    call,
    checker,
    describe,
    require,
    trying,
)
from cvutils.tasks.shortcuts import Ban, forbidding
from cvutils.tasks.spies import Fit, Journal, Spy, deal, find_fit

Grid = dict[str, list[int]]
Params = tuple[int, int]

SEARCHES = Ban(
    {
        "GridSearchCV",
        "RandomizedSearchCV",
        "HalvingGridSearchCV",
        "HalvingRandomSearchCV",
        "validation_curve",
        "choose_by_hand",
        "nested_cross_validate_by_hand",
    },
    N_(
        "Loop over the candidates and choose the winner yourself. You may use "
        "ParameterGrid and cross_val_score."
    ),
)


def _make_journal(rng: np.random.Generator, y: np.ndarray) -> Journal:
    """Each candidate knows the answers for its own random set of rows."""
    known = rng.random((10, 10, len(y))) < 0.6
    return Journal(y, lambda fit: known[fit.params])


def _candidates(grid: Grid) -> list[Params]:
    return list(product(grid["depth"], grid.get("width", [0])))


def _name(params: Params) -> str:
    depth, width = params
    return f"depth={depth}" + (f", width={width}" if width else "")


def _require_best(
    winner: Params, means: dict[Params, float], advice: str = ""
) -> None:
    best = max(means, key=means.__getitem__)
    fault = _(
        "You chose {winner} with a mean score of {score:.4f}, although {best} "
        "has {best_score:.4f}."
    ).format(
        winner=_name(winner),
        score=means[winner],
        best=_name(best),
        best_score=means[best],
    )
    require(is_close(means[winner], means[best]), f"{fault} {advice}".strip())


@checker
def check_grid_by_hand(function: Function) -> None:
    """Check `search_grid(model, grid, X, y, splits)`."""
    cases: list[tuple[Grid, int]] = [
        ({"depth": [1, 2, 3], "width": [4, 8]}, 0),
        ({"width": [7, 5, 3], "depth": [9, 2, 6]}, 0),
        ({"depth": [1, 3, 5, 7]}, 0),
        ({"depth": [2, 4], "width": [1, 6]}, 2),
    ]
    for seed, (grid, penalty) in enumerate(cases):
        if penalty:
            case = _("grid={grid}, 4 folds, all scores negative").format(
                grid=grid
            )
        else:
            case = _("grid={grid}, 4 folds").format(grid=grid)
        with trying(case):
            _try_grid(function, np.random.default_rng(seed), grid, penalty)


def _try_grid(
    function: Function, rng: np.random.Generator, grid: Grid, penalty: int
) -> None:
    journal = _make_journal(rng, deal(rng, 60, 2))
    journal.penalty = penalty
    splits = splits_from_folds(deal(rng, 60, 4))
    data = {"grid": grid, "X": journal.X, "y": journal.y, "splits": splits}
    with forbidding(SEARCHES):
        answer = call(function, model=Spy.keeping(journal=journal), **data)
    params, score, model = as_list(
        answer, _("a triple (hyperparameters, score, model)"), 3
    )
    means = {}
    for candidate in _candidates(grid):
        fits = [fit for fit in journal.fits if fit.params == candidate]
        require(
            fits,
            _("The candidate {candidate} was never tried.").format(
                candidate=_name(candidate)
            ),
        )
        for number, split in enumerate(splits, 1):
            fit = find_fit(fits, number, split)
        means[candidate] = journal.accuracy(fit, range(60)) - penalty
    winner = _as_params(params, grid)
    _require_best(winner, means)
    require_value(as_number(score), means[winner], {})
    _check_final_model(model, winner, len(journal.y))


def _as_params(params: Any, grid: Grid) -> Params:
    require(
        isinstance(params, Mapping)
        and set(params) == set(grid)
        and all(as_number(params[name]) in grid[name] for name in grid),
        _(
            "The first item must be a dictionary that gives each name in grid "
            "one of its values. Got: {found}."
        ).format(found=describe(params)),
    )
    return int(params["depth"]), int(params.get("width", 0))


def _check_final_model(model: Any, winner: Params, n_objects: int) -> None:
    require(
        isinstance(model, Spy),
        _("The third item must be a copy of the model. Got: {found}.").format(
            found=describe(model)
        ),
    )
    require(hasattr(model, "fit_"), _("The returned model is not trained."))
    require(
        model.fit_.params == winner,
        _(
            "The returned model was trained with {found}, but the winner is "
            "{winner}."
        ).format(found=_name(model.fit_.params), winner=_name(winner)),
    )
    require(
        len(set(model.fit_.rows)) == n_objects,
        _(
            "The returned model was not trained on the whole sample: it saw "
            "{found} of the {n_objects} observations."
        ).format(found=len(model.fit_.rows), n_objects=n_objects),
    )


@checker
def check_simplest_winner(function: Function) -> None:
    """Check `pick_simplest(scores, complexity)`."""
    # Lags behind the leader and standard errors are in the leader's errors.
    cases = [
        ([3, 1.6, 0.5, 0], [1, 1, 1, 1], [1, 2, 3, 4], 2),
        ([0.2, 0, 1.2, 0.95, 0.6], [1, 1, 1, 1, 1], [9, 7, 1, 3, 5], 3),
        ([1.4, 0.7, 0], [3, 0.2, 1], [10, 20, 30], 1),
        ([4, 0, 1.05], [1, 1, 1], [0.1, 10, 1], 1),
        ([0.3, 0, 0.8], [2, 1, 1], [4, 2, 8], 1),
    ]
    rng = np.random.default_rng(0)
    for n_folds, top in [(5, 0.85), (10, -3.0)]:
        for lags, errors, complexity, right in cases:
            scores = _plant_scores(rng, top, lags, errors, n_folds)
            means = scores.mean(axis=1).round(4).tolist()
            with trying(
                _(
                    "means {means}, complexity={complexity}, {n_folds} folds, "
                    "leader's standard error 0.01"
                ).format(means=means, complexity=complexity, n_folds=n_folds)
            ):
                answer = call(
                    function, scores=scores, complexity=np.array(complexity)
                )
                _check_pick(as_number(answer), right, lags)


def _plant_scores(
    rng: np.random.Generator, top: float, lags: Any, errors: Any, n_folds: int
) -> np.ndarray:
    """Build a table of scores with the given means and standard errors."""
    noise = rng.normal(size=(n_folds, len(lags)))
    noise -= noise.mean(axis=0)
    noise *= np.sqrt(n_folds * (n_folds - 1)) / np.linalg.norm(noise, axis=0)
    return top + 0.01 * (noise * errors - lags).T


def _check_pick(pick: float, right: int, lags: Any) -> None:
    require(
        pick in range(len(lags)),
        _("Expected a row position from 0 to {last}, not {pick:g}.").format(
            last=len(lags) - 1, pick=pick
        ),
    )
    require(
        lags[int(pick)] < 1,
        _(
            "The candidate at position {pick:g} trails the leader by more "
            "than the rule allows."
        ).format(pick=pick),
    )
    require(
        pick == right,
        _(
            "The candidate at position {pick:g} passes the threshold, but so "
            "does a simpler one."
        ).format(pick=pick),
    )


@checker
def check_nested(function: Function) -> None:
    """Check `evaluate_nested(model, grid, X, y, groups, splits)`."""
    cases = [
        (4, {"depth": [1, 2, 3]}),
        (2, {"depth": [4, 6], "width": [1, 2]}),
    ]
    for n_folds, grid in cases:
        with trying(
            _(
                "24 patients with 2 or 10 records each, {n_folds} outer "
                "folds, grid={grid}"
            ).format(n_folds=n_folds, grid=grid)
        ):
            _try_nested(function, n_folds, grid)


def _try_nested(function: Function, n_folds: int, grid: Grid) -> None:
    rng = np.random.default_rng(n_folds)
    groups = rng.permutation(np.repeat(np.arange(24), [10] * 6 + [2] * 18))
    known = rng.random((10, 10, 96)) < 0.55
    # This candidate is the best by records, but not by patients.
    known[_candidates(grid)[0]] = (groups < 6) | (rng.random(96) < 0.1)
    journal = Journal(deal(rng, 96, 2), lambda fit: known[fit.params])
    # Weighting the patients equally in training, too, fits the statement.
    journal.allows_weights = True
    splits = splits_from_folds(groups % n_folds)
    data = {"grid": grid, "X": journal.X, "y": journal.y, "groups": groups}
    answer = call(
        function, model=Spy.keeping(journal=journal), **data, splits=splits
    )
    scores = as_numbers(
        answer, n_folds, N_("one number per outer split, {count} in all")
    )
    for number, split in enumerate(splits, 1):
        means = {
            params: _inner_mean(journal, params, groups, number, split)
            for params in _candidates(grid)
        }
        final = _find_finalist(journal, number, split)
        require(
            final.params in means, _("The winner does not come from grid.")
        )
        advice = _("Do all patients weigh the same in the inner loop?")
        _require_best(final.params, means, advice)
        slips = {
            _(
                "You got {value:.4f}: that is the inner estimate, which was "
                "used to choose."
            ): max(means.values()),
            _explain_equal_records(journal): journal.accuracy(final, split[1]),
        }
        right = _by_patient(journal.knows(final), groups, split[1])
        require_value(scores[number - 1], right, slips)


def _explain_equal_records(journal: Journal) -> str:
    fault = _(
        "You got {value:.4f}: here the records weigh the same, not the "
        "patients."
    )
    if not (journal.saw_routing and routing_loses_weights()):
        return fault
    # The number really is wrong, so it cannot pass; show the way around.
    advice = _(
        "The cause may be a bug in your version of scikit-learn: it does not "
        "route weights to the score method of a search. Give the outer loop "
        "scoring=make_scorer(accuracy_score).set_score_request("
        "sample_weight=True)."
    )
    return f"{fault} {advice}"


def _by_patient(hits: np.ndarray, groups: np.ndarray, rows: Any) -> float:
    """Average the accuracies of the patients in these rows."""
    patients = np.unique(groups[list(rows)])
    return float(np.mean([hits[groups == name].mean() for name in patients]))


def _find_finalist(journal: Journal, number: int, split: Split) -> Fit:
    """Find the one candidate that the outer loop validated."""
    training, validation = map(set, split)
    finalists = [
        fit
        for fit in journal.fits
        if set(fit.rows) == training and fit.asked >= validation
    ]
    require(
        finalists,
        _(
            "Outer split {number} lacks the last step: train the winner on "
            "the whole training set and score it on the validation set. The "
            "inner estimate is no substitute."
        ).format(number=number),
    )
    require(
        len({fit.params for fit in finalists}) == 1,
        _(
            "Only one candidate may see the validation set of outer split "
            "{number}: the winner of the inner loop."
        ).format(number=number),
    )
    return finalists[0]


def _inner_mean(
    journal: Journal,
    params: Params,
    groups: np.ndarray,
    number: int,
    split: Split,
) -> float:
    """Reconstruct a candidate's inner loop from the spy's records."""
    training = set(split[0])
    # The reader may also predict every row and keep only those needed.
    inner: list[tuple[Fit, set[int]]] = [
        (fit, training.difference(fit.rows))
        for fit in journal.fits
        if fit.params == params
        and set(fit.rows) < training
        and (
            fit.asked.union(fit.rows) == training
            or len(fit.asked) == len(groups)
        )
    ]
    require(
        len(inner) > 1,
        _(
            "In outer split {number}, the candidate {candidate} was not "
            "cross-validated within the training set. Which observations do "
            "you use to choose the winner?"
        ).format(number=number, candidate=_name(params)),
    )
    for fit, tested in inner:
        torn = first(set(groups[fit.rows]) & set(groups[list(tested)]))
        require(
            torn is None,
            _(
                "In the inner loop, patient {patient} is in both the training "
                "and the validation set."
            ).format(patient=torn),
        )
    n_inner = len({frozenset(tested) for _fit, tested in inner})
    require(
        n_inner == 3,
        ngettext(
            "You got {n_inner} inner fold, but there should be 3.",
            "You got {n_inner} inner folds, but there should be 3.",
            n_inner,
        ).format(n_inner=n_inner),
    )
    scores = [
        _by_patient(journal.knows(fit), groups, tested)
        for fit, tested in inner
    ]
    return float(np.mean(scores))
