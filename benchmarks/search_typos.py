"""Mistypes every word of a built site, and searches for it in Chromium.

Run it from the root: `python -m benchmarks.search_typos [SITE]`.
"""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.cvbook.site.reader import BROWSERS
from tests.cvbook.site.typos import measure

BUILT = Path(__file__).parents[1] / "_build" / "site"
# A number has no spelling, and a lone letter is a symbol.
WORDS = r"""() => [...new Search(SECTIONS).lexicon.uses.keys()]
    .filter(word => /^[a-zа-яіїєґʼ_-]{2,}$/i.test(word))
    .map(word => word.toLowerCase())"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=BUILT)
    path = parser.parse_args().site.resolve() / "search.html"
    if not path.is_file():
        parser.error(f"there is no {path}: run `make book` first")
    if not (chromium := next(filter(None, map(shutil.which, BROWSERS)), None)):
        parser.error("there is no chromium on PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(path.as_uri())
        words = sorted(set(page.evaluate(WORDS)))
        shares = measure(page, words)
    print(f"{len(words)} words")
    for kind, share in sorted(shares.items()):
        print(f"{kind}: {share:.1%}")


if __name__ == "__main__":
    main()
