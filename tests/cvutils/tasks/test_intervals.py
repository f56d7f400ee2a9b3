from functools import partial

import numpy as np
import pytest
from scipy import stats

from cvutils.language import speaking
from cvutils.tasks import check_corrected_interval
from tests.cvutils.tasks.helpers import assert_accepts, assert_rejects


def compare(a, b, margin, slip=None):
    d = (b - a if slip == "sign" else a - b).ravel()
    k = a.shape[1]
    overlap = {"naive": 0, "ratio": 1 / k}.get(slip, 1 / (k - 1))
    variance = d.var(ddof=int(slip != "ddof"))
    if slip == "unpaired":
        variance = a.var(ddof=1) + b.var(ddof=1)
    quantile = 1.96 if slip == "normal" else stats.t.isf(0.025, len(d) - 1)
    half = quantile * np.sqrt((1 / len(d) + overlap) * variance)
    if abs(d.mean()) + half < margin:
        decision = "рівноцінні"
    elif abs(d.mean()) > half:
        decision = "AB"[int(d.mean() < 0)]
    else:
        decision = "рівноцінні" if slip == "no proof" else "невідомо"
    if slip == "cyrillic":
        decision = "\N{CYRILLIC CAPITAL LETTER A}"
    return [d.mean() - half, d.mean() + half, decision]


def test_accepts_the_formula_written_another_way():
    assert_accepts(check_corrected_interval(compare))


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("naive", "завузький.*ті самі обʼєкти"),
        ("unpaired", "заширокий.*парні"),
        ("ratio", "завузький.*розміри частин"),
        ("ddof", "завузький.*ddof"),
        ("normal", "завузький.*Стьюдента"),
        ("sign", "Середина інтервалу"),
        ("no proof", "рішення «рівноцінні» із нього не випливає"),
        ("cyrillic", "латинські"),
    ],
)
def test_rejects(slip, message):
    answer = partial(compare, slip=slip)
    assert_rejects(check_corrected_interval(answer), message)


WORDS = {"uk": ("рівноцінні", "невідомо"), "en": ("equivalent", "unknown")}


def in_words(words):
    spelled = dict(zip(WORDS["uk"], words, strict=True))

    def answer(*arguments):
        low, high, decision = compare(*arguments)
        return low, high, spelled.get(decision, decision)

    return answer


@pytest.mark.parametrize("words", WORDS.values(), ids=WORDS)
@pytest.mark.parametrize("language", WORDS)
def test_a_word_means_the_same_in_any_language(language, words):
    with speaking(language):
        assert_accepts(check_corrected_interval(in_words(words)))
        assert not check_corrected_interval(in_words(words[::-1]))


@pytest.mark.parametrize("language", WORDS)
def test_the_constants_are_in_the_language_of_their_import(language):
    with speaking(language):
        from cvutils.tasks.intervals import DECISIONS, EQUIVALENT, UNKNOWN
    assert WORDS[language] == (EQUIVALENT, UNKNOWN) == DECISIONS[2:]
