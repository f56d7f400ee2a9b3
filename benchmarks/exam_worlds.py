"""Worlds with a known truth, for the exam of `evaluate`.

A world has two sets of features that are equally useful, so two models of one
kind, each given one set, are equally good.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import signal, stats
from sklearn.model_selection import GridSearchCV

from benchmarks.exam_models import SCORERS, Classifier, Regressor

Sample = dict[str, Any]  # the arguments of `evaluate`, and each last label

MAE, RMSE = "neg_mean_absolute_error", "neg_root_mean_squared_error"
AP, AUC, LOG_LOSS = "average_precision", "roc_auc", "neg_log_loss"
NONE, WEAK, STRONG, HUGE = 0.0, 0.5, 2.0, 10.0  # signal over noise


@dataclass(frozen=True)
class World:
    family: str
    metric: str
    signal: float
    learner: str
    n: int  # rows, groups, or dates
    size: int = 1  # rows in a group, or on a date
    prevalence: float = 0.4
    unequal: float = 0.0  # the standard deviation of a group's log size
    skew: float = 0.0  # the same of the label's logarithm
    delay: int = 1
    memory: float = 0.0  # the correlation of the noise on adjacent dates
    is_hard: bool = False  # declining is then a fair answer
    n_features: int = 3
    shared: float = 0.7  # the part of the variance that a group shares

    @property
    def is_regression(self) -> bool:
        return self.metric in (MAE, RMSE, "r2")


PLANS = [
    World("rows", "accuracy", NONE, "linear", 60, prevalence=0.5),
    World("rows", "accuracy", STRONG, "tree", 300),
    World("rows", "accuracy", WEAK, "linear", 120),
    World("rows", AUC, NONE, "neighbors", 200),
    World("rows", AUC, STRONG, "linear", 100),
    World("rows", LOG_LOSS, NONE, "linear", 300),
    World("rows", LOG_LOSS, WEAK, "linear", 3000),
    World("rows", "f1_macro", NONE, "tree", 300),
    World("rows", "r2", WEAK, "linear", 60),
    World("rows", RMSE, STRONG, "forest", 300),
    World("rare", AP, NONE, "linear", 400, prevalence=0.05),
    World("rare", AP, STRONG, "linear", 800, prevalence=0.06),
    World("rare", "f1", NONE, "balanced", 400, prevalence=0.05),
    World("rare", "f1", STRONG, "balanced", 800, prevalence=0.08),
    World("rare", AUC, HUGE, "linear", 250, prevalence=0.04, is_hard=True),
    World("rare", LOG_LOSS, WEAK, "linear", 400, prevalence=0.05),
    World("rare", "accuracy", WEAK, "tree", 300, prevalence=0.05),
    World("skewed", MAE, NONE, "linear", 400, skew=1),
    World("skewed", MAE, STRONG, "median", 400, skew=1),
    World("skewed", RMSE, WEAK, "linear", 400, skew=0.4),
    World("skewed", RMSE, STRONG, "linear", 400, skew=1, is_hard=True),
    World("groups", "accuracy", WEAK, "linear", 16, 10, is_hard=True),
    World("groups", "accuracy", NONE, "neighbors", 30, 10, prevalence=0.5),
    World("groups", "accuracy", WEAK, "linear", 30, 10, unequal=0.7),
    World("groups", AUC, STRONG, "linear", 30, 10),
    World("groups", MAE, WEAK, "tree", 30, 10, unequal=1, is_hard=True),
    World("groups", RMSE, NONE, "linear", 30, 10),
    World("groups", AP, WEAK, "search", 60, 6, prevalence=0.2, unequal=0.5),
    World("groups", "f1", STRONG, "linear", 200, 4, unequal=0.7),
    World("walks", MAE, NONE, "linear", 300),
    World("walks", RMSE, NONE, "linear", 120, 20, delay=5),
    World("walks", MAE, STRONG, "linear", 400),
    World("late", AUC, STRONG, "linear", 156, 20, delay=13),
    World("late", AUC, NONE, "neighbors", 104, 15, delay=10),
    World("late", MAE, WEAK, "tree", 300, 3, delay=8),
    World("late", LOG_LOSS, WEAK, "linear", 60, 20, delay=13, is_hard=True),
    World("late", RMSE, STRONG, "linear", 400, memory=0.9),
    World("future groups", MAE, STRONG, "linear", 24, 60),
    World("future groups", AUC, STRONG, "linear", 30, 30),
    World("future groups", "accuracy", NONE, "neighbors", 30, 30, delay=3),
]


def draw_worlds(seed: int) -> list[World]:
    """Vary the plans, so that another seed gives worlds not yet tuned on."""
    rng = np.random.default_rng(seed)
    return [
        replace(
            plan,
            n=round(plan.n * rng.uniform(1, 1.25)),
            signal=round(plan.signal * rng.uniform(0.8, 1.25), 2),
            n_features=int(rng.integers(1, 6)),
            shared=round(rng.uniform(0.4, 0.95), 2),
        )
        for plan in PLANS
    ]


def make_twin(world: World, twin: int) -> Any:
    model = (Regressor if world.is_regression else Classifier)(
        world.learner, twin
    )
    if world.learner != "search":
        return model
    grid = {"penalty": [0.1, 1000]}  # so the folds' models differ in scale
    return GridSearchCV(model, grid, cv=2, scoring=SCORERS[world.metric])


def draw(world: World, rng: np.random.Generator) -> Sample:
    if world.family == "walks":
        return _draw_walks(world, rng)
    if world.family in ("late", "future groups"):
        return _draw_panel(world, rng)
    sizes = np.ceil(world.size * rng.lognormal(0, world.unequal, world.n))
    groups = np.repeat(np.arange(world.n), sizes.astype(int))
    own = rng.normal(size=(len(groups), 2 + 2 * world.n_features))
    common = rng.normal(size=(world.n, own.shape[1]))[groups]
    values = _mix(common, own, world.shared)
    sample = _label(world, values[:, 1:], values[:, 0])
    return sample | ({"groups": groups} if world.family == "groups" else {})


def draw_future(
    world: World, past: Sample, rng: np.random.Generator
) -> Sample:
    """So many new rows that a score on them is the truth."""
    if world.family == "walks":
        return _continue_walks(world, past, rng)
    if world.family == "late":
        return draw(replace(world, n=5000, size=4), rng)
    n_rows = max(10_000, 20 * world.n, round(1000 / world.prevalence))
    fresh = replace(world, family="rows", n=n_rows, size=1, unequal=0)
    return draw(fresh, rng)


def _mix(first: np.ndarray, second: np.ndarray, part: float) -> np.ndarray:
    return np.sqrt(part) * first + np.sqrt(1 - part) * second


def _pull(world: World, X: np.ndarray) -> np.ndarray:
    """Half of the signal is in the column that both twins see."""
    rest = X[:, 1:].sum(axis=1) / np.sqrt(X.shape[1] - 1)
    return world.signal * _mix(X[:, 0], rest, 0.5)


def _label(world: World, X: np.ndarray, noise: np.ndarray) -> Sample:
    latent = (_pull(world, X) + noise) / np.hypot(1, world.signal)
    if world.is_regression:
        y = np.exp(world.skew * latent) if world.skew else latent
    elif world.metric == "f1_macro":
        y = np.digitize(latent, [0, 1])
    else:
        y = (latent > stats.norm.isf(world.prevalence)).astype(int)
    return {"X": X, "y": y}


def _sum_ahead(steps: np.ndarray, length: int) -> np.ndarray:
    sums = np.cumsum(steps, axis=0)
    return sums[length:] - sums[:-length]


def _arrange(world: World, y: np.ndarray) -> Sample:
    times, series = np.divmod(np.arange(len(y)), world.size)
    last = np.roll(y, world.delay * world.size)
    return {
        "times": times,
        "series": series,
        "delay": world.delay,
        "last": last,
    }


def _drift(
    rng: np.random.Generator, memory: float, n_dates: int, *shape: int
) -> np.ndarray:
    steps = rng.normal(0, np.sqrt(1 - memory**2), (50 + n_dates, *shape))
    return signal.lfilter([1], [1, -memory], steps, axis=0)[50:]


def _draw_panel(world: World, rng: np.random.Generator) -> Sample:
    """Features drift slowly, and labels less than a delay apart overlap."""
    shape = (world.n, world.size, 1 + 2 * world.n_features)
    X = _drift(rng, 0.8, *shape)
    events = _drift(rng, world.memory, world.n + world.delay, 1 + world.size)
    events = _mix(events[:, :1], events[:, 1:], 0.2)  # some hit every series
    noise = _sum_ahead(events, world.delay) / np.sqrt(world.delay)
    if world.family == "future groups":
        X = _mix(rng.normal(size=shape[1:]), X, world.shared)
        noise = _mix(rng.normal(size=world.size), noise, world.shared)
    sample = _label(world, X.reshape(-1, shape[2]), noise.ravel())
    sample |= _arrange(world, sample["y"])
    if world.family == "future groups":
        sample["groups"] = sample.pop("series")
        del sample["last"]
    return sample


def _draw_walks(world: World, rng: np.random.Generator) -> Sample:
    """Column 0 is today's level, and the label is the level a delay later."""
    n_rows = world.n * world.size
    n_steps = n_rows + world.delay * world.size
    X = rng.normal(size=(n_steps, 1 + 2 * world.n_features))
    X[:, 0] = 0
    steps = _pull(world, X) + rng.normal(size=n_steps)
    steps = steps.reshape(-1, world.size)
    levels = (np.cumsum(steps, axis=0) - steps).ravel()
    X[:, 0], y = levels, levels[world.delay * world.size :]
    return {"X": X[:n_rows], "y": y} | _arrange(world, y)


def _continue_walks(
    world: World, past: Sample, rng: np.random.Generator, n_rows: int = 20_000
) -> Sample:
    """Many possible days of the next window, for every series."""
    step = np.sqrt(1 + world.signal**2 / 2)
    days = rng.integers(1, max(2, world.n // 16), n_rows)
    X = rng.normal(size=(n_rows, 1 + 2 * world.n_features))
    X[:, 0] = 0
    later = rng.normal(0, np.sqrt(1 + (world.delay - 1) * step**2), n_rows)
    change = _pull(world, X) + later
    start = rng.choice(past["y"][-world.size :], n_rows)
    X[:, 0] = start + rng.normal(0, step * np.sqrt(days))
    return {"X": X, "y": X[:, 0] + change, "last": X[:, 0]}
