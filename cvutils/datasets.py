"""Synthetic data, for which we know the right answer.

The functions return a feature matrix and an array of labels;
`make_patient_records` returns groups as well. The argument `rng` is a
generator, `np.random.default_rng(seed)`: each call with it draws a new sample.
The other functions give the same data every time.
"""

import numpy as np
from sklearn.datasets import make_classification

from cvutils.guards import check_integer, check_rng

Data = tuple[np.ndarray, np.ndarray]


def make_lesson_data(n_objects: int = 200) -> Data:
    """Make the book's main sample: six features and two classes."""
    check_integer("n_objects", n_objects, 1)
    return make_classification(
        n_samples=n_objects,
        n_features=6,
        n_informative=2,
        n_redundant=1,
        class_sep=0.9,
        random_state=42,
    )


def make_population() -> Data:
    """Make a population from which fresh samples can be drawn.

    Its distribution differs slightly from the main sample's, so it is only
    related to that sample and does not contain it.
    """
    return make_lesson_data(100_000)


def make_imbalanced_data() -> Data:
    """Make a sample in which the positive class is rare."""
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
    """Make pure noise: the labels do not depend on the features at all."""
    _check_sizes(rng, n_objects=n_objects, n_features=n_features)
    X = rng.normal(size=(n_objects, n_features))
    y = rng.integers(0, 2, n_objects)
    return X, y


def make_twin_data(rng: np.random.Generator, n_objects: int = 200) -> Data:
    """Make six equally useful features: three for each of two models."""
    _check_sizes(rng, n_objects=n_objects)
    y = rng.integers(0, 2, n_objects)
    X = rng.normal(size=(n_objects, 6)) + y[:, np.newaxis]
    return X, y


def make_patient_records(
    rng: np.random.Generator, n_patients: int, records_per_patient: int = 5
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return records, diagnoses, and the patient number of each record."""
    _check_sizes(
        rng, n_patients=n_patients, records_per_patient=records_per_patient
    )
    profiles = rng.normal(size=(n_patients, 4))
    unexplained = rng.normal(scale=0.9, size=n_patients)
    risk = profiles @ np.array([1.2, -0.9, 0.6, 0.3]) + unexplained
    diagnoses = (risk > 0).astype(int)
    # One person's records differ only by measurement error.
    patients = np.repeat(np.arange(n_patients), records_per_patient)
    errors = rng.normal(scale=0.12, size=(len(patients), 4))
    return profiles[patients] + errors, diagnoses[patients], patients


def _check_sizes(rng: np.random.Generator, **sizes: int) -> None:
    check_rng(rng)
    for name, size in sizes.items():
        check_integer(name, size, 1)
