"""The models that the book evaluates."""

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler


def make_model() -> Pipeline:
    """Make an untrained pipeline: scaling and logistic regression."""
    return Pipeline(
        [
            ("scaler", StandardScaler()),
            ("classifier", LogisticRegression(max_iter=1000)),
        ]
    )


def make_forest(n_trees: int = 100) -> Pipeline:
    """Make an untrained pipeline: scaling and a random forest."""
    forest = RandomForestClassifier(n_estimators=n_trees, random_state=0)
    return Pipeline([("scaler", StandardScaler()), ("classifier", forest)])
