"""Finds dollar signs that were meant as text, and would open a formula."""

import re
from collections.abc import Iterator

from cvbook.problems import Problem
from cvbook.source.passages import Passage

# With "⟨" and "⟩" for the two signs that Markdown has paired.
TEXT = re.compile(
    r"""
    ⟨\ ?\d.*⟩\d | ⟨\ \d.*⟩\ \d                 # $20-$30, $ 20-$ 30
    | \d⟨[^\w\\^].*\d⟩ | \d\ ⟨\ .*\d\ ⟩        # 20$-30$, 20 $ or 30 $
    | ⟨(?!.*[\\^_={}<>])                       # no TeX, and
      (?=\S.*\s⟩ | \s.*\S⟩ | \d[\d.,]*\s\w\w)  # one spaced end or a price,
      (.*\s)?[^\W\d]{2,}[\s,.⟩]                # and a word
    """,
    re.VERBOSE | re.DOTALL,
)


def dollar_problems(passage: Passage) -> Iterator[Problem]:
    spans, start = passage.spans, 0
    texts = ["", *(s.content * (s.type == "text") for s in spans), ""]
    for index, span in enumerate(spans):
        if span.type != "math_inline":
            continue
        start = max(passage.source.find(f"${span.content}$", start), 0)
        before, after = texts[index][-2:], texts[index + 2][:2]
        if TEXT.search(f"{before}⟨{span.content}⟩{after}"):
            yield Problem(
                passage.place.down(passage.source.count("\n", 0, start)),
                f'"${" ".join(span.content.split())}$" would be set as a '
                r"formula. Write a dollar sign as \$, and a formula with no "
                "space inside its signs.",
            )
