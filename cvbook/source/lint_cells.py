"""Refuses whatever in a page's header or cells would hide a failure."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

from cvbook.problems import Place, Problem
from cvbook.source.assertions import called
from cvbook.source.names import mentioned
from cvbook.source.pages import ROLES, Cell, Page
from cvbook.source.typed import TypedResults

# Our header, and the one that jupytext writes.
FORMATS = [("file_format", "mystnb"), ("format_name", "myst")]
UNSAFE_TAGS = {"skip-execution", "raises-exception", "remove-stderr"}
UNSAFE_SETTING = re.compile(
    r"execution|allow_errors|output_stderr|substitutions|orphan"
)
GLUE_CALLS = {"glue", "glue_text"}
WARNING_FILTERS = {
    *("filterwarnings", "simplefilter", "catch_warnings"),
    *("seterr", "errstate"),
}
HIDING_CALLS = {"clear_output", "redirect_stderr", "capture_output"}
# myst-nb passes over a tag or an option that it does not know.
CELL_WORDS = [
    *("tags", "mystnb", "image", "figure", "table", "alt", "name", "caption"),
    *("claim", "hide-output", "remove-output", "remove-stdout", *ROLES),
]
UNCHECKED = (
    'nothing checks the claim {0}. Write `assert ..., "{0}"` in a cell of '
    "this page."
)
UNCITED = (
    "no sentence cites this assertion. End the sentence that it checks with "
    "{{claim}}`{}`."
)
UNNAMED = (
    "this assertion belongs to no claim. Name it, as in `assert ..., "
    '"some-name"`, and cite it.'
)


def header_problems(page: Page) -> Iterator[Problem]:
    header, top = page.header, Place(page.name, 1)
    if page.cells and not any(pair in FORMATS for pair in _pairs(header)):
        yield Problem(
            top, "code cells need a header with `file_format: mystnb`."
        )
    for key, _ in _pairs(header):
        if UNSAFE_SETTING.search(key):
            text = f"`{key}` is refused: it would get round the checks."
            yield Problem(top, text)
    kernel = dict(_pairs(header.get("kernelspec"))).get("name", "python3")
    if kernel != "python3":
        yield Problem(
            top, f"kernel `{kernel}` is refused: pages run on python3."
        )


def _pairs(settings: object) -> Iterator[tuple[str, object]]:
    """At any depth."""
    if isinstance(settings, dict):
        for key, value in settings.items():
            yield key, value
            yield from _pairs(value)


def cell_problems(cell: Cell, typed: TypedResults) -> Iterator[Problem]:
    yield from (Problem(cell.place, text) for text in _option_faults(cell))
    try:
        calls = [n for n in ast.walk(cell.tree) if isinstance(n, ast.Call)]
    except SyntaxError as error:
        # Magics land here too: `!false` and `%%capture` hide failures.
        place = cell.place_of(error.lineno or 1)
        yield Problem(place, f"not plain Python: {error.msg}.")
        return
    for call in calls:
        for line, text in _call_faults(call, typed):
            yield Problem(cell.place_of(line), text)


def is_python(cell: Cell) -> bool:
    try:
        return bool(cell.tree)
    except SyntaxError:
        return False


def _option_faults(cell: Cell) -> Iterator[str]:
    keys = [key for key, _ in _pairs(cell.options)]
    refused = [t for t in cell.tags if t.replace("_", "-") in UNSAFE_TAGS]
    refused += filter(UNSAFE_SETTING.search, keys)
    for name in refused:
        yield f"`{name}` is refused: it would hide a failure."
    for word in sorted({*cell.tags, *keys} - {*refused, *CELL_WORDS}):
        for meant in get_close_matches(word, CELL_WORDS, n=1, cutoff=0.8):
            yield f"`{word}` looks misspelt. Write `{meant}`."


def _call_faults(
    call: ast.Call, typed: TypedResults
) -> Iterator[tuple[int, str]]:
    name = called(call)
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    if name in WARNING_FILTERS and "'ignore'" in map(ast.unparse, arguments):
        remedy = "Mend the cause, or record the warning and print it."
        yield call.lineno, f"ignoring warnings is refused. {remedy}"
    elif name in HIDING_CALLS:
        yield call.lineno, f"{name} is refused: it would hide a warning."
    elif name in GLUE_CALLS:
        for value in arguments:
            if fault := _constant_fault(value, typed):
                yield value.lineno, fault


def _constant_fault(value: ast.expr, typed: TypedResults) -> str:
    if mentioned(value):
        return ""
    text = ast.unparse(value)
    if isinstance(value, ast.Constant) and re.search(r"\{.+\}", text):
        return f"{text} would be shown as it is. Write f{text}."
    if typed.pattern.search(text):
        remedy = "Glue a computed value, or write {given}`...` in the prose."
        return f"{text} is typed, not computed. {remedy}"
    return ""


def claim_problems(page: Page, is_strict: bool) -> Iterator[Problem]:
    """Holds the claims in the prose to the assertions."""
    asserted = [
        (cell.place_of(each.node.lineno), each.claim)
        for cell in page.cells
        for each in cell.assertions
    ]
    names, uses = {name for _, name in asserted}, page.uses("claim")
    for use in uses:
        if use.key not in names:
            yield Problem(use.place, UNCHECKED.format(use.key))
    cited = {use.key for use in uses}
    for place, name in asserted:
        if is_strict and name not in cited:
            yield Problem(place, UNCITED.format(name) if name else UNNAMED)
