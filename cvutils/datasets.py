"""Synthetic data, for which we know the right answer.

A function without an `rng` argument gives the same data every time.
"""

import numpy as np
from sklearn.datasets import make_classification

from cvutils.guards import check_integer, check_rng

Data = tuple[np.ndarray, np.ndarray]


def make_lesson_data(n_objects: int = 200) -> Data:
    """Make the book's main sample: six features and two classes.

    Parameters
    ----------
    n_objects : int, default=200
        The number of observations.

    Returns
    -------
    X, y : ndarray
        The features and the labels, 0 or 1.

    Examples
    --------
    >>> X, y = make_lesson_data()
    >>> X.shape, y[:5]
    ((200, 6), array([1, 1, 0, 0, 1]))
    """
    check_integer("n_objects", n_objects, 1)  # only checks the argument
    return make_classification(
        n_samples=n_objects,
        n_features=6,
        n_informative=2,  # features that tell the classes apart
        n_redundant=1,  # a mix of those two; the rest are noise
        class_sep=0.9,  # how far apart the classes are
        random_state=42,
    )


def make_population() -> Data:
    """Make a population from which fresh samples can be drawn.

    Its distribution differs slightly from the main sample's, so it is only
    related to that sample and does not contain it.

    Returns
    -------
    X, y : ndarray
        The features and the labels, 0 or 1.

    Examples
    --------
    >>> X, y = make_population()
    >>> X.shape
    (100000, 6)
    """
    return make_lesson_data(100_000)


def make_imbalanced_data() -> Data:
    """Make a sample in which the positive class is rare.

    Returns
    -------
    X, y : ndarray
        The features and the labels, 0 or 1.

    Examples
    --------
    >>> X, y = make_imbalanced_data()
    >>> X.shape, int(y.sum())
    ((200, 6), 11)
    """
    return make_classification(
        n_samples=200,
        n_features=6,
        n_informative=2,
        n_redundant=1,
        weights=[0.96, 0.04],
        class_sep=1.2,
        random_state=7,
    )


def make_noise_data(
    rng: np.random.Generator, n_objects: int, n_features: int
) -> Data:
    """Make pure noise: the labels do not depend on the features at all.

    Parameters
    ----------
    rng : numpy.random.Generator
        Each call with it draws a new sample.
    n_objects, n_features : int
        The numbers of observations and features.

    Returns
    -------
    X, y : ndarray
        The features and the labels, 0 or 1.

    Examples
    --------
    >>> import numpy as np
    >>> X, y = make_noise_data(np.random.default_rng(0), 50, 1000)
    >>> X.shape, y.shape
    ((50, 1000), (50,))
    """
    _check_sizes(rng, n_objects=n_objects, n_features=n_features)
    X = rng.normal(size=(n_objects, n_features))
    y = rng.integers(0, 2, n_objects)
    return X, y


def make_twin_data(rng: np.random.Generator, n_objects: int = 200) -> Data:
    """Make six equally useful features: three for each of two models.

    Parameters
    ----------
    rng : numpy.random.Generator
        Each call with it draws a new sample.
    n_objects : int, default=200
        The number of observations.

    Returns
    -------
    X, y : ndarray
        The features and the labels, 0 or 1.

    Examples
    --------
    >>> import numpy as np
    >>> X, y = make_twin_data(np.random.default_rng(0))
    >>> X[:, :3].shape, X[:, 3:].shape
    ((200, 3), (200, 3))
    """
    _check_sizes(rng, n_objects=n_objects)
    y = rng.integers(0, 2, n_objects)
    X = rng.normal(size=(n_objects, 6)) + y[:, np.newaxis]
    return X, y


def make_patient_records(
    rng: np.random.Generator, n_patients: int, records_per_patient: int = 5
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return records, diagnoses, and the patient number of each record.

    Parameters
    ----------
    rng : numpy.random.Generator
        Each call with it draws a new sample.
    n_patients : int
        The number of patients.
    records_per_patient : int, default=5
        How many records each patient has.

    Returns
    -------
    X, y, groups : ndarray
        For each record: four features, the diagnosis (0 or 1), the patient.

    Examples
    --------
    >>> import numpy as np
    >>> X, y, groups = make_patient_records(np.random.default_rng(0), 3, 2)
    >>> X.shape, groups
    ((6, 4), array([0, 0, 1, 1, 2, 2]))
    """
    _check_sizes(  # only checks the arguments
        rng, n_patients=n_patients, records_per_patient=records_per_patient
    )
    profiles = rng.normal(size=(n_patients, 4))
    unexplained = rng.normal(scale=0.9, size=n_patients)
    weights = np.array([1.2, -0.9, 0.6, 0.3])
    risk = profiles @ weights + unexplained  # @ gives a weighted sum
    diagnoses = (risk > 0).astype(int)
    # The patient of each record: 0, 0, ..., 1, 1, ...
    patients = np.repeat(np.arange(n_patients), records_per_patient)
    # One person's records differ only by measurement error.
    errors = rng.normal(scale=0.12, size=(len(patients), 4))
    return profiles[patients] + errors, diagnoses[patients], patients


def _check_sizes(rng: np.random.Generator, **sizes: int) -> None:
    check_rng(rng)
    for name, size in sizes.items():
        check_integer(name, size, 1)
