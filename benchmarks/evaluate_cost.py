"""The cost of `evaluate` beside `cross_validate` on the same fits.

    OMP_NUM_THREADS=1 .venv/bin/python -m benchmarks.evaluate_cost

Both train the same models and a constant baseline on the same splits. The
times are CPU seconds, the least of three runs.
"""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from sklearn import dummy, ensemble, linear_model, naive_bayes
from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV, cross_validate

from cvutils import evaluate, make_model

Case = tuple[str, dict[str, Any], int, dict[str, Any]]


def list_cases() -> Iterator[Case]:
    forest = ensemble.RandomForestClassifier(30, random_state=0)
    boosting = ensemble.HistGradientBoostingClassifier(early_stopping=False)
    search = GridSearchCV(linear_model.LogisticRegression(), {"C": [0.1, 1]})
    linear = {"linear": make_model()}
    groups, times = np.arange(2000) // 10, np.arange(5000) // 20
    yield (
        "naive Bayes, F1",
        {"bayes": naive_bayes.GaussianNB()},
        20_000,
        {"scoring": "f1"},
    )
    yield "logistic, accuracy", linear, 500, {}
    yield "logistic, ROC AUC", linear, 500, {"scoring": "roc_auc"}
    yield "logistic, log loss", linear, 20_000, {"scoring": "neg_log_loss"}
    yield (
        "logistic and forest, F1",
        linear | {"forest": forest},
        500,
        {"scoring": "f1"},
    )
    yield "search, groups", {"search": search}, 2000, {"groups": groups}
    yield "boosting, time", {"boosting": boosting}, 5000, {"times": times}
    yield (
        "boosting, AP",
        {"boosting": boosting},
        20_000,
        {"scoring": "average_precision"},
    )


def measure(work: Callable[[], Any]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(
    models: dict[str, Any], n_rows: int, options: dict[str, Any]
) -> tuple[float, float]:
    X, y = make_classification(n_rows, random_state=0)
    splits = evaluate(models, X, y, **options).splits

    def by_library() -> None:
        for model in [*models.values(), dummy.DummyClassifier()]:
            cross_validate(
                model, X, y, cv=splits, scoring=options.get("scoring")
            )

    # In turn, so that a slow spell of the machine falls on both.
    runs = [
        (
            measure(lambda: evaluate(models, X, y, **options)),
            measure(by_library),
        )
        for _ in range(3)
    ]
    ours, theirs = np.min(runs, axis=0)
    return ours, theirs


if __name__ == "__main__":
    print("| Models | Rows | `evaluate` | `cross_validate` | Ratio |")
    for name, models, n_rows, options in list_cases():
        ours, theirs = compare(models, n_rows, options)
        cells = f"{ours:.2f} | {theirs:.2f} | {ours / theirs:.2f}"
        print(f"| {name} | {n_rows:,} | {cells} |", flush=True)
