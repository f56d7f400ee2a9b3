"""Makes the checkers' models look like ordinary ones to the reader."""

from types import FunctionType
from typing import Any, Self

from sklearn.base import BaseEstimator

NAME = "Model"


class Disguised(BaseEstimator):
    """A model that shows neither its real name nor its records.

    Python and scikit-learn quote a model's class, methods, and parameters in
    their errors, and the reader sees those errors in a verdict.
    """

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name, method in vars(cls).items():
            if isinstance(method, FunctionType):
                method.__qualname__ = f"{NAME}.{name}"

    @classmethod
    def keeping(cls, **records: Any) -> Self:
        """Make a model whose records are in its class, not its parameters."""
        kind = type(NAME, (cls,), {"__module__": __package__, **records})
        model: Self = kind()
        return model
