"""What the tests of every theme share."""

import re

import numpy as np
from sklearn.base import clone


def score_folds(model, X, y, splits):
    """What `cross_val_score` gives, without its costly checks of arguments."""
    return np.array(
        [
            np.mean(clone(model).fit(X[a], y[a]).predict(X[b]) == y[b])
            for a, b in splits
        ]
    )


def assert_accepts(verdict):
    assert verdict, verdict.message
    assert verdict.message.startswith("✓")


def assert_rejects(verdict, pattern):
    assert not verdict
    assert verdict.message.startswith("✗"), verdict.message
    assert re.search(pattern, verdict.message), verdict.message
    assert "Вхідні дані: " in verdict.message
