"""Formulas, from TeX to MathML and on to Typst, for the site and the PDF."""

from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element, tostring

from docutils import nodes

from cvbook.sphinxext.formulas.mathml import FormulaError, Source, read_tex
from cvbook.sphinxext.formulas.typst_math import to_typst


@dataclass(frozen=True)
class Formula:
    mathml: str
    typst: str  # what stands between the dollar signs


def find_formulas(tree: nodes.Node) -> list[nodes.Element]:
    return [*tree.findall(nodes.math), *tree.findall(nodes.math_block)]


def source_of(node: nodes.Element) -> Source:
    return Source(node.astext().strip(), isinstance(node, nodes.math_block))


def convert(sources: Iterable[Source]) -> dict[Source, Formula | FormulaError]:
    """Convert a whole page's formulas at once: pandoc is slow to start."""
    unique = list(dict.fromkeys(sources))
    pairs = zip(unique, read_tex(unique), strict=True)
    return {source: _formula(source, tree) for source, tree in pairs}


def _formula(source: Source, tree: Element | str) -> Formula | FormulaError:
    if isinstance(tree, str):
        return refusal(source, tree)
    try:
        return Formula(tostring(tree, encoding="unicode"), to_typst(tree))
    except FormulaError as error:
        return refusal(source, str(error))


def refusal(source: Source, reason: str) -> FormulaError:
    tex = " ".join(source.tex.split())
    return FormulaError(f"cannot typeset the formula ${tex}$: {reason}")
