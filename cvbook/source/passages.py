"""What a reader reads in a block, and its directives, from MyST's tokens."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from cvbook.problems import Place, Problem
from cvbook.source.myst import PARSER

OPTIONS = re.compile(
    r"\A(?:-{3,} *\n.*?^-{3,} *\n|(?: *:[\w-]+:[^\n]*\n)*)", re.S | re.M
)
SHOWN_OPTION = re.compile(
    r" *(:(alt|caption|header|mystnb):|(?!:|(fig)?width:|height:|scale:))"
)
# A block in one of these "languages" is an output that somebody typed.
NOT_CODE = {"", "text", "txt", "none", "output", "pycon", "myst-ansi"}
UNCLOSED = "this fence is not closed, or is no longer than one inside it."
OVERFULL = (
    "this row has more cells than its table, and the rest would be lost. "
    r"Write a | inside a cell as \| (in a formula, as \vert)."
)


class Span(NamedTuple):
    type: str  # its token's, such as "text" or "math_inline"
    content: str
    role: str = ""


class Passage(NamedTuple):
    """A paragraph, a table's cell, a formula, a caption or the like."""

    place: Place
    source: str
    spans: list[Span]
    is_heading: bool = False


class Directive(NamedTuple):
    place: Place
    height: int  # in lines
    name: str
    argument: str
    options: dict[str, str]


@dataclass(eq=False)
class Reading:
    passages: list[Passage] = field(default_factory=list, repr=False)
    directives: list[Directive] = field(default_factory=list)
    # Of text, by an unclosed fence or an overfull row.
    losses: list[Problem] = field(default_factory=list, repr=False)

    def __getstate__(self) -> dict[str, object]:
        """The lint reads the rest at once, and it is most of a page's size."""
        return {"directives": self.directives}

    def read(
        self,
        tokens: list[Token],
        lines: list[str],
        first: Place,
        outer: tuple[Place, str] | None = None,
    ) -> None:
        """`outer` is the place and the markup of a fence round the `lines`."""
        place, before = first, ""
        for token in tokens:
            place = first.down(token.map[0]) if token.map else place
            if token.type == "inline":
                spans, is_heading = _spans(token), before == "heading_open"
                self._add(place, token.content, spans, is_heading)
            elif token.type == "table_open" and token.map:
                self._check_rows(lines[slice(*token.map)], place)
            elif token.type in {"fence", "colon_fence"}:
                self._read_fence(token, place, outer)
            elif token.type.startswith(("math", "amsmath", "code", "html")):
                spans = [Span(token.type, token.content)]
                self._add(place, token.content, spans)
            before = token.type

    def _add(
        self, at: Place, text: str, spans: list[Span], is_heading: bool = False
    ) -> None:
        self.passages.append(Passage(at, text, spans, is_heading))

    def _check_rows(self, rows: list[str], first: Place) -> None:
        inner = [row.lstrip("> ").strip().strip("| ") for row in rows]
        widths = [len(escapedSplit(row)) for row in inner]
        # The second row is the rule under the head.
        self.losses += [
            Problem(first.down(row), OVERFULL)
            for row, width in enumerate(widths[2:], 2)
            if width > widths[1]
        ]

    def _read_fence(
        self, fence: Token, place: Place, outer: tuple[Place, str] | None
    ) -> None:
        word, _, argument = fence.info.strip().partition(" ")
        name, body = word.strip("{}"), fence.content
        height = len(range(*(fence.map or (0, 0))))
        # An outer fence may have taken its end.
        at, markup = outer or (place, "")
        if height <= body.count("\n") + 1 and fence.markup.startswith(markup):
            self.losses.append(Problem(at, UNCLOSED))
        if name == word and fence.type == "fence":
            name, argument, head = "code", word, ""
        else:
            head = "".join(OPTIONS.findall(body))
            self._read_head(place, height, name, argument.strip(), head)
        first, body = place.down(1 + head.count("\n")), body[len(head) :]
        if name == "math":
            self._add(first, body, [Span("math_block", body)])
        elif name not in {"code", "code-block", "code-cell"}:
            tokens, lines = PARSER.parse(body), body.split("\n")
            self.read(tokens, lines, first, (place, fence.markup))
        elif name != "code-cell" and argument.strip() in NOT_CODE:
            self._add(first, body, [Span("code_block", body)])

    def _read_head(
        self, place: Place, height: int, name: str, argument: str, head: str
    ) -> None:
        options = dict(re.findall(r"^ *:?([\w-]+): *(.*)", head, re.M))
        directive = Directive(place, height, name, argument, options)
        self.directives.append(directive)
        rows = [r if SHOWN_OPTION.match(r) else "" for r in head.split("\n")]
        shown = "\n".join([argument, *rows])
        self._add(place, shown, _spans(PARSER.parseInline(shown)[0]))


def _spans(inline: Token) -> list[Span]:
    return [
        Span(token.type, token.content, token.meta.get("name", ""))
        for token in inline.children or []
    ]
