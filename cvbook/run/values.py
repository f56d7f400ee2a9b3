"""All that a run showed and asserted, and when two such values agree."""

import ast
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from cvbook.cells import (
    FRAMES_MIME,
    GLUE_PREFIX,
    MOST_TEXT,
    PLOTTED,
    TOO_MUCH_TEXT,
    Film,
)
from cvbook.errors import BookError, raise_if_any
from cvbook.run.checks import list_assertions
from cvbook.run.store import Run
from cvbook.run.tables import read_table
from cvbook.source.pages import Cell, Page

Output = dict[str, Any]

# Four or more decimals, unless the digits are part of a version or a date.
LONG_DECIMAL = re.compile(r"((?<![\d.])-?\d+\.\d{4,}(?!\.?\d))")
TEXT_MIMES = ["text/markdown", "text/plain"]
# One order for every builder, so that all of them show the same output.
MIME_ORDER = ["image/svg+xml", "image/png", *TEXT_MIMES]
PLACEHOLDER = re.compile(r"<(Figure size .*|IPython\..* object)>")
ADDRESS = re.compile(r"<[^<>\n]{1,300} at 0x[0-9a-f]+>")


Listing = dict[str, list[str]]  # lines, by the name of what they describe


@dataclass
class Values:
    printed: list[str] = field(default_factory=list)  # line by line
    glued: dict[str, str] = field(default_factory=dict)
    # The source line of the cell behind each printed line. A baseline does
    # not keep these: an edit to the prose would move them all.
    cell_lines: list[int] = field(default_factory=list)
    films: list[Film] = field(default_factory=list)  # their texts are glued
    assertions: Listing = field(default_factory=dict)
    figures: Listing = field(default_factory=dict)

    def __len__(self) -> int:
        parts = (self.printed, self.glued, self.assertions, self.figures)
        return sum(map(len, parts))


def collect_values(page: Page, run: Run) -> Values:
    values = Values(assertions=list_assertions(page, run))
    values.films = find_films(run.outputs)
    problems = []
    for cell, outputs in zip(page.cells, run.outputs, strict=True):
        for output in outputs:
            try:
                _add_text(values, cell, output)
                _add_figures(values, cell, output)
            except BookError as error:
                problems.append(f"{page.name}:{cell.line}: {error}")
    raise_if_any(problems)
    return values


def cell_lines(cell: Cell, outputs: list[Output]) -> list[str]:
    """All that one cell prints, glues and plots."""
    values = Values()
    for output in outputs:
        _add_text(values, cell, output)
        _add_figures(values, cell, output)
    plotted = itertools.chain(*values.figures.values())
    return [*values.printed, *values.glued.values(), *plotted]


def find_films(outputs: list[list[Output]]) -> list[Film]:
    shown = (output.get("data", {}) for cell in outputs for output in cell)
    return [data[FRAMES_MIME] for data in shown if FRAMES_MIME in data]


def _add_text(values: Values, cell: Cell, output: Output) -> None:
    if _has_no_shared_form(output):
        raise BookError(
            "this output cannot be shown in the PDF. Print text, or display "
            "a DataFrame, Markdown or a figure."
        )
    for key, text in _glued(output):
        if key in values.glued:
            raise BookError(f"`{key}` is glued twice.")
        values.glued[key] = text
    lines = list(_printed(output))
    if sum(map(len, lines)) > MOST_TEXT:
        raise BookError(TOO_MUCH_TEXT)
    if address := ADDRESS.search("\n".join(lines)):
        raise BookError(
            f"{address[0]} would differ on every run. Print a value, or end "
            "a drawing cell with plt.show()."
        )
    values.printed += lines
    values.cell_lines += [cell.line] * len(lines)


def _add_figures(values: Values, cell: Cell, output: Output) -> None:
    metadata = output.get("metadata", {})
    if PLOTTED in metadata:
        name = metadata.get("scrapbook", {}).get("name")
        name = str(name or cell.option("figure", "name") or "unnamed")
        names = (f"{name} {n}" if n > 1 else name for n in itertools.count(1))
        name = next(each for each in names if each not in values.figures)
        values.figures[name] = metadata[PLOTTED]
    if film := output.get("data", {}).get(FRAMES_MIME):
        values.figures |= _list_frames(film)


def _list_frames(film: Film) -> Listing:
    """What all the frames have in common stands once."""
    frames = [frame[PLOTTED] for frame in film["frames"]]
    common = set.intersection(*map(set, frames))
    controls = [
        f"control {c['label']}: {', '.join(c['values'])}; start {c['start']}"
        for c in film["controls"]
    ]
    shared = [line for line in frames[0] if line in common]
    return {f"{film['figure']}, all frames": controls + shared} | {
        f"{film['figure']}, frame {n}": [x for x in lines if x not in common]
        for n, lines in enumerate(frames, start=1)
    }


def agree(accepted: str, new: str) -> bool:
    """Equal, except for one in the last place of a long decimal."""
    old_parts, new_parts = map(LONG_DECIMAL.split, (accepted, new))
    return (
        len(old_parts) == len(new_parts)
        and old_parts[::2] == new_parts[::2]
        and all(map(_within_last_place, old_parts[1::2], new_parts[1::2]))
    )


def _within_last_place(accepted: str, new: str) -> bool:
    if len(accepted.split(".")[1]) != len(new.split(".")[1]):
        return False
    old_units, new_units = (
        Decimal(number.replace(".", "")) for number in (accepted, new)
    )
    return abs(old_units - new_units) <= 1


def _has_no_shared_form(output: Output) -> bool:
    """Readers would get `<IPython.core.display.HTML object>` in its place."""
    data = output.get("data", {})
    forms = [data[mime] for mime in MIME_ORDER if mime in data]
    if not forms:  # hidden glue and frames are not shown
        return any(
            not mime.startswith((GLUE_PREFIX, FRAMES_MIME)) for mime in data
        )
    return all(map(PLACEHOLDER.fullmatch, forms))


def _glued(output: Output) -> Iterator[tuple[str, str]]:
    data = output.get("data", {})
    if scrap := output.get("metadata", {}).get("scrapbook"):
        yield scrap["name"], _unquote("\n".join(_texts(data)))
    if animation := data.get(FRAMES_MIME):
        for number, frame in enumerate(animation["frames"], start=1):
            yield f"{animation['figure']}, frame {number}", frame["text"]


def _printed(output: Output) -> Iterator[str]:
    data = output.get("data", {})
    if output["output_type"] == "stream":
        yield from output["text"].removesuffix("\n").split("\n")
    elif "scrapbook" not in output["metadata"] and FRAMES_MIME not in data:
        # A Styler's own text is only its address.
        is_styled = "Styler at 0x" in data.get("text/plain", "")
        if is_styled and (table := read_table(data.get("text/html", ""))):
            yield from table.lines()
            return
        for text in _texts(data):
            yield from text.split("\n")


def _texts(data: Output) -> Iterator[str]:
    """The forms of an output that a builder can show as text."""
    for mime, content in sorted(data.items()):
        is_text = mime.removeprefix(GLUE_PREFIX) in TEXT_MIMES
        if is_text and not PLACEHOLDER.fullmatch(content):
            yield content


def _unquote(text: str) -> str:
    try:
        value = ast.literal_eval(text)
    except (SyntaxError, ValueError):
        return text
    return value if isinstance(value, str) else text
