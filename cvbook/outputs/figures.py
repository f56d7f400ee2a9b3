"""`figures.zip`: every figure under its number and name, for lectures."""

import io
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import typst
from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx

from cvbook.files import write_archive
from cvbook.memory import remembered
from cvbook.outputs.pdf.compiler import ALONE
from cvbook.sphinxext.internals import number_of
from cvbook.sphinxext.markup import around, is_inside
from cvbook.sphinxext.markup.repeats import repeated

ARCHIVE = "figures.zip"
PIXELS_PER_INCH = 300
# On white: a slide may be dark, and the ink is.
SHEET = b'#set page(width: auto, height: auto, margin: 4pt)\n#image("a.svg")'


class Figures:
    def __init__(self) -> None:
        self.paths: dict[str, Path] = {}  # by name, less the suffix
        self.pages: set[str] = set()

    def note(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        if app.builder.name != "notebooks":
            return
        self.pages.add(docname)
        for name, image in _named_images(app, doctree, docname):
            names = (name, *(f"{name}-{n}" for n in range(2, 1000)))
            free = next(each for each in names if each not in self.paths)
            self.paths[free] = Path(app.srcdir, image["uri"])

    def pack(self, app: Sphinx, error: Exception | None) -> None:
        # An edit that has only some pages written has changed no figure.
        if self.paths and self.pages == app.env.found_docs and not error:
            files = [f for pair in self.paths.items() for f in _forms(*pair)]
            write_archive(Path(app.outdir, ARCHIVE), dict(files))


def _named_images(
    app: Sphinx, doctree: nodes.document, docname: str
) -> Iterator[tuple[str, nodes.image]]:
    """Such as "3.1-fig-folds". A page with no number gives its own name."""
    page = PurePosixPath(docname).name
    for image in doctree.findall(nodes.image):
        if is_inside(image, repeated):
            continue
        figure = next(around(image, nodes.figure), None)
        number = figure and number_of(app.env, docname, figure) or ""
        label = nodes.make_id("".join(figure["names"][:1])) if figure else ""
        parts = ["" if "." in number else page, number, label]
        yield "-".join(filter(None, parts)), image


def _forms(name: str, path: Path) -> Iterator[tuple[str, bytes]]:
    if png := png_of(path):
        if path.suffix.lower() == ".svg":
            yield f"{name}.svg", path.read_bytes()
        yield f"{name}.png", png


def png_of(source: Path | bytes) -> bytes:
    """Of an image's file, or of an SVG. Empty if it cannot be read."""
    try:
        if isinstance(source, bytes):
            return _drawn(source)
        is_drawing = source.suffix.lower() == ".svg"
        return (_drawn if is_drawing else _converted)(source.read_bytes())
    except (OSError, typst.TypstError):
        return b""  # the PDF says what is wrong with it, and fails the build


@remembered
def _drawn(svg: bytes) -> bytes:
    files: Any = {"main.typ": SHEET, "a.svg": svg}
    with ALONE:
        png = typst.compile(
            files, format="png", ppi=PIXELS_PER_INCH, ignore_system_fonts=True
        )
    assert isinstance(png, bytes)
    return png


def _converted(picture: bytes) -> bytes:
    png = io.BytesIO()
    Image.open(io.BytesIO(picture)).convert("RGBA").save(png, "PNG")
    return png.getvalue()


def setup(app: Sphinx) -> None:
    figures = Figures()
    app.connect("doctree-resolved", figures.note)
    app.connect("build-finished", figures.pack)
