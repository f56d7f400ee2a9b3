"""From a page to its text in the new book."""

import pytest

from cvbook.adapt.loose_ends import LooseEnds, lenders
from cvbook.adapt.myst import as_myst
from cvbook.source.links import find_targets
from cvbook.source.parsing import parse_page
from tests.conftest import HEADER, TinyBook

GONE = parse_page(
    "chapters/gone.md",
    """\
(ch-gone)=
# 7. How many `folds`?

$$ a $$ (eq-first)

```{math}
:label: eq-second
b
```

```{table} Unnamed.
| a |
|---|
```

```{table} Named.
:name: Tab-Two
| a |
|---|
```
""",
)
HERE = parse_page("chapters/here.md", "# Here")
ADDRESS = "https://example.org/"


def mended(text, address=""):
    values = {"chapters/gone": {"mean": "0.80"}}
    return LooseEnds(find_targets(GONE), values, address).mend(text, HERE)


@pytest.mark.parametrize(
    ("role", "words", "anchor"),
    [
        ("{ref}`Chapter\n7 <ch-gone>`", "Chapter\n7", "#ch-gone"),
        ("{ref}`ch-gone`", "{given}`7`. How many `folds`?", "#ch-gone"),
        ("{doc}`there <gone>`", "there", ""),
        ("{numref}`Table %s <tab-two>`", "Table 7.2", "#tab-two"),
        ("{eq}`eq-second`", "({given}`7.2`)", "#equation-eq-second"),
    ],
)
def test_a_link_becomes_text_or_leads_to_the_full_book(role, words, anchor):
    assert mended(role) == words
    link = f"[{words}]({ADDRESS}chapters/gone.html{anchor})"
    assert mended(role, ADDRESS) == link


def test_what_stays_in_the_book_is_not_touched():
    text = "{ref}`x <ch-here>` {doc}`here` {glue:text}`here.md::mean:s`"
    assert mended(text, ADDRESS) == text


def test_a_value_of_an_omitted_page_is_cited():
    text = "{glue:text}`gone.md::mean:s`"
    assert mended(text) == "{given}`0.80`"
    assert mended(text.replace(":s`", ":.0%`")) == "{given}`80%`"
    assert lenders(parse_page("chapters/a.md", text)) == {"chapters/gone"}


@pytest.mark.parametrize(
    ("code", "options"),
    [
        ("x = 1", ""),
        ('print("""\n```\n""")', ":tags: [scaffold]\n:claim: a-b"),
        ("x", "---\nmystnb:\n  table: {caption: 'Yes: #1', name: 'no'}\n---"),
    ],
)
def test_a_written_page_reads_the_same(code, options):
    cell = TinyBook.cell(code, options)
    cell = f"`{cell.rstrip()}`\n"
    page = parse_page("a.md", f"{HEADER}# A\n\nBefore.\n{cell}After.\n")
    again = parse_page("a.md", as_myst(page, str))
    assert again.header == page.header
    [ours], [theirs] = page.cells, again.cells
    assert (theirs.options, theirs.code) == (ours.options, code)
    assert again.blocks[-1].text.strip() == "After."
