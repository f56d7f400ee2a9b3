"""The models that the book evaluates."""

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler


def make_model() -> Pipeline:
    """Make an untrained pipeline: scaling and logistic regression.

    Returns
    -------
    model : Pipeline
        Its steps are `"scaler"` and `"classifier"`.

    Examples
    --------
    >>> X, y = make_lesson_data()
    >>> make_model().fit(X[:150], y[:150]).score(X[150:], y[150:])
    0.74
    """
    return Pipeline(
        [
            ("scaler", StandardScaler()),
            ("classifier", LogisticRegression(max_iter=1000)),
        ]
    )


def make_forest(n_trees: int = 100) -> Pipeline:
    """Make an untrained pipeline: scaling and a random forest.

    Parameters
    ----------
    n_trees : int, default=100
        The number of trees. The seed is fixed.

    Returns
    -------
    model : Pipeline
        Its steps are `"scaler"` and `"classifier"`.

    Examples
    --------
    >>> make_forest(10)["classifier"]
    RandomForestClassifier(n_estimators=10, random_state=0)
    """
    forest = RandomForestClassifier(n_estimators=n_trees, random_state=0)
    return Pipeline([("scaler", StandardScaler()), ("classifier", forest)])
