"""Ways to divide a sample into folds.

Each function returns a list of splits, which the `cv` argument in scikit-learn
accepts too. None of them shuffles the data. If a fold would be empty, a
`ValueError` explains why.
"""

import numpy as np
from numpy.typing import ArrayLike

from cvutils.guards import (
    Split,
    check_classes,
    check_fold_count,
    check_groups,
    check_time_windows,
)


def make_folds(n_objects: int, n_folds: int) -> list[Split]:
    """Divide the observations into contiguous folds, like `KFold`.

    Parameters
    ----------
    n_objects : int
        The number of observations.
    n_folds : int
        The number of folds, from 2 to `n_objects`.

    Returns
    -------
    splits : list of pairs
        The training and validation positions for each fold.

    Examples
    --------
    >>> for training, validation in make_folds(5, 2):
    ...     print(training, validation)
    [3 4] [0 1 2]
    [0 1 2] [3 4]
    """
    check_fold_count(n_objects, n_folds)  # only checks the arguments
    sizes = np.full(n_folds, n_objects // n_folds)
    sizes[: n_objects % n_folds] += 1  # the first folds get one extra each
    # Sizes [3, 2, 2] give the fold numbers [0, 0, 0, 1, 1, 2, 2].
    fold_of_object = np.repeat(np.arange(n_folds), sizes)
    return splits_from_folds(fold_of_object)


def splits_from_folds(fold_of_object: np.ndarray) -> list[Split]:
    """Use each fold in turn for validation and the rest for training.

    Parameters
    ----------
    fold_of_object : ndarray of int
        The fold of each observation.

    Returns
    -------
    splits : list of pairs
        The training and validation positions for each fold.

    Examples
    --------
    >>> import numpy as np
    >>> splits_from_folds(np.array([0, 1, 0]))
    [(array([1]), array([0, 2])), (array([0, 2]), array([1]))]
    """
    splits = []
    for fold in np.unique(fold_of_object):
        # `flatnonzero` gives the positions where the condition holds.
        training = np.flatnonzero(fold_of_object != fold)
        validation = np.flatnonzero(fold_of_object == fold)
        splits.append((training, validation))
    return splits


def make_stratified_folds(y: ArrayLike, n_folds: int) -> list[Split]:
    """Keep the class proportions in every fold, like `StratifiedKFold`.

    Parameters
    ----------
    y : array-like
        The class labels: numbers, Booleans, or text, with no missing values.
    n_folds : int
        The number of folds, from 2 to the size of the largest class. If a
        class has fewer observations than there are folds, you get a warning.

    Returns
    -------
    splits : list of pairs
        The training and validation positions for each fold.

    Examples
    --------
    >>> make_stratified_folds(["ill", "ill", "well", "well"], 2)
    [(array([1, 3]), array([0, 2])), (array([0, 2]), array([1, 3]))]
    """
    labels = check_classes(y, n_folds)  # checks y and makes it an array
    fold_of_object = np.empty(len(labels), dtype=int)
    dealt = 0  # observations dealt so far
    for label in dict.fromkeys(labels):  # classes in order of appearance
        members = np.flatnonzero(labels == label)  # their positions
        # Deal fold numbers in a circle, from where the last class stopped.
        folds = (dealt + np.arange(len(members))) % n_folds
        # Sorting keeps a class's neighboring observations in one fold.
        fold_of_object[members] = np.sort(folds)
        dealt += len(members)
    return splits_from_folds(fold_of_object)


def make_group_folds(groups: ArrayLike, n_folds: int) -> list[Split]:
    """Keep each group within a single fold, like `GroupKFold`.

    Parameters
    ----------
    groups : array-like
        Each observation's group: numbers or text, with no missing values.
    n_folds : int
        The number of folds, from 2 to the number of groups.

    Returns
    -------
    splits : list of pairs
        The training and validation positions for each fold.

    Examples
    --------
    >>> make_group_folds(["Ann", "Bob", "Ann", "Eve"], 2)
    [(array([1, 3]), array([0, 2])), (array([0, 2]), array([1, 3]))]
    """
    names = check_groups(groups, n_folds)  # checks them and makes an array
    # Number the groups: B, A, B, C become 1, 0, 1, 2.
    _, group_of_object = np.unique(names, return_inverse=True)
    group_sizes = np.bincount(group_of_object)  # observations per group
    fold_sizes = np.zeros(n_folds, dtype=int)
    fold_of_group = np.empty(len(group_sizes), dtype=int)
    smallest_first = np.argsort(group_sizes, kind="stable")  # group numbers
    # From the largest group down, each goes to the smallest fold so far.
    for group in reversed(smallest_first):
        smallest = np.argmin(fold_sizes)
        fold_of_group[group] = smallest
        fold_sizes[smallest] += group_sizes[group]
    # Each observation goes where its group went.
    return splits_from_folds(fold_of_group[group_of_object])


def make_time_folds(
    n_objects: int, n_folds: int, *, test_size: int | None = None, gap: int = 0
) -> list[Split]:
    """Train on the past, validate on the future, like `TimeSeriesSplit`.

    Parameters
    ----------
    n_objects : int
        The number of observations, which must be in time order.
    n_folds : int
        The number of validation windows, at least 2.
    test_size : int, default=None
        The length of a window; by default, `n_objects // (n_folds + 1)`.
    gap : int, default=0
        How many observations to skip before each window.

    Returns
    -------
    splits : list of pairs
        The training and validation positions for each fold.

    Examples
    --------
    >>> make_time_folds(6, 2, gap=1)
    [(array([0]), array([2, 3])), (array([0, 1, 2]), array([4, 5]))]
    """
    # This call only checks the arguments.
    check_time_windows(n_objects, n_folds, test_size, gap)
    if test_size is None:
        test_size = n_objects // (n_folds + 1)  # one part is only trained on
    # The last window ends where the series ends.
    first_start = n_objects - n_folds * test_size
    splits = []
    for start in range(first_start, n_objects, test_size):
        training = np.arange(start - gap)  # all the past, up to the gap
        validation = np.arange(start, start + test_size)
        splits.append((training, validation))
    return splits
