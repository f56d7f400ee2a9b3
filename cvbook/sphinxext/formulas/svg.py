"""Has Typst draw formulas as SVG, all in one run."""

import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import typst

from cvbook.memory import remembered
from cvbook.sphinxext.formulas import Formula, convert, refusal
from cvbook.sphinxext.formulas.mathml import FormulaError, Source

EM = 10  # points
# A page is as large as its formula's ink; a mark tells the baseline's height.
PREAMBLE = f"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {EM}pt, top-edge: "bounds", bottom-edge: "bounds")
#set par(leading: 0pt)
#show math.equation.where(block: true): set par(leading: 0.7em)
#let baseline = box(context metadata(here().position().y.pt()))
"""
SYMBOL = re.compile(r'<symbol id="(\w+)"[^>]*>(?:<path d="([^"]*)"/>)?')
USE = re.compile(r'<use href="#(\w+)" x="([^"]*)" y="([^"]*)"')


@dataclass(frozen=True)
class Drawing:
    view_box: str
    width: float  # in ems
    depth: float  # below the baseline, in ems
    shapes: str  # SVG that refers to `glyphs` by name
    glyphs: dict[str, str]  # outlines
    formula: Formula

    def whole(self) -> str:
        """The shapes with their outlines written in."""
        return USE.sub(
            lambda use: (
                f'<path d="{self.glyphs[use[1]]}" '
                f'transform="translate({use[2]} {use[3]})"'
            ),
            self.shapes,
        )


@remembered
def draw(sources: list[Source]) -> dict[Source, Drawing | FormulaError]:
    results = convert(sources)
    good = {s: f for s, f in results.items() if isinstance(f, Formula)}
    bad = {s: f for s, f in results.items() if isinstance(f, FormulaError)}
    return bad | _draw_all(good)


def _draw_all(
    formulas: dict[Source, Formula],
) -> dict[Source, Drawing | FormulaError]:
    if not formulas:
        return {}
    text = PREAMBLE + "#pagebreak()\n".join(
        f"$ {formula.typst} $\n#metadata(none)\n"
        if source.display
        else f"#baseline${formula.typst}$\n"
        for source, formula in formulas.items()
    )
    try:
        svgs, baselines = _compile(text)
    except typst.TypstError as error:
        if len(formulas) == 1:
            return {s: refusal(s, error.message) for s in formulas}
        return {s: _draw_all({s: each})[s] for s, each in formulas.items()}
    return {
        source: _drawing(svg.decode(), baseline, formulas[source])
        for source, svg, baseline in zip(
            formulas, svgs, baselines, strict=True
        )
    }


def _compile(text: str) -> tuple[list[bytes], list[float | None]]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "formulas.typ")  # a query needs a file
        path.write_text(text, encoding="utf-8")
        compiler = typst.Compiler(path, ignore_system_fonts=True)
        pages = compiler.compile(format="svg") or []
        baselines = json.loads(compiler.query("metadata", field="value"))
    return pages if isinstance(pages, list) else [pages], baselines


def _drawing(svg: str, baseline: float | None, formula: Formula) -> Drawing:
    view_box = svg.split('"')[1]
    _, _, width, height = map(float, view_box.split())
    # Typst names a glyph by a long hash, and paints everything black.
    svg = re.sub(r'(["#])g([0-9A-F]{10})[0-9A-F]*"', r'\1g\2"', svg)
    shapes = svg[svg.index(">") + 1 :].split("<defs")[0]
    shapes = (
        shapes.removesuffix("</svg>")
        .replace("xlink:href", "href")
        .replace(' fill="#000000" fill-rule="nonzero"', "")
        .replace("#000000", "currentColor")
    )
    return Drawing(
        view_box=view_box,
        width=width / EM,
        depth=0 if baseline is None else (height - baseline) / EM,
        shapes=shapes,
        glyphs=dict(SYMBOL.findall(svg)),
        formula=formula,
    )
