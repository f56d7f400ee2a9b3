from functools import partial

import numpy as np
import pytest
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    StratifiedGroupKFold,
    StratifiedKFold,
)

from cvutils.tasks import check_audit, check_choose_splitter, library_bugs
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects


def schemes(seed=1, **changes):
    shuffled = {"shuffle": True, "random_state": seed}
    return {
        "flats": KFold(**shuffled),
        "defects": StratifiedKFold(**shuffled),
        "voices": StratifiedGroupKFold(**shuffled),
        "patients": StratifiedGroupKFold(**shuffled),
        "letters": StratifiedKFold(**shuffled),
    } | changes


def only(**chosen):
    """The other cases are left for later, so the checker skips them."""
    return dict.fromkeys(schemes(), ...) | chosen


@pytest.mark.parametrize("seed", [1, 42])
def test_choose_splitter_accepts_other_sound_schemes(seed):
    assert_accepts(check_choose_splitter(schemes(seed)))


@pytest.mark.parametrize(
    ("case", "cv", "message"),
    [
        ("flats", KFold(), "самі лише дорогі"),
        ("flats", StratifiedKFold(), "не підходить до цих даних"),
        ("defects", KFold(shuffle=True, random_state=0), "жодного позитив"),
        ("voices", StratifiedKFold(), "розірвано"),
        ("patients", GroupKFold(), "жодного позитивного"),
        ("patients", StratifiedKFold(), "розірвано"),
        ("letters", GroupKFold(), "Почерк працівника"),
        ("letters", KFold(), "Почерк працівника"),
        ("voices", GroupKFold(3), "Розбиттів вийшло 3"),
        ("voices", GroupKFold, "створений обʼєкт.*сам клас GroupKFold"),
        ("voices", "GroupKFold", "створений обʼєкт"),
    ],
)
def test_choose_splitter_rejects(case, cv, message):
    verdict = check_choose_splitter(only(**{case: cv}))
    assert_rejects(verdict, f"(?s){message}.*випадок {case}")


def test_choose_splitter_judges_what_is_filled_in():
    partly = schemes(flats=..., voices=GroupKFold(), patients=...)
    message = check_choose_splitter(partly).message
    assert message.startswith("●")
    assert "Уже правильно: defects, voices, letters." in message
    assert message.endswith("для flats, patients.")
    verdict = check_choose_splitter(schemes(flats=..., voices=KFold()))
    assert_rejects(verdict, "випадок voices")


@pytest.fixture
def old_shuffling(monkeypatch):
    """As in scikit-learn 1.6: the groups stay whole, the classes are lost."""
    split = StratifiedGroupKFold.split

    def broken(cv, X, y, groups):
        if cv.shuffle:
            y = np.random.default_rng(0).permutation(y)
        return split(cv, X, y, groups)

    monkeypatch.setattr(StratifiedGroupKFold, "split", broken)
    library_bugs._shuffling_loses_classes.cache_clear()
    yield
    library_bugs._shuffling_loses_classes.cache_clear()


def test_a_library_bug_earns_a_warning_and_not_a_refusal(old_shuffling):
    verdict = check_choose_splitter(schemes(voices=GroupKFold()))
    assert_accepts(verdict)
    assert (
        "shuffle=True StratifiedGroupKFold не стратифікує" in verdict.message
    )


def test_a_library_bug_excuses_no_wrong_choice(old_shuffling):
    wrong = only(letters=StratifiedGroupKFold(shuffle=True, random_state=0))
    assert_rejects(check_choose_splitter(wrong), "Почерк працівника")


def test_schemes_that_avoid_the_bug_get_no_warning(old_shuffling):
    plain = schemes(voices=GroupKFold(), patients=StratifiedGroupKFold())
    verdict = check_choose_splitter(plain)
    assert verdict.message == "✓ Правильно: усі перевірки пройдено."


def test_mended_splits_are_those_of_a_sound_library():
    groups = np.arange(12).repeat(2)
    y = (groups < 3).astype(int)
    cv = StratifiedGroupKFold(3, shuffle=True, random_state=1)
    mended = [
        v.tolist() for _, v in library_bugs.split_mended(cv, y, y, groups)
    ]
    assert [y[rows].sum() for rows in mended] == [2, 2, 2]
    is_same = mended == [v.tolist() for _, v in cv.split(y, y, groups)]
    assert is_same != library_bugs.is_broken(cv)


def repair(splits, X, groups, times, slip=None):
    def clashes(a, b):
        same = X[a] == X[b]
        if slip == "any feature" and same.any():
            return True
        if a == b or (slip != "twins" and same.all()):
            return True
        if slip != "groups" and groups is not None and groups[a] == groups[b]:
            return True
        if times is None:
            return False
        return times[a] > times[b] if slip == "ties" else times[a] >= times[b]

    for training, validation in reversed(splits):
        pool = range(len(X)) if slip == "adds" else training
        left = [a for a in pool if not any(clashes(a, b) for b in validation)]
        if left or slip == "empty":
            yield left, validation[1:] if slip == "trims" else validation


def test_audit_accepts_a_plain_loop_in_another_order():
    assert_accepts(check_audit(repair))


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("twins", "має ті самі ознаки"),
        ("groups", "належить до групи «p"),
        ("ties", "не раніший за валідаційний"),
        ("any feature", "вилучено без причини"),
        ("adds", "якого там не було"),
        ("empty", "навчальна частина порожня"),
        ("trims", "лишити такими"),
    ],
)
def test_audit_rejects(slip, message):
    assert_rejects(check_audit(partial(repair, slip=slip)), message)
