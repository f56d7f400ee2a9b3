"""Mistypes every word of a built site, and searches for it in Chromium.

Run it from the root: `python -m benchmarks.search_typos [SITE]`.
"""

import argparse
from pathlib import Path

from benchmarks.search_questions import BUILT, search_page
from tests.cvbook.site.typos import measure

# A number has no spelling, and a lone letter is a symbol.
WORDS = r"""() => [...new Concordance(SECTIONS).places.keys()]
    .filter(word => /^[a-zа-яіїєґʼ_-]{2,}$/i.test(word))
    .map(word => word.toLowerCase())"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=BUILT)
    with search_page(parser.parse_args().site) as page:
        words = sorted(set(page.evaluate(WORDS)))
        shares = measure(page, words)
    print(f"{len(words)} words")
    for kind, share in sorted(shares.items()):
        print(f"{kind}: {share:.1%}")


if __name__ == "__main__":
    main()
