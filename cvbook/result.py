"""An edition's checked pages. Every output reads this, and nothing else."""

from dataclasses import dataclass, field
from pathlib import Path

from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.problems import Problem
from cvbook.source.pages import Page

Anchors = dict[str, dict[str, str]]  # by docname: as in `Page.anchors`


@dataclass(frozen=True)
class Result:
    book: Book
    edition: Edition
    pages: dict[str, Page]  # by docname, in reading order
    # The other editions of this build, to which the site links.
    others: list[tuple[Edition, Anchors]] = field(default_factory=list)
    # The outputs add these: their notices, and the files that pages list.
    notices: list[Problem] = field(default_factory=list)
    included: set[Path] = field(default_factory=set)
