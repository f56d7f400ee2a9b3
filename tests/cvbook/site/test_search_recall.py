"""Searches for every form of every noun and adjective of a vocabulary.

`vocabulary.txt` has the words of release 1.0.0 and does not follow the book;
nor does `vocabulary_en.txt`, where verbs are searched for too.
The forms come from hunspell's dictionary, which shares nothing with the
search's own rules. Run with `-s` to see the figures and the misses.
"""

import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.cvbook.site.reader import open_file
from tests.cvbook.site.wordbook import site_of
from tests.programs import lack

VOCABULARIES = {"uk": "vocabulary.txt", "en": "vocabulary_en.txt"}
DICTIONARIES = {"uk": "uk_UA", "en": "en_US"}
WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
# English rules that make another word: -ive, -ion, -ly, -ness, -er, -able…
DERIVING = set("VNXYHPRZBLJ")
FIND_ALL = """queries => {
    const search = new Search(SECTIONS, SYNONYMS);
    return queries.map(query =>
        search.find(query).results.map(result => result.id).join(" ")
    ).join(",");
}"""


class Dictionary:
    """Reads hunspell's suffix rules both ways. A prefix inflects nothing."""

    def __init__(self, path):
        self.by_flag = defaultdict(list)
        self.by_ending = defaultdict(set)
        for line in self._lines(path.with_suffix(".aff")):
            if len(fields := line.split()) >= 5 and fields[0] == "SFX":
                cut, ending = (part.strip("0") for part in fields[2:4])
                rule = cut, ending, re.compile(f"{fields[4]}$")
                if path.name == "en_US" and fields[1] in DERIVING:
                    continue
                self.by_flag[fields[1]].append(rule)
                self.by_ending[ending].add(cut)
        self.flags = defaultdict(list)
        for line in self._lines(path.with_suffix(".dic")):
            word, _, flags = line.partition("/")
            if flags:
                self.flags[word].append(flags)
        self.forms = cache(self.forms)

    @staticmethod
    def _lines(path):
        return path.read_text(encoding="utf-8").splitlines()

    def forms(self, entry):
        word, flags = entry
        return {word} | {
            word.removesuffix(cut) + ending
            for flag in flags
            for cut, ending, condition in self.by_flag[flag]
            if word.endswith(cut) and condition.search(word)
        }

    def entries(self, form):
        """Every entry that has this form, homographs included."""
        words = {form} | {
            form[:end] + cut
            for end in range(len(form) + 1)
            for cut in self.by_ending.get(form[end:], [])
        }
        return {
            (word, flags)
            for word in words
            for flags in self.flags.get(word, [])
            if form in self.forms((word, flags))
        }

    def is_verb(self, entry):
        """«Кошти» ends like one, but has an instrumental case."""
        return entry[0].endswith(("ти", "тися")) and not any(
            form.endswith(("ами", "ями")) for form in self.forms(entry)
        )


@pytest.fixture(scope="module")
def dictionary(language):
    path = Path("/usr/share/hunspell", DICTIONARIES[language.code])
    if not path.with_suffix(".dic").is_file():
        lack(f"no {path}.dic: install that dictionary to measure search")
    return Dictionary(path)


@pytest.fixture(scope="module")
def word_site(make_tiny, language):
    path = Path(__file__).with_name(VOCABULARIES[language.code])
    words = path.read_text(encoding="utf-8").split()
    return site_of(make_tiny(), words, language.code)


@pytest.fixture(scope="module")
def trial(dictionary, browser, word_site):
    with open_file(browser, word_site / "search.html") as page:
        sections = page.evaluate("SECTIONS")
        places = _places(dictionary, sections)
        asked = [
            (entry, form)
            for entry in sorted(places)
            if not dictionary.is_verb(entry)
            for form in sorted(dictionary.forms(entry))
        ]
        queries = sorted({form for _, form in asked})
        answers = page.evaluate(FIND_ALL, queries).split(",")
    found = {
        query: set(map(int, answer.split()))
        for query, answer in zip(queries, answers, strict=True)
    }
    return SimpleNamespace(places=places, asked=asked, found=found)


def _places(dictionary, sections):
    """The sections in which each entry of the dictionary occurs."""
    places = defaultdict(set)
    entries = cache(dictionary.entries)
    for number, section in enumerate(sections):
        texts = [section["title"], *section["text"], *section["code"]]
        texts += section["folded_code"] + section["hidden"]
        text = " ".join(texts).lower().replace("ʼ", "'")
        for word in set(WORD.findall(text)):
            for part in {word, *word.split("-")}:
                for entry in entries(part):
                    places[entry].add(number)
    return dict(places)


@pytest.mark.thorough
def test_the_dictionary_is_read_rightly(dictionary, language):
    form, others, changed, word = {
        "uk": ("оцінці", {"оцінка", "оцінок", "оцінками"}, "витоку", "витік"),
        "en": ("shuffled", {"shuffle", "shuffling"}, "copies", "copy"),
    }[language.code]
    [entry] = dictionary.entries(form)
    assert others < dictionary.forms(entry)
    assert word in {word for word, _ in dictionary.entries(changed)}


def test_any_form_finds_every_section_that_has_the_word(trial):
    missed = Counter(
        entry[0]
        for entry, form in trial.asked
        if not trial.places[entry] <= trial.found[form]
    )
    recall = 1 - missed.total() / len(trial.asked)
    words = len({entry for entry, _ in trial.asked})
    print(f"\n{words} words, {len(trial.asked)} forms, recall {recall:.2%}")
    print("most missed:", *(word for word, _ in missed.most_common(40)))
    assert words > 300
    assert recall >= 0.95


def test_few_sections_are_found_without_the_word(trial):
    right = defaultdict(set)
    for entry, form in trial.asked:
        right[form] |= trial.places[entry]
    wrong = Counter({q: len(ids - right[q]) for q, ids in trial.found.items()})
    precision = 1 - wrong.total() / sum(map(len, trial.found.values()))
    print(f"\nprecision {precision:.2%}")
    print("most over-matched:", *(word for word, _ in wrong.most_common(40)))
    assert precision >= 0.9
