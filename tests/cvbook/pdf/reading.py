"""Reads a PDF both ways: as ink on pages, and in the order of its tags."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import pdfplumber
from pdfminer.pdftypes import resolve1

MM = 72 / 25.4
LEFT, RIGHT, TOP, BOTTOM = 19 * MM, 157 * MM, 23 * MM, 230 * MM


@dataclass
class Tag:
    kind: str
    alt: object = None
    parts: list = field(default_factory=list)  # tags and characters

    def walk(self):
        yield self
        for part in self.parts:
            if isinstance(part, Tag):
                yield from part.walk()

    def chars(self, without=()):
        for part in self.parts:
            if not isinstance(part, Tag):
                yield part
            elif part.kind not in without:
                yield from part.chars(without)

    def text(self, without=()):
        text = "".join(char["text"] for char in self.chars(without))
        return text.replace("\xa0", " ").replace("\xad", "")

    @property
    def page(self):
        return next(self.chars())["page_number"]


def _mend_marks(chars):
    """pdfplumber forgets a character's mark after a nested span. Typst puts
    a hyphen in one, to tell it from a soft hyphen."""
    outer = None
    for char in chars:
        if char["mcid"] is not None or char["tag"] == "Artifact":
            outer = char["mcid"]
        elif char["tag"] is None:
            char["mcid"] = outer


def read_pages(pdf):
    pages = {page.page_number: dict(page.objects) for page in pdf.pages}
    for objects in pages.values():
        _mend_marks(objects.get("char", []))
    return pages


class Pdf:
    def __init__(self, path, read=read_pages):
        self.path = path
        with pdfplumber.open(path) as pdf:
            self.catalog = pdf.doc.catalog
            self.metadata = pdf.metadata
            self._numbers = {
                page.page_obj.pageid: page.page_number for page in pdf.pages
            }
            self.pages = read(pdf)
            self._marked = defaultdict(list)
            for number, objects in self.pages.items():
                for char in objects.get("char", []):
                    self._marked[number, char["mcid"]].append(char)
            self.root = self._tag(resolve1(self.catalog["StructTreeRoot"]))
            self.bookmarks = [
                (level, title.replace("\xa0", " "), self._page_of(place))
                for level, title, place, *_ in pdf.doc.get_outlines()
            ]
            self._destinations = pdf.doc
            self.links = [self._link(link) for link in pdf.annots]

    def _tag(self, element):
        kind = element["S"].name if "S" in element else "Root"
        tag = Tag(kind, element.get("Alt"))
        kids = resolve1(element.get("K", []))
        for kid in map(resolve1, kids if isinstance(kids, list) else [kids]):
            if isinstance(kid, int):
                kid = {"MCID": kid}
            if "MCID" in kid:
                page = self._numbers[kid.get("Pg", element.get("Pg")).objid]
                tag.parts += self._marked[page, kid["MCID"]]
            elif "S" in kid:
                tag.parts.append(self._tag(kid))
        return tag

    def _page_of(self, destination):
        destination = resolve1(destination)
        if isinstance(destination, bytes):
            return self._page_of(self._destinations.get_dest(destination))
        if isinstance(destination, dict):
            return self._page_of(destination["D"])
        return self._numbers[destination[0].objid]

    def _link(self, link):
        """Its text, and its address or the page that it leads to."""
        chars = [
            char["text"]
            for char in self.pages[link["page_number"]]["char"]
            if link["x0"] <= (char["x0"] + char["x1"]) / 2 <= link["x1"]
            and link["top"] <= char["top"] + 4 <= link["bottom"]
        ]
        data = link["data"]
        target = link["uri"] or self._page_of(data.get("Dest") or data["A"])
        return "".join(chars).replace("\xa0", " "), target

    def tags(self, pattern):
        return [t for t in self.root.walk() if re.fullmatch(pattern, t.kind)]

    def page_with(self, text):
        """The page of the only paragraph or heading that has `text`."""
        [page] = {t.page for t in self.tags(r"P|H\d") if text in t.text()}
        return page

    def ink(self, number):
        """What is printed on a page between its head and its foot."""
        return [
            thing
            for kind in ("char", "rect", "line", "curve", "image")
            for thing in self.pages[number].get(kind, [])
            if thing["bottom"] > TOP - 5 and thing["top"] < BOTTOM + 5
        ]

    def head(self, number):
        chars = self.pages[number].get("char", [])
        text = "".join(c["text"] for c in chars if c["bottom"] < TOP - 5)
        return text.replace("\xa0", " ")

    def opens_chapter(self, number):
        chars = self.pages[number].get("char", [])
        return any(char["size"] > 20 for char in chars)
