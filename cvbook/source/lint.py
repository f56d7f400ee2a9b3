"""Refuses whatever in a page would let a failure or an old value through."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from cvbook.book import Book
from cvbook.config import SUBSTITUTIONS
from cvbook.errors import Problems, raise_if_any
from cvbook.files import find_conflicts, read_text
from cvbook.languages import Language
from cvbook.memory import remembered
from cvbook.source.claims import Problem, claim_problems
from cvbook.source.dollars import dollar_problems
from cvbook.source.pages import Cell, Page, parse_page, read_page
from cvbook.source.prose import Passage, Prose, read_prose
from cvbook.source.typed import TypedResults
from cvbook.sphinxext.myst import has_header

UNSAFE_TAGS = {"skip-execution", "raises-exception", "remove-stderr"}
UNSAFE_SETTING = re.compile(
    r"execution|allow_errors|output_stderr|substitutions|orphan"
)
# Each brings in text that the check for typed results does not read, or
# keeps text from one of the outputs.
UNCHECKED = {"include", "eval-rst", "only", "raw", "raw-cell"}
WOULD_NOT_RUN = (
    "this code cell would not run. Put it at the top level, between backtick "
    "fences."
)
OVERFULL = (
    "this row has more cells than its table, and the rest would be lost. "
    r"Write a | inside a cell as \| (in a formula, as \vert)."
)
# A fence that Markdown did not take for one.
STRAY_FENCES = {
    r"^\s*`{3,}\{[\w:-]+\}.*`": "a title with a backtick needs a ::: fence.",
    r"^\s*[`:~]{2,}\s*\{code-cell\}": WOULD_NOT_RUN,
}
GLUE_CALLS = {"glue", "glue_text"}
WARNING_FILTERS = {
    *("filterwarnings", "simplefilter", "catch_warnings"),
    *("seterr", "errstate"),
}
HIDING_CALLS = {"clear_output", "redirect_stderr", "capture_output"}
# myst-nb passes over a tag or an option that it does not know.
CELL_WORDS = [
    *("tags", "mystnb", "image", "figure", "alt", "name", "caption"),
    *("hide-cell", "hide-input", "hide-output", "starter"),
    *("table", "scaffold", "claims", "claim"),
    *("remove-cell", "remove-input", "remove-output", "remove-stdout"),
]


def read_checked_pages(
    book: Book,
    language: Language,
    problems: Problems,
    only: Sequence[Path] = (),
) -> list[Page]:
    """The pages in reading order. One that cannot be read has a stand-in."""
    contents = book.contents()
    names = list(contents.files.values())
    if only:
        names = _chosen(book, names, only)
    else:
        problems += contents.unlisted()
        _check_bibliographies(book, problems)
        problems += _substitution_problems(book, language)
    pages, is_strict = [], book.is_strict()
    for name in names:
        page = replace(parse_page(name, "# ..."), can_run=False)
        with problems.collected():
            page = read_page(book, name)
            problems += _check_text(name, page.text, language, is_strict)
            page = replace(page, can_run=_is_python(page))
        pages.append(page)
    return pages


def _chosen(book: Book, names: list[str], only: Sequence[Path]) -> list[str]:
    known = {(book.root / name).resolve(): name for name in names}
    strays = [path for path in only if path.resolve() not in known]
    raise_if_any([f"{path} is not a page of the book." for path in strays])
    return list(dict.fromkeys(known[path.resolve()] for path in only))


def _check_bibliographies(book: Book, problems: Problems) -> None:
    """BibTeX takes a conflict's markers for comments."""
    for name in book.config().names("bibtex_bibfiles"):
        with problems.collected():
            problems += find_conflicts(read_text(book.root / name, name), name)


def _substitution_problems(book: Book, language: Language) -> Iterator[str]:
    """Their text joins the prose."""
    config = book.config()
    for key in SUBSTITUTIONS:
        for text in _texts(config.values.get(key, {})):
            for problem in check_prose("", text, language, book.is_strict()):
                yield f"{config.place(key)}: {problem.split(': ', 1)[1]}"


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif isinstance(value, str | int | float):
        yield str(value)


@remembered
def _check_text(
    name: str, text: str, language: Language, is_strict: bool
) -> list[str]:
    """Remembered, so that a preview's save costs one page and not the book."""
    return check_page(parse_page(name, text), language, is_strict=is_strict)


def check_prose(
    name: str, text: str, language: Language, is_strict: bool
) -> list[str]:
    """For a translation, whose code and claims are its original's."""
    prose, typed = read_prose(text), TypedResults(language)
    problems = [*_prose_problems(prose, set()), *typed.in_prose(prose)]
    if is_strict:
        problems += typed.whole_numbers(prose)
    return [f"{name}:{line}: {text}" for line, text in sorted(problems)]


def check_page(
    page: Page, language: Language, *, is_strict: bool = False
) -> list[str]:
    prose, typed = read_prose(page.text), TypedResults(language)
    starts = {cell.line for cell in page.cells}
    problems = [*_header_problems(page), *_prose_problems(prose, starts)]
    problems += typed.in_prose(prose)
    if is_strict:
        problems += typed.whole_numbers(prose)
    for cell in page.cells:
        problems += _cell_problems(cell, typed)
    if _is_python(page):
        problems += claim_problems(page, is_strict=is_strict)
    return [f"{page.name}:{line}: {text}" for line, text in sorted(problems)]


def _is_python(page: Page) -> bool:
    try:
        return all(cell.tree for cell in page.cells)
    except SyntaxError:
        return False


def _header_problems(page: Page) -> Iterator[Problem]:
    if page.cells and not has_header(page.text):
        yield 1, "code cells need a header with `file_format: mystnb`."
    for key in _keys(page.notebook.metadata):
        if UNSAFE_SETTING.search(key):
            yield 1, f"`{key}` is refused: it would get round the checks."
    kernel = page.notebook.metadata.get("kernelspec", {}).get("name")
    if kernel not in (None, "python3"):
        yield 1, f"kernel `{kernel}` is refused: pages run on python3."


def _keys(settings: object) -> Iterator[str]:
    if isinstance(settings, dict):
        for key, value in settings.items():
            yield str(key)
            yield from _keys(value)


def _prose_problems(prose: Prose, starts: set[int]) -> Iterator[Problem]:
    for number in prose.unclosed:
        yield (
            number,
            "this fence is not closed, or is no longer than one inside it.",
        )
    for number in prose.overfull:
        yield number, OVERFULL
    for line, name, _, options in prose.directives:
        if name in UNCHECKED:
            yield line, f"{{{name}}} is refused: it cannot be checked."
        elif name == "code-cell" and line not in starts:
            yield line, WOULD_NOT_RUN
        elif options.keys() & {"file", "url"}:
            yield line + 1, "a table from a file is refused: print it instead."
    for passage in prose.passages:
        yield from _passage_problems(passage)
        yield from dollar_problems(passage)


def _passage_problems(passage: Passage) -> Iterator[Problem]:
    for line, text in enumerate(passage.source.split("\n"), passage.line):
        for pattern, problem in STRAY_FENCES.items():
            if re.match(pattern, text):
                yield line, problem
    for token in passage.tokens:
        role = token.meta.get("name", "") if token.type == "myst_role" else ""
        if role == "eval":
            yield passage.line, "{eval} would be blank. Use {glue:text}."
        # Sphinx copies headings before it has read other pages.
        elif passage.is_heading and "glue" in role and "::" in token.content:
            yield (
                passage.line,
                "a heading cannot show a value of another page.",
            )


def _cell_problems(cell: Cell, typed: TypedResults) -> Iterator[Problem]:
    tags = cell.tags
    refused = [tag for tag in tags if tag.replace("_", "-") in UNSAFE_TAGS]
    refused += filter(UNSAFE_SETTING.search, _keys(cell.node.metadata))
    for name in refused:
        yield cell.line, f"`{name}` is refused: it would hide a failure."
    for word in {*tags, *_keys(cell.node.metadata)} - {*refused, *CELL_WORDS}:
        for meant in get_close_matches(word, CELL_WORDS, n=1, cutoff=0.8):
            yield cell.line, f"`{word}` looks misspelt. Write `{meant}`."
    for line, text in _code_problems(cell, typed):
        yield cell.code_line + line - 1, text


def _code_problems(cell: Cell, typed: TypedResults) -> Iterator[Problem]:
    try:
        tree = cell.tree
    except SyntaxError as error:
        # Magics land here too: `!false` and `%%capture` hide failures.
        yield error.lineno or 1, f"not plain Python: {error.msg}."
        return
    for call in ast.walk(tree):
        if isinstance(call, ast.Call):
            yield from _call_problems(call, typed)


def _call_problems(call: ast.Call, typed: TypedResults) -> Iterator[Problem]:
    name = ast.unparse(call.func).rsplit(".", 1)[-1]
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    if name in WARNING_FILTERS:
        if any(ast.unparse(value) == "'ignore'" for value in arguments):
            remedy = "Mend the cause, or record the warning and print it."
            yield call.lineno, f"ignoring warnings is refused. {remedy}"
    elif name in HIDING_CALLS:
        yield call.lineno, f"{name} is refused: it would hide a warning."
    elif name in GLUE_CALLS:
        for value in filter(_is_constant, arguments):
            yield from _constant_problems(value, typed)


def _constant_problems(
    value: ast.expr, typed: TypedResults
) -> Iterator[Problem]:
    text = ast.unparse(value)
    if isinstance(value, ast.Constant) and re.search(r"\{.+\}", text):
        yield value.lineno, f"{text} would be shown as it is. Write f{text}."
    elif typed.pattern.search(text):
        remedy = "Glue a computed value, or write {given}`...` in the prose."
        yield value.lineno, f"{text} is typed, not computed. {remedy}"


def _is_constant(value: ast.expr) -> bool:
    return not any(isinstance(node, ast.Name) for node in ast.walk(value))
