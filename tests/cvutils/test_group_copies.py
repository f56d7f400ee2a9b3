"""Near copies of texts, and the groups that keep any copies together."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_digits, load_wine
from sklearn.model_selection import GroupKFold, KFold

from benchmarks.diagnosis_rates import jittered, renumbered, smote
from cvutils import diagnose_splits, group_copies
from cvutils.diagnosis import grouping

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def write(rng, n_texts, n_words=12):
    words = list(map("".join, rng.choice(list("abcdefgh"), (300, 4))))
    return list(map(" ".join, rng.choice(words, (n_texts, n_words))))


def messages(rng, n_ordinary=200):
    """Ordinary texts, then ten mailings to four people each."""
    mailings = [
        f"{name}, {text}! Call +38 0{rng.integers(99)} {rng.integers(10**7)}"
        for text in write(rng, 10)
        for name in ["Ann", "Bob", "Олена", "Mr Smith"]
    ]
    truth = np.r_[:n_ordinary, n_ordinary + np.arange(40) // 4]
    return write(rng, n_ordinary) + mailings, truth


def shuffled(X, y=None):
    splits = KFold(5, shuffle=True, random_state=0).split(X)
    return diagnose_splits(splits, X, y)


@pytest.mark.parametrize(
    "container",
    [
        list,
        np.array,
        lambda texts: pd.Series(texts, index=range(len(texts), 0, -1)),
        lambda texts: pd.DataFrame({"text": texts, "n": range(len(texts))}),
    ],
)
def test_mailings_are_found_and_become_groups(container, rng):
    texts, truth = messages(rng)
    report = shuffled(container(texts))
    assert report.kinds == ["near_duplicates"]
    assert min(min(finding.examples) for finding in report) >= 200
    assert "group_copies" in str(report)
    assert group_copies(container(texts)).tolist() == truth.tolist()


def test_mailings_that_are_rare_overall_show_within_their_class(rng):
    texts, truth = messages(rng, 1500)
    assert not shuffled(texts)
    assert shuffled(texts, truth >= 1500).kinds == ["near_duplicates"]


def test_a_prompt_that_all_texts_share_makes_no_copies(rng):
    (prompt,) = write(rng, 1, 60)
    texts, truth = messages(rng)
    groups = group_copies([f"{prompt}: {text}" for text in texts])
    assert groups.tolist() == truth.tolist()


def test_short_and_missing_texts_join_only_identical_rows(rng):
    texts = [*write(rng, 12), None, None, "see you at 5", "see you at 6"]
    table = pd.DataFrame({"text": texts, "size": rng.random(16)})
    assert group_copies(table).tolist() == list(range(16))
    assert group_copies(["ok", None, "ok", "no"]).tolist() == [0, 1, 0, 2]


def test_long_names_of_categories_are_not_texts(rng):
    names = rng.choice(write(rng, 4), 100)
    table = pd.DataFrame({"education": names, "income": rng.random(100)})
    assert not shuffled(table) and group_copies(table).max() == 99


def test_a_script_without_spaces_is_read():
    texts = [
        "恭喜王先生您获得了大奖请尽快联系我们",
        "今天下午三点在会议室开会",
    ]
    texts.append(texts[0].replace("王", "李"))
    assert group_copies(texts).tolist() == [0, 1, 0]


def pixels(table, rng):
    X = load_digits().data[:300]
    return np.r_[X, X + rng.integers(-1, 2, X.shape)]


SPOILERS = {
    "noise": lambda table, rng: jittered(table, rng, 0.01),
    "smote": smote,
    "new ids": renumbered,
    "pixels": pixels,
    "sparse": lambda table, rng: sparse.csr_array(np.tile(table, (2, 9))),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_following_the_advice_clears_the_finding(spoil, rng):
    X = spoil(load_wine(as_frame=True).data, rng)
    assert shuffled(X)
    groups = group_copies(X)
    assert groups.max() > 140
    assert not diagnose_splits(GroupKFold(5).split(X, groups=groups), X)


def test_labels_reveal_an_oversampled_class_with_new_ids(rng):
    rows = np.r_[:1000, np.arange(450) % 50]
    X = np.c_[rng.integers(4, size=(1000, 4))[rows], rng.permutation(1450)]
    assert shuffled(X, rows < 50).kinds == ["duplicates"]
    groups = group_copies(X, rows < 50)
    assert (groups == groups[rows]).all()
    assert len(set(groups[50:1000])) == 950


def test_every_row_is_searched_and_not_a_sample(rng):
    X = rng.normal(size=(1500, 8))
    groups = group_copies(np.r_[X, rng.normal(X, 0.001)])
    assert groups.tolist() == [*range(1500)] * 2


def test_too_many_numeric_rows_are_refused_but_texts_are_not(rng, monkeypatch):
    monkeypatch.setattr(grouping, "MOST_ROWS", 99)
    with pytest.raises(ValueError, match="99"):
        group_copies(rng.normal(size=(100, 3)))
    assert len(group_copies(write(rng, 100))) == 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["one text"], "X має бути"),
        ([None], "X має бути"),
        ([[]], "жодного обʼєкта"),
        ([["a", "b"], [0]], "X: 2, y: 1"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        group_copies(*arguments)
