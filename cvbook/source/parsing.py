"""Turns a file into a `Page`. Nothing else reads a page's text."""

import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import yaml
from markdown_it.token import Token

from cvbook.book import Book
from cvbook.files import find_conflicts, fingerprint, read_text
from cvbook.problems import BookError, Place, raise_if_any
from cvbook.source.ipynb import split_notebook
from cvbook.source.myst import PARSER, split_cell
from cvbook.source.pages import Block, Cell, Page, Prose, of_kind
from cvbook.source.passages import Reading
from cvbook.source.sentences import find_uses

# The tokens and the roles of running text.
TEXT = re.compile(
    r"(paragraph|\w+_list|list_item|em|strong)_(open|close)|inline|text"
    r"|softbreak|(code|math)_inline|myst_line_comment"
    r"|glue:text|given|claim|count|term|ref|numref|eq"
)


def read_page(book: Book, name: str) -> Page:
    return parse_page(name, page_text(book, name))


def page_text(book: Book, name: str) -> str:
    if not (book.root / name).is_file():
        raise BookError(
            f"{book.toc_file.name} lists {name}, and there is no such file. "
            "A page is a .md or an .ipynb file."
        )
    text = read_source(book, name)
    if not text.strip() and name.endswith(".md"):
        raise BookError("the page is empty.", Place(name))
    return text


def read_source(book: Book, name: str) -> str:
    text = read_text(book.root / name, name)
    raise_if_any(find_conflicts(text, name))
    return text


def parse_page(name: str, text: str) -> Page:
    if name.endswith(".ipynb"):
        header, parts = {"file_format": "mystnb"}, split_notebook(text, name)
    else:
        header, parts = {}, [(text, Place(name, 1))]
    blocks: list[Block] = []
    for part, place in parts:
        if blocks and blocks[-1].reading.losses:  # a box goes on in this cell
            part, place = blocks[-1].text + part, blocks.pop().place
        blocks += parse_blocks(part, place)
    for front in of_kind(blocks[:1], "front_matter"):
        header, blocks = _read_header(front), blocks[1:]
    return Page(name, header, blocks, fingerprint(text))


def parse_blocks(text: str, first: Place) -> list[Block]:
    # Pasted text may hold an accent apart, which no search would find.
    text = unicodedata.normalize("NFC", text)
    lines, tokens = text.split("\n"), PARSER.parse(text + "\n")
    blocks = []
    for own, rows in _top_level(tokens, len(lines)):
        reading = Reading()
        reading.read(own, lines, first)
        written = "\n".join(lines[rows]) + "\n"
        blocks.append(_block(first.down(rows.start), written, reading, own))
    return blocks


def _top_level(
    tokens: list[Token], height: int
) -> Iterator[tuple[list[Token], slice]]:
    """The tokens and the rows of each block."""
    starts = [
        (index, token.map[0])
        for index, token in enumerate(tokens)
        if token.map and not token.level
    ]
    ends = [*starts, (len(tokens), height)]
    for (start, top), (stop, bottom) in pairwise(ends):
        yield tokens[start:stop], slice(top, bottom)


def _block(
    place: Place, text: str, reading: Reading, tokens: list[Token]
) -> Block:
    uses = [use for each in reading.passages for use in find_uses(each)]
    kind, name = _identify(tokens)
    if kind == "myst_block_break":
        _check_break(name, place)
    if kind != "{code-cell}" or tokens[0].type != "fence":
        return Prose(place, text, reading, uses, kind, name)
    options, code = _read_cell(tokens[0].content, place)
    # Step over the options and the blank line that were cut off.
    rows, top = text.split("\n"), code.partition("\n")[0].strip()
    start = next((n for n, row in enumerate(rows) if row.strip() == top), 1)
    return Cell(place, text, reading, uses, options, code, place.down(start))


def _identify(tokens: list[Token]) -> tuple[str, str]:
    """A block's kind and its name."""
    first = tokens[0]
    if directive := re.match(r"\s*(\{[^{}\s]+\})(.*)", first.info):
        return directive[1], directive[2].strip()
    match first.type:
        case "heading_open":
            words = (part.content for part in tokens[1].children or [])
            return "heading", "".join(words)
        case "myst_target":
            return "label", first.content
        case "definition":
            return "definition", first.meta["id"]
        case "footnote_reference_open":
            return "definition", f"^{first.meta['label']}"
    is_text = all(map(_is_text, tokens))
    return "text" if is_text else first.type, first.content


def _is_text(token: Token) -> bool:
    """Running text, of which no other page can show anything."""
    # A brace may be the markup of an extension that our parser lacks.
    if token.type == "text" and "{" in token.content:
        return False
    is_plain = TEXT.fullmatch(token.meta.get("name", token.type))
    return bool(is_plain) and all(map(_is_text, token.children or []))


def _read_cell(content: str, place: Place) -> tuple[dict[str, Any], str]:
    try:
        options, code = split_cell(content)
    except (ValueError, yaml.YAMLError) as error:
        raise BookError(f"unreadable options: {error}", place) from None
    if "load" in options:
        raise BookError(":load: is not supported. Import the code.", place)
    tags = options.get("tags", [])
    if not isinstance(tags, list) or {*map(type, tags)} - {str}:
        raise BookError("give tags as a list, such as [hide-input].", place)
    return _as_json(options), code


def _check_break(options: str, place: Place) -> None:
    try:
        dict(**json.loads(options or "{}"))
    except (TypeError, ValueError) as error:
        raise BookError(f"unreadable options: {error}", place) from None


def _read_header(header: Prose) -> dict[str, Any]:
    try:
        return _as_json(dict(yaml.safe_load(header.name) or {}))
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise BookError(f"unreadable header: {error}", header.place) from None


def _as_json(settings: dict[str, Any]) -> dict[str, Any]:
    """As a notebook can hold them: YAML has dates, too."""
    return json.loads(json.dumps(settings, default=str))
