"""The task of choosing a spatial scheme by its distances."""

import numpy as np
import pytest
from scipy.spatial import KDTree
from sklearn.metrics import pairwise_distances

from cvutils.tasks import check_match_distances
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects


def nearest(asked, known):
    return KDTree(known).query(asked)[0]


def pooled(places, splits, find, middle):
    found = [find(places[held], places[kept]) for kept, held in splits]
    return middle(np.concatenate(found))


def solution(
    find=nearest,
    middle=np.median,
    measure=pooled,
    choose=lambda gaps: np.abs(gaps).argmin(),
):
    def match(places, new_places, schemes):
        target = middle(find(new_places, places))
        found = np.array([measure(places, s, find, middle) for s in schemes])
        return target, found, choose(found - target)

    return match


def by_fold(places, splits, find, middle):
    return np.mean([pooled(places, [s], find, middle) for s in splits])


def among_all(neighbour):
    return lambda places, *_: np.median(
        KDTree(places).query(places, 2)[0][:, neighbour]
    )


@pytest.mark.parametrize(
    "find", [nearest, lambda a, b: pairwise_distances(a, b).min(axis=1)]
)
def test_a_right_solution_is_accepted(find):
    assert_accepts(check_match_distances(solution(find)))


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"middle": np.mean}, "у роботі.*це середнє"),
        ({"middle": np.max}, "у роботі.*а має бути"),
        ({"find": lambda a, b: nearest(b, a)}, "напрям переплутано"),
        ({"find": lambda a, b: nearest(a, b) ** 2}, "бракує кореня"),
        ({"find": lambda a, b: KDTree(b).query(a, p=1)[0]}, "по прямій"),
        (
            {"find": lambda a, b: pairwise_distances(a, b).ravel()},
            "лише до найближчого",
        ),
        ({"measure": by_fold}, r"schemes\[0\].*окремо"),
        ({"measure": among_all(0)}, "серед усіх місць"),
        ({"measure": among_all(1)}, "серед усіх місць"),
        ({"choose": np.argmin}, "модулі різниць"),
        ({"choose": np.argmax}, "модулі різниць"),
        ({"choose": lambda gaps: 1}, "модулі різниць"),
        ({"choose": lambda gaps: 0.5}, "цілим числом"),
        ({"choose": len}, "цілим числом"),
    ],
)
def test_a_slip_is_explained(slip, words):
    assert_rejects(check_match_distances(solution(**slip)), words)


@pytest.mark.parametrize(
    "misfit",
    [
        lambda found, target: abs(np.log(found / target)),
        lambda found, target: abs(target / found - 1),
        lambda found, target: np.where(found < target, 1000 - found, found),
        lambda found, target: np.where(found > target, found, -found),
    ],
    ids=["log ratio", "ratio", "never more lenient", "never stricter"],
)
def test_only_the_difference_chooses_the_scheme(misfit):
    def answer(*data):
        target, found, _ = solution()(*data)
        return target, found, misfit(found, target).argmin()

    assert_rejects(check_match_distances(answer), "різниць, а не відношення")
