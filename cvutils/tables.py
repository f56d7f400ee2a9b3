"""One way to write a mean and its error in all the book's tables."""

import numpy as np
from numpy.typing import ArrayLike

from cvutils.language import _


def with_error(values: ArrayLike, spec: str = ".3f") -> str:
    """Format the mean of independent repetitions with its standard error.

    Parameters
    ----------
    values : array-like of float
        At least two independent results. The scores of one cross-validation
        are not independent: use `corrected_standard_error` for them.
    spec : str, default=".3f"
        The format of both numbers. A leading `+` applies only to the mean.

    Returns
    -------
    text : str
        The mean ± its standard error.

    Examples
    --------
    >>> with_error([0.7, 0.8, 0.9])
    '0.800 ± 0.058'
    >>> with_error([0, 1, 1, 1], ".0%")
    '75% ± 25%'
    """
    repeats = np.asarray(values, dtype=float)
    if repeats.ndim != 1 or len(repeats) < 2:
        raise ValueError(
            _("Expected a single sequence of at least two values.")
        )
    error = repeats.std(ddof=1) / np.sqrt(len(repeats))
    # z: a difference close to zero must not become “-0.000”.
    sign = "+" if spec.startswith("+") else ""
    spec = spec.removeprefix("+")
    return f"{repeats.mean():{sign}z{spec}} ± {error:{spec}}"
