"""Has pandoc read TeX formulas as MathML."""

import json
import re
import subprocess
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pypandoc

from cvbook.problems import BookError
from cvbook.source.pages import Page, Prose

# The wheel's own copy: a system pandoc of another version would change the
# book, and looking for one costs more than the conversion.
PANDOC = Path(pypandoc.__file__).parent / "files" / "pandoc"
API_VERSION = [1, 23]
NAMESPACE = ' xmlns="http://www.w3.org/1998/Math/MathML"'
ENVIRONMENT = re.compile(r"\\begin\{.*\\end\{|\\substack\{.*\}", re.DOTALL)
FORMULA = re.compile(r"(?<!\\)\$|\{math\}|\\begin\{")
ROW_BREAK = re.compile(r"(?:\\\\\s*)?\n\s*\n|\\\\")


class Source(NamedTuple):
    tex: str
    display: bool


class FormulaError(Exception):
    """Why a formula cannot be typeset."""


def check_pandoc(pages: list[Page]) -> None:
    """Before any page runs, unless the book has no formula."""
    try:
        subprocess.run([PANDOC, "--version"], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        prose = (
            b for page in pages for b in page.blocks if isinstance(b, Prose)
        )
        if any(FORMULA.search(block.text) for block in prose):
            raise BookError(
                f"pandoc, which reads the formulas, does not start: {error}\n"
                "On Apple Silicon, pypandoc-binary brings an Intel program. "
                "Run `softwareupdate --install-rosetta` once. Elsewhere, "
                "install pypandoc-binary again."
            ) from None


def read_tex(sources: list[Source]) -> list[ElementTree.Element | str]:
    """Each one's MathML, or else the reason why it has none."""
    if not sources:
        return []
    document = {
        "pandoc-api-version": API_VERSION,
        "meta": {},
        "blocks": [_paragraph(source) for source in sources],
    }
    result = subprocess.run(
        [PANDOC, "--from=json", "--to=html", "--mathml", "--wrap=none"],
        input=json.dumps(document),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    # pandoc leaves a bad formula as it was typed, and warns.
    reasons = iter(re.findall(r"^ *(unexpected .*)", result.stderr, re.M))
    return [
        _parse(html)
        if html.startswith("<math")
        else next(reasons, "it is not valid TeX")
        for html in re.findall(r"<p>(.*?)</p>", result.stdout, re.DOTALL)
    ]


def whole_tex(source: Source) -> str:
    """Sphinx lets a display formula have rows without naming an environment,
    and starts one after a blank line."""
    tex = source.tex
    if source.display and ROW_BREAK.search(ENVIRONMENT.sub("x", tex)):
        tex = ROW_BREAK.sub(r"\\\\", tex)
        return f"\\begin{{aligned}}{tex}\\end{{aligned}}"
    return tex


def _paragraph(source: Source) -> dict[str, object]:
    kind = {"t": "DisplayMath" if source.display else "InlineMath"}
    return {"t": "Para", "c": [{"t": "Math", "c": [kind, whole_tex(source)]}]}


def _parse(html: str) -> ElementTree.Element:
    """Without the TeX annotation, which would be copied along as text."""
    math = ElementTree.fromstring(html.replace(NAMESPACE, ""))
    math[:] = [part for part in math[0] if part.tag != "annotation"]
    return math
