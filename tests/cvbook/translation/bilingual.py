"""A tiny book with an English edition, translated as a translator would."""

import json

from cvbook import pipeline
from cvbook.edition import Edition
from tests.conftest import TinyBook

cell = TinyBook.cell
FIGURE = """---
tags: [hide-input]
mystnb:
  image: {alt: Пряма.}
  figure: {name: fig-line, caption: Оцінки на прямій.}
---"""
# Beside the book: inside it, what a translation writes is undone.
LOG = "{}.log"
COMPUTE = """\
import os
import numpy as np
log = os.path.abspath("..") + ".log"
open(log, "a").write("compute ")  # рахує запуски
rng = np.random.default_rng(0)
scores = [0.25, 0.75]
mean = np.mean(scores)"""
SHOW = """\
import matplotlib.pyplot as plt
open(log, "a").write("show ")
name = "середнє"
scores.append(rng.random())
plt.plot(scores, label=name)
plt.legend()
print(f"{name}: {mean:.2f}, ще {scores[-1]:.4f}")
plt.show()"""
GLUE = """\
from cvbook.cells import glue_guess, glue_text
glue_text(mean=f"{mean:.2f}", n=f"{len(scores)}", big=f"{len(scores) * 10**4}")
glue_guess(size=[mean < 0.3, mean >= 0.3])"""
CLAIM = '# Рівно половина.\n# Без округлення.\nassert mean == 0.5, "half"'
BODY = f"""\
Вступ про {{term}}`фолди <фолд>`.

(trial)=
## Дослід

Беремо {{given}}`1000` рядків, як у {{cite}}`stone`.

{cell(COMPUTE)}{cell(SHOW, FIGURE)}\
Середнє дорівнює {{glue:text}}`mean` \
({{numref}}`рис. %s <fig-line>`).{{claim}}`half`
Маємо {{count}}`n: оцінку, оцінки, оцінок` із {{glue:text}}`big`.

{cell(CLAIM, ":tags: [claims]")}\
## Підсумок

:::{{guess}}
:key: size

Яке середнє?

- Мале.
- Велике.

Так вийшло.
:::

{cell("print(len(scores), rng.integers(1000))")}\
{cell(GLUE, ":tags: [remove-cell]")}\
```{{glossary}}
фолд
  Частина.
```

```{{bibliography}}
```"""
PROSE = {
    "# 1. Розділ": "# 1. Chapter",
    "Вступ про {term}`фолди <фолд>`.": "All about {term}`folds <fold>`.",
    "## Дослід": "## An experiment",
    "Беремо {given}`1000` рядків, як у": "Take {given}`1,000` rows, as in",
    "Пряма.": "A line.",
    "Оцінки на прямій.": "Scores on a line.",
    "Середнє дорівнює": "The mean is",
    "рис. %s": "Figure %s",
    "Маємо {count}`n: оцінку, оцінки, оцінок` із": (
        "We have {count}`n: score, scores` of"
    ),
    "## Підсумок": "## Summary",
    "Яке середнє?": "How large is the mean?",
    "Мале.": "Small.",
    "Велике.": "Large.",
    "Так вийшло.": "So it turned out.",
    "фолд\n  Частина.": "fold\n  A part.",
}
WORDS = {
    "рахує запуски": "counts the runs",
    "середнє": "mean",
    "{0}: {1}, ще {2}": "{0}: {1}, and {2}",
    "Рівно половина. Без округлення.": "Exactly half.",
}
PAGE, ENGLISH = "chapters/one.md", "editions/en/chapters/one.md"
CATALOGUE = "editions/en/chapters/one.po"


def catalogue(words):
    quoted = [[json.dumps(t, ensure_ascii=False) for t in p] for p in words]
    return "".join(f"msgid {a}\nmsgstr {b}\n\n" for a, b in quoted)


def edit(book, name, *pairs):
    text = (book.root / name).read_text(encoding="utf-8")
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    book.write(name, text)


def write_book(author):
    book = author.tiny
    book.config["title"] = "Книжка"
    book.config["html"]["baseurl"] = "https://example.org/cv"
    book.config["bibtex_bibfiles"] = ["sources.bib"]
    for key in ("cvbook_subtitle", "cvbook_summary"):
        del book.config["sphinx"]["config"][key]
    book.write("sources.bib", "@misc{stone, title = {Choice}, year = 1974}\n")
    book.page(BODY)
    pipeline.translate(author.book, "en", author.lines.append, only=[])
    edit(book, ENGLISH, *(text for pair in PROSE.items() for text in pair))
    edit(book, "editions/en/index.md", "Книжка", "Book", "Початок", "Start")
    book.write(CATALOGUE, catalogue(WORDS.items()))
    book.write("editions/en/book.po", catalogue([("Книжка", "Book")]))


def english(author, name="one"):
    """A checked English page."""
    editions = Edition.chosen(author.book)
    results = pipeline.check(author.book, editions, author.lines.append)
    return results[1].pages[f"chapters/{name}"]
