import random
from functools import partial
from itertools import count

import numpy as np
import pytest
from scipy import stats

from cvutils.tasks import check_group_bootstrap
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects


def interval(a, b, groups, seed, slip=None, stream=0):
    rng = np.random.default_rng([seed, stream])
    if slip == "rows":
        groups = np.arange(len(a))
    members = groups == np.unique(groups)[:, np.newaxis]
    sizes, n = members.sum(axis=1), len(members)

    def draw():
        size = {"few": n // 3, "many": n * 30}.get(slip, n)
        chosen = rng.integers(n, size=(2000, size))
        if slip == "shuffle":
            chosen = np.tile(np.arange(n), (2000, 1))
        times = (chosen[..., np.newaxis] == np.arange(n)).sum(axis=1)
        return times > 0 if slip == "isin" else times

    def share(correct, times):
        if slip == "group means":
            return times @ (members @ correct / sizes) / n
        n_rows = len(a) if slip == "denominator" else times @ sizes
        return times @ (members @ correct) / n_rows

    times = draw()
    gains = share(a, times) - share(b, draw() if slip == "unpaired" else times)
    if multiplier := {"normal": 1.96, "student": 2.45}.get(slip):
        return np.mean(a - b) + np.array([-1, 1]) * multiplier * gains.std()
    tail = 0.05 if slip == "level" else 0.025
    bounds = np.quantile(-gains if slip == "sign" else gains, [tail, 1 - tail])
    return bounds[::-1] if slip == "order" else bounds


@pytest.mark.parametrize("stream", range(10))
def test_accepts_any_honest_draw(stream):
    assert_accepts(check_group_bootstrap(partial(interval, stream=stream)))


@pytest.mark.parametrize("method", ["percentile", "basic", "BCa"])
def test_accepts_scipy(method):
    def with_scipy(a, b, groups, seed):
        _, group = np.unique(groups, return_inverse=True)
        return stats.bootstrap(
            (np.bincount(group, a - b), np.bincount(group)),
            lambda gain, size, axis: gain.sum(axis) / size.sum(axis),
            paired=True,
            n_resamples=2000,
            method=method,
            rng=seed,
        ).confidence_interval

    assert_accepts(check_group_bootstrap(with_scipy))


def test_accepts_plain_python_whose_draw_depends_on_the_names():
    """Unlike NumPy, `random` takes a negative seed."""

    def plain(a, b, groups, seed):
        names = sorted(set(groups), key=lambda name: str(name)[::-1])
        leads = [(a - b)[groups == name].tolist() for name in names]
        draw, gains = random.Random(seed).choices, []
        for _ in range(2000):
            rows = [x for own in draw(leads, k=len(leads)) for x in own]
            gains.append(sum(rows) / len(rows))
        return sorted(gains)[50::1900]

    assert_accepts(check_group_bootstrap(plain))


def test_a_loop_over_patients_has_little_to_do():
    """In pandas, each patient costs about a second a call."""
    patients = []

    def counted(a, b, groups, seed):
        bounds = interval(a, b, groups, seed)
        patients.append(len(set(groups)))
        return bounds

    assert_accepts(check_group_bootstrap(counted))
    assert len(patients) <= 2 and sum(patients) <= 14


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("rows", "окремі рядки"),
        ("normal", "стандартних похибок"),
        ("student", "стандартних похибок"),
        ("unpaired", "Порівняння парне"),
        ("isin", "np.isin"),
        ("group means", "частки груп"),
        ("level", "по 5%"),
        ("sign", "навпаки"),
        ("few", "замало груп"),
        ("denominator", "свою кількість рядків"),
        ("many", "груп у кожній"),
        ("shuffle", "із поверненням"),
        ("order", "Нижня межа"),
    ],
)
def test_names_the_slip(slip, message):
    verdict = check_group_bootstrap(partial(interval, slip=slip))
    assert_rejects(verdict, message)


def test_rejects_a_formula_in_place_of_resamples():
    def formula(a, b, groups, seed):
        _, group = np.unique(groups, return_inverse=True)
        gain = np.mean(a - b)
        error = np.linalg.norm(np.bincount(group, a - b - gain)) / len(a)
        return gain - 1.96 * error, gain + 1.96 * error

    assert_rejects(check_group_bootstrap(formula), "стандартних похибок")


@pytest.mark.parametrize(
    ("own_seed", "message"),
    [(count().__next__, "тим самим seed"), (lambda: 42, "різними seed")],
)
def test_rejects_an_ignored_seed(own_seed, message):
    verdict = check_group_bootstrap(
        lambda a, b, groups, _: interval(a, b, groups, own_seed())
    )
    assert_rejects(verdict, message)
