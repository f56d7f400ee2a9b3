import pytest

from tests.conftest import UK
from tests.cvbook.site.documents import parsed


def read(sample, name):
    return parsed(sample / "chapters" / f"{name}.html")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Перевірте себе", "perevirte-sebe"),
        ("Що кажуть пʼять чисел?", "shcho-kazhut-piat-chysel"),
        ("Звірка з KFold", "zvirka-z-kfold"),
        ("Рівень 1 — разом", "riven-1-razom"),
        ("Ґанок, їжа, хюґе, цех", "ganok-izha-khiuge-tsekh"),
        ("?", "section"),
    ],
)
def test_slug(text, expected):
    assert UK.slug(text) == expected


def test_id_is_the_label_or_the_words_without_their_number(sample):
    sections = read(sample, "blocks").select("section section")
    expected = ["shcho-take-obiekt", "shcho-take-obiekt-2", "task-sum"]
    assert [section["id"] for section in sections] == expected
    anchors = [section.select_one(".headerlink") for section in sections]
    assert [anchor["href"][1:] for anchor in anchors] == expected


def test_links_follow_the_renamed_terms(sample):
    glossary = read(sample, "terms")
    ids = [term["id"] for term in glossary.select("dt")]
    assert ids == ["term-vybirka", "term-fold"]
    assert glossary.select_one("dd a")["href"] == "#term-vybirka"
    link = read(sample, "blocks").select_one("a:has(.std-term)")
    assert link["href"] == "terms.html#term-fold"
