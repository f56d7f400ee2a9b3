"""The PDF: a Sphinx builder writes Typst, and `compiler.py` compiles it."""

from sphinx.application import Sphinx

from cvbook.outputs.pdf.builder import TypstBuilder


def setup(app: Sphinx) -> None:
    app.add_builder(TypstBuilder)
