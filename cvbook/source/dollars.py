"""Finds dollar signs that were meant as text, and would open a formula."""

import re
from collections.abc import Iterator

from cvbook.source.prose import Passage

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


def dollar_problems(passage: Passage) -> Iterator[tuple[int, str]]:
    tokens, start = passage.tokens, 0
    texts = ["", *(t.content * (t.type == "text") for t in tokens), ""]
    for index, token in enumerate(tokens):
        if token.type != "math_inline":
            continue
        start = max(passage.source.find(f"${token.content}$", start), 0)
        before, after = texts[index][-2:], texts[index + 2][:2]
        if TEXT.search(f"{before}⟨{token.content}⟩{after}"):
            yield (
                passage.line + passage.source.count("\n", 0, start),
                f'"${" ".join(token.content.split())}$" would be set as a '
                r"formula. Write a dollar sign as \$, and a formula with no "
                "space inside its signs.",
            )
