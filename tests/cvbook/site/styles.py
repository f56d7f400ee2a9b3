"""What a site's style sheets ask of a browser, for `CSS.supports`."""

import re

DECLARATION = re.compile(r"(?<=[{;])\s*([\w-]+)\s*:\s*([^;{}]+)(?=[;}])")
SELECTOR = re.compile(r"(?:^|(?<=[{};]))\s*([^@{};\s][^{};]*)\{")
VARIABLE = re.compile(r"var\((--[\w-]+)[^()]*\)")
# Rules that are meant only for a browser that knows them.
OPTIONAL = re.compile(
    r"@(?:supports|keyframes)[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}"
)


def _resolved(value, variables):
    """A value with `var()` in it is always taken, and dropped only later."""
    while VARIABLE.search(value):
        # Those that no sheet defines are numbers in `style` attributes.
        value = VARIABLE.sub(lambda name: variables.get(name[1], "1"), value)
    return value.replace("!important", "")


def conditions(css):
    css = OPTIONAL.sub("", re.sub(r"(?s)/\*.*?\*/", "", css))
    declarations = DECLARATION.findall(css)
    variables = {n: value for n, value in declarations if n.startswith("--")}
    names = {name for name, _ in declarations}
    for name, value in declarations:
        if name not in variables:
            spellings = names & {name, f"-webkit-{name}"}
            value = _resolved(value, variables)
            yield " or ".join(
                f"({each}: {value})" for each in sorted(spellings)
            )
    for selectors in SELECTOR.findall(css):
        for selector in re.split(r",(?![^(]*\))", selectors):
            yield f"selector({selector.strip()})"
