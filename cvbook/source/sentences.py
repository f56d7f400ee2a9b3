"""The sentences that show a value, cite a claim or point to a figure."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from markdown_it.token import Token

from cvbook.languages import Language
from cvbook.memory import remembered
from cvbook.source.prose import Passage, read_prose

# While a passage is cut, each role, formula or piece of code is one of these.
STAND_IN = "\N{OBJECT REPLACEMENT CHARACTER}"
MARK = "\N{INVISIBLE SEPARATOR}"  # the same, for a claim
ENDING = re.compile(rf"[.!?…][»”)]*{MARK}*\s+")
OPTIONS = re.compile(r".*\bcaption: ([>|]-? )?")  # that stand before one


class Use(NamedTuple):
    kind: str  # "glued", "claim" or "figure"
    key: str  # another page's value is "path.md::key"
    line: int
    sentence: str  # a glued value stands in it as {key}

    def filled(self, glued: Mapping[str, str], language: Language) -> str:
        def fill(found: re.Match[str]) -> str:
            key, _, nouns = found[1].partition(": ")
            if nouns and key in glued:
                with suppress(ValueError):  # the role reports it
                    return language.count(glued[key], nouns)
            return glued.get(found[1], found[0])

        return " ".join(re.sub(r"\{([^{}]+)\}", fill, self.sentence).split())


@remembered
def find_uses(text: str) -> list[Use]:
    return [use for part in read_prose(text).passages for use in _uses(part)]


def _uses(passage: Passage) -> Iterator[Use]:
    seen: Counter[str] = Counter()
    for sentence, tokens in _sentences(passage.tokens):
        for token in tokens:
            if role := token.type == "myst_role" and token.meta["name"]:
                seen[role] += 1
                after = passage.source.split(f"{{{role}}}`", seen[role])[-1]
                breaks = passage.source.count("\n") - after.count("\n")
                for kind, key in _targets(token):
                    yield Use(kind, key, passage.line + breaks, sentence)


def _sentences(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    text = "".join(map(_outline, tokens))
    whole = iter(t for t in tokens if _outline(t) in (STAND_IN, MARK))
    cuts = [
        ending.end()
        for ending in ENDING.finditer(text)
        for after in text[ending.end() :][:1]
        if not (after.islower() or after.isdigit())
    ]
    for start, stop in zip([0, *cuts], [*cuts, len(text)], strict=True):
        words, *rest = re.split(f"[{STAND_IN}{MARK}]", text[start:stop])
        own = [next(whole) for _ in rest]
        words += "".join(map(str.__add__, map(_words, own), rest))
        yield OPTIONS.sub("", " ".join(words.split())), own


def _outline(token: Token) -> str:
    if token.type == "myst_role":
        return MARK if token.meta["name"] == "claim" else STAND_IN
    if token.type == "text":
        return re.sub(f"[{STAND_IN}{MARK}]", "", token.content)
    if token.type.endswith("break"):
        return " "
    return STAND_IN if token.content else ""


def _targets(role: Token) -> list[tuple[str, str]]:
    name, text = role.meta["name"], role.content.strip()
    if name == "claim":
        return [("claim", each) for each in text.replace(",", " ").split()]
    if name == "numref":
        return [("figure", text.rpartition("<")[2].removesuffix(">"))]
    if name == "count" or name.split(":")[0] == "glue":
        page, colons, key = text.rpartition("::")
        return [("glued", page + colons + key.split(":")[0])]
    return []


def _words(token: Token) -> str:
    if token.type != "myst_role":
        return token.content
    match _targets(token):
        case [("claim", _), *_]:
            return ""
        case [("glued", key)]:
            is_count = token.meta["name"] == "count"
            return f"{{{token.content if is_count else key}}}"
    return re.sub(r"\s*<[^<>]*>$", "", token.content).replace("%s", "…")
