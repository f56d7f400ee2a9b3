"""A listing's lines and their colours, for the PDF and the slides.

Pygments is several times quicker than Typst's own highlighter.
"""

from functools import cache

from docutils import nodes
from pygments.lexer import Lexer
from pygments.lexers import TextLexer, find_lexer_class_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

from cvbook.files import without_colours

STYLES = {
    Keyword: "code-keyword",
    Operator.Word: "code-keyword",
    Name.Function: "code-definition",
    Name.Class: "code-definition",
    Comment: "code-comment",
    String: "code-string",
    Number: "code-number",
}

Piece = tuple[str | None, str]  # a style and its text


def lines_of(blocks: list[nodes.Node]) -> list[str]:
    text = ""
    for block in blocks:
        assert isinstance(block, nodes.Element)
        # One print can arrive in two pieces.
        text += block.astext() + ("" if "stream" in block["classes"] else "\n")
    text = without_colours(text).strip("\n")
    return [line.expandtabs().rstrip() for line in text.splitlines()]


def language_of(block: nodes.Node) -> str:
    assert isinstance(block, nodes.Element)
    name = str(block.get("language", "text"))
    # A listing from a file has no language but the file's.
    is_python = "python" in name or block.get("source", "").endswith(".py")
    return "python" if is_python else name


@cache
def _lexer(language: str) -> Lexer:
    try:
        return find_lexer_class_by_name(language)(stripnl=False)
    except ClassNotFound:
        return TextLexer(stripnl=False)


@cache
def _style(token: tuple[str, ...]) -> str | None:
    return next((STYLES[kind] for kind in STYLES if token in kind), None)


def colour(lines: list[str], language: str) -> list[list[Piece]]:
    coloured: list[list[Piece]] = [[]]
    for token, text in _lexer(language).get_tokens("\n".join(lines)):
        style = _style(token)
        *ended, rest = text.split("\n")
        for part in ended:
            coloured[-1] += [(style, part), (None, "\n")]
            coloured.append([])
        coloured[-1].append((style, rest))
    return coloured
