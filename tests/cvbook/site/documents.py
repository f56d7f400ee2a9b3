"""Reads a site's pages without a browser."""

import copy
import re
from collections import Counter
from itertools import pairwise

from bs4 import BeautifulSoup

from tests.conftest import ROOT

CHAPTERS = sorted(path.stem for path in (ROOT / "chapters").glob("*.md"))
PAGES = ["index.html", "search.html"]
PAGES += [f"chapters/{name}.html" for name in CHAPTERS]
HEADING = re.compile(r"^h[1-6]$")
# What is inside has nothing to do with the author's markup.
SEALED = {"pre", "svg", "math"}
TARGETS = {"a", "button"}
MEANINGFUL = {"role", "scope", "type", "lang", "aria-hidden", "tabindex"}


def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def _name_of(tag):
    """What a screen reader calls it."""
    if label := tag.get("aria-label") or tag.get("alt"):
        return label.strip()
    alts = [image.get("alt", "") for image in tag.find_all("img")]
    return "".join([tag.text, *alts]).strip()


def content_faults(page):
    """What axe would find in one block of a kind, and not in another."""
    named = ["a", "button", "summary", "th", "img", HEADING]
    for tag in page.article.find_all(named):
        if not _name_of(tag):
            yield f"no name: {tag}"
    headings = page.find_all(HEADING)
    if [heading.name for heading in headings].count("h1") != 1:
        yield "not one h1"
    for above, heading in pairwise(headings):
        if int(heading.name[1]) > int(above.name[1]) + 1:
            yield f"a level is skipped: {heading.text}"
    ids = Counter(tag["id"] for tag in page.find_all(id=True))
    yield from (f"id repeats: {name}" for name in ids if ids[name] > 1)
    for fold in page.find_all("details"):
        # A browser would title it in its own language.
        if not fold.find("summary", recursive=False):
            yield f"no summary: {fold.text}"


def _kind(tag):
    return tag.name, *sorted(tag.get("class", []))


def _close_before(tag):
    """The element that at most a comma and a space part from this one."""
    before = tag.previous_sibling
    if isinstance(before, str):
        return tag.find_previous_sibling() if len(before) <= 2 else None
    return before


def _constructs(tag, around=()):
    """Each element by its markup; paired with each thing around it, whose
    colours it may take; and with a neighbour that may be in a finger's way."""
    kind = _kind(tag)
    values = {(k, v if k in MEANINGFUL else "") for k, v in tag.attrs.items()}
    colours = re.findall(r"(?:color|background)[^;]*", tag.get("style", ""))
    yield kind, frozenset(values), *colours
    yield from ((kind, outer) for outer in around)
    if tag.name in TARGETS and (neighbour := _close_before(tag)):
        yield _kind(neighbour), "before", kind
    if tag.name not in SEALED:
        for child in tag.find_all(recursive=False):
            yield from _constructs(child, (*around, kind))


def _blocks(page):
    for section in [page.article, *page.article.find_all("section")]:
        children = section.find_all(recursive=False)
        yield from (tag for tag in children if tag.name != "section")


def digest(host, pages):
    """`host`, with a block for each further construct that `pages` have.

    Axe takes seconds for a chapter, whose blocks are mostly of a few kinds.
    """
    host = copy.copy(host)
    seen = {each for block in _blocks(host) for each in _constructs(block)}
    left = [(b, set(_constructs(b))) for page in pages for b in _blocks(page)]
    while left := [(block, new) for block, own in left if (new := own - seen)]:
        block, new = max(left, key=lambda pair: len(pair[1]))
        seen |= new
        host.article.section.append(copy.copy(block))
    # Tokens are slow to check, and the sample has each of their colours.
    for listing in host.find_all("pre"):
        listing.string = "code"
    return host
