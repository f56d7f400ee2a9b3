"""Time diagnose_splits on ordinary and huge tables, and group_copies.

Run: .venv/bin/python benchmarks/diagnose_splits.py

Linear time shows as a ratio near 10; comparing pairs would give 100.
"""

import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    KFold,
    LeaveOneOut,
    TimeSeriesSplit,
    cross_validate,
)

from cvutils import diagnose_splits, group_copies

SIZES = (100_000, 1_000_000)
Arguments = dict[str, Any]


def sound_arrays(n: int) -> Arguments:
    rng = np.random.default_rng(0)
    return {
        "splits": list(TimeSeriesSplit(5, test_size=n // 10).split(range(n))),
        "X": rng.normal(size=(n, 10)),
        "y": rng.integers(0, 2, n),
        "groups": np.arange(n) // 5,
        "times": np.arange(n),
    }


def faulty_arrays(n: int) -> Arguments:
    arguments = sound_arrays(n)
    arguments["X"][n // 2 :] = arguments["X"][: n // 2]
    cv = KFold(5, shuffle=True, random_state=0)
    return arguments | {"splits": list(cv.split(range(n)))}


def faulty_pandas(n: int) -> Arguments:
    arguments = faulty_arrays(n)
    table = pd.DataFrame(arguments["X"])
    table["sign"] = np.where(table[0] > 0, "plus", "minus")
    return arguments | {
        "X": table,
        "groups": pd.Series(arguments["groups"]).map("patient {}".format),
        "times": pd.date_range("2024", periods=n, freq="s", tz="UTC"),
    }


def faulty_sparse(n: int) -> Arguments:
    arguments = faulty_arrays(n)
    return arguments | {"X": sparse.csr_array(arguments["X"].clip(0))}


def measure(make: Callable[[int], Arguments], n: int) -> float:
    arguments = make(n)
    start = time.process_time()
    report = diagnose_splits(**arguments)
    seconds = time.process_time() - start
    assert bool(report) == (make is not sound_arrays), report
    return seconds


def leave_one_out(n: int) -> str:
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(n, 10)), rng.integers(0, 2, n)
    tracemalloc.start()
    start = time.process_time()
    assert not diagnose_splits(LeaveOneOut().split(X), X, y)
    seconds = time.process_time() - start
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    return f"leave-one-out, {n:,} rows: {peak:.0f} MB, {seconds:.0f} s traced"


def clock(function: Callable[..., Any], *given: Any, **named: Any) -> float:
    start = time.process_time()
    function(*given, **named)
    return time.process_time() - start


def beside_models(n: int) -> str:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, 20))
    y = X[:, 0] + rng.normal(size=n) > 0
    splits = list(KFold(5, shuffle=True, random_state=0).split(X))
    own = min(clock(diagnose_splits, splits, X, y) for _ in range(3))
    linear, boosting = (
        clock(cross_validate, model, X, y, cv=splits)
        for model in (LogisticRegression(), HistGradientBoostingClassifier())
    )
    return f"{n:<14,}{own:10.3f}{linear:11.3f}{boosting:10.3f}"


def texts(n: int) -> str:
    """Texts of 25 words with Zipf's frequencies; a tenth are near copies."""
    rng = np.random.default_rng(0)
    words = list(map("".join, rng.choice(list("abcdefghijk"), (20_000, 5))))
    weights = 1 / np.arange(1, len(words) + 1)
    rows = rng.choice(words, (n - n // 10, 25), p=weights / weights.sum())
    copies = [["dear", "friend", *row[2:]] for row in rows[: n // 10]]
    X = list(map(" ".join, [*rows.tolist(), *copies]))
    return f"group_copies, {n:,} texts: {clock(group_copies, X):.1f} s"


def main() -> None:
    print("CPU seconds: 5 splits, 20 numeric features and y")
    print(f"{'rows':<14}{'diagnosis':>10}{'logistic':>11}{'boosting':>10}")
    for n in (500, 2000, 20_000):
        print(beside_models(n))
    print(texts(100_000))
    print("CPU seconds: 5 splits, 10 numeric features, every check on")
    print(f"{'rows':<14}{SIZES[0]:>10,}{SIZES[1]:>11,}{'ratio':>7}")
    for make in (sound_arrays, faulty_arrays, faulty_pandas, faulty_sparse):
        small, large = (measure(make, n) for n in SIZES)
        ratio = large / small
        print(f"{make.__name__:<14}{small:10.2f}{large:11.2f}{ratio:7.1f}")
    print(leave_one_out(20_000))


if __name__ == "__main__":
    main()
