"""An assertion as a formula, with this run's values in place of its names."""

import ast
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from html import escape
from itertools import pairwise
from typing import Any

import numpy as np

from cvbook.languages import Language
from cvbook.outputs.site.claims.rounding import Rounding, numbers_in, read
from cvbook.source.assertions import (
    Comparison,
    comparisons,
    condition_of,
    operands_of,
    quantities,
    within,
)
from cvbook.source.pages import Check, Measure

SIGNS: dict[str, tuple[str, Callable[..., Any]]] = {
    "Add": ("{} + {}", operator.add),
    "Sub": ("{} − {}", operator.sub),
    "Mult": ("{} × {}", operator.mul),
    "Div": ("{} / {}", operator.truediv),
    "USub": ("−{}", operator.neg),
    "Call": ("|{}|", abs),
    "Lt": ("&lt;", operator.lt),
    "LtE": ("≤", operator.le),
    "Gt": ("&gt;", operator.gt),
    "GtE": ("≥", operator.ge),
    "Eq": ("=", lambda a, b: np.isclose(a, b, rtol=1e-12, atol=0)),
    "NotEq": ("≠", operator.ne),
    "NotClose": ("≉", operator.ne),
    # No rounding makes these read as false.
    "Close": ("≈", lambda *_: True),
    "In": ("∈", lambda *_: True),
    "NotIn": ("∉", lambda *_: True),
}
ORDERS = ("Lt", "LtE", "Gt", "GtE")


def with_values(check: Check, sentence: str, language: Language) -> list[str]:
    """The HTML of each comparison whose values can be told."""
    condition = condition_of(check.assertion.node)
    if len(measured := quantities(condition)) != len(check.measures):
        return []
    said = numbers_in(sentence)
    if re.search(language.rules.points, sentence):
        said += [f"{n}%" for n in said if re.search(r"\.\d+$", n)]
    measures = dict(zip(measured, check.measures, strict=True))
    formulas = (
        Formula(each, measures, language, Rounding(said))
        for each in comparisons(condition)
    )
    return [each.fitted().row() for each in formulas if each.can_be_told()]


def count_said(checks: list[Check], text: str) -> int:
    """How many of their single values the text gives."""
    measures = (measure for check in checks for measure in check.measures)
    values = [each["items"][0] for each in measures if each["count"] == 1]
    said = Rounding(numbers_in(text)).as_said
    return sum(bool(said(v)) for v in values if not isinstance(v, str))


@dataclass(frozen=True)
class Formula:
    comparison: Comparison
    measures: dict[ast.expr, Measure]
    language: Language
    rounding: Rounding

    def can_be_told(self) -> bool:
        """Not `is`, nor of one thing that has no short text."""
        own = (self.measures[n] for n in self._nodes() if n in self.measures)
        is_mute = any(m["count"] == 1 and m["items"] == [""] for m in own)
        return not is_mute and SIGNS.keys() >= {*self.comparison.signs}

    def fitted(self) -> "Formula":
        """With more digits, if rounding would make it read as false."""
        shares = {n for n in self._nodes() if "%" in self._as_said(n)}
        first = self.rounding._replace(in_percent=bool(shares))
        # 400% of a ratio, or 100 × 81%, would only puzzle.
        if any(map(_is_scaling, {*self._nodes()} - shares)):
            first = Rounding([n for n in first.said if "%" not in n])
        finer = (first._replace(said=[], digits=n) for n in range(3, 16))
        tries = (replace(self, rounding=each) for each in (first, *finer))
        return next(
            filter(Formula._holds, tries), replace(self, rounding=first)
        )

    def row(self) -> str:
        sides, signs = self.comparison
        is_order = signs[0] in ORDERS
        texts = map(self._side if is_order else self._formula, sides)
        marks = ["", *(SIGNS[sign][0] for sign in signs)]
        parts = [*map(" ".join, zip(marks, texts, strict=True))]
        if (
            is_order
            and sum(len(self._items(n)) > 1 for n in self._nodes()) > 1
        ):
            parts.append(f"<i>({self.language.words.in_pairs})</i>")
        return " ".join(f"<span>{part}</span>" for part in parts)

    def _nodes(self) -> list[ast.expr]:
        return [n for side in self.comparison.sides for n in within(side)]

    def _holds(self) -> bool:
        sides, signs = self.comparison
        shown = [self._value(side, is_rounded=True) for side in sides]
        with suppress(ValueError):  # lists of unlike lengths
            return all(
                np.all(SIGNS[sign][1](a, b) | np.isnan(a) | np.isnan(b))
                for sign, (a, b) in zip(signs, pairwise(shown), strict=True)
            )
        return True

    def _value(self, node: ast.expr, is_rounded: bool = False) -> np.ndarray:
        """NaN where it is no number."""
        if operands := [self._value(n, is_rounded) for n in operands_of(node)]:
            with suppress(ValueError), np.errstate(all="ignore"):
                return SIGNS[_sign(node)][1](*operands)
        items = self._items(node)
        if not items or any(isinstance(item, str) for item in items):
            return np.array([np.nan])
        if is_rounded and node in self.measures:
            items = list(map(read, self._texts(node)))
        return np.array(items, dtype=float)

    def _as_said(self, node: ast.expr) -> str:
        value = self._value(node)
        return self.rounding.as_said(value[0]) if value.size == 1 else ""

    def _items(self, node: ast.expr) -> list[Any]:
        if isinstance(node, ast.Constant):
            is_number = type(node.value) in (int, float)
            return [node.value if is_number else repr(node.value)]
        if (measure := self.measures.get(node)) is None:
            return []
        is_steady = not measure["is_list"] and len({*measure["items"]}) == 1
        return measure["items"][: 1 if is_steady else None]

    def _texts(self, node: ast.expr) -> list[str]:
        """A sentence's number is not that of each item in a list."""
        items, rounding = self._items(node), self.rounding
        write = (rounding._replace(said=[]) if items[1:] else rounding).write
        return [n if isinstance(n, str) else write(n) for n in items]

    def _side(self, node: ast.expr) -> str:
        """Its result too, if that is what the sentence gives."""
        is_of_many = len(self.measures.keys() & within(node)) > 1
        result = self._as_said(node) if is_of_many else ""
        return self._formula(node) + (result and f" ≈ {_text(result)}")

    def _formula(self, node: ast.expr, is_factor: bool = False) -> str:
        if not (operands := operands_of(node)):
            return self._quantity(node, is_factor)
        texts = []
        for place, each in enumerate(operands):
            text = self._formula(each, _sign(node) in ("Mult", "Div"))
            is_loose = _sign(each) in ("Add", "Sub")
            is_loose |= place > 0 and text.startswith("−")
            is_divisor = _sign(node) == "Div" and place > 0
            is_loose |= is_divisor and _sign(each) in ("Mult", "Div")
            is_first = _sign(node) in ("Add", "Sub", "Call") and not place
            texts.append(f"({text})" if is_loose and not is_first else text)
        return SIGNS[_sign(node)][0].format(*texts)

    def _quantity(self, node: ast.expr, is_factor: bool) -> str:
        items, words = self._items(node), self.language.words
        if node not in self.measures:
            is_share = self.rounding.in_percent and not is_factor
            is_share = is_share and not isinstance(items[0], str)
            text = _text(f"{items[0] * 100:g}%" if is_share else items[0])
            return f'<span class="typed">{text}</span>'
        texts = [_text(self.language.group(t)) for t in self._texts(node)]
        count = self.measures[node]["count"]
        if len(texts) == 1 and texts[0] and not self.measures[node]["is_list"]:
            return texts[0]
        if count == len(texts) and all(texts):
            return f"({', '.join(texts)})"
        many = self.language.count(str(count), words.values)
        phrase = words.ranging if len({*texts}) > 1 else words.all_equal
        return f"<i>{phrase.format(many, *texts) if all(texts) else many}</i>"


def _is_scaling(node: ast.expr) -> bool:
    factors = [getattr(each, "value", 0) for each in operands_of(node)]
    return _sign(node) == "Div" or (_sign(node) == "Mult" and 100 in factors)


def _text(value: float | str) -> str:
    text = str(value)
    return escape("−" + text[1:] if text.startswith("-") else text)


def _sign(node: ast.expr) -> str:
    return (
        type(getattr(node, "op", node)).__name__ if operands_of(node) else ""
    )
