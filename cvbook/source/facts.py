"""What a text states in any language: numbers, claims, labels, citations."""

import re
from collections import Counter
from collections.abc import Iterator

Fact = tuple[str, str]  # its kind and its name

ROLE = re.compile(r"\{([\w:]+)\}`([^`]+)`")
UNSEEN = re.compile(r"^ *%.*|^[`:]{3,}\{(?:index|cell)\}.*|<!--.*?-->", re.M)
LABEL = re.compile(
    r"^\(([\w:.-]+)\)=|\$\$ *\(([\w:.-]+)\)|\\label\{([^{}]+)\}"
    r"|^ *:(?:name|label|key): *(\S+)",
    re.M,
)
BLOCK = re.compile(r"^ *[`:]{3,}\{([\w-]+)\}(.*)|^ *(:pyobject:) *(\S+)", re.M)
# Their argument names a file or a task, and is no title.
NAMING = {"api", "figure", "image", "literalinclude", "solution-start"}
THOUSANDS = re.compile(r"(?<=\d)(?:[,\s]|\\,|\{,\})(?=\d{3}\b)")
NUMBER = re.compile(r"−?(?<![\w.])(?:\d+(?:\.\d+)*|\.\d+)(?:\\?%)?")
LINKS = {"ref", "numref", "eq", "doc"}


def find_facts(text: str) -> Counter[Fact]:
    text = UNSEEN.sub("", text)
    facts = Counter(("label", "".join(f)) for f in LABEL.findall(text))
    text = LABEL.sub(" ", text)
    for name, argument, option, value in BLOCK.findall(text):
        named = argument if name in NAMING else ""
        facts[
            "block", f"{option} {value}" if option else f"{{{name}}}{named}"
        ] += 1
    for name, content in ROLE.findall(text):
        facts.update(_role_facts(name, " ".join(content.split())))
    return facts + find_numbers(ROLE.sub(" _ ", text))


def find_numbers(text: str) -> Counter[Fact]:
    plain = THOUSANDS.sub("", " ".join(text.split()))
    return Counter(("number", found) for found in NUMBER.findall(plain))


def _role_facts(name: str, content: str) -> Iterator[Fact]:
    words, _, target = content.removesuffix(">").rpartition("<")
    if name == "claim" or name.startswith("cite"):
        kind = "claim" if name == "claim" else "citation"
        yield from ((kind, key) for key in content.replace(",", " ").split())
    elif name == "count" or name.startswith("glue"):
        yield "value", content.partition(": ")[0]
    elif name in LINKS:
        yield "link", target
        yield from find_numbers(words).elements()
    else:
        yield from find_numbers(words or content).elements()


def differences(original: Counter[Fact], other: Counter[Fact]) -> str:
    """Such as "lacks the number 0.9; adds the claim leak-inflates"."""
    sides = {"lacks": original - other, "adds": other - original}
    return "; ".join(
        f"{verb} "
        + ", ".join(
            f"the {kind} {name}" + (f" ({n} times)" if n > 1 else "")
            for (kind, name), n in facts.items()
        )
        for verb, facts in sides.items()
        if facts
    )
