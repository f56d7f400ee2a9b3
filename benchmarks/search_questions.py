"""Asks a built site some questions in Chromium, and scores the first three.

Run it from the root: `python -m benchmarks.search_questions [FILE ...]`.
A file is named after its edition, as `en.json`, and holds a list of
`{"question": "…", "fitting": ["chapters/one.html#section", …]}`.
"""

import argparse
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.cvbook.site.reader import BROWSERS
from tests.cvbook.site.results import addresses_found

BUILT = Path(__file__).parents[1] / "_build" / "site"
QUESTIONS = Path(__file__).with_name("questions")


@contextmanager
def search_page(site: Path) -> Iterator[Page]:
    if not (path := site.resolve() / "search.html").is_file():
        raise SystemExit(f"There is no {path}: run `make book` first.")
    if not (chromium := next(filter(None, map(shutil.which, BROWSERS)), None)):
        raise SystemExit("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(path.as_uri())
        yield page


def misses(page: Page, path: Path) -> tuple[list[str], int]:
    """Each question that was missed, with what it got; and how many in all."""
    questions, missed = json.loads(path.read_bytes()), []
    for each in questions:
        found = addresses_found(page, each["question"])[:3]
        if set(found).isdisjoint(each["fitting"]):
            missed.append("\n    ".join([f"  {each['question']}", *found]))
    return missed, len(questions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--site", type=Path, default=BUILT)
    parser.add_argument("--misses", action="store_true", help="list them")
    options = parser.parse_args()
    if not (files := options.files or sorted(QUESTIONS.glob("*.json"))):
        parser.error(f"name a file of questions: {QUESTIONS} has none")
    for path in files:
        edition = options.site / path.stem
        with search_page(
            edition if edition.is_dir() else options.site
        ) as page:
            missed, total = misses(page, path)
        hits = total - len(missed)
        print(f"{path.stem}: {hits} of {total}, {hits / total:.1%}")
        if options.misses:
            print(*missed, sep="\n")


if __name__ == "__main__":
    main()
