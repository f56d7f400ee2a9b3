"""A number, written as a sentence has it or else to so many digits."""

import math
from typing import NamedTuple

from cvbook.source.facts import find_numbers

TINY = 0.001  # below it, fixed decimals would leave no digits


class Rounding(NamedTuple):
    said: list[str]  # the sentence's numbers
    digits: int = 3
    in_percent: bool = False

    def as_said(self, value: float) -> str:
        """The most exact of them that is a rounding of it, if any."""
        fitting = [text for text in self.said if _rounds_to(value, text)]
        return min(fitting, key=_last_place, default="")

    def write(self, value: float) -> str:
        if isinstance(value, int):
            return str(value)
        if said := self.as_said(value):
            return said
        sign = "%" if self.in_percent and abs(value) <= 1 else ""
        value *= 100 if sign else 1
        if not TINY <= abs(value) < math.inf:
            return f"{value:z.{self.digits}g}{sign}"
        size = math.floor(math.log10(abs(value)))
        text = f"{value:.{max(self.digits - 1 - size, 0)}f}"
        return (f"{value:.15g}" if float(text) == value else text) + sign


def numbers_in(text: str) -> list[str]:
    plain = text.replace(r"\%", "%")  # as a formula has it
    return [number.replace("−", "-") for _, number in find_numbers(plain)]


def read(text: str) -> float:
    return float(text.removesuffix("%")) / (100 if "%" in text else 1)


def _rounds_to(value: float, text: str) -> bool:
    """A whole number of one digit, as in "Table 2", is no rounding."""
    if text.count(".") > 1 or len(text.lstrip("-")) < 2:
        return False
    return abs(value - read(text)) <= _last_place(text) * 0.500001


def _last_place(text: str) -> float:
    decimals = text.removesuffix("%").partition(".")[2]
    return 10.0 ** -(len(decimals) + 2 * ("%" in text))
