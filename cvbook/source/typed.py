"""Finds results that were typed into prose instead of glued from the run."""

import html
import re
from collections.abc import Iterator

from cvbook.languages import Language
from cvbook.problems import Problem
from cvbook.source.passages import Passage, Span

SPACE = r"(?:\s|~|\\[,;: ])*"  # also as TeX spells it
DECIMAL = r"""
    (?<![\d.])(?<!\d,)\d+(?:[.,]|\{,\})\d+(?![.,]?\d)
    | (?<![\w.])\.\d+
    | (?<![\w.-])\d+[eE][-−]\d+\b
    | \d+\s*(?:\\cdot|\\times|[·×*])\s*10\s*
      (?:\^\s*[{(]?\s*[-−]\s*\d+[})]?|⁻\w+)
    | (?<![\d.])\d+\.\d+(?=,\d)
"""
THOUSANDS = r"[1-9]\d{0,2}(?:(?:,|\{,\})\d{3})+(?!\d)"
GROUPED_DECIMAL = rf"(?<![\d.,]){THOUSANDS}\.\d+"
PROGRAMS = (
    "python|scikit-learn|sklearn|numpy|scipy|pandas|matplotlib|sphinx|typst"
    r"|jupyter[ -]book|myst-nb|version|cc[ -]by[\w-]*"
)
NOT_RESULTS = [
    r"\\given\{(?:[^{}]|\{,\})+\}",
    r"https?://\S+",
    r"\b10\.\d{4,9}/\S+",  # a DOI
    r"arxiv:?\s*\d{4}\.\d{4,5}",
    r"<!--(?s:.*?)-->",
]
UNSEEN_ROLE = re.compile(r"given|glue(:\w+)?|cite(:\w+)?|eq|claim|count")
# `C=0.1` and `round(0.5)` are code; `0.83` and `83%` are numbers in disguise.
CODE = re.compile(r"[A-Za-z_]\w*\s*[=(\[<>]|[<>]=?\s*[A-Za-z_]")
# In a formula, `[0,1]` is a pair: a decimal comma is written `{,}` there.
PAIR = re.compile(r"(?<=[(\[{])([-−]?\d+),(?=\d\s*(?:\\right)?\\?[)\]}])")
# In code, so is a shape such as `(200,6)`; but `(0,83)` is a decimal.
SHAPE = re.compile(r"[(\[{](?!-?0,\d\d)-?\w+(?:,-?\w+)+,?[)\]}]")
WHOLE = re.compile(r"(?<![\w.,/-])\d+(?:[\s,]\d{3})*(?![\w/]|[.,]\d|-\w)")
LINKS = {"ref", "numref", "doc", "term", "define"}
REMEDY = (
    "Glue it from the run, or mark a parameter or a cited figure as "
    r"{given}`...` (\given{...} in a formula)."
)


class TypedResults:
    def __init__(self, language: Language) -> None:
        rules = language.rules
        percent = rf"(?:\\?[%％]|percent|{rules.percent})"
        share = rf"\d+(?:(?:[.,]|\{{,\}})\d+)?{SPACE}{percent}"
        decimal = DECIMAL
        if not rules.decimal_comma:
            decimal = f"(?!{THOUSANDS})(?:{DECIMAL})|{GROUPED_DECIMAL}"
        self.pattern = re.compile(f"{share}|{decimal}", re.VERBOSE)
        also = rf"\s*(?:[–-]|or|and|{rules.conjunction})\s*"
        exempt = [
            *NOT_RESULTS,
            # Not from 0: "scikit-learn 0.83" is a score.
            rf"(?:{PROGRAMS}|{rules.version})\s*(?:[<>=≥]=?\s*)?"
            rf"[1-9]\d*(?:\.\d+)+(?:{also}[1-9]\d*(?:\.\d+)+)?",
            rf"(?:§|\b(?:section|{rules.numbered}"
            rf"|(?:{rules.maybe_numbered})(?=\s*\(?[1-9])))"
            r"\s*\(?\d+(?:\.1?\d)+(?!\d|\s*%)\)?"
            rf"(?:{also}\(?[1-9]\d*(?:\.1?\d)+(?!\d|\s*%))?",
        ]
        self._exempt = re.compile("|".join(exempt), re.IGNORECASE)
        ordinal = rf"\b(?:{rules.ordinal})\s+\d+(?:(?:,\s*|{also})\d+)*"
        self._named = re.compile(ordinal, re.IGNORECASE)

    def in_passage(self, passage: Passage) -> Iterator[Problem]:
        text = "".join(map(_shown, passage.spans))
        if passage.is_heading:  # less its own number
            text = re.sub(r"^\d+(?:\.\d+)+\.?\s", "", text)
        text = _without(text, self._exempt)
        return _refuse(passage, text, self.pattern, "result")

    def in_text(self, text: str) -> list[str]:
        plain = _without(text, self._exempt)
        return [match[0] for match in self.pattern.finditer(plain)]

    def whole_numbers(self, passage: Passage) -> Iterator[Problem]:
        """In words only: those of formulas and of code are seldom results."""
        text = "".join(map(_worded, passage.spans))
        text = _without(text, self._exempt, self.pattern, self._named)
        return _refuse(passage, text, WHOLE, "number")


def _refuse(
    passage: Passage, text: str, pattern: re.Pattern[str], kind: str
) -> Iterator[Problem]:
    for match in pattern.finditer(text):
        place = passage.place.down(text.count("\n", 0, match.start()))
        typed = match[0].replace("\n", " ")
        yield Problem(place, f'"{typed}" is a typed {kind}. {REMEDY}')


def _without(text: str, *patterns: re.Pattern[str]) -> str:
    for pattern in patterns if re.search(r"\d", text) else ():
        text = pattern.sub(lambda match: _blank(match[0]), text)
    return text


def _worded(span: Span) -> str:
    is_code = "math" in span.type or span.type == "code_inline"
    is_number = span.content.strip().isdecimal()
    if span.role in LINKS or (is_code and not is_number):
        return _blank(span.content)
    return " _ " if span.type == "code_inline" else _shown(span)


def _shown(span: Span) -> str:
    if span.type.endswith("break"):
        return "\n"
    if UNSEEN_ROLE.fullmatch(span.role):
        return " _ "
    if span.role:
        return re.sub(r"<[\w./#-]+>$", " _ ", span.content)
    if span.type == "code_inline":
        is_code = CODE.search(span.content)
        return " _ " if is_code else SHAPE.sub(" _ ", span.content)
    if "math" in span.type:
        return PAIR.sub(r"\1, ", span.content)
    return html.unescape(span.content)


def _blank(text: str) -> str:
    """Keep the line breaks, so that a result is reported at its own line."""
    return " _ " + "\n" * text.count("\n")
