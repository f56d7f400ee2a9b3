"""The words in Python code, and the same code with other words.

A comment of several lines, or a string of several pieces, is one phrase. An
f-string's fields stand in it as {0}, {1}, so no translation repeats code.
"""

import ast
import copy
import inspect
import io
import re
import textwrap
import tokenize
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

WIDTH = 79
FOR_A_TOOL = re.compile(r"# ?(type:|noqa|fmt:|pragma|!)")
FIELD = re.compile(r"(?<!\{)\{(\d+)\}(?!\})")


class Phrase(NamedTuple):
    kind: str  # "comment", "docstring" or "string"
    text: str
    start: int  # in the code, in characters
    stop: int
    fields: tuple[ast.FormattedValue, ...] = ()


@lru_cache(maxsize=1024)
def find_phrases(code: str) -> list[Phrase]:
    """Raises SyntaxError. A string inside a field follows its f-string."""
    found = [*_comments(code), *_strings(code, ast.parse(code))]
    return sorted(found, key=lambda phrase: phrase.start)


def translate(code: str, words: Mapping[str, str], kinds: set[str]) -> str:
    """Phrases of other `kinds`, or that `words` lacks, stay as they are."""
    for phrase in reversed(find_phrases(code)):
        texts = [phrase.text, *_inside(phrase.fields)]
        is_known = any(text in words for text in texts)
        if phrase.kind in kinds and phrase.stop and is_known:
            before, after = code[: phrase.start], code[phrase.stop :]
            lead = before.rpartition("\n")[2]
            is_broken = "\n" in code[phrase.start : phrase.stop]
            code = before + _write(phrase, words, lead, is_broken) + after
    return code


def _comments(code: str) -> list[Phrase]:
    starts, found = _line_starts(code), list[Phrase]()
    may_go_on = False  # the last comment has its line to itself
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type != tokenize.COMMENT or FOR_A_TOOL.match(token.string):
            continue
        row, column = token.start
        start, text = starts[row - 1] + column, token.string[1:].strip()
        stop = start + len(token.string)
        if may_go_on and re.fullmatch(r"\n *", code[found[-1].stop : start]):
            above = found.pop()
            start, text = above.start, f"{above.text} {text}"
        found.append(Phrase("comment", text, start, stop))
        may_go_on = not token.line[:column].strip()
    return found


def _strings(code: str, node: ast.AST) -> Iterator[Phrase]:
    match node:
        case ast.Expr(value=ast.Constant(value=str(text)) as value):
            text = inspect.cleandoc(text)
            yield Phrase("docstring", text, *_span(code, value))
        case ast.Constant(value=str(text)):
            yield Phrase("string", text, *_span(code, node))
        case ast.JoinedStr():
            text, fields = _pattern(node)
            start, stop = _span(code, node)
            yield Phrase("string", text, start, stop, fields)
            # Before Python 3.12 these have no places of their own.
            for inner in _inside(fields):
                yield Phrase("string", inner, start, 0)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _strings(code, child)


def _inside(fields: tuple[ast.FormattedValue, ...]) -> Iterator[str]:
    for field in fields:
        for node in ast.walk(field.value):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value


def _pattern(
    node: ast.JoinedStr,
) -> tuple[str, tuple[ast.FormattedValue, ...]]:
    text, fields = "", list[ast.FormattedValue]()
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            text += f"{{{len(fields)}}}"
            fields.append(part)
        elif isinstance(part, ast.Constant):
            text += re.sub(r"[{}]", r"\g<0>\g<0>", str(part.value))
    return text, tuple(fields)


def _line_starts(code: str) -> list[int]:
    return [0, *(found.end() for found in re.finditer("\n", code))]


def _span(code: str, node: ast.expr) -> tuple[int, int]:
    """ast counts a line's bytes."""
    starts = _line_starts(code)

    def offset(row: int | None, column: int | None) -> int:
        start = starts[(row or 1) - 1]
        line = code[start : start + (column or 0)].encode()
        return start + len(line[:column].decode())

    return (
        offset(node.lineno, node.col_offset),
        offset(node.end_lineno, node.end_col_offset),
    )


def _write(
    phrase: Phrase, words: Mapping[str, str], lead: str, is_broken: bool
) -> str:
    text, indent = words.get(phrase.text, phrase.text), " " * len(lead)
    if phrase.kind == "docstring":
        text = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
        text += "\n" if "\n" in text or text.endswith('"') else ""
        body = textwrap.indent(f'{text}"""', indent)
        return f'"""{body.removeprefix(indent)}'
    if phrase.kind == "string":
        fields = [_field(field, words) for field in phrase.fields]
        # Only a string that was in pieces is sure to stand in brackets.
        room = WIDTH - len(lead) - len('f"",') if is_broken else None
        return f"\n{indent}".join(_pieces(text, fields, room))
    if lead.strip():
        return f"# {text}"
    lines = textwrap.wrap(text, WIDTH - len(lead) - 2, break_on_hyphens=False)
    return f"\n{indent}".join(f"# {line}" for line in lines)


def _field(field: ast.FormattedValue, words: Mapping[str, str]) -> str:
    field = copy.deepcopy(field)
    for node in ast.walk(field.value):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = words.get(node.value, node.value)
    return _bare(field)


def _bare(field: ast.FormattedValue) -> str:
    """With single quotes inside, so that it can stand between double ones."""
    conversion = f"!{chr(field.conversion)}" if field.conversion > 0 else ""
    spec = ""
    if isinstance(field.format_spec, ast.JoinedStr):
        pattern, inner = _pattern(field.format_spec)
        spec = ":" + pattern.format(*map(_bare, inner))
    return f"{{{ast.unparse(field.value)}{conversion}{spec}}}"


def _pieces(text: str, fields: list[str], room: int | None) -> list[str]:
    def fill(found: re.Match[str]) -> str:
        return fields[int(found[1])]

    lines = [""]
    for word in re.findall(r"[^ \n]*[ \n]|[^ \n]+", text):
        word = "".join(map(_escape, word))
        word = FIELD.sub(fill, word) if fields else word
        if room and lines[-1] and len(lines[-1] + word) > room:
            lines.append("")
        lines[-1] += word
    return [
        f'f"{line}"' if fields and re.search("[{}]", line) else f'"{line}"'
        for line in lines
    ]


def _escape(sign: str) -> str:
    return r"\"" if sign == '"' else repr(sign)[1:-1]
