"""Brings `jupyter-book build` through the pipeline of `cvbook build`."""

import subprocess
import sys
from pathlib import Path

import click
from sphinx.application import Sphinx

from cvbook import pipeline
from cvbook.book import Book
from cvbook.edition import Edition
from cvbook.errors import BookError


def setup(app: Sphinx) -> None:
    # The builder does not exist yet, so only the command line names it.
    command = click.get_current_context(silent=True)
    given = command.params if command else {}
    files = {
        key: Path(given[key]) for key in ("config", "toc") if given.get(key)
    }
    if given.get("builder", Path(app.outdir).name) in ("html", "pdfhtml"):
        # One Sphinx cannot run inside another, which is left nothing to do.
        options = {"book": app.srcdir, "out": app.outdir} | files
        flags = [f"--{key}={path}" for key, path in options.items()]
        program = [sys.executable, "-P", "-m", "cvbook"]
        sys.exit(subprocess.call([*program, "build", *flags]))
    try:
        book = Book.at(Path(app.srcdir), **files)
        with book.locked(print):
            [result] = pipeline.check(book, [Edition.of(book)], print)
    except BookError as error:  # Jupyter Book would answer with a traceback
        sys.exit(f"\n{error}\n\nThe build failed.")
    vars(app)["cvbook_result"] = result
    app.setup_extension("cvbook.sphinxext.extension")
    # Sphinx does not repeat a warning for a page that it has already read.
    app.connect("env-get-outdated", lambda *_: list(result.pages))
    app.connect("build-finished", _refuse_warnings)


def _refuse_warnings(app: Sphinx, error: Exception | None) -> None:
    if app._warncount and not error:  # Sphinx has no public count
        sys.exit("\nA warning fails the build: see above.")
