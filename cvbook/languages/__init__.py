"""All that depends on a language stands in that language's folder."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

from babel import Locale


@dataclass(frozen=True)
class Language:
    """`language.toml` says what its words and rules are for."""

    code: str
    folder: Path
    words: SimpleNamespace = field(compare=False, repr=False)
    rules: SimpleNamespace = field(compare=False, repr=False)

    def tie(self, text: str, rule: str = "signs") -> str:
        """Put in the no-break spaces, which authors need not type."""
        return re.sub(self.rules.ties[rule], "\N{NO-BREAK SPACE}", text)

    def count(self, number: str, nouns: str) -> str:
        """A number as it is written, and the one of `nouns` that fits it."""
        digits = re.sub(r"[\s,]", "", number)
        if not digits.isdecimal():
            raise ValueError(f"{number} is not a whole number.")
        forms = [" ".join(form.split()) for form in nouns.split(",")]
        noun = self.plural(int(digits), forms)
        return f"{self.group(number)}\N{NO-BREAK SPACE}{noun}"

    def group(self, text: str) -> str:
        """Part the thousands, if `text` is a whole number that needs it."""
        if not re.fullmatch(r"[1-9]\d{4,}", text):
            return text
        return f"{int(text):,}".replace(",", self.rules.thousands)

    def plural(self, number: int, forms: list[str]) -> str:
        """Of a noun's `forms` for the sample numbers, the one to use."""
        samples = self.rules.plural_samples
        if len(forms) != len(samples) or not all(forms):
            raise ValueError(
                "give the noun as it reads after each of "
                f"{', '.join(map(str, samples))}, with commas between."
            )
        kind_of = Locale(self.code).plural_form
        return forms[list(map(kind_of, samples)).index(kind_of(number))]

    def sort_key(self, text: str) -> tuple[list[int], str]:
        """Word by word, with no regard to case or to an apostrophe."""
        order = f" {self.rules.alphabet}"
        plain = re.sub(r"[\W_]+", " ", re.sub("[\u02bc'’]", "", text.lower()))
        places = [
            order.index(sign) if sign in order else len(order) + ord(sign)
            for sign in plain.strip()
        ]
        return places, text

    def has_letters(self, text: str) -> bool:
        return bool(re.search(f"[{self.rules.alphabet}]", text, re.IGNORECASE))

    def letters_beyond(self, other: "Language") -> set[str]:
        return {*self.rules.alphabet} - {*other.rules.alphabet}

    def slug(self, text: str) -> str:
        pairs = dict(pair.split(":") for pair in self.rules.latin.split())
        latin = text.lower().translate(str.maketrans(pairs))
        return "-".join(re.findall(r"[a-z0-9]+", latin)) or "section"


def has_language(code: str) -> bool:
    return (Path(__file__).parent / code / "language.toml").is_file()


def load_language(code: str) -> Language:
    folder = Path(__file__).with_name(code)
    data = tomllib.loads(
        (folder / "language.toml").read_text(encoding="utf-8")
    )
    words, rules = (SimpleNamespace(**data[k]) for k in ("words", "rules"))
    return Language(code, folder, words, rules)
