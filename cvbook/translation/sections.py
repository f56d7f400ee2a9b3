"""Cuts a page, original or translated, into sections at its headings."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from markdown_it.token import Token

from cvbook.languages import Language
from cvbook.sphinxext.myst import PARSER


@dataclass(frozen=True)
class Section:
    anchor: str  # its address on the site: a label, or else its title's slug
    rows: range  # of the page, from zero
    body: int  # the first row after the heading
    blocks: list[Token]  # those at the top level

    def fences(self, directive: str) -> list[Token]:
        return [
            block
            for block in self.blocks
            if block.type.endswith("fence")
            and block.info.strip().startswith(f"{{{directive}}}")
        ]


def rows_of(block: Token) -> range:
    return range(*(block.map or (0, 0)))


@lru_cache(maxsize=256)
def split_sections(text: str, language: Language) -> list[Section]:
    """What stands before the first heading, less the header, is in its."""
    tokens = PARSER.parse(text)
    titles = {id(a): b for a, b in pairwise(tokens) if _is_heading(a)}
    blocks = [token for token in tokens if token.map and not token.level]
    first_row = 0
    if blocks and blocks[0].type == "front_matter":
        first_row = rows_of(blocks.pop(0)).stop
    parts = _parts(blocks)
    starts = [first_row, *(rows_of(part[0]).start for part in parts[1:])]
    stops = [*starts[1:], text.count("\n") + 1]
    sections, seen = [], Counter[str]()
    for part, start, stop in zip(parts, starts, stops, strict=True):
        heading = next(filter(_is_heading, part), None)
        anchor, body = "section", start
        if heading:
            above = part[: part.index(heading)]
            anchor = _anchor(above, titles[id(heading)], language)
            body = rows_of(heading).stop
        seen[anchor] += 1
        anchor += f"-{seen[anchor]}" if seen[anchor] > 1 else ""
        sections.append(Section(anchor, range(start, stop), body, part))
    return sections


def _is_heading(token: Token) -> bool:
    return token.type == "heading_open" and not token.level


def _parts(blocks: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for block in blocks:
        if _is_heading(block) and any(map(_is_heading, parts[-1])):
            labels: list[Token] = []
            while parts[-1][-1].type == "myst_target":
                labels.insert(0, parts[-1].pop())
            parts.append(labels)
        parts[-1].append(block)
    return parts


def _anchor(above: list[Token], title: Token, language: Language) -> str:
    for block in reversed(above):
        if block.type == "myst_target":
            return language.slug(block.content)
    words = "".join(part.content for part in title.children or [])
    return language.slug(re.sub(r"<[\w-]+>", "", words))
