"""Mistypes words in five ways, and counts the typos that search forgives.

A typo is forgiven if its first three results have the section that the word
itself puts first. No typo is left out for being hopeless, not even one that
spells another word.
"""

import random
import re
from collections import defaultdict
from statistics import mean
from typing import NamedTuple

CYRILLIC = "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"
LATIN = "abcdefghijklmnopqrstuvwxyz"
KEYS = dict(
    zip(
        "qwertyuiop[]asdfghjkl;'zxcvbnm,.`\\",
        "йцукенгшщзхїфівапролджєячсмитьбю'ґ",
        strict=True,
    )
)
TO_CYRILLIC = str.maketrans(KEYS)
TO_LATIN = str.maketrans({v: k for k, v in KEYS.items()} | {"ʼ": "`"})
FIRST_THREE = """([queries, isCorrecting]) => {
    const search = new Search(SECTIONS, SYNONYMS);
    return queries.map(query =>
        search.find(query, !isCorrecting).results.slice(0, 3)
            .map(result => result.section.url).join(" ")
    ).join(",");
}"""


class Typo(NamedTuple):
    kind: str
    word: str
    typed: str


def mistypings(word):
    """By kind, all that one typo can make of the word."""
    is_cyrillic = re.search(f"[{CYRILLIC}]", word)
    letters = CYRILLIC if is_cyrillic else LATIN
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    return {
        "deletion": [a + b[1:] for a, b in cuts],
        "insertion": [a + c + b for a, b in cuts for c in letters],
        "substitution": [a + c + b[1:] for a, b in cuts[:-1] for c in letters],
        "transposition": [a + b[1] + b[0] + b[2:] for a, b in cuts[:-2]],
        "layout": [word.translate(TO_LATIN if is_cyrillic else TO_CYRILLIC)],
    }


def draw_typos(words, seed=0):
    chance = random.Random(seed)
    return [
        Typo(kind, word, chance.choice(wrong))
        for word in words
        for kind, texts in mistypings(word).items()
        if (wrong := [text for text in texts if text not in ("", word)])
    ]


def first_three(page, queries, is_correcting=True):
    answers = page.evaluate(FIRST_THREE, [queries, is_correcting]).split(",")
    return dict(zip(queries, map(str.split, answers), strict=True))


def shares_forgiven(typos, best, found):
    outcomes = defaultdict(list)
    for kind, word, typed in typos:
        for group in (kind, "all"):
            outcomes[group].append(best[word] in found[typed])
    return {group: mean(values) for group, values in outcomes.items()}


def best_sections(page, words):
    """The section that each word, typed rightly, puts first."""
    return {word: urls[0] for word, urls in first_three(page, words).items()}


def measure(page, words, is_correcting=True):
    """The share of forgiven typos by kind, and of "all"."""
    typos = draw_typos(words)
    found = first_three(page, [typo.typed for typo in typos], is_correcting)
    return shares_forgiven(typos, best_sections(page, words), found)
