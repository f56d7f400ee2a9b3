"""What a cell's outputs print, glue and plot, and which cannot be shown."""

import ast
import itertools
import re
from collections.abc import Iterator

from cvbook.kernel.formats import (
    FRAMES_MIME,
    GLUE_PREFIX,
    MOST_TEXT,
    PLOTTED,
    TOO_MUCH_TEXT,
    DrivenFigure,
)
from cvbook.run.tables import read_table
from cvbook.source.pages import Output

TEXT_MIMES = ["text/markdown", "text/plain"]
# One order for every builder, so that all of them show the same output.
MIME_ORDER = ["image/svg+xml", "image/png", *TEXT_MIMES]
PLACEHOLDER = re.compile(r"<(Figure size .*|IPython\..* object)>")
ADDRESS = re.compile(r"<[^<>\n]{1,300} at 0x[0-9a-f]+>")
ARTIST = re.compile(r"\[?<(matplotlib|contextlib)\.[\w.]+ at 0x")


def tidy(outputs: list[Output]) -> Iterator[Output]:
    """Less what depends on timing or on memory."""
    kept = itertools.filterfalse(_is_leftover, outputs)
    for stream, group in itertools.groupby(
        kept, lambda each: each.get("name")
    ):
        pieces = list(group)
        if stream:  # the kernel cuts printed text wherever its timer fires
            lines = "".join(piece["text"] for piece in pieces).split("\n")
            pieces = [pieces[0] | {"text": "\n".join(map(last_frame, lines))}]
        for piece in pieces:
            yield piece | dict.fromkeys(piece.keys() & {"execution_count"})


def _is_leftover(output: Output) -> bool:
    """What `plt.plot(...)` returns at a cell's end is not meant to show."""
    text = output.get("data", {}).get("text/plain", "")
    return output["output_type"] == "execute_result" and bool(
        ARTIST.match(text)
    )


def last_frame(line: str) -> str:
    """What is left of a line that a progress counter wrote over."""
    return line.rstrip("\r").rpartition("\r")[2]


def printed(outputs: list[Output]) -> Iterator[str]:
    """Line by line."""
    for output in outputs:
        data = output.get("data", {})
        # A Styler's own text is only its address.
        is_styled = "Styler at 0x" in data.get("text/plain", "")
        if output["output_type"] == "stream":
            yield from output["text"].removesuffix("\n").split("\n")
        elif glue_name(output) or FRAMES_MIME in data:
            continue
        elif is_styled and (table := read_table(data.get("text/html", ""))):
            yield from table.lines()
        else:
            yield from (x for text in _texts(data) for x in text.split("\n"))


def glue_name(output: Output) -> str:
    return output.get("metadata", {}).get("scrapbook", {}).get("name", "")


def glued(outputs: list[Output]) -> Iterator[tuple[str, str]]:
    for output in outputs:
        if name := glue_name(output):
            yield name, _unquote("\n".join(_texts(output["data"])))
        for driven in driven_figures([output]):
            for number, frame in enumerate(driven["frames"], start=1):
                yield f"{driven['figure']}, frame {number}", frame["text"]


def driven_figures(outputs: list[Output]) -> list[DrivenFigure]:
    shown = (output.get("data", {}) for output in outputs)
    return [data[FRAMES_MIME] for data in shown if FRAMES_MIME in data]


def plotted(outputs: list[Output]) -> Iterator[tuple[str, list[str]]]:
    """The lines of each figure, with its name if it is glued or driven."""
    for output in outputs:
        if (lines := output.get("metadata", {}).get(PLOTTED)) is not None:
            yield glue_name(output), lines
    for driven in driven_figures(outputs):
        yield from _frames(driven)


def all_lines(outputs: list[Output]) -> list[str]:
    drawn = (line for _, lines in plotted(outputs) for line in lines)
    return [*printed(outputs), *dict(glued(outputs)).values(), *drawn]


def refusals(outputs: list[Output], keys: set[str]) -> Iterator[str]:
    """`keys` are those that are glued so far, and it adds to them."""
    for key, _ in glued(outputs):
        if key in keys:
            yield f"`{key}` is glued twice."
        keys.add(key)
    for output in outputs:
        text = "\n".join(printed([output]))
        if _has_no_shared_form(output):
            yield (
                "this output cannot be shown in the PDF. Print text, or "
                "display a DataFrame, Markdown or a figure."
            )
        elif len(text) > MOST_TEXT:
            yield TOO_MUCH_TEXT
        elif address := ADDRESS.search(text):
            yield (
                f"{address[0]} would differ on every run. Print a value, or "
                "end a drawing cell with plt.show()."
            )


def _frames(driven: DrivenFigure) -> Iterator[tuple[str, list[str]]]:
    """What all the frames have in common stands once."""
    name, frames = driven["figure"], [f[PLOTTED] for f in driven["frames"]]
    common = set.intersection(*map(set, frames))
    controls = [
        f"control {c['label']}: {', '.join(c['values'])}; start {c['start']}"
        for c in driven["controls"]
    ]
    yield (
        f"{name}, all frames",
        controls + [x for x in frames[0] if x in common],
    )
    for number, lines in enumerate(frames, start=1):
        yield f"{name}, frame {number}", [x for x in lines if x not in common]


def _has_no_shared_form(output: Output) -> bool:
    """Readers would get `<IPython.core.display.HTML object>` in its place."""
    data = output.get("data", {})
    if forms := [data[mime] for mime in MIME_ORDER if mime in data]:
        return all(map(PLACEHOLDER.fullmatch, forms))
    # Hidden glue and frames are not shown.
    return not all(m.startswith((GLUE_PREFIX, FRAMES_MIME)) for m in data)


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
