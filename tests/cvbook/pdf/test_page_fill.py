"""Page make-up on a generated text, which no edit of the book can move.

`benchmarks/page_fill.py` reports the same measures for the real book.
"""

import random

import pytest

from tests.cvbook.markup.rendering import rendered
from tests.cvbook.pdf import fill
from tests.cvbook.pdf.reading import Pdf

# A chapter for each. Every flaw shows here if its remedy is switched off.
SEEDS = [0, 1, 2, 3, 4, 5]
SPILLING = [18, 20, 22]  # paragraphs: about a page and a few lines
FRONT_PAGES = {3, 4}  # the front page and the contents, which are short
WORDS = (
    "класифікатор навчається перевіряється стратифікація перемішування "
    "усереднення гіперпараметри регуляризація спостереження невизначеність"
)
ONE_LINE = "І ті, і ті, " * 7  # long in signs, and narrow
LENGTHS = [4, 5, 3, 6, 5, 4, 6] * 4  # of code that would leave no wide gap
PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="330pt" height="{0}pt">'
    '<rect width="330pt" height="{0}pt"/></svg>'
)


def paragraph(draw):
    words = draw.choices(WORDS.split(), k=draw.randint(12, 40))
    return " ".join(words).capitalize() + "."


def code(draw, book):
    lines = [f"x = {number}" for number in range(draw.randint(8, 28))]
    return "\n".join(["```python", *lines, "```"])


def whole(length):
    """Code that is too short to be broken."""
    return "```python\n" + "x = 1\n" * length + "```"


def figure(draw, book):
    height = draw.randrange(140, 300, 20)
    book.write(f"chapters/{height}.svg", PICTURE.format(height))
    return f"```{{figure}} {height}.svg\n:alt: Прямокутник.\n\nПідпис.\n```"


def figure_and_code(draw, book):
    return f"{figure(draw, book)}\n\n{code(draw, book)}"


def listing(draw, book):
    length = draw.randint(20, 34)
    book.write(f"code/{length}.py", "def f():\n" + "    x = 1\n" * length)
    return f"```{{literalinclude}} ../code/{length}.py\n:pyobject: f\n```"


def chapter(seed, book):
    draw = random.Random(seed)
    blocks = [paragraph(draw)]
    kinds = [code, figure, figure_and_code, listing]
    for block in draw.sample(kinds, k=len(kinds)):
        blocks += ["## Підрозділ", paragraph(draw), paragraph(draw)]
        blocks += [block(draw, book), paragraph(draw)]
    return "\n\n".join([*blocks, paragraph(draw), paragraph(draw)])


@pytest.fixture(scope="module")
def pdf(make_tiny):
    book = make_tiny()
    for number, seed in enumerate(SEEDS, start=1):
        book.page(chapter(seed, book), str(number), f"{number}. Розділ", "")
    for count in SPILLING:
        book.page(f"{WORDS}\n\n" * count, f"spill-{count}", "Додаток", "")
    sections = (f"## Підрозділ\n\n{ONE_LINE}\n\n{whole(n)}" for n in LENGTHS)
    book.page("\n\n".join(sections), "short", "Короткі вступи", "")
    return Pdf(rendered(book, "typst") / "book.pdf")


def test_the_text_has_figures_and_blocks_that_break(pdf):
    assert len(fill.captions(pdf)) == 2 * len(SEEDS)
    assert fill.broken_code(pdf)
    assert fill.broken_paragraphs(pdf)


@pytest.mark.parametrize("flaw", fill.FLAWS)
def test_no_page_has(pdf, flaw):
    assert set(fill.FLAWS[flaw](pdf)) - FRONT_PAGES == set()


def test_words_are_hyphenated(pdf):
    assert fill.hyphenated_lines(pdf) > len(pdf.pages)
