"""The sentences that show a value, cite a claim or point to a figure."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from cvbook.languages import Language
from cvbook.problems import Place
from cvbook.source.passages import Passage, Span

# While a passage is cut, each role, formula or piece of code is one of these.
STAND_IN = "\N{OBJECT REPLACEMENT CHARACTER}"
MARK = "\N{INVISIBLE SEPARATOR}"  # the same, for a claim
ENDING = re.compile(rf"[.!?…][»”)]*{MARK}*\s+")
OPTIONS = re.compile(r".*\bcaption: ([>|]-? )?")  # that stand before one


class Use(NamedTuple):
    kind: str  # "glued", "claim" or "figure"
    key: str  # another page's value is "path.md::key"
    place: Place
    sentence: str  # a glued value stands in it as {key}

    def filled(self, glued: Mapping[str, str], language: Language) -> str:
        def fill(found: re.Match[str]) -> str:
            key, _, nouns = found[1].partition(": ")
            if nouns and key in glued:
                with suppress(ValueError):  # the role reports it
                    return language.count(glued[key], nouns)
            return glued.get(found[1], found[0])

        return " ".join(re.sub(r"\{([^{}]+)\}", fill, self.sentence).split())


def find_uses(passage: Passage) -> Iterator[Use]:
    if not any(span.role for span in passage.spans):
        return
    seen: Counter[str] = Counter()
    for sentence, spans in _sentences(passage.spans):
        for span in (span for span in spans if span.role):
            seen[span.role] += 1
            parts = passage.source.split(f"{{{span.role}}}`", seen[span.role])
            place = passage.place.down("".join(parts[:-1]).count("\n"))
            for kind, key in _targets(span):
                yield Use(kind, key, place, sentence)


def sentence_cuts(text: str) -> list[int]:
    """Where each sentence but the first begins."""
    return [
        ending.end()
        for ending in ENDING.finditer(text)
        for after in text[ending.end() :][:1]
        if not (after.islower() or after.isdigit())
    ]


def _sentences(spans: list[Span]) -> Iterator[tuple[str, list[Span]]]:
    text = "".join(map(_outline, spans))
    whole = iter(t for t in spans if _outline(t) in (STAND_IN, MARK))
    cuts = sentence_cuts(text)
    for start, stop in zip([0, *cuts], [*cuts, len(text)], strict=True):
        words, *rest = re.split(f"[{STAND_IN}{MARK}]", text[start:stop])
        own = [next(whole) for _ in rest]
        for span, after in zip(own, rest, strict=True):
            words += _words(span) + after
        yield OPTIONS.sub("", " ".join(words.split())), own


def _outline(span: Span) -> str:
    if span.role:
        return MARK if span.role == "claim" else STAND_IN
    if span.type == "text":
        return re.sub(f"[{STAND_IN}{MARK}]", "", span.content)
    if span.type.endswith("break"):
        return " "
    return STAND_IN if span.content else ""


def _targets(span: Span) -> list[tuple[str, str]]:
    name, text = span.role, span.content.strip()
    if name == "claim":
        return [("claim", each) for each in text.replace(",", " ").split()]
    if name == "numref":
        return [("figure", text.rpartition("<")[2].removesuffix(">"))]
    if name == "count" or name.split(":")[0] == "glue":
        page, colons, key = text.rpartition("::")
        return [("glued", page + colons + key.split(":")[0])]
    return []


def _words(span: Span) -> str:
    if not span.role:
        return span.content
    match _targets(span):
        case [("claim", _), *_]:
            return ""
        case [("glued", key)]:
            is_count = span.role == "count"
            return f"{{{span.content if is_count else key}}}"
    return re.sub(r"\s*<[^<>]*>$", "", span.content).replace("%s", "…")
