"""How often `evaluate` and `compare_answers` are wrong, in known worlds.

    .venv/bin/python -m benchmarks.exam             # rewrites the book's table
    .venv/bin/python -m benchmarks.exam --seed 0 --trials 50 --out /tmp/try.csv

Tune on the worlds of seed 0 alone. If the exam's own results make you change
the method, raise SEED, so that it is again judged on worlds that it never saw.

For each world, as shares of the trials:

false_winner  the report named one of two equal models, or said that a model
              beats the baseline where there is no signal
false_lead    the interval for the difference of two equal models excluded zero
declined      the lead over the baseline had no interval
covered       of the intervals given, those that held the truth: the worst of a
              model's score, its lead over the baseline, and over its twin
missed        an interval was given, and did not hold the truth; likewise
power         the report said that a model beats the baseline

`true_lead` is the mean lead over the baseline, and `width` the median width of
its interval. `first` is that lead's upper limit in one trial, by which a test
tells that the table belongs to today's code. The truth is the score, on many
new rows, of the model trained on the whole sample.
"""

import argparse
import warnings
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import stats
from sklearn import config_context
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression

from benchmarks import exam_answers
from benchmarks.exam_models import SCORERS
from benchmarks.exam_worlds import (
    Sample,
    World,
    draw,
    draw_future,
    draw_worlds,
    make_twin,
)
from cvutils import evaluate

TABLE = Path(__file__).parents[1] / "chapters" / "evaluate-exam.csv"
SEED, N_TRIALS = 2, 300
TARGETS = ["score", "lead", "twin"]


def score_baseline(world: World, past: Sample, future: Sample) -> float:
    """The best of the simple rules, by other code than that of `evaluate`."""
    scorer, y = SCORERS[world.metric], past["y"]
    if world.is_regression:
        rules = [DummyRegressor(strategy=s) for s in ("mean", "median")]
    else:
        rules = [
            DummyClassifier(strategy="constant", constant=1),
            DummyClassifier(strategy="prior"),
            DummyClassifier(strategy="stratified", random_state=0),
        ]
    scores = [scorer(r.fit(y, y), future["y"], future["y"]) for r in rules]
    if "last" in future:
        last = future["last"][:, np.newaxis]
        if world.is_regression:
            naive = LinearRegression().fit([[0], [1]], [0, 1])
        else:
            naive = LogisticRegression().fit(last, future["y"])
        scores.append(scorer(naive, last, future["y"]))
    return max(scores)


def try_once(world: World, seed: list[int]) -> dict[str, float]:
    rng = np.random.default_rng(seed)
    past = draw(world, rng)
    models = {"a": make_twin(world, 0), "b": make_twin(world, 1)}
    given = {name: past[name] for name in past if name != "last"}
    future, scorer = draw_future(world, past, rng), SCORERS[world.metric]
    study = evaluate(models, **given, scoring=scorer)
    a, b = (scorer(study.refit(n), future["X"], future["y"]) for n in models)
    truths = [a, a - score_baseline(world, past, future), a - b]
    lead, twin = study.difference("a", "baseline"), study.difference("a", "b")
    result = {
        target: np.nan if np.isnan(low) else float(low <= truth <= high)
        for target, truth, (_, low, high) in zip(
            TARGETS, truths, [study.estimate("a"), lead, twin], strict=True
        )
    }
    is_false = study.winner if world.signal else study.beats_baseline
    return result | {
        "false_winner": bool(is_false),
        "false_lead": twin.low > 0 or twin.high < 0,
        "power": study.beats_baseline if world.signal else np.nan,
        "true_lead": truths[1],
        "width": lead.high - lead.low,
        "first": lead.value if np.isnan(lead.high) else lead.high,
    }


def examine(world: Any, seed: list[int], n_trials: int) -> dict[str, Any]:
    attempt: Any = try_once
    if not isinstance(world, World):  # these cost next to nothing
        attempt, n_trials = exam_answers.try_once, 10 * n_trials
    with (
        warnings.catch_warnings(),
        config_context(skip_parameter_validation=True),
    ):
        warnings.simplefilter("ignore")
        trials = pd.DataFrame(
            attempt(world, [*seed, trial]) for trial in range(n_trials)
        ).astype(float)
    hits = trials.filter(TARGETS)
    return asdict(world) | {
        "trials": n_trials,
        "false_winner": trials["false_winner"].mean(),
        "false_lead": trials["false_lead"].mean(),
        "declined": hits["lead"].isna().mean(),
        "covered": hits.mean().min(),
        "missed": (hits == 0).mean().max(),
        "power": trials["power"].mean(),
        "true_lead": trials["true_lead"].mean(),
        "width": trials["width"].median(),
        "first": trials["first"][0],
    }


def list_worlds(seed: int) -> list[tuple[Any, list[int]]]:
    worlds = [*draw_worlds(seed), *exam_answers.WORLDS]
    return [(world, [seed, n]) for n, world in enumerate(worlds)]


def find_failures(result: Any) -> list[str]:
    """Name the rates that miss their goal by more than chance explains."""
    n_trials = result["trials"]
    n_given = max(1, round(n_trials * (1 - result["declined"])))

    def exceeds(rate: float, allowed: float, n: int) -> bool:
        return rate * n > stats.binom.ppf(0.99, n, allowed) + 0.5

    is_easy, answers = not result["is_hard"], result["declined"] < 0.5
    failures = {
        "false_winner": exceeds(result["false_winner"], 0.05, n_trials),
        "false_lead": exceeds(result["false_lead"], 0.05, n_trials),
        "missed": exceeds(result["missed"], 0.1, n_trials),
        "covered": answers and exceeds(1 - result["covered"], 0.1, n_given),
        "declined": is_easy and exceeds(result["declined"], 0.1, n_trials),
    }
    return [name for name, failed in failures.items() if failed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--trials", type=int, default=N_TRIALS)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--out", type=Path, default=TABLE)
    options = parser.parse_args()
    results = Parallel(options.jobs, verbose=5)(
        delayed(examine)(world, seed, options.trials)
        for world, seed in list_worlds(options.seed)
    )
    table = pd.DataFrame(results)
    table.to_csv(options.out, index=False, float_format="%.5g")
    table["fails"] = [" ".join(find_failures(each)) for each in results]
    shown = ["family", "metric", "signal", "n", *table.loc[:, "trials":]]
    print(table[shown].round(3).to_string())
    raise SystemExit(table["fails"].any())


if __name__ == "__main__":
    main()
